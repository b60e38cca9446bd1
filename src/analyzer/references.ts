import type { Node } from "./ast.ts";
import type { Global, Library } from "./globals.ts";
import { type Traits, traitsOf } from "./traits.ts";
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
    const { op } = node;
    if (op === "global" && !read.has(node.id)) {
      read.add(node.id);
      references.push(node);
    } else if (op === "var" || op === "def") {
      references.push(node);
      if (op === "def" && node.meta) visit(node.meta, note);
    }
  };
  visit(statement, note);
  known.set(statement, references);
  return references;
}

/** Makes a test of whether any reference in a statement passes `test`. A watching build asks again, so answers are kept. */
export function referenceTest<Context = void>(
  test: (reference: Reference, statement: Node, context: Context) => boolean,
): (statement: Node, context: Context) => boolean {
  const answers = new WeakMap<Node, boolean>();
  return (statement, context) => {
    const answer =
      answers.get(statement) ??
      referencesOf(statement).some((reference) => test(reference, statement, context));
    answers.set(statement, answer);
    return answer;
  };
}

/** Likewise, of whether a statement names a function of the library's with such traits. */
export function traitTest(test: (traits: Traits) => boolean): (statement: Node, library: Library) => boolean {
  return referenceTest<Library>(({ id }, _, library) => test(traitsOf(id, library)));
}

const libraryGlobals = new WeakMap<readonly unknown[], (Global | undefined)[]>();

/** The global for each item. Those of the library are the same in every build, so they are looked up only once. */
export function resolveAll<Item>(items: readonly Item[], resolve: (item: Item) => Global): Global[] {
  const fixed = libraryGlobals.get(items);
  if (fixed) return fixed.map((global, index) => global ?? resolve(items[index] as Item));
  const globals = items.map(resolve);
  libraryGlobals.set(
    items,
    globals.map((global) => (global?.library ? global : undefined)),
  );
  return globals;
}
