import type { Node } from "../analyzer/ast.ts";
import { letNode } from "../analyzer/nodes.ts";
import { mapChildren } from "../analyzer/walk.ts";

/** Drops each `let` binding that only renames another local, as macro expansions often do. */
export function removeAliases(root: Node): Node {
  const replacements = new Map<number, Node>();
  const transform = (node: Node): Node => {
    if (node.op === "local") return replacements.get(node.local.id) ?? node;
    if (node.op !== "let") return mapChildren(node, transform);
    const bindings = node.bindings.flatMap(({ local, init }) => {
      const value = transform(init);
      if (value.op !== "local") return [{ local, init: value }];
      replacements.set(local.id, value);
      return [];
    });
    return letNode(bindings, transform(node.body));
  };
  return transform(root);
}
