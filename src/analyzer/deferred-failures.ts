// A library should load even when one of its values needs the JVM. Such a `def` is left without a value,
// and the error moves to the code that reads it.
import type { Node } from "./ast.ts";
import type { Environment } from "./environment.ts";
import { callCore, calledCore, stringNode } from "./nodes.ts";
import { calledTraits } from "./traits.ts";
import { children } from "./walk.ts";

/** The call of `unavailable` that evaluating the node is sure to reach. */
export function certainFailure(node: Node, env: Environment): Node | undefined {
  if (calledCore(node) === "unavailable") return node;
  if (node.op === "fn" || node.op === "try") return undefined;
  const isConditional = node.op === "if" || node.op === "and" || node.op === "or";
  for (const child of isConditional ? children(node).slice(0, 1) : children(node)) {
    const failure = certainFailure(child, env);
    if (failure) return failure;
  }
  const [operand] = node.op === "invoke" && calledTraits(node, env.library).readsVar ? node.args : [];
  const read = operand?.op === "var" ? env.global(operand.id) : undefined;
  if (read?.absent && read.dynamic) return callCore("unavailable", stringNode(read.id));
  const callee = node.op === "invoke" && node.callee.op === "global" ? env.global(node.callee.id) : undefined;
  return callee?.absent ? callCore("unavailable", stringNode(callee.id)) : callee?.callFailure;
}

/** The same for any call of the node, if it is a function. */
export function failureOfCalls(node: Node, env: Environment): Node | undefined {
  const failures = node.op === "fn" ? node.arities.map(({ body }) => certainFailure(body, env)) : [];
  return failures.every(Boolean) ? failures[0] : undefined;
}
