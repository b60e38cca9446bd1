// Drops the locals that only rename another, and keeps the state of a fused stage in a variable instead of an array.
import type { Binding, BindingNode, Local, Node } from "../analyzer/ast.ts";
import { isLocal, letNode, localNode, longValue, newLocal, primitive } from "../analyzer/nodes.ts";
import { children, contains, mapChildren, mapInner, mapTails, tails, usesLocal } from "../analyzer/walk.ts";
import { typedNode } from "../ir/primitives.ts";

const mostSlots = 4;

/** The slot of the array that the node reads or sets. */
function slotIn(node: Node, name: "aget" | "aset", array: Local): number | undefined {
  const isAccess = node.op === "primitive" && node.name === name && isLocal(node.args[0], array);
  return isAccess ? longValue(node.args[1]) : undefined;
}

/** Janet reads a variable that is an operand only once all the operands have run, so none of those may set it. */
function hasOnlySlots(cell: Local, size: number, scope: Node): boolean {
  const check = (node: Node, isStatement: boolean, maySet: boolean): boolean => {
    if ((slotIn(node, "aget", cell) ?? size) < size) return true;
    if ((slotIn(node, "aset", cell) ?? size) < size)
      return isStatement && maySet && check(children(node)[2] as Node, false, false);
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

function withVariables(cell: Local, variables: readonly Local[], original: Node): Node {
  const node = mapChildren(original, (child) => withVariables(cell, variables, child));
  const [read, set] = (["aget", "aset"] as const).map((name) => variables[slotIn(node, name, cell) ?? -1]);
  if (read) return primitive("peek", localNode(read));
  return set ? typedNode("assign", localNode(set), children(node)[2] as Node) : node;
}

function renamed(alias: Local, source: Node, node: Node): Node {
  return isLocal(node, alias) ? source : mapChildren(node, (child) => renamed(alias, source, child));
}

function isCleared({ id }: Local, root: Node): boolean {
  return contains(root, (node) => node.op === "release" && node.locals.some((local) => local.id === id));
}

/** A variable that each `recur` passes on as it is only renames its first value. */
function withoutFixedVariables(loop: BindingNode, root: Node): Node {
  const recurs = tails(loop.body).filter((tail) => tail.op === "recur");
  const index = loop.bindings.findIndex(
    ({ local, init }, at) =>
      init.op === "local" &&
      !loop.bindings.some((other) => isLocal(init, other.local)) &&
      recurs.every(({ args }) => isLocal(args[at], local)) &&
      !isCleared(local, root) &&
      !isCleared(init.local, root),
  );
  const fixed = loop.bindings[index];
  if (!fixed) return loop;
  const body = mapTails(loop.body, (tail) =>
    tail.op === "recur" ? { op: "recur", args: tail.args.toSpliced(index, 1) } : tail,
  );
  const shorter: BindingNode = { op: "loop", bindings: loop.bindings.toSpliced(index, 1), body };
  return withoutFixedVariables(renamed(fixed.local, fixed.init, shorter) as BindingNode, root);
}

/** `hasRoom` says whether Janet has slots to spare for more locals. */
export function tidyLocals(root: Node, hasRoom: () => boolean): Node {
  const transform = (original: Node): Node => {
    const inner = mapInner(original, transform);
    const node = inner.op === "loop" ? withoutFixedVariables(inner, root) : inner;
    if (node.op !== "let") return node;
    let scope: Node = node;
    for (let index = node.bindings.length - 1; index >= 0 && scope.op === "let"; index--) {
      const { local, init } = node.bindings[index] as Binding;
      const isArray =
        init.op === "primitive" &&
        init.name === "array" &&
        init.args.length > 0 &&
        init.args.length <= mostSlots;
      if (init.op !== "local" && !isArray) continue;
      const earlier: readonly Binding[] = scope.bindings.slice(0, index);
      const later: Node & { op: "let" } = {
        op: "let",
        bindings: scope.bindings.slice(index + 1),
        body: scope.body,
      };
      const rejoin = (own: readonly Binding[], rest: Node): Node =>
        letNode([...earlier, ...own, ...(rest as typeof later).bindings], (rest as typeof later).body);
      if (isArray && hasOnlySlots(local, init.args.length, later) && (init.args.length === 1 || hasRoom())) {
        const own = init.args.map((first) => ({
          local: newLocal(local.name),
          init: typedNode("variable", first),
        }));
        scope = rejoin(
          own,
          withVariables(
            local,
            own.map((binding) => binding.local),
            later,
          ),
        );
      } else if (init.op === "local" && !isCleared(local, root) && !isCleared(init.local, root))
        scope = rejoin([], renamed(local, init, later));
    }
    return scope;
  };
  return transform(root);
}
