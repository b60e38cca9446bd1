import type { Node } from "../analyzer/ast.ts";
import { globalNode } from "../analyzer/nodes.ts";
import { mapChildren } from "../analyzer/walk.ts";

function allocates(node: Node): boolean {
  return (
    node.op === "constant" ||
    (node.op === "literal" && node.value.kind === "double" && Number.isSafeInteger(Number(node.value.text)))
  );
}

/**
 * Moves the constants of code that may run more than once into globals.
 * `define` gives the id of the global for a value, or undefined to leave it in place.
 */
export function hoistConstants(root: Node, define: (value: Node) => string | undefined): Node {
  const transform = (node: Node, repeats: boolean): Node => {
    if (node.op === "primitive" && node.name === "raw-double") return node;
    const isFunction = node.op === "constant" && node.value.op === "fn";
    const id =
      (repeats || isFunction) && allocates(node)
        ? define(node.op === "constant" ? node.value : node)
        : undefined;
    if (id !== undefined) return globalNode(id);
    return mapChildren(node, repeats || node.op === "fn" || node.op === "loop" ? repeated : once);
  };
  const repeated = (node: Node): Node => transform(node, true);
  const once = (node: Node): Node => transform(node, false);
  return once(root);
}
