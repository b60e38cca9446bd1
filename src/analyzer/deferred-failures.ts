// A library should load even when one of its values needs the JVM. Such a `def` is left without a value,
// and the error moves to the code that reads it.
import type { Node } from "./ast.ts";
import { calledCore } from "./nodes.ts";
import { children } from "./walk.ts";

/** The call of `unavailable` that evaluating the node is sure to reach. */
export function certainFailure(node: Node): Node | undefined {
  if (calledCore(node) === "unavailable") return node;
  if (node.op === "fn" || node.op === "try") return undefined;
  const isConditional = node.op === "if" || node.op === "and" || node.op === "or";
  for (const child of isConditional ? children(node).slice(0, 1) : children(node)) {
    const failure = certainFailure(child);
    if (failure) return failure;
  }
  return undefined;
}
