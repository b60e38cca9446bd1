import type { Local, Node } from "../analyzer/ast.ts";
import { localNode, newLocal } from "../analyzer/nodes.ts";
import { mapChildren } from "../analyzer/walk.ts";

/** A copy that shares no binding with the original, so that both can stand in one form. */
export function withFreshLocals(root: Node): Node {
  const fresh = new Map<number, Local>();
  const rename = (local: Local): Local => {
    fresh.set(local.id, newLocal(local.name));
    return fresh.get(local.id) as Local;
  };
  const copy = (node: Node): Node => {
    if (node.op === "local") return localNode(fresh.get(node.local.id) ?? node.local);
    if (node.op === "release")
      return mapChildren({ ...node, locals: node.locals.map((local) => fresh.get(local.id) ?? local) }, copy);
    if ("bindings" in node)
      return mapChildren(
        { ...node, bindings: node.bindings.map(({ local, init }) => ({ local: rename(local), init })) },
        copy,
      );
    if (node.op === "join") return mapChildren({ ...node, params: node.params.map(rename) }, copy);
    if (node.op === "try" && node.handler)
      return mapChildren({ ...node, handler: { ...node.handler, error: rename(node.handler.error) } }, copy);
    if (node.op !== "fn") return mapChildren(node, copy);
    const arities = node.arities.map((arity) => ({
      ...arity,
      params: arity.params.map(rename),
      rest: arity.rest && rename(arity.rest),
    }));
    return mapChildren({ ...node, self: node.self && rename(node.self), arities }, copy);
  };
  return copy(root);
}
