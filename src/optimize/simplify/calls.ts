// A call becomes a copy of its function, a template of the library's, a value that waits to be used, or stays a call.

import { declaredKinds, kind, trackedParams } from "../../analysis/shapes.ts";
import { isLookupTable } from "../../analysis/tables.ts";
import type { FnNode, InvokeNode, Local, Node } from "../../analyzer/ast.ts";
import { type Global, partId, type Template } from "../../analyzer/globals.ts";
import { setMembers } from "../../analyzer/literal-data.ts";
import {
  arityFor,
  coreId,
  fnNode,
  globalNode,
  invoke,
  localNode,
  newLocal,
  primitive,
} from "../../analyzer/nodes.ts";
import { type Summary, summaryFor } from "../../analyzer/summary.ts";
import { contains } from "../../analyzer/walk.ts";
import { memoized } from "../../system/memoized.ts";
import type { Attempt } from "./attempt.ts";
import { closureValue, enclosed, evaluate, isScope, operand, operands, spanOf, value } from "./evaluate.ts";
import { askToOpen, enter, formEffort, inlineClosure, inlineGlobal, kindsMadeBy } from "./inlining.ts";
import type { Site } from "./sites.ts";
import { type Closure, type Deferred, type Env, newEnv, type Result, type Value } from "./values.ts";

export function evaluateCall(node: InvokeNode, env: Env, run: Attempt): Result {
  const outer = run.span;
  const mark = run.block.steps.length;
  run.span = spanOf(node, env, run);
  const isTested = run.tested === node;
  const callee = operand(node.callee, env, run);
  const only = node.args.length === 1 ? node.args[0] : undefined;
  const callWith = (args: readonly Value[]): Result => {
    run.tested = isTested ? node : undefined;
    return call(callee, args, node, env, run);
  };
  let result: Result;
  if (only && callee.node && !run.around.isLibrary) {
    // What unwraps a reduced value goes to the places where it is wrapped.
    const given = evaluate(only, env, run);
    const unwraps = env.origin === "library" && libraryGlobal(callee, run)?.templates?.whenKnown === true;
    result = run.distribute(
      given.is === "jump" ? run.settle(given) : given,
      ({ kinds }) => unwraps && kinds === kind.reduced,
      false,
      (end) => callWith([unwraps ? end : enclosed(end, mark, isScope(only), env, run)]),
    );
  } else result = callWith(operands(node.args, env, run, mark));
  run.span = outer;
  return result;
}

function libraryGlobal({ known }: Value, run: Attempt): Global | undefined {
  return known?.is === "global" ? run.around.library.global(known.id) : undefined;
}

export function libraryFunction(name: string): Value {
  const id = coreId(name);
  return { is: "value", kinds: kind.function, node: globalNode(id), known: { is: "global", id } };
}

/** `place` tells this call from the others of the code at hand. */
export function call(callee: Value, args: readonly Value[], place: object, env: Env, run: Attempt): Result {
  const { known } = callee;
  const provided = libraryGlobal(callee, run);
  if (provided?.signature) return callLibrary(provided, callee, args, place, env, run);
  if (run.around.isLibrary) return plainCall(callee, args, env, run);
  const [first, second, third] = args;
  if (known?.is === "literal" && known.value.kind === "keyword" && first && !third)
    return call(libraryFunction("keyword-get"), [first, callee, ...args.slice(1)], place, env, run);
  if (first && !second && isTable(callee, run))
    return membership(callee, first, run) ?? call(libraryFunction("get"), [callee, first], place, env, run);
  if (known?.is === "closure")
    return inlineClosure(callee, args, run.site.at(place), run) ?? plainCall(callee, args, env, run);
  const built = builtFunction(callee, place, run);
  const result = built && callBuilt(built, args, place, env, run);
  if (result) return result;
  if (known?.is !== "global") {
    if (run.repeats) askToOpen(callee, kind.function, run);
    return plainCall(callee, args, env, run);
  }
  const site = run.site.at(place);
  const inlined = inlineGlobal(known.id, args, site, run);
  if (inlined) return inlined;
  const gives = kindsMadeBy(known.id, run);
  const plain = plainCall(callee, args, env, run);
  return gives ? { ...plain, opaque: { site, gives } } : plain;
}

/** Each id is made once, since a new string is hashed again by the first table that it meets. */
const templateIds = memoized((): Partial<Record<Template, string>> => ({}));

export function templateOf(global: Global, name: Template, count: number, run: Attempt): FnNode | undefined {
  if (!global.templates?.[name]) return undefined;
  const ids = templateIds(global.id);
  ids[name] ??= partId(global.id, name);
  const fn = run.around.library.code(ids[name]) as FnNode | undefined;
  return fn && arityFor(fn, count) ? fn : undefined;
}

