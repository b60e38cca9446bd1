// Janet miscompiles very large functions without a word: a closure cannot reach a local past slot 255, and a
// jump over a long branch overflows. It also refuses deep nesting. This moves such code into functions of its own.

import type { BindingNode, Node } from "../analyzer/ast.ts";
import { callCore, doNode, letNode } from "../analyzer/nodes.ts";
import { children, contains, freeLocals, mapChildren, recurs } from "../analyzer/walk.ts";
import { typedPrimitiveOf } from "../ir/primitives.ts";
import { remembered } from "../system/memoized.ts";
import {
  areTooMany,
  outline,
  outlineBody,
  outlineItems,
  outlineOperands,
  tabulateFunctions,
  withoutJoins,
} from "./outline.ts";

/** In nodes, each of which takes at most about ten instructions. */
const largestBranch = 2000;
/** How many nodes a macro of core/support counts for, and each operator within one. */
const macroSize = 10;
const operatorSize = 4;
const deepestNesting = 120;
/** Past 255 slots, Janet leaks one at many operations, and soon has none left. */
const mostOperands = 500;
/** A function can have 65,535 in all. */
const mostConstants = 2000;
/** Of a `letfn`, or a loop that makes closures. */
const mostBindings = 60;
const reachableSlots = 200;
/** What a call and the macros around it may take, besides one slot for each operand. */
const slotsPerCall = 4;
/** The vars of `jolt/each`, and one for the result. */
const slotsPerLoop = 5;

/** How many statements of a `do` may each take a slot. The lowering groups a longer run. */
export const looseStatements = 16;

export function fitLimits(root: Node): Node {
  if (isSmall(root)) return root;
  const fitted = fit(root);
  const isMoved = (node: Node): boolean =>
    node.op === "constant" && node.value.op === "fn" && !node.value.liftedAs;
  const mayCutJoin =
    fitted !== root && contains(root, ({ op }) => op === "join") && contains(fitted, isMoved);
  return mayCutJoin ? fit(withoutJoins(root)) : fitted;
}

function fit(root: Node): Node {
  const fitted = fitBranches(root);
  const fits = fitted.total * 2 < reachableSlots || hasSpareSlots(fitted.node);
  return fits ? fitted.node : fitSlots(fitted.node, capturedCount(fitted.node));
}

/** True when the form would fit even if no local's slot were ever used again. */
export const hasSpareSlots: (root: Node) => boolean = remembered(
  (root: Node) => mostSlots(root) <= reachableSlots,
);

/** Too few nodes to come near any limit, as most forms have. */
function isSmall(root: Node): boolean {
  let count = 0;
  return !contains(root, () => ++count > mostBindings);
}

interface Measured {
  readonly node: Node;
  /** Of the code that stays in the enclosing function. */
  readonly size: number;
  readonly total: number;
  readonly height: number;
  readonly recurs: boolean;
}

function fitBranches(written: Node, isLastResort = false): Measured {
  if (written.op === "local" || written.op === "global" || written.op === "literal")
    return { node: written, size: 1, total: 1, height: 1, recurs: false };
  let size = ownSize(written);
  let total = 1;
  let height = 0;
  let childRecurs = false;
  let isStuck = false;
  const original = divide(written);
  const isLimited = limitsSize(original);
  const node = mapChildren(original, (child) => {
    const inner = fitBranches(child);
    const mustMove = (isLimited && inner.size > largestBranch) || inner.height > deepestNesting;
    const moves =
      mustMove &&
      !inner.recurs &&
      !isMacroSyntax(child) &&
      !(original.op === "letfn" && child !== original.body);
    childRecurs ||= inner.recurs;
    isStuck ||= mustMove && inner.recurs;
    total += inner.total;
    size += moves || original.op === "fn" ? slotsPerCall : inner.size;
    height = Math.max(height, moves ? 1 : inner.height);
    return moves ? outline(inner.node) : inner.node;
  });
  // A body that recurs cannot move as it is.
  if (original.op === "loop" && !isLastResort && (isStuck || capturesTooMany(original)))
    return fitBranches(outlineBody(original), true);
  const doesRecur = node.op === "recur" || (childRecurs && node.op !== "loop");
  return { node, size, total, height: height + 1, recurs: doesRecur };
}

function ownSize(node: Node): number {
  if (isMacroSyntax(node)) return operatorSize;
  return typedPrimitiveOf(node)?.macro ? macroSize : 1;
}

/** An operator means Clojure's only inside the macro that guards it. */
function isMacroSyntax(node: Node): boolean {
  return typedPrimitiveOf(node)?.operator !== undefined;
}

const sizeLimiters = new Set(["if", "and", "or", "loop", "try", "let", "join", "release"]);

