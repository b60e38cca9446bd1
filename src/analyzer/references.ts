import type { Node } from "./ast.ts";
import { visit } from "./walk.ts";

export type Reference = Extract<Node, { op: "global" | "var" | "def" }>;

const known = new WeakMap<Node, readonly Reference[]>();

/** A statement's definitions and its first mention of each global, in order, metadata included. */
export function referencesOf(statement: Node): readonly Reference[] {
  const cached = known.get(statement);
  if (cached) return cached;
  const references: Reference[] = [];
  const read = new Set<string>();
  const note = (node: Node): void => {
    if (node.op === "global" && !read.has(node.id)) {
      read.add(node.id);
      references.push(node);
    } else if (node.op === "var" || node.op === "def") {
      references.push(node);
      if (node.op === "def" && node.meta) visit(node.meta, note);
    }
  };
  visit(statement, note);
  known.set(statement, references);
  return references;
}
