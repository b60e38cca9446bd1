// What a call does with the collection that is its first argument, as the library declares it.
import type { FnNode, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { calledId } from "../../analyzer/nodes.ts";

export type Use =
  /** It neither keeps the collection nor gives a view of it. */
  | { readonly is: "borrow" }
  /** It gives the collection, wrapped or unwrapped. */
  | { readonly is: "wrap" }
  /** It gives a new version, after one change for each `width` further arguments. */
  | { readonly is: "update"; readonly inPlace: string; readonly width: number }
  /** Its function literal is given the initial value, and then each of its own results. */
  | { readonly is: "fold"; readonly step: FnNode };

export function useOf(node: Node, library: Library): Use | undefined {
  const callee = node.op === "invoke" ? library.global(calledId(node) ?? "") : undefined;
  const [first, ...others] = node.op === "invoke" ? node.args : [];
  if (!callee || !first) return undefined;
  if (callee.ownership === "borrows") return { is: "borrow" };
  if (callee.ownership === "wraps") return others.length === 0 ? { is: "wrap" } : undefined;
  if (callee.ownership === "folds") {
    const [arity, another] = first.op === "fn" && !first.self ? first.arities : [];
    const isPlain = others.length === 2 && arity && !another && !arity.rest && arity.params.length > 1;
    return isPlain ? { is: "fold", step: first as FnNode } : undefined;
  }
  const { inPlace } = callee;
  // The owner and the collection come first.
  const width = inPlace === undefined ? undefined : (library.global(inPlace)?.signature?.fixed[0] ?? 2) - 2;
  if (inPlace === undefined || width === undefined) return undefined;
  const fits = others.length === width || (width > 0 && others.length > width && others.length % width === 0);
  return fits ? { is: "update", inPlace, width } : undefined;
}