export function expand(
  fn: FnNode,
  args: readonly Value[],
  site: Site,
  run: Attempt,
  asWritten?: () => Value,
): Result {
  const arity = arityFor(fn, args.length) as FnNode["arities"][number];
  return enter(arity, args, newEnv("library", undefined, undefined, asWritten), site, run);
}

function callLibrary(
  global: Global,
  callee: Value,
  args: readonly Value[],
  place: object,
  env: Env,
  run: Attempt,
): Result {
  if (!global.templates) return plainCall(callee, args, env, run);
  const isInTemplate = env.origin === "library";
  const asWritten = (): Value =>
    defer(global, callee, args, place, env, run) ?? plainCall(callee, args, env, run);
  const knowsSome = (): boolean => args.some(({ known, opaque }) => known ?? opaque);
  let fn = templateOf(global, "expands", args.length, run);
  if (run.around.isLibrary) {
    fn = global.inline ? templateOf(global, "inline", args.length, run) : undefined;
    if (!fn || run.inlining.includes(fn)) return plainCall(callee, args, env, run);
  }
  fn ??= isInTemplate || knowsSome() ? templateOf(global, "whenKnown", args.length, run) : undefined;
  const inline = fn ? undefined : templateOf(global, "inline", args.length, run);
  if (inline && readsWell(inline, args.length)) fn = inline;
  if (!fn) return asWritten();
  run.inlining.push(fn);
  run.isTested = run.tested === place;
  const result = expand(fn, args, run.site.at(place), run, asWritten);
  run.inlining.pop();
  return result;
}

/** In a program, a call is kept unless its body is as easy to read: no branches, and no object layouts. */
function readsWell(fn: FnNode, count: number): boolean {
  const body = arityFor(fn, count)?.body as Node;
  if (body.op === "primitive" && body.name === "make") return body.args.length === 2;
  return !contains(body, (node) =>
    node.op === "primitive"
      ? ["make", "tuple", "aget"].includes(node.name)
      : node.op === "and" || node.op === "or" || (node.op === "if" && node.test.op !== "local"),
  );
}

function defer(
  global: Global,
  callee: Value,
  args: readonly Value[],
  place: object,
  env: Env,
  run: Attempt,
): Value | undefined {
  const actsAs = templateOf(global, "actsAs", args.length, run);
  const template = actsAs ?? templateOf(global, "fold", args.length, run);
  const site = template && run.site.at(place);
  if (!template || !site || site.staysAsWritten) return undefined;
  const { span } = run;
  const gives = actsAs ? "function" : "sequence";
  const known: Deferred = { is: "deferred", callee: global, args, gives, template, site, span, folds: 0 };
  const summary = summaryFor(global.summaries, args.length);
  // A function that is written out for the call belongs before it.
  const ready = summary?.callArities ? withExactFunctions(args, summary, site, run) : args;
  const make = (): Node => ({ op: "invoke", callee: run.use(callee), args: ready.map(run.use), span });
  return run.postpone(
    known,
    actsAs ? kind.function : resultKinds(global, summary, args, env, run),
    make,
    summary?.effects === 0,
  );
}

function resultKinds(
  provided: Global | undefined,
  summary: Summary | undefined,
  args: readonly Value[],
  env: Env,
  run: Attempt,
): number {
  let kinds = summary?.result.kinds ?? declaredKinds(provided?.returns);
  // The library's own steps make reduced values, whether or not the program does.
  if (!provided || env.origin !== "library") kinds &= run.unknownKinds;
  // A template may pass its marker through a function such as `unreduced`, which declares nothing of the kind.
  else for (const arg of args) kinds |= arg.kinds & kind.marker;
  for (let index = 0; summary?.result.params && index < Math.min(args.length, trackedParams); index++)
    if (summary.result.params & (1 << index)) kinds |= (args[index] as Value).kinds;
  return kinds;
}

export function plainCall(callee: Value, args: readonly Value[], env: Env, run: Attempt): Value {
  const { known } = callee;
  const summary =
    known?.is === "global" ? summaryFor(run.around.summaries(known.id), args.length) : undefined;
  const ready =
    summary?.callArities && !run.around.isLibrary ? withExactFunctions(args, summary, run.site, run) : args;
  const node: Node = { op: "invoke", callee: run.use(callee), args: ready.map(run.use), span: run.span };
  const kinds =
    (known?.is === "closure" && known.resultKinds) ||
    resultKinds(libraryGlobal(callee, run), summary, args, env, run);
  return summary?.effects === 0 && !run.around.isLibrary
    ? run.emit(node, kinds, true)
    : run.perform(node, kinds);
}

const forwarded = newLocal("f");
const forwarders = [0, 1, 2, 3].map((count) => {
  const params = ["x", "y", "z"].slice(0, count).map(newLocal);
  return fnNode(params, invoke(localNode(forwarded), ...params.map(localNode)));
});

