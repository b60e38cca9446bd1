// Turns `reduce` over a sequence into a loop, whose types inference can follow. One over `range` or `iterate`
// makes its own items, as `doseq` over `range` then does.

import type { Knowledge } from "../analysis/knowledge.ts";
import type { Binding, BindingNode, FnNode, InvokeNode, Local, Node } from "../analyzer/ast.ts";
import {
  callCore,
  calledCore,
  ifNode,
  isLocal,
  isNil,
  letNode,
  localNode,
  longNode,
  longValue,
  newLocal,
  nilNode,
  onlyArgument,
  withOperands,
} from "../analyzer/nodes.ts";
import { contains, mapInner, mapTails, recurs } from "../analyzer/walk.ts";
import { inPlaceOf } from "../ir/name-sites.ts";
import { applyFunction, isPlainFunction } from "./apply.ts";
import { StopFinder } from "./early-stops.ts";
import { bound } from "./stages.ts";

interface Generator {
  /** Evaluated once, in order. The functions below get their values. */
  readonly operands: readonly Node[];
  first(operands: readonly Node[]): Node;
  continues?(item: Node, operands: readonly Node[]): Node;
  next(item: Node, operands: readonly Node[]): Node;
  /** Given when the loop keeps a cursor, from which this reads the item. */
  current?(cursor: Node): Node;
}

function walking(source: Node): Generator {
  return {
    operands: [],
    first: () => callCore("seq", source),
    continues: (cursor) => cursor,
    current: (cursor) => callCore("first", cursor),
    next: (cursor) => callCore("next", cursor),
  };
}

const lazyFunctions =
  /^(map(-indexed|cat)?|filter|remove|keep|concat|partition|for-items|for-nested|keys|vals)$/;

export function loopReductions(original: Node, knowledge: Knowledge): Node {
  const node = mapInner(original, (child) => loopReductions(child, knowledge));
  if (node.op === "loop") return loopDoseq(node, knowledge) ?? node;
  const name = calledCore(node);
  if (node.op !== "invoke" || node.args.length !== 3 || (name !== "reduce" && name !== "reduce-items"))
    return node;
  const [step, init, source] = node.args as [Node, Node, Node];
  // A loop takes its start to be an ordinary value.
  if (/^(ensure-)?reduced$/.test(calledCore(knowledge.definition(init) ?? init) ?? "")) return node;
  // Any other source of `reduce` may have its own way of reducing, and no seq.
  const isWalked =
    name === "reduce-items" || source.op === "vector" || lazyFunctions.test(calledCore(source) ?? "");
  const generator = (source.op === "invoke" && generatorFor(source)) || (isWalked && walking(source));
  const [arity, other] = step.op === "fn" && !step.self ? step.arities : [];
  return generator && arity?.params.length === 2 && !arity.rest && !other
    ? inPlaceOf(node, asLoop(step as FnNode, init, generator, knowledge))
    : node;
}

/** A NaN is never reached, and a step from a very large number may overflow. */
function isOddBound(node: Node): boolean {
  if (node.op === "constant") return calledCore(node.value) === "wide-long";
  return node.op === "literal" && node.value.kind === "double" && Number.isNaN(Number(node.value.text));
}

function isZero(node: Node | undefined): boolean {
  return node?.op === "literal" && node.value.kind === "double" && Number(node.value.text) === 0;
}

function generatorFor(source: InvokeNode): Generator | undefined {
  const [first, second, third, extra] = source.args;
  if (calledCore(source) === "iterate" && first && second && !third && isPlainFunction(first)) {
    return {
      operands: [second],
      first: ([start]) => start as Node,
      next: (item) => applyFunction(first, [item]),
    };
  }
  if (calledCore(source) !== "range" || extra || source.args.some(isOddBound) || isZero(third))
    return undefined;
  const stride = third ?? longNode(1);
  if (!first) return { operands: [], first: () => longNode(0), next: (item) => callCore("+", item, stride) };
  const [start, end] = second ? [first, second] : [longNode(0), first];
  const countsUp = Math.abs(longValue(start) ?? Infinity) < 2 ** 31 && longValue(stride) === 1;
  return {
    operands: [
      start,
      countsUp && end.op !== "literal" ? callCore(second ? "range-limit" : "range-end", end) : end,
      stride.op === "literal" ? stride : callCore("range-stride", stride),
    ],
    first: ([start]) => start as Node,
    continues: (item, [, end, step]) =>
      countsUp ? callCore("<", item, end as Node) : isBefore(item, end as Node, step as Node),
    next: (item, [, , step]) => callCore("+", item, step as Node),
  };
}

