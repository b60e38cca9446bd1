// What the output of a top-level statement refers to.
import type { Node } from "../analyzer/ast.ts";
import { type Global, ownerIdOf } from "../analyzer/globals.ts";
import { isNarrowLookup, soughtName } from "../analyzer/lookups.ts";
import { referencesOf, referenceTest, resolveAll } from "../analyzer/references.ts";
import { children } from "../analyzer/walk.ts";
import type { Resolve } from "../ir/prepare/link-vars.ts";
import { remembered } from "../system/memoized.ts";

interface Uses {
  /** One may come more than once. */
  readonly ids: readonly string[];
  /** The quoted names that it gives to `resolve` and its kin. */
  readonly sought: string[];
}

/** Most statements refer to just what they mention, which is known already. */
const omitsReferences = referenceTest((node) =>
  node.op === "def" ? node.macro === true : isNarrowLookup(node.id),
);

function scanUses(root: Node): Uses {
  const ids = new Set<string>();
  const sought: string[] = [];
  const note = (node: Node): void => {
    if (node.op === "global" || node.op === "var" || node.op === "def") ids.add(ownerIdOf(node.id));
    if (node.op === "def" && node.meta) note(node.meta);
    const name = soughtName(node);
    if (name !== undefined) sought.push(name);
    // A macro's body is never part of the output.
    if (node.op === "def" && node.macro) return;
    for (const child of children(node).slice(name === undefined ? 0 : 1)) note(child);
  };
  note(root);
  return { ids: [...ids], sought };
}

export const usesOf: (root: Node) => Uses = remembered((root: Node) =>
  omitsReferences(root)
    ? scanUses(root)
    : { ids: referencesOf(root).map(({ id }) => ownerIdOf(id)), sought: [] },
);

export function mentionsOf(root: Node, resolve: Resolve): Global[] {
  return resolveAll(usesOf(root).ids, resolve);
}
