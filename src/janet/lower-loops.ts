import type { Binding, BindingNode, IfNode, Local, Node, PrimitiveNode } from "../analyzer/ast.ts";
import { isLocal, isNil, letNode, localNode, newLocal } from "../analyzer/nodes.ts";
import { alwaysRecurs, contains, freeLocals, recurs, tails, usesLocal } from "../analyzer/walk.ts";
import { isTyped } from "../ir/primitives.ts";
import { assignment, call, conditional, global, isCallTo, negateTest, nil, symbol } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import type { Finish, Lowering } from "./lower.ts";

/** A loop whose variables have been declared. */
interface Loop {
  readonly lowering: Lowering;
  readonly locals: readonly Local[];
  /** For each local, itself or the variable that it is copied from. */
  readonly vars: readonly Local[];
  readonly copies: readonly JanetForm[];
  /** What it walks, if it is a walk. */
  readonly collection: JanetForm | undefined;
  readonly finish: Finish;
}

function isCaptured(local: Local, body: Node): boolean {
  return contains(body, (node) => node.op === "fn" && usesLocal(node, local.id));
}

function givesOnlyNil(node: Node): boolean {
  return tails(node).every((tail) => tail.op === "recur" || tail.op === "throw" || isNil(tail));
}

/** True when a loop's result can be kept in a variable that an early exit only has to overwrite. */
function isKnownExit(exit: Node, bindings: BindingNode["bindings"]): boolean {
  return (
    exit.op === "literal" || (exit.op === "local" && bindings.some(({ local }) => local.id === exit.local.id))
  );
}

/** Ends the loop, with the value in `place` if that is given. */
function leaving(place: JanetForm | undefined, lowering: Lowering): Finish {
  return (tail) => {
    if (tail.op === "throw") return lowering.asEffect(tail);
    if (!place) return [...lowering.asEffect(tail), call(symbol("break"))];
    return [...assignment(place, lowering.value(tail)), call(symbol("break"))];
  };
}

function whileLoop(test: JanetForm, continuesIfTrue: boolean, steps: readonly JanetForm[]): JanetForm {
  const continues = continuesIfTrue ? test : negateTest(test);
  return isCallTo(continues, "jolt/not")
    ? call(global("jolt/until"), negateTest(continues), ...steps)
    : call(symbol("while"), continues, ...steps);
}

function smallLoop({ test, consequent }: IfNode, lowering: Lowering, recur: Finish): JanetForm {
  const [onEntry, continues] = (test as PrimitiveNode).args.map((arg) => lowering.value(arg)) as [
    JanetForm,
    JanetForm,
  ];
  const steps = lowering.statements(consequent, (tail) => {
    const args = tail.op === "recur" ? tail.args : [];
    const sets = recur({
      op: "recur",
      args: args.map((arg) => (isTyped(arg, "unsure") ? (arg.args[0] as Node) : arg)),
    });
    const checks = args.flatMap((arg) =>
      isTyped(arg, "unsure") ? [lowering.value(arg.args[1] as Node)] : [],
    );
    return [...sets, ...checks.map((leaves) => conditional(leaves, [call(symbol("break"))], []))];
  });
  return conditional(onEntry, [whileLoop(continues, true, steps)], []);
}

function eachLoop(
  collection: JanetForm,
  { test, consequent }: IfNode,
  lowering: Lowering,
  steps: (step: Node) => JanetForm[],
): JanetForm {
  const { bindings, body } = consequent as BindingNode;
  for (const local of freeLocals(test)) lowering.names.release(local);
  const item = symbol(lowering.names.declare((bindings[0] as Binding).local));
  const byChunks = (test as PrimitiveNode).args[1];
  const isByChunks = byChunks?.op === "literal" && byChunks.value.kind === "boolean" && byChunks.value.value;
  return call(global(isByChunks ? "jolt/each-by-chunks" : "jolt/each"), item, collection, ...steps(body));
}

/** A loop becomes vars and a `while`. */
export function lowerLoop(node: BindingNode, lowering: Lowering, finish: Finish): JanetForm[] {
  const { names } = lowering;
  const locals = node.bindings.map(({ local }) => local);
  const whole = letNode(node.bindings, node.body);
  // A closure must keep the values of its own iteration, so it gets a copy of each var.
  const vars = locals.map((local) => (isCaptured(local, whole) ? newLocal(local.name) : local));
  const copy = (index: number): JanetForm[] => {
    const [local, variable] = [locals[index] as Local, vars[index] as Local];
    return local === variable
      ? []
      : [call(symbol("def"), symbol(names.declare(local)), symbol(names.peek(variable)))];
  };
  const small = node.body.op === "if" && isTyped(node.body.test, "while-small") ? node.body : undefined;
  const body = small?.alternative ?? node.body;
  const isWalk = body.op === "if" && isTyped(body.test, "each-item");
  const inits = [...node.bindings.map(({ init }) => init), ...(isWalk ? [body.test] : [])];
  const setup = node.bindings.flatMap(({ init }, index) => {
    const variable = vars[index] as Local;
    names.hold(variable);
    const isNeededByLaterInit = inits
      .slice(index + 1)
      .some((later) => usesLocal(later, (locals[index] as Local).id));
    return [...lowering.bind({ local: variable, init }, "var"), ...(isNeededByLaterInit ? copy(index) : [])];
  });
  // The collection of a walk sees the copies made so far, not those of a pass. The variables for its result are
  // written before it, so its names are held until `eachLoop`.
  if (isWalk) for (const local of freeLocals(body.test)) names.hold(local);
  const collection = isWalk ? lowering.value((body.test as PrimitiveNode).args[0] as Node) : undefined;
  const copies = locals.flatMap((_, index) => copy(index));
  const loop: Loop = { lowering, locals, vars, copies, collection, finish };
  if (small) setup.push(smallLoop(small, lowering, orRecur(loop, finish)));
  const isTested = body.op === "if" && (isWalk || copies.length === 0);
  return [...setup, ...((isTested && testedLoop(loop, node, body)) || endlessLoop(loop, body))];
}

