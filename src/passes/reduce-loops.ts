// Turns `reduce` over `range` or `iterate` into a loop, whose types inference can follow.
import type { Binding, FnNode, InvokeNode, Local, Node } from "../analyzer/ast.ts";
import {
  callCore,
  calledCore,
  ifNode,
  letNode,
  localNode,
  longNode,
  newLocal,
  withOperands,
} from "../analyzer/nodes.ts";
import { mapChildren, mapTails, recurs, tails } from "../analyzer/walk.ts";
import { applyFunction, isPlainFunction } from "./apply.ts";
import type { Knowledge } from "./knowledge.ts";
import { inPlaceOf } from "./name-sites.ts";
import { bound } from "./stages.ts";

interface Generator {
  /** Evaluated once, in order. The functions below get their values. */
  readonly operands: readonly Node[];
  first(operands: readonly Node[]): Node;
  continues?(item: Node, operands: readonly Node[]): Node;
  next(item: Node): Node;
}

export function loopReductions(original: Node, knowledge: Knowledge): Node {
  const node = mapChildren(original, (child) => loopReductions(child, knowledge));
  const name = calledCore(node);
  if (node.op !== "invoke" || node.args.length !== 3 || (name !== "reduce" && name !== "reduce-items"))
    return node;
  const [step, init, source] = node.args as [Node, Node, Node];
  const generator = source.op === "invoke" ? generatorFor(source) : undefined;
  const [arity, other] = step.op === "fn" && !step.self ? step.arities : [];
  return generator && arity?.params.length === 2 && !arity.rest && !other
    ? inPlaceOf(node, asLoop(step as FnNode, init, generator, knowledge))
    : node;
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
  const stride = !third ? 1 : third.op === "literal" && third.value.kind === "long" ? third.value.value : 0;
  if (calledCore(source) !== "range" || extra || stride === 0) return undefined;
  const next = (item: Node): Node => callCore("+", item, longNode(stride));
  if (!first) return { operands: [], first: () => longNode(0), next };
  return {
    operands: second ? [first, second] : [longNode(0), first],
    first: ([start]) => start as Node,
    continues: (item, [, end]) => callCore(stride > 0 ? "<" : ">", item, end as Node),
    next,
  };
}

function asLoop(step: FnNode, init: Node, generator: Generator, knowledge: Knowledge): Node {
  const [result, item] = (step.arities[0]?.params ?? []).map(({ name }) => newLocal(name)).map(localNode) as [
    Node,
    Node,
  ];
  const again = (value: Node): Node => ({ op: "recur", args: [value, generator.next(item)] });
  const body = applyFunction(step, [result, item]);
  const aliases = new Set([result]);
  const finish = (tail: Node): Node => {
    if (tail.op === "throw") return tail;
    if (tail.op === "invoke" && calledCore(tail) === "reduced" && tail.args.length === 1)
      return tail.args[0] as Node;
    if (tail.op === "invoke" && calledCore(tail) === "ensure-reduced")
      return callCore("unreduced", ...tail.args);
    if (aliases.has(tail) || !knowledge.mayBeReduced(tail)) return again(tail);
    return bound("result", tail, (value) =>
      ifNode(callCore("reduced?", value), callCore("unreduced", value), again(value)),
    );
  };
  // The step's own name for the result so far is as safe as the result itself.
  const parameter = body.op === "let" ? body.bindings[0]?.local.id : undefined;
  for (const tail of tails(body)) if (tail.op === "local" && tail.local.id === parameter) aliases.add(tail);
  const locals = [result, item].flatMap((node) => (node.op === "local" ? [node.local] : []));
  const build = (start: Node, operands: readonly Node[]): Node => {
    const bindings = [start, generator.first(operands)].map(
      (value, index): Binding => ({ local: locals[index] as Local, init: value }),
    );
    const stepped = mapTails(body, finish);
    const looped = generator.continues
      ? ifNode(generator.continues(item, operands), stepped, result)
      : stepped;
    return recurs(looped) ? { op: "loop", bindings, body: looped } : letNode(bindings, looped);
  };
  const isSettled = (operand: Node): boolean =>
    operand.op === "literal" || operand.op === "local" || knowledge.definition(operand) !== undefined;
  if (generator.operands.every(isSettled)) return build(init, generator.operands);
  return withOperands(
    [init, ...generator.operands],
    ([start, ...operands]) => build(start as Node, operands),
    ["init", "start", "end"],
  );
}
