import type { Arity, FnNode, Local, Node } from "../analyzer/ast.ts";
import { calledId, isLocal, newLocal } from "../analyzer/nodes.ts";
import { contains, tails } from "../analyzer/walk.ts";
import {
  brackets,
  call,
  conditional,
  global,
  keyword,
  located,
  nil,
  number,
  string,
  symbol,
} from "./build.ts";
import type { JanetForm } from "./forms.ts";
import type { Lowering } from "./lower.ts";
import { spellable } from "./names.ts";

export function lowerFunction(node: FnNode, lowering: Lowering, ownName?: JanetForm): JanetForm {
  const { names } = lowering;
  const forwarded = ownName ? undefined : forwardedTo(node, lowering);
  if (forwarded) return forwarded;
  if (node.self) lowering.knowFunction(node.self, node);
  // A keyword names a function in traces without binding anything.
  const needsName = !ownName && node.arities.some((arity) => boxesFirst(arity, lowering));
  const self = node.self ?? (needsName ? newLocal(node.label ?? "fn") : undefined);
  if (self) names.hold(self);
  const label = self
    ? symbol(names.declare(self, true))
    : (ownName ?? (node.label ? keyword(spellable(node.label)) : undefined));
  const [only, second] = node.arities;
  const tail = only && !second ? singleArity(only, lowering, label) : dispatcher(node, lowering, label);
  if (self) names.read(self);
  const fn = located(call(symbol("fn"), ...(label ? [label] : []), ...tail), node.span);
  const variadic = node.arities.find((arity) => arity.rest);
  const marked = variadic ? call(global("jolt/variadic"), number(variadic.params.length), fn) : fn;
  return second && ownName && lowering.isLibrary ? withArities(marked, node, lowering) : marked;
}

/** Lets a higher-order function find the arity that it calls, and so spare each call a tuple. */
function withArities(fn: JanetForm, { arities }: FnNode, lowering: Lowering): JanetForm {
  const pieces = [1, 2, 3].map((count) => {
    const arity = arities.find(({ params, rest }) => !rest && params.length === count);
    return arity && forwardingCallee(arity.params, arity.body, lowering);
  });
  const known = pieces.slice(0, pieces.findLastIndex(Boolean) + 1).map((piece) => piece ?? nil);
  return known.length > 0 ? call(global("jolt/arities"), fn, ...known) : fn;
}

/** In the library, the function that `(fn [a b] (f a b))` stands for. */
function forwardedTo({ arities, self }: FnNode, lowering: Lowering): JanetForm | undefined {
  const [only, second] = arities;
  if (!only || second || only.rest || self || !lowering.isLibrary) return undefined;
  return forwardingCallee(
    only.params,
    only.body.op === "invoke" ? { ...only.body, span: undefined } : only.body,
    lowering,
  );
}

function bindRest(
  rest: Local,
  name: JanetForm,
  args: JanetForm,
  start: number,
  lowering: Lowering,
): JanetForm {
  const items = call(lowering.bindings.read("clojure.core/rest-seq"), args, number(start));
  return call(lowering.isReleased(rest) ? global("jolt/cursor") : symbol("def"), name, items);
}

/** Whether a frame of this arity would hold a sequence that came without a box. The library's tail calls drop theirs. */
function boxesFirst({ takes, params, body }: Arity, lowering: Lowering): boolean {
  if (!takes || !lowering.isLibrary) return takes !== undefined;
  const lastCalls = tails(body);
  const isHanded = (arg: Node | undefined): boolean =>
    arg?.op === "release" || takes.some((index) => isLocal(arg, params[index] as Local));
  return contains(body, (node) => {
    if (node.op !== "invoke" || lastCalls.includes(node)) return node.op === "loop";
    if (node.callee.op === "primitive") return node.callee.name === "opening";
    const consumed = lowering.bindings.library.global(calledId(node) ?? "")?.consumes?.[node.args.length];
    return consumed?.some((index) => isHanded(node.args[index])) === true;
  });
}

function boxing(
  arity: Arity,
  lowering: Lowering,
  self: JanetForm | undefined,
  args: JanetForm[],
): JanetForm[] {
  if (!self || !boxesFirst(arity, lowering)) return [];
  return [call(global("jolt/box-first"), self, brackets(args), ...(arity.takes ?? []).map(number))];
}

function singleArity(arity: Arity, lowering: Lowering, self: JanetForm | undefined): JanetForm[] {
  const { params, rest, body } = arity;
  const { names } = lowering;
  const parameters = params.map((param) => symbol(names.declare(param)));
  const name = rest && symbol(names.declare(rest));
  const prologue = boxing(
    arity,
    lowering,
    self,
    name ? [...parameters, call(symbol("splice"), name)] : parameters,
  );
  if (rest && name) {
    parameters.push(symbol("&"), name);
    if (names.isRead(rest)) prologue.push(bindRest(rest, name, name, 0, lowering));
  }
  return [brackets(parameters), ...prologue, ...lowering.statements(body, lowering.asValue)];
}

/** The function that an arity only passes its arguments to, as each does once arities are split. */
function forwardingCallee(params: readonly Local[], body: Node, lowering: Lowering): JanetForm | undefined {
  if (body.op !== "invoke" || body.callee.op !== "global" || body.span || body.args.length !== params.length)
    return undefined;
  const passesOn = body.args.every((arg, index) => arg.op === "local" && arg.local.id === params[index]?.id);
  return passesOn ? lowering.bindings.callee(body.callee.id, params.length) : undefined;
}

/** Janet cannot tell an omitted argument from nil, so arities are told apart by counting a tuple. */
function dispatcher(node: FnNode, lowering: Lowering, self: JanetForm | undefined): JanetForm[] {
  const { names } = lowering;
  const [args, count] = [lowering.temporary("args"), lowering.temporary("arg-count")];
  const branches = node.arities
    .toSorted((a, b) => Number(Boolean(a.rest)) - Number(Boolean(b.rest)))
    .map((arity) => {
      const { params, rest, body } = arity;
      const given = params.map((_, index) => call(global("in"), args.name, number(index)));
      const test = call(global(rest ? ">=" : "="), count.name, number(params.length));
      // A program's call keeps its frame, and with it the arguments.
      const keepsHead = arity.takes !== undefined && !lowering.isLibrary;
      const forwarded = rest || keepsHead ? undefined : forwardingCallee(params, body, lowering);
      if (forwarded) return { test, statements: [call(forwarded, ...given)] };
      const others = call(symbol("splice"), call(global("tuple/slice"), args.name, number(params.length)));
      const prologue = boxing(arity, lowering, self, rest ? [...given, others] : given);
      const statements = params.flatMap((param, index) =>
        names.isRead(param)
          ? [call(symbol("def"), symbol(names.declare(param)), given[index] as JanetForm)]
          : [],
      );
      if (rest && names.isRead(rest))
        statements.push(bindRest(rest, symbol(names.declare(rest)), args.name, params.length, lowering));
      return {
        test,
        statements: [
          ...prologue,
          lowering.scoped([...statements, ...lowering.statements(body, lowering.asValue)]),
        ],
      };
    });
  const mismatch = call(global("kernel/arity-fault"), string(node.label ?? "fn"), count.name);
  const dispatch = branches.reduceRight(
    (rest, { test, statements }) => conditional(test, statements, [rest]),
    mismatch,
  );
  names.read(args.local);
  names.read(count.local);
  return [
    brackets([symbol("&"), args.name]),
    call(symbol("def"), count.name, call(global("length"), args.name)),
    dispatch,
  ];
}