function orRecur({ vars, lowering }: Loop, otherwise: Finish): Finish {
  return (tail) => (tail.op === "recur" ? assign(vars, tail.args, lowering) : otherwise(tail));
}

function freeNames({ vars, lowering }: Loop): void {
  for (const variable of vars) lowering.names.read(variable);
}

/** A loop that ends by its first test. An early exit leaves its value where that exit would find its own. */
function testedLoop(loop: Loop, { bindings }: BindingNode, body: IfNode): JanetForm[] | undefined {
  const { lowering, locals, vars, copies, collection, finish } = loop;
  const continuesIfTrue = collection !== undefined || recurs(body.consequent);
  const [again, exit] = continuesIfTrue
    ? [body.consequent, body.alternative]
    : [body.alternative, body.consequent];
  const exitsEarly = !alwaysRecurs(again);
  if (recurs(exit)) return undefined;
  if (exitsEarly && !isKnownExit(exit, bindings))
    return collection && walkWithTwoEnds(loop, collection, body);
  const givesValue = finish !== lowering.asEffect && !(isNil(exit) && givesOnlyNil(again));
  const result = exitsEarly && givesValue && exit.op === "literal" ? lowering.temporary("result") : undefined;
  const kept = vars[locals.findIndex((local) => isLocal(exit, local))];
  const place = givesValue ? (result?.name ?? (kept && symbol(lowering.names.peek(kept)))) : undefined;
  const steps = (step: Node): JanetForm[] =>
    lowering.statements(step, orRecur(loop, leaving(place, lowering)));
  const form = collection
    ? eachLoop(collection, body, lowering, (step) => [...copies, ...steps(step)])
    : whileLoop(lowering.value(body.test), continuesIfTrue, steps(again));
  freeNames(loop);
  return result
    ? [call(symbol("var"), result.name, lowering.value(exit)), form, ...finish(localNode(result.local))]
    : [form, ...copies, ...lowering.statements(exit, finish)];
}

/** A walk that has more to do if it runs out of items than if it leaves early. */
function walkWithTwoEnds(loop: Loop, collection: JanetForm, body: IfNode): JanetForm[] {
  const { lowering, copies, finish } = loop;
  const [result, stopped] = [lowering.temporary("result"), lowering.temporary("stopped")];
  const leave: Finish = (tail) => [
    ...(tail.op === "throw" ? [] : [call(symbol("set"), stopped.name, { kind: "boolean", value: true })]),
    ...leaving(result.name, lowering)(tail),
  ];
  const steps = (step: Node): JanetForm[] => [...copies, ...lowering.statements(step, orRecur(loop, leave))];
  const form = eachLoop(collection, body, lowering, steps);
  const atEnd = [...copies, ...lowering.statements(body.alternative, finish)];
  freeNames(loop);
  return [
    call(symbol("var"), result.name, nil),
    call(symbol("var"), stopped.name, { kind: "boolean", value: false }),
    form,
    conditional(symbol(lowering.names.read(stopped.local)), finish(localNode(result.local)), atEnd),
  ];
}

function endlessLoop(loop: Loop, body: Node): JanetForm[] {
  const { lowering, copies, finish } = loop;
  const result =
    finish === lowering.asEffect || givesOnlyNil(body) ? undefined : lowering.temporary("result");
  const steps = lowering.statements(body, orRecur(loop, leaving(result?.name, lowering)));
  const form = call(symbol("while"), { kind: "boolean", value: true }, ...copies, ...steps);
  freeNames(loop);
  return result ? [call(symbol("var"), result.name, nil), form, ...finish(localNode(result.local))] : [form];
}

/** All arguments of a `recur` see the old values, so a var that a later one reads or clears is set last. */
function assign(vars: readonly Local[], args: readonly Node[], lowering: Lowering): JanetForm[] {
  const { names } = lowering;
  const now: JanetForm[] = [];
  const afterwards: { variable: Local; next: Local }[] = [];
  args.forEach((arg, index) => {
    const variable = vars[index] as Local;
    const store: Finish = (tail) => {
      const value = lowering.value(tail);
      return isLocal(tail, variable) ? [] : [call(symbol("set"), symbol(names.peek(variable)), value)];
    };
    const isTouchedBy = (later: Node): boolean =>
      (!isLocal(arg, variable) && usesLocal(later, variable.id)) ||
      contains(later, (part) => part.op === "release" && part.locals.some(({ id }) => id === variable.id));
    if (args.slice(index + 1).some(isTouchedBy)) {
      const value = lowering.value(arg);
      const next = lowering.temporary(`next-${variable.name}`);
      now.push(call(symbol("def"), next.name, value));
      afterwards.push({ variable, next: next.local });
    } else if (arg.op === "if" && tails(arg).some((tail) => isLocal(tail, variable)))
      now.push(...lowering.statements(arg, store));
    else now.push(...store(arg));
  });
  return [
    ...now,
    ...afterwards.map(({ variable, next }) =>
      call(symbol("set"), symbol(names.peek(variable)), symbol(names.read(next))),
    ),
  ];
}
