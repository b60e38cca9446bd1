// What code does with a collection. The library declares that of its functions, and it is derived for the program's.

import type { Program } from "../../analysis/program-facts.ts";
import type { Arity, FnNode, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { arityFor, calledId, plainArity } from "../../analyzer/nodes.ts";
import { children, usesLocal } from "../../analyzer/walk.ts";
import { steppedOn } from "../steps.ts";

export type Use =
  /** It gives the collection, wrapped or unwrapped. */
  | { readonly is: "wrap" }
  /** It gives a new version, after one change for each `width` further arguments. */
  | { readonly is: "update"; readonly inPlace: string; readonly width: number }
  /** Its function literal is given the initial value, and then each of its own results. */
  | { readonly is: "fold"; readonly step: FnNode };

/** For a call whose result comes from its first argument, or from a fold's initial value. */
export function useOf(node: Node, library: Library): Use | undefined {
  if (node.op !== "invoke" || node.callee.op !== "global") return undefined;
  const callee = library.global(node.callee.id);
  const first = node.args[0];
  if (!callee || !first) return undefined;
  const others = node.args.length - 1;
  if (callee.ownership === "wraps") return others === 0 ? { is: "wrap" } : undefined;
  if (callee.ownership === "folds") {
    const isPlain = others === 2 && (plainArity(first)?.params.length ?? 0) > 1;
    return isPlain ? { is: "fold", step: first as FnNode } : undefined;
  }
  const { inPlace } = callee;
  // The owner and the collection come first.
  const width = inPlace === undefined ? undefined : (library.global(inPlace)?.signature?.fixed[0] ?? 2) - 2;
  if (inPlace === undefined || width === undefined) return undefined;
  const fits = others === width || (width > 0 && others > width && others % width === 0);
  return fits ? { is: "update", inPlace, width } : undefined;
}

/** A collection is borrowed by code that neither keeps it nor makes a view of it. */
export class Borrowing {
  readonly #program: Program;
  readonly #params = new Map<string, boolean>();

  constructor(program: Program) {
    this.#program = program;
  }

  /** `index` is a position among the node's `children`. With `isTest`, only the truth of its value is used. */
  borrows(node: Node, index: number, isTest: boolean): boolean {
    const { library } = this.#program;
    if (this.tests(node, index, isTest)) return true;
    if (node.op === "primitive") return node.name === "instance?" || node.name === "=";
    if (node.op !== "invoke") return false;
    const id = calledId(node);
    if (id === undefined) return index === 0;
    const provided = library.global(id);
    if (!provided) return this.#borrowsParameter(id, node.args.length, index - 1);
    return index === 1 && (provided.ownership === "borrows" || (isTest && !!steppedOn(node, "seq", library)));
  }

  /** True for a child of which only the truth is used. */
  tests(node: Node, index: number, isTest: boolean): boolean {
    if (node.op === "if") return index === 0 || isTest;
    if (node.op === "and" || node.op === "or") return isTest || (node.op === "and" && index === 0);
    return node.op === "primitive" && node.name === "not";
  }

  #borrowsParameter(id: string, count: number, index: number): boolean {
    const key = `${id} ${count} ${index}`;
    if (!this.#params.has(key)) {
      const init = this.#program.described(id)?.init;
      const arity = init?.op === "fn" ? arityFor(init, count) : undefined;
      // Until it is known, a call from within the function keeps it.
      this.#params.set(key, false);
      this.#params.set(key, arity !== undefined && !arity.rest && this.#onlyBorrows(arity, index));
    }
    return this.#params.get(key) === true;
  }

  #onlyBorrows({ params, body }: Arity, position: number): boolean {
    const names = new Set([params[position]?.id]);
    const isName = (node: Node): boolean =>
      node.op === "local"
        ? names.has(node.local.id)
        : node.op === "invoke" &&
          useOf(node, this.#program.library)?.is === "wrap" &&
          isName(node.args[0] as Node);
    const keepsNothing = (node: Node, isTest: boolean): boolean => {
      if (isName(node)) return false;
      if (node.op === "fn") return ![...names].some((id) => usesLocal(node, id as number));
      return children(node).every((child, index) => {
        if (!isName(child)) return keepsNothing(child, this.tests(node, index, isTest));
        const alias = node.op === "let" ? node.bindings[index]?.local : undefined;
        if (alias) names.add(alias.id);
        return alias !== undefined || this.borrows(node, index, isTest);
      });
    };
    return keepsNothing(body, false);
  }
}
