// Moves a local function that is only ever called out of the function around it, so that no closure is made each
// time. What it captured becomes further parameters.
import type { FnNode, Local, Node } from "../analyzer/ast.ts";
import { constant, isLocal, letNode, localNode, newLocal } from "../analyzer/nodes.ts";
import { children, freeLocals, mapChildren, mapInner, usesLocal } from "../analyzer/walk.ts";
import { withFreshLocals } from "../ir/fresh-locals.ts";

const mostCaptured = 3;

function isOnlyCalled(node: Node, local: Local, argumentCount: number): boolean {
  const escapes = (inner: Node): boolean =>
    inner.op === "invoke" && isLocal(inner.callee, local)
      ? inner.args.length !== argumentCount || inner.args.some(escapes)
      : isLocal(inner, local) || children(inner).some(escapes);
  return !escapes(node);
}

function lifted(local: Local, fn: FnNode, scope: Node): Node | undefined {
  const [arity, other] = fn.arities;
  if (!arity || other || arity.rest || fn.self || !usesLocal(scope, local.id)) return undefined;
  const captured = freeLocals(fn);
  if (captured.length > mostCaptured || !isOnlyCalled(scope, local, arity.params.length)) return undefined;
  const params = [...arity.params, ...captured];
  const callee = constant(
    withFreshLocals({ ...fn, liftedAs: newLocal(local.name), arities: [{ ...arity, params }] }),
  );
  const redirect = (original: Node): Node => {
    const node = mapChildren(original, redirect);
    const isCall = node.op === "invoke" && isLocal(node.callee, local);
    return isCall ? { ...node, callee, args: [...node.args, ...captured.map(localNode)] } : node;
  };
  return redirect(scope);
}

export function liftFunctions(root: Node): Node {
  const transform = (original: Node): Node => {
    const node = mapInner(original, transform);
    if (node.op !== "let" || !node.bindings.some(({ init }) => init.op === "fn")) return node;
    for (const [index, { local, init }] of node.bindings.entries()) {
      const rest =
        init.op === "fn" && lifted(local, init, letNode(node.bindings.slice(index + 1), node.body));
      if (rest) return letNode(node.bindings.slice(0, index), transform(rest));
    }
    return node;
  };
  const inFunctions = (node: Node): Node => mapChildren(node, node.op === "fn" ? transform : inFunctions);
  return inFunctions(root);
}
