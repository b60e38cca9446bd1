// A rough count of the checks and calls in some code, which tells whether a worker pays for its length.
import type { Node } from "../../analyzer/ast.ts";
import { children } from "../../analyzer/walk.ts";
import { typedPrimitiveOf } from "../../ir/primitives.ts";

const callCost = 3;
/** How many times the body of a loop or of a function literal is taken to run. */
export const turns = 8;

/** `savedBy` gives what a call of a global saves, if that is a worker. */
export function costOf(node: Node, savedBy: (id: string) => number): number {
  if (node.op === "global") return -turns * savedBy(node.id);
  if (node.op === "constant") return 0;
  const isDirect = node.op === "invoke" && node.callee.op === "global";
  const parts = isDirect ? node.args : children(node);
  const inner = parts.reduce((sum, part) => sum + costOf(part, savedBy), 0);
  if (node.op === "loop" || node.op === "fn") return turns * inner;
  if (node.op !== "invoke") return inner + (typedPrimitiveOf(node)?.checks ?? 0);
  return inner + callCost - (node.callee.op === "global" ? savedBy(node.callee.id) : 0);
}
