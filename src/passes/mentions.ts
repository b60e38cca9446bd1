// What the output of a top-level statement refers to.
import type { Node } from "../analyzer/ast.ts";
import { type Global, splitPartId } from "../analyzer/globals.ts";
import { soughtName } from "../analyzer/lookups.ts";
import { resolveAll } from "../analyzer/references.ts";
import { children } from "../analyzer/walk.ts";
import type { Resolve } from "./link-vars.ts";

/** The functions that take code, or the name of some, while the program runs. */
export const evaluators: ReadonlySet<string> = new Set([
  ..."eval load load-file load-reader load-string macroexpand macroexpand-1 require requiring-resolve use"
    .split(" ")
    .map((name) => `clojure.core/${name}`),
  "clojure.lang.Compiler/eval",
  "clojure.walk/macroexpand-all",
]);

interface Uses {
  readonly ids: readonly string[];
  /** The quoted names that it gives to `resolve` and its kin. */
  readonly sought: string[];
}

const known = new WeakMap<Node, Uses>();

export function usesOf(root: Node): Uses {
  const cached = known.get(root);
  if (cached) return cached;
  const ids = new Set<string>();
  const sought: string[] = [];
  const note = (node: Node): void => {
    if (node.op === "global" || node.op === "var" || node.op === "def") ids.add(splitPartId(node.id)[0]);
    if (node.op === "def" && node.meta) note(node.meta);
    const name = soughtName(node);
    if (name !== undefined) sought.push(name);
    // A macro's body is never part of the output.
    if (node.op === "def" && node.macro) return;
    for (const child of children(node).slice(name === undefined ? 0 : 1)) note(child);
  };
  note(root);
  const uses = { ids: [...ids], sought };
  known.set(root, uses);
  return uses;
}

export function mentionsOf(root: Node, resolve: Resolve): Global[] {
  return resolveAll(usesOf(root).ids, resolve);
}
