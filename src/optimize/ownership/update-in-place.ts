// Changes a collection in place where no older version of it can be seen.
import type { Program } from "../../analysis/program-facts.ts";
import type { Local, Node } from "../../analyzer/ast.ts";
import { callCore, letNode } from "../../analyzer/nodes.ts";
import { contains, mapInner } from "../../analyzer/walk.ts";
import { withOwner } from "./accumulators.ts";
import { reuseCopies } from "./copies.ts";
import { Borrowing, useOf } from "./uses.ts";

export function updateInPlace(root: Node, program: Program): Node {
  const hasUpdate = (node: Node): boolean =>
    contains(node, (inner) => useOf(inner, program.library)?.is === "update");
  const borrowing = new Borrowing(program);
  const transform = (original: Node): Node => {
    let node = original;
    const owners: Local[] = [];
    const accumulators =
      node.op === "loop" ? node.bindings.length : useOf(node, program.library)?.is === "fold" ? 1 : 0;
    if (accumulators > 0 && !hasUpdate(node)) return node;
    for (let index = 0; index < accumulators; index++) {
      const owned = withOwner(node, index, program, borrowing);
      if (!owned) continue;
      node = owned.node;
      owners.push(owned.owner);
    }
    const inner = mapInner(node, transform);
    const bindings = owners.map((local) => ({ local, init: callCore("new-owner") }));
    return owners.length === 0 ? inner : letNode(bindings, inner);
  };
  return hasUpdate(root) ? reuseCopies(transform(root), program.library, borrowing) : root;
}
