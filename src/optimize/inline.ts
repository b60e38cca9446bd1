import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { arityFor, calledId, withOperands } from "../analyzer/nodes.ts";
import { children, contains, mapChildren } from "../analyzer/walk.ts";
import { inPlaceOf } from "../ir/name-sites.ts";

const binders = new Set(["let", "loop", "letfn", "fn", "try"]);
const maximumDepth = 8;

/** Replaces calls to the library's `^:inline` functions, and its literal constants, by their code. */
export function inlineCalls(root: Node, library: Library, inLibrary: boolean, depth = 0): Node {
  const transform = (original: Node): Node => {
    const { op } = original;
    if (op === "local" || op === "literal") return original;
    if (op === "global") {
      const code = library.global(original.id)?.inline ? library.code(original.id) : undefined;
      return code?.op === "literal" ? code : original;
    }
    const node = mapChildren(original, transform);
    const id = calledId(node);
    const fn =
      id !== undefined && depth < maximumDepth && library.global(id)?.inline ? library.code(id) : undefined;
    const arity = fn?.op === "fn" && node.op === "invoke" ? arityFor(fn, node.args.length) : undefined;
    if (
      node.op !== "invoke" ||
      !arity ||
      arity.rest ||
      contains(arity.body, (inner) => binders.has(inner.op))
    )
      return node;
    const body = inlineCalls(arity.body, library, inLibrary, depth + 1);
    if (!inLibrary && !readsWell(body)) return node;
    const substituted = (operands: readonly Node[]): Node => {
      const replace = (inner: Node): Node => {
        const index =
          inner.op === "local" ? arity.params.findIndex((param) => param.id === inner.local.id) : -1;
        return operands[index] ?? mapChildren(inner, replace);
      };
      return inPlaceOf(node, replace(body));
    };
    const ids = arity.params.map((param) => param.id);
    return readsInOrder(body, ids)
      ? substituted(node.args)
      : withOperands(
          node.args,
          substituted,
          arity.params.map((param) => param.name),
        );
  };
  return transform(root);
}

/** In a program, a call is kept unless its body is as easy to read: no branches, and no object layouts. */
function readsWell(body: Node): boolean {
  const exposesLayout = (node: Node): boolean =>
    node.op === "primitive" && ["make", "tuple", "aget"].includes(node.name);
  return !contains(
    body,
    (node) =>
      exposesLayout(node) ||
      node.op === "and" ||
      node.op === "or" ||
      (node.op === "if" && node.test.op !== "local"),
  );
}

/** True when the body starts by reading each parameter just once, in order, so arguments can stand in their places. */
function readsInOrder(body: Node, ids: readonly number[]): boolean {
  const reads: number[] = [];
  let isStraight = true;
  const walk = (node: Node): void => {
    if (node.op === "local") reads.push(isStraight ? node.local.id : 0);
    for (const [index, child] of children(node).entries()) {
      if (index > 0 && (node.op === "if" || node.op === "and" || node.op === "or")) isStraight = false;
      walk(child);
    }
    if (node.op === "invoke" || node.op === "method") isStraight = false;
  };
  walk(body);
  return reads.length === ids.length && reads.every((id, index) => id === ids[index]);
}
