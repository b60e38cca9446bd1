// Janet miscompiles very large functions without a word: a closure cannot reach a local past slot 255, and a
// jump over a long branch overflows. It also refuses deep nesting. This moves such code into functions of its own.
import type { Node } from "../analyzer/ast.ts";
import {
  constant,
  doNode,
  fnNode,
  invoke,
  localNode,
  longNode,
  newLocal,
  primitive,
  rawArray,
} from "../analyzer/nodes.ts";
import { children, contains, freeLocals, mapChildren, recurs } from "../analyzer/walk.ts";

/** In nodes, each of which takes at most about ten instructions. */
const largestBranch = 2000;
const deepestNesting = 120;
const reachableSlots = 200;
/** What a call and the macros around it may take, besides one slot for each operand. */
const slotsPerCall = 4;

/** How many statements of a `do` may each take a slot. The lowering groups a longer run. */
export const looseStatements = 16;

export function fitLimits(root: Node): Node {
  const fitted = fitBranches(root);
  return fitted.total * 2 < reachableSlots ? fitted.node : fitSlots(fitted.node, capturedCount(fitted.node));
}

interface Measured {
  readonly node: Node;
  /** Of the code that stays in the enclosing function. */
  readonly size: number;
  readonly total: number;
  readonly height: number;
}

function fitBranches(original: Node): Measured {
  let [size, total, height] = [1, 1, 0];
  const isJumpedOver = ["if", "and", "or", "loop", "try"].includes(original.op);
  const movable = recurs(original) ? groupStatements(original) : original;
  const node = mapChildren(movable, (child) => {
    const inner = fitBranches(child);
    const isTooLarge = (isJumpedOver || recurs(original)) && inner.size > largestBranch;
    const moves =
      (isTooLarge || inner.height > deepestNesting) && !recurs(inner.node) && original.op !== "letfn";
    total += inner.total;
    size += moves || original.op === "fn" ? slotsPerCall : inner.size;
    height = Math.max(height, moves ? 1 : inner.height);
    return moves ? outline(inner.node) : inner.node;
  });
  return { node, size, total, height: height + 1 };
}

/** A `recur` cannot move, but the statements before it can, as one. */
function groupStatements(node: Node): Node {
  if (node.op !== "do" || node.body.length <= 2) return node;
  return { op: "do", body: [doNode(node.body.slice(0, -1)), node.body.at(-1) as Node] };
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
  const scan = (node: Node): void => {
    if (makesClosure(node)) for (const { id } of freeLocals(node)) captured.add(id);
    if (node.op === "loop" && makesClosure(node))
      for (const { local } of node.bindings) captured.add(local.id);
    if (node.op !== "fn") children(node).forEach(scan);
  };
  scan(root);
  return captured.size;
}

/** `used` is an upper bound on the slots taken where the node starts. */
function fitSlots(node: Node, used: number): Node {
  if (node.op === "constant") return mapChildren(node, (value) => fitSlots(value, 0));
  const ownsCaptures = node.op === "loop" || node.op === "letfn";
  if (
    used > reachableSlots &&
    makesClosure(node) &&
    !(node.op === "letfn" && recurs(node)) &&
    (ownsCaptures || freeLocals(node).length > 0)
  ) {
    return outline(node, (inner) => fitSlots(inner, 1));
  }
  if (node.op === "fn") {
    const arities = node.arities.map((arity) => ({
      ...arity,
      body: fitSlots(arity.body, 2 * arity.params.length + capturedCount(arity.body)),
    }));
    return { ...node, arities };
  }
  const isSequential = node.op === "do" || node.op === "if";
  const step = isSequential ? 0 : "bindings" in node ? 2 : 1;
  const statements = node.op === "do" ? Math.min(node.body.length, looseStatements) : 1;
  let taken = used + (isSequential ? statements : slotsPerCall) - step;
  return mapChildren(node, (child) => {
    taken += step;
    return fitSlots(child, taken);
  });
}

/** A call to a new top-level function, which finds the locals that it needs in an array. */
function outline(node: Node, finish: (body: Node) => Node = (body) => body): Node {
  const free = freeLocals(node);
  const positions = new Map(free.map(({ id }, index) => [id, index]));
  const locals = newLocal("locals");
  const rewrite = (inner: Node): Node => {
    const position = inner.op === "local" ? positions.get(inner.local.id) : undefined;
    if (position !== undefined) return primitive("aget", localNode(locals), longNode(position));
    const mapped = mapChildren(inner, rewrite);
    return mapped.op === "release"
      ? { ...mapped, locals: mapped.locals.filter(({ id }) => !positions.has(id)) }
      : mapped;
  };
  return invoke(constant(fnNode([locals], finish(rewrite(node)))), rawArray(free.map(localNode)));
}
