// The raw arrays in which fused pipelines collect their items and keep their state.
import type { Local, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { isLocal } from "../../analyzer/nodes.ts";
import { calledTraits } from "../../analyzer/traits.ts";
import { children } from "../../analyzer/walk.ts";

/** True when the scope only reads the array, stores in it as a statement, or makes a literal of it. */
export function isScratch(array: Local, scope: Node, library: Library): boolean {
  const keepsIt = (node: Node, isStatement: boolean): boolean => {
    if (node.op === "local") return node.local.id !== array.id;
    const parts = children(node);
    const isAccess =
      node.op === "primitive"
        ? node.name === "aget" || (isStatement && (node.name === "aset" || node.name === "apush"))
        : calledTraits(node, library).makes === "literal";
    const own = node.op === "invoke" ? 1 : 0;
    return parts.every((part, index) => {
      if (isAccess && index === own && isLocal(part, array)) return true;
      const isLast = index === parts.length - 1;
      const givesValue =
        node.op === "if" ? index > 0 : isLast && ["do", "let", "loop", "join"].includes(node.op);
      return keepsIt(part, givesValue ? isStatement : node.op === "do");
    });
  };
  return keepsIt(scope, false);
}
