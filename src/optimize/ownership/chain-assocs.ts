// Lets `(-> m (assoc …) (update …))` copy a small map once. When the result of one `assoc` is only read and then
// given to another, that one becomes `assoc-again`, which changes the copy.
import type { Binding, BindingNode, InvokeNode, Local, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { callShape, globalNode, isLocal } from "../../analyzer/nodes.ts";
import { children, mapChildren, mapInner, tails, usesLocal } from "../../analyzer/walk.ts";
import { useOf } from "./uses.ts";

/** The search for later uses is repeated for each binding. */
const longestLet = 50;

/** The local, bound outside `init`, whose map `init` either gives back or copies. */
function originalOf(init: Node): Node | undefined {
  const [tail, other] = tails(init);
  const original =
    tail?.op === "invoke" && /^(assoc\/3|assoc-again\/4)$/.test(callShape(tail)) ? tail.args[0] : undefined;
  if (other || original?.op !== "local") return undefined;
  return bindsOnTheWay(init, original.local) ? undefined : original;
}

/** True when the local is bound between a node and its one tail. */
function bindsOnTheWay(node: Node, local: Local): boolean {
  if (node.op === "do") return bindsOnTheWay(node.body.at(-1) as Node, local);
  if (node.op !== "let" && node.op !== "letfn") return false;
  return node.bindings.some((binding) => binding.local.id === local.id) || bindsOnTheWay(node.body, local);
}

function onlyReads(node: Node, version: Local, library: Library): boolean {
  if (node.op === "fn") return !usesLocal(node, version.id);
  const isLookup =
    node.op === "invoke" && useOf(node, library)?.is === "borrow" && isLocal(node.args[0], version);
  return (
    !isLocal(node, version) &&
    (isLookup ? node.args.slice(1) : children(node)).every((part) => onlyReads(part, version, library))
  );
}

function again(call: InvokeNode, original: Node): Node {
  return { ...call, callee: globalNode("clojure.core/assoc-again"), args: [original, ...call.args] };
}

/** Rewrites each `assoc` that is the last use of the version on its path, if all the uses before it are reads. */
function reusing(node: Node, version: Local, original: Node, library: Library): Node {
  const reads = (part: Node): boolean => onlyReads(part, version, library);
  if (node.op === "fn" || node.op === "letfn" || node.op === "loop" || node.op === "try") return node;
  if (
    node.op === "if" &&
    reads(node.test) &&
    (usesLocal(node.consequent, version.id) || usesLocal(node.alternative, version.id))
  )
    return {
      ...node,
      consequent: reusing(node.consequent, version, original, library),
      alternative: reusing(node.alternative, version, original, library),
    };
  if (node.op === "invoke" && callShape(node) === "assoc/3" && isLocal(node.args[0], version))
    return node.args.slice(1).every(reads) ? again(node, original) : node;
  const parts = children(node);
  const last = parts.findLastIndex((part) => usesLocal(part, version.id));
  if (last < 0 || !parts.slice(0, last).every(reads)) return node;
  let index = 0;
  return mapChildren(node, (part) => (index++ === last ? reusing(part, version, original, library) : part));
}

export function chainAssocs(written: Node, library: Library): Node {
  const node = mapInner(written, (child) => chainAssocs(child, library));
  if (node.op === "invoke" && callShape(node) === "assoc/3") {
    const original = originalOf(node.args[0] as Node);
    return original ? again(node, original) : node;
  }
  if (node.op !== "let" || node.bindings.length > longestLet) return node;
  let scope: BindingNode = node;
  for (let index = 0; index < scope.bindings.length; index++) {
    const { local, init } = scope.bindings[index] as Binding;
    const original = originalOf(init);
    if (!original) continue;
    const later = reusing(
      { op: "let", bindings: scope.bindings.slice(index + 1), body: scope.body },
      local,
      original,
      library,
    ) as BindingNode;
    scope = {
      op: "let",
      bindings: [...scope.bindings.slice(0, index + 1), ...later.bindings],
      body: later.body,
    };
  }
  return scope;
}
