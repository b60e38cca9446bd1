// Lets `(-> m (assoc …) (update …))` copy a small map once. A copy that has only been borrowed is changed by the
// update that is its last use.
import type { Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { coreId, globalNode } from "../../analyzer/nodes.ts";
import { calledTraits } from "../../analyzer/traits.ts";
import { contains, freeLocals, tails } from "../../analyzer/walk.ts";
import { isReadLater, mapWithRest, type Rest } from "./last-use.ts";
import type { Borrowing } from "./uses.ts";

export function reuseCopies(root: Node, library: Library, borrowing: Borrowing): Node {
  /** For each local that holds a copy which nothing else has, the local that it was copied from. */
  let copies = new Map<number, Node>();

  const twinOf = (node: Node): string | undefined =>
    node.op === "invoke" && node.args.length === 3 ? calledTraits(node, library).onCopy : undefined;

  const givesCopy = (node: Node): boolean =>
    twinOf(node) !== undefined || calledTraits(node, library).setsFields === "again";

  /** The local, bound outside the node, whose map the node either gives back or copies. */
  const originalOf = (node: Node): Node | undefined => {
    const [tail, other] = tails(node);
    const original = tail?.op === "invoke" && givesCopy(tail) && !other ? tail.args[0] : undefined;
    if (original?.op !== "local") return undefined;
    return tail === node || freeLocals(node).some(({ id }) => id === original.local.id)
      ? original
      : undefined;
  };

  const transform = (node: Node, rest: Rest, isTest: boolean): Node => {
    if (node.op === "local") copies.delete(node.local.id);
    if (node.op === "fn" && copies.size > 0) for (const { id } of freeLocals(node)) copies.delete(id);
    const twin = twinOf(node);
    let [beforeBranches, afterConsequent] = [copies, copies];
    const done = mapWithRest(node, rest, (child, after, index) => {
      if (child.op === "local" && ((twin && index === 1) || borrowing.borrows(node, index, isTest)))
        return child;
      if (node.op === "if" && index === 1) beforeBranches = new Map(copies);
      if (node.op === "if" && index === 2) [afterConsequent, copies] = [copies, beforeBranches];
      const value = transform(child, after, borrowing.tests(node, index, isTest));
      const local = node.op === "let" ? node.bindings[index]?.local : undefined;
      const original = local && originalOf(value);
      if (local && original) copies.set(local.id, original);
      return value;
    });
    if (node.op === "if") for (const id of copies.keys()) if (!afterConsequent.has(id)) copies.delete(id);
    if (!twin || done.op !== "invoke") return done;
    const target = done.args[0] as Node;
    const original = target.op === "local" ? copies.get(target.local.id) : originalOf(target);
    // An update that changes nothing gives its operand, which then has two names.
    if (target.op === "local") copies.delete(target.local.id);
    if (!original || (target.op === "local" && isReadLater(target.local.id, rest))) return done;
    return { ...done, callee: globalNode(coreId(twin)), args: [original, ...done.args] };
  };
  // It takes one call to make a copy, and another to change it.
  let calls = 0;
  const hasTwo = contains(root, (node) => node.op === "invoke" && givesCopy(node) && ++calls === 2);
  return hasTwo ? transform(root, undefined, false) : root;
}
