// Turns a block's steps back into nested expressions. An unnamed value that is used once goes where it is used, if
// that keeps the order of evaluation.

import type { Binding, Node } from "../../analyzer/ast.ts";
import { doNode, isLocal, letNode } from "../../analyzer/nodes.ts";
import { finalLoop } from "../../analyzer/walk.ts";
import { naming, type Step } from "./values.ts";

interface Waiting {
  readonly step: Step;
  readonly init: Node;
  /** It can be evaluated at any later time. */
  readonly floats: boolean;
}

/** The operands that a node is sure to evaluate first, in order. */
function leadingOperands(node: Node): readonly Node[] {
  switch (node.op) {
    case "local":
      return [node];
    case "invoke":
      return [node.callee, ...node.args];
    case "primitive":
    case "method":
    case "recur":
    case "jump":
      return node.args;
    case "vector":
      return node.items;
    case "if":
      return [node.test];
    case "and":
    case "or":
      return [node.left];
    case "throw":
      return [node.exception];
    case "loop":
      return node.bindings.map(({ init }) => init);
    case "def":
      return node.init ? [node.init] : [];
    default:
      return [];
  }
}

function withOperands(node: Node, operands: Node[]): Node {
  const first = operands[0] as Node;
  switch (node.op) {
    case "invoke":
      return { op: "invoke", callee: first, args: operands.slice(1), span: node.span };
    case "primitive":
    case "method":
    case "recur":
    case "jump":
      return { ...node, args: operands };
    case "vector":
      return { op: "vector", items: operands };
    case "if":
      return { ...node, test: first };
    case "and":
    case "or":
      return { ...node, left: first };
    case "throw":
      return { ...node, exception: first };
    case "loop":
      return {
        ...node,
        bindings: node.bindings.map(({ local }, at) => ({ local, init: operands[at] as Node })),
      };
    case "def":
      return { ...node, init: first };
    default:
      return first;
  }
}

/** The steps that are to run. Working backwards, it makes what must be made, and drops what is harmless and unused. */
function needed(steps: readonly Step[], stepOf: (id: number) => Step | undefined): Step[] {
  const kept: Step[] = [];
  const consider = (written: Step): void => {
    const step = written.meet?.() ?? written;
    if (step.make && !step.isHarmless && !step.setup) step.init ??= step.make();
    if (step.init && step.uses === 0 && step.isHarmless) {
      for (const operand of leadingOperands(step.init))
        if (operand.op === "local") (stepOf(operand.local.id) as Step).uses--;
    } else if (step.init) kept.push(step);
    for (const inner of step.setup?.steps.toReversed() ?? []) consider(inner);
  };
  for (let index = steps.length - 1; index >= 0; index--) consider(steps[index] as Step);
  return kept.reverse();
}

export function nest(
  steps: readonly Step[],
  result: Node,
  stepOf: (id: number) => Step | undefined,
  hoistsLoops: boolean,
): Node {
  if (steps.length === 0) return result;
  const waiting: Waiting[] = [];
  const placed: Waiting[] = [];
  let absorbedInOrder = false;
  const take = (id: number): Node | undefined => {
    let isNext = true;
    for (let index = waiting.length - 1; index >= 0; index--) {
      const { step, init, floats } = waiting[index] as Waiting;
      if (step.local.id === id && (isNext || floats)) {
        waiting.splice(index, 1);
        absorbedInOrder ||= !floats;
        return init;
      }
      isNext &&= floats;
      if (waiting.length - index > farthestSearch) break;
    }
    return undefined;
  };
  const absorb = (node: Node): Node => {
    absorbedInOrder = false;
    if (waiting.length === 0) return node;
    const written = leadingOperands(node);
    let operands: Node[] | undefined;
    for (let index = written.length - 1; index >= 0; index--) {
      const operand = written[index] as Node;
      const init = operand.op === "local" ? take(operand.local.id) : undefined;
      if (!init) continue;
      operands ??= written.slice();
      operands[index] = init;
    }
    return operands ? withOperands(node, operands) : node;
  };
  for (const step of needed(steps, stepOf)) {
    const init = absorb(step.init as Node);
    const entry = { step, init, floats: step.isHarmless && !absorbedInOrder };
    // A loop reads best as a statement, not as an operand.
    const standsAlone = step.params || (hoistsLoops && finalLoop(init) && !isLocal(result, step.local));
    if (standsAlone && step.namedBy < naming.library) Object.assign(step.local, { name: "result" });
    if (step.uses === 1 && !standsAlone && step.namedBy < naming.program) waiting.push(entry);
    else placed.push(...waiting.splice(0), entry);
  }
  const body = absorb(result);
  return sequence(placed.concat(waiting), body);
}

const farthestSearch = 16;

function sequence(entries: readonly Waiting[], result: Node): Node {
  let body = result;
  const roleOf = (index: number): "join" | "statement" | "binding" => {
    const { params, uses, namedBy } = (entries[index] as Waiting).step;
    return params ? "join" : uses === 0 && namedBy < naming.program ? "statement" : "binding";
  };
  for (let end = entries.length; end > 0; ) {
    const { step, init } = entries[end - 1] as Waiting;
    if (step.params) {
      body = { op: "join", params: step.params, from: init, body };
      end--;
      continue;
    }
    const areStatements = roleOf(end - 1) === "statement";
    let start = end - 1;
    while (start > 0 && roleOf(start - 1) === roleOf(end - 1)) start--;
    const run = entries.slice(start, end);
    body = areStatements
      ? doNode([...run.map(({ init }) => init), body])
      : letNode(
          run.map(({ step, init }): Binding => ({ local: step.local, init })),
          body,
        );
    end = start;
  }
  return body;
}