function isBefore(item: Node, end: Node, stride: Node): Node {
  // A range never reaches a NaN.
  const [rises, falls] = [
    callCore("not", callCore(">=", item, end)),
    callCore("not", callCore("<=", item, end)),
  ];
  const stays = callCore("not", callCore("==", item, end));
  const known = longValue(stride) ?? 0;
  if (known !== 0) return known > 0 ? rises : falls;
  return ifNode(callCore("pos?", stride), rises, ifNode(callCore("neg?", stride), falls, stays));
}

function withGenerator(
  generator: Generator,
  init: Node,
  knowledge: Knowledge,
  build: (init: Node, operands: readonly Node[]) => Node,
): Node {
  const isSettled = (operand: Node): boolean =>
    operand.op === "literal" || operand.op === "local" || knowledge.definition(operand) !== undefined;
  if (generator.operands.every(isSettled)) return build(init, generator.operands);
  const names = ["init", "start", "end", "step"];
  return withOperands(
    [init, ...generator.operands],
    ([start, ...operands]) => build(start as Node, operands),
    names,
  );
}

/** `doseq` expands to a loop over `(seq source)` that starts by naming the first item, and then only steps on. */
function loopDoseq({ bindings, body }: BindingNode, knowledge: Knowledge): Node | undefined {
  const [{ local: cursor, init } = { local: undefined, init: nilNode }, extra] = bindings;
  const source = init.op === "invoke" && calledCore(init) === "seq" ? init.args[0] : undefined;
  if (!cursor || extra || source?.op !== "invoke" || calledCore(source) !== "range") return undefined;
  const isCursor = (node: Node | undefined): boolean => isLocal(node, cursor);
  const perItem =
    body.op === "if" && isCursor(body.test) && isNil(body.alternative) ? body.consequent : nilNode;
  const generator = generatorFor(source);
  if (perItem.op !== "let" || !generator || !isCursor(onlyArgument(perItem.bindings[0]?.init, "first")))
    return undefined;
  const [{ local }, ...others] = perItem.bindings as [Binding, ...Binding[]];
  const step = letNode(others, perItem.body);
  const withoutSteps = mapTails(step, (tail) =>
    tail.op === "recur" && isCursor(onlyArgument(tail.args[0], "next")) ? nilNode : tail,
  );
  if (recurs(withoutSteps) || contains(withoutSteps, isCursor)) return undefined;
  const item = localNode(local);
  return withGenerator(generator, nilNode, knowledge, (_, operands) => {
    const again: Node = { op: "recur", args: [generator.next(item, operands)] };
    const stepped = mapTails(step, (tail) => (tail.op === "recur" ? again : tail));
    const looped = generator.continues
      ? ifNode(generator.continues(item, operands), stepped, nilNode)
      : stepped;
    return { op: "loop", bindings: [{ local, init: generator.first(operands) }], body: looped };
  });
}

/** A step's two parameters are bound in either order. With the item first, its name can be the loop's own. */
function itemFirst(body: Node): Node {
  return body.op === "let" ? letNode(body.bindings.toReversed(), body.body) : body;
}

function asLoop(step: FnNode, init: Node, generator: Generator, knowledge: Knowledge): Node {
  const [result, item] = (step.arities[0]?.params ?? []).map(({ name }) => newLocal(name)).map(localNode) as [
    Node,
    Node,
  ];
  const body = itemFirst(applyFunction(step, [result, generator.current?.(item) ?? item]));
  const stops = new StopFinder(knowledge, result);
  const mayStop = stops.mayBeReduced(body);
  const finish = (tail: Node, again: (value: Node) => Node): Node => {
    if (tail.op === "throw") return tail;
    if (tail.op === "invoke" && calledCore(tail) === "reduced" && tail.args.length === 1)
      return tail.args[0] as Node;
    if (tail.op === "invoke" && calledCore(tail) === "ensure-reduced")
      return callCore("unreduced", ...tail.args);
    if (!mayStop || !stops.mayBeReduced(tail)) return again(tail);
    return bound("result", tail, (value) =>
      ifNode(callCore("reduced?", value), callCore("unreduced", value), again(value)),
    );
  };
  const locals = [result, item].flatMap((node) => (node.op === "local" ? [node.local] : []));
  const build = (start: Node, operands: readonly Node[]): Node => {
    const bindings = [start, generator.first(operands)].map(
      (value, index): Binding => ({ local: locals[index] as Local, init: value }),
    );
    const stepped = mapTails(body, (tail) =>
      finish(tail, (value) => ({ op: "recur", args: [value, generator.next(item, operands)] })),
    );
    const looped = generator.continues
      ? ifNode(generator.continues(item, operands), stepped, result)
      : stepped;
    return recurs(looped) ? { op: "loop", bindings, body: looped } : letNode(bindings, looped);
  };
  return withGenerator(generator, init, knowledge, build);
}
