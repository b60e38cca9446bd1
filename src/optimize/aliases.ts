import type { Binding, Node } from "../analyzer/ast.ts";
import { letNode } from "../analyzer/nodes.ts";
import { mapChildren } from "../analyzer/walk.ts";

/** Drops each `let` binding that only renames another local, as macro expansions often do. */
export function removeAliases(root: Node): Node {
  const replacements = new Map<number, Node>();
  const transform = (node: Node): Node => {
    const { op } = node;
    if (op === "local") return (replacements.size > 0 && replacements.get(node.local.id)) || node;
    if (op === "global" || op === "literal") return node;
    if (op !== "let") return mapChildren(node, transform);
    const bindings: Binding[] = [];
    let isSame = true;
    for (const binding of node.bindings) {
      const init = transform(binding.init);
      if (init.op === "local") replacements.set(binding.local.id, init);
      else bindings.push(init === binding.init ? binding : { local: binding.local, init });
      isSame &&= bindings.at(-1) === binding;
    }
    const body = transform(node.body);
    return isSame && body === node.body && bindings.length > 0 ? node : letNode(bindings, body);
  };
  return transform(root);
}
