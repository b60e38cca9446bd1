// Drops the locals that only rename another, and keeps the state of a fused stage in a variable instead of an array.
import type { Binding, Local, Node } from "../analyzer/ast.ts";
import { isLocal, letNode, longValue, primitive } from "../analyzer/nodes.ts";
import { children, contains, mapChildren, mapInner, usesLocal } from "../analyzer/walk.ts";
import { typedNode } from "../ir/primitives.ts";

function isAccess(node: Node, name: "aget" | "aset", cell: Local): node is Node & { op: "primitive" } {
  return (
    node.op === "primitive" &&
    node.name === name &&
    isLocal(node.args[0], cell) &&
    longValue(node.args[1]) === 0
  );
}

/** Janet reads a variable that is an operand only once all the operands have run, so none of those may set it. */
function isOnlyCell(cell: Local, scope: Node): boolean {
  const check = (node: Node, isStatement: boolean, maySet: boolean): boolean => {
    if (isAccess(node, "aget", cell)) return true;
    if (isAccess(node, "aset", cell))
      return isStatement && maySet && check(node.args[2] as Node, false, false);
    if (node.op === "fn" || node.op === "local") return !usesLocal(node, cell.id);
    const parts = children(node);
    const isOperation = "args" in node || "items" in node;
    return parts.every((part, index) => {
      const givesValue = node.op === "if" ? index > 0 : index === parts.length - 1 && "body" in node;
      const isAlone = !isOperation || !parts.slice(0, index).some((other) => usesLocal(other, cell.id));
      return check(part, givesValue && node.op !== "try" ? isStatement : node.op === "do", maySet && isAlone);
    });
  };
  return check(scope, false, true);
}

function withVariable(cell: Local, original: Node): Node {
  const node = mapChildren(original, (child) => withVariable(cell, child));
  if (isAccess(node, "aget", cell)) return primitive("peek", node.args[0] as Node);
  return isAccess(node, "aset", cell)
    ? typedNode("assign", node.args[0] as Node, node.args[2] as Node)
    : node;
}

function renamed(alias: Local, source: Node, node: Node): Node {
  return isLocal(node, alias) ? source : mapChildren(node, (child) => renamed(alias, source, child));
}

function isCleared({ id }: Local, root: Node): boolean {
  return contains(root, (node) => node.op === "release" && node.locals.some((local) => local.id === id));
}

export function tidyLocals(root: Node): Node {
  const transform = (original: Node): Node => {
    const node = mapInner(original, transform);
    if (node.op !== "let") return node;
    let scope: Node = node;
    for (let index = node.bindings.length - 1; index >= 0 && scope.op === "let"; index--) {
      const { local, init } = node.bindings[index] as Binding;
      const isArray = init.op === "primitive" && init.name === "array" && init.args.length === 1;
      if (init.op !== "local" && !isArray) continue;
      const earlier: readonly Binding[] = scope.bindings.slice(0, index);
      const later: Node & { op: "let" } = {
        op: "let",
        bindings: scope.bindings.slice(index + 1),
        body: scope.body,
      };
      const rejoin = (own: readonly Binding[], rest: Node): Node =>
        letNode([...earlier, ...own, ...(rest as typeof later).bindings], (rest as typeof later).body);
      if (isArray && isOnlyCell(local, later))
        scope = rejoin([{ local, init: typedNode("variable", ...init.args) }], withVariable(local, later));
      else if (init.op === "local" && !isCleared(local, root) && !isCleared(init.local, root))
        scope = rejoin([], renamed(local, init, later));
    }
    return scope;
  };
  return transform(root);
}