/** Whether a large child has to move: it may be jumped over, is the rest of a long `let`, or would take a `release` along. */
function limitsSize(node: Node): boolean {
  return sizeLimiters.has(node.op) || (node.op === "do" && recurs(node));
}

/** Janet turns a loop that makes closures into a closure over the loop's own variables. */
function capturesTooMany(loop: BindingNode): boolean {
  return loop.bindings.length > mostBindings && makesClosure(loop);
}

function isLong(items: readonly Node[]): boolean {
  return items.length > mostConstants || areTooMany(items, mostOperands);
}

/** Gives a node with very many parts a shape in which some of them can move. */
function divide(node: Node): Node {
  switch (node.op) {
    case "do":
      return node.body.length > 2 && recurs(node) ? groupStatements(node) : node;
    case "let": {
      const { bindings, body } = node;
      if (bindings.length <= mostOperands) return node;
      return letNode(bindings.slice(0, mostOperands), letNode(bindings.slice(mostOperands), body));
    }
    case "letfn":
      return node.bindings.length > mostBindings ? tabulateFunctions(node) : node;
    case "vector":
      return isLong(node.items) ? callCore("array->vector", outlineItems(node.items, mostOperands)) : node;
    case "primitive":
    case "invoke":
      if (node.op === "primitive" && node.name === "array" && isLong(node.args))
        return outlineItems(node.args, mostOperands);
      return areTooMany(node.args, mostOperands) ? outlineOperands(node, mostOperands) : node;
    default:
      return node;
  }
}

/** A `recur` cannot move, but the statements before it can, as one. */
function groupStatements({ body }: Extract<Node, { op: "do" }>): Node {
  return { op: "do", body: [doNode(body.slice(0, -1)), body.at(-1) as Node] };
}

function makesClosure(node: Node): boolean {
  return (
    node.op === "fn" ||
    node.op === "try" ||
    node.op === "letfn" ||
    (node.op === "loop" && children(node).some((child) => contains(child, makesClosure)))
  );
}

/** A captured local keeps its slot until the function ends. */
function capturedCount(root: Node): number {
  const captured = new Set<number>();
  let loopSlots = 0;
  const scan = (node: Node): void => {
    if (makesClosure(node)) for (const { id } of freeLocals(node)) captured.add(id);
    if (node.op === "loop" && makesClosure(node)) loopSlots += slotsPerLoop + node.bindings.length;
    if (node.op !== "fn" && node.op !== "constant") children(node).forEach(scan);
  };
  scan(root);
  return captured.size + loopSlots;
}

/** No less than `fitSlots` would count anywhere, and much quicker to find: it takes every local to be captured. */
function mostSlots(root: Node): number {
  let locals = 0;
  const deepest = (node: Node): number => {
    const parts = children(node);
    if (parts.length === 0) return 0;
    let own = slotsPerCall + parts.length;
    if (node.op === "let" || node.op === "loop" || node.op === "letfn") {
      locals += node.bindings.length;
      own += parts.length;
      if (node.op === "loop") locals += slotsPerLoop + node.bindings.length;
    } else if (node.op === "join") {
      locals += node.params.length;
      own += 2 * node.params.length;
    } else if (node.op === "try") locals++;
    else if (node.op === "fn") {
      const params = node.arities.reduce((count, arity) => count + arity.params.length + 1, 1);
      locals += params;
      own += 2 * params;
    }
    let most = 0;
    for (let index = 0; index < parts.length; index++) most = Math.max(most, deepest(parts[index] as Node));
    return own + most;
  };
  return deepest(root) + locals;
}

/** `used` is an upper bound on the slots taken where the node starts. */
function fitSlots(node: Node, used: number): Node {
  if (node.op === "constant") return mapChildren(node, (value) => fitSlots(value, 0));
  if (node.op === "letfn" && used + 2 * node.bindings.length + slotsPerCall > reachableSlots)
    return fitSlots(tabulateFunctions(node), used);
  if (
    used > reachableSlots &&
    !isMacroSyntax(node) &&
    makesClosure(node) &&
    (node.op === "loop" || freeLocals(node).length > 0)
  )
    return outline(node, (inner) => fitSlots(inner, 1));
  if (node.op === "fn") {
    const arities = node.arities.map((arity) => ({
      ...arity,
      body: fitSlots(arity.body, 2 * arity.params.length + capturedCount(arity.body)),
    }));
    return { ...node, arities };
  }
  const isSequential = node.op === "do" || node.op === "if";
  const step = isSequential ? 0 : "bindings" in node ? 2 : node.op === "join" ? 2 * node.params.length : 1;
  const statements = node.op === "do" ? Math.min(node.body.length, looseStatements) : 1;
  let taken = used + (isSequential ? statements : slotsPerCall) - step;
  return mapChildren(node, (child) => {
    taken += step;
    return fitSlots(child, taken);
  });
}
