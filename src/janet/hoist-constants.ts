import type { Node } from "../analyzer/ast.ts";
import { globalNode } from "../analyzer/nodes.ts";
import { mapChildren } from "../analyzer/walk.ts";

function allocates(node: Node & { op: "literal" }): boolean {
  return node.value.kind === "double" && Number.isSafeInteger(Number(node.value.text));
}

/** True for an empty literal, which is one of the library's objects. */
function isShared(value: Node): boolean {
  if (value.op === "global") return value.id.startsWith("clojure.core/");
  return value.op === "vector" && value.items.length === 0;
}

/**
 * Moves the constants of code that may run more than once into globals.
 * `define` gives the id of the global for a value, or undefined to leave it in place.
 */
export function hoistConstants(root: Node, define: (value: Node) => string | undefined): Node {
  const transform = (node: Node, repeats: boolean): Node => {
    const { op } = node;
    if (op === "local" || op === "global" || (op === "primitive" && node.name === "raw-double")) return node;
    if (op === "constant" && isShared(node.value)) return node;
    let id: string | undefined;
    if (op === "constant" && (repeats || node.value.op === "fn")) id = define(node.value);
    else if (op === "literal" && repeats && allocates(node)) id = define(node);
    if (id !== undefined) return globalNode(id);
    return mapChildren(node, repeats || op === "fn" || op === "loop" ? repeated : once);
  };
  const repeated = (node: Node): Node => transform(node, true);
  const once = (node: Node): Node => transform(node, false);
  return once(root);
}