/** A call of a keyword, or of a function with several arities, costs Janet several times that of a plain function. */
function withExactFunctions(
  args: readonly Value[],
  { callArities }: Summary,
  site: Site,
  run: Attempt,
): Value[] {
  return args.map((arg, index) => {
    const count = callArities?.[index];
    const { known } = arg;
    const isKeyword = known?.is === "literal" && known.value.kind === "keyword" && count === 1;
    const isIndirect =
      known?.is === "deferred"
        ? known.gives === "function"
        : known?.is === "closure" && known.fn.arities.length > 1;
    const forwarder = typeof count === "number" && (isKeyword || isIndirect) && forwarders[count];
    if (!forwarder) return arg;
    const env = newEnv("library");
    env.values.set(forwarded.id, arg);
    const outer = run.site;
    run.site = site.at(forwarded);
    const exact = closureValue(forwarder, env, run);
    run.site = outer;
    return exact;
  });
}

/** True for code that only puts functions and constants together, and so may be evaluated again anywhere. */
function isFunctionRecipe(node: Node, run: Attempt): boolean {
  const { library } = run.around;
  if (node.op === "global")
    return library.global(node.id) !== undefined || run.around.described(node.id) !== undefined;
  if (node.op !== "invoke")
    return node.op === "literal" || (node.op === "fn" && !contains(node, (inner) => inner.op === "constant"));
  const builder = node.callee.op === "global" ? library.global(node.callee.id) : undefined;
  const isBuilder =
    builder !== undefined && templateOf(builder, "actsAs", node.args.length, run) !== undefined;
  return isBuilder && node.args.every((arg) => isFunctionRecipe(arg, run));
}

/** How a function such as `(comp f g)` was put together, here or by a global's definition. */
export function builtFunction(callee: Value, place: object, run: Attempt): Value | undefined {
  const { known } = callee;
  // Each `(comp f f)` doubles the code.
  if (run.effort > formEffort) return undefined;
  if (known?.is === "deferred") return known.gives === "function" ? callee : undefined;
  const init = known?.is === "global" ? run.around.described(known.id)?.init : undefined;
  if ((init?.op !== "invoke" && init?.op !== "global") || !isFunctionRecipe(init, run)) return undefined;
  if (known?.is === "global") run.around.noteCopied(known.id, init);
  const outer = run.site;
  run.site = outer.at(place);
  const built = value(init, newEnv("program"), run);
  run.site = outer;
  return built.kinds === kind.function ? built : undefined;
}

/** For a function that a template gives. It cannot be made, as it takes its arguments apart while compiling. */
export function callTemplateFunction(
  f: Value,
  args: readonly Value[],
  site: Site,
  run: Attempt,
): Result | undefined {
  const { fn, env } = f.known as Closure;
  const arity = arityFor(fn, args.length);
  return arity && enter(arity, args, newEnv("library", env), site, run);
}

function callBuilt(
  built: Value,
  args: readonly Value[],
  place: object,
  env: Env,
  run: Attempt,
): Result | undefined {
  const { known } = built;
  const outer = run.site;
  const site = outer.at(place);
  const f =
    known?.is === "deferred"
      ? run.settle(expand(known.template, known.args, site.at(known.template), run))
      : built;
  if (f.known?.is === "closure" && f.known.env.origin === "library")
    return callTemplateFunction(f, args, site, run);
  run.site = site;
  const result = call(f, args, site, env, run);
  run.site = outer;
  return result;
}

function isTable({ known, step }: Value, run: Attempt): boolean {
  if (known?.is === "constant") return isLookupTable(known.node, run.around.library);
  return isLookupTable(
    known?.is === "global" ? run.around.described(known.id)?.init : step?.init,
    run.around.library,
  );
}

const mostComparisons = 6;
const candidate: Local = newLocal("candidate");

/** A small literal set of keywords, characters or strings, as comparisons. */
function membership(set: Value, given: Value, run: Attempt): Result | undefined {
  const members = (set.known?.is === "constant" ? setMembers(set.known.node) : undefined) ?? [];
  const isAtomic = (member: Node): boolean =>
    member.op === "literal" && ["keyword", "char", "string"].includes(member.value.kind);
  if (members.length === 0 || members.length > mostComparisons || !members.every(isAtomic)) return undefined;
  const test = members
    .map((member): Node => primitive("=", localNode(candidate), member))
    .reduceRight((right, left) => ({ op: "or", left, right }));
  const env = newEnv("library");
  env.values.set(candidate.id, given);
  return evaluate(
    {
      op: "if",
      test,
      consequent: localNode(candidate),
      alternative: { op: "literal", value: { kind: "nil" } },
    },
    env,
    run,
  );
}
