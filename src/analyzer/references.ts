// What a top-level statement mentions. Many checks ask, and a watching build asks again, so one walk finds it all.
import { memoized, remembered } from "../system/memoized.ts";
import type { Node } from "./ast.ts";
import type { Global, Library } from "./globals.ts";
import { type Traits, traitsOf } from "./traits.ts";
import { visit } from "./walk.ts";

export type Reference = Extract<Node, { op: "global" | "var" | "def" }>;

/** Each in order, metadata included. */
interface Contents {
  /** Its definitions, and its first mention of each global. */
  readonly references: readonly Reference[];
  readonly strings: readonly string[];
  /** Their names, without namespaces. */
  readonly keywords: readonly string[];
  readonly callsMethod: boolean;
}

export const contentsOf: (statement: Node) => Contents = remembered((statement: Node) => {
  const references: Reference[] = [];
  const strings: string[] = [];
  const keywords: string[] = [];
  let callsMethod = false;
  const read = new Set<string>();
  const note = (node: Node): void => {
    const { op } = node;
    if (op === "global") {
      if (read.size < read.add(node.id).size) references.push(node);
    } else if (op === "literal") {
      const { value } = node;
      if (value.kind === "string") strings.push(value.value);
      else if (value.kind === "keyword") keywords.push(value.name);
    } else if (op === "method") callsMethod = true;
    else if (op === "var" || op === "def") {
      references.push(node);
      if (op === "def" && node.meta) visit(node.meta, note);
    }
  };
  visit(statement, note);
  return { references, strings, keywords, callsMethod };
});

export function referencesOf(statement: Node): readonly Reference[] {
  return contentsOf(statement).references;
}

/** Makes a test of whether any reference in a statement passes `test`. */
export function referenceTest<Context = void>(
  test: (reference: Reference, statement: Node, context: Context) => boolean,
): (statement: Node, context: Context) => boolean {
  return remembered((statement: Node, context: Context) =>
    referencesOf(statement).some((reference) => test(reference, statement, context)),
  );
}

/** Likewise, for a test that only the library's globals can pass, and whose answer depends only on the id. */
export function libraryTest(
  test: (id: string, library: Library) => boolean,
): (statement: Node, library: Library) => boolean {
  const testFor = remembered((library: Library) =>
    memoized((id) => library.global(id) !== undefined && test(id, library)),
  );
  return remembered((statement: Node, library: Library) => {
    const passes = testFor(library);
    return referencesOf(statement).some(({ id }) => passes(id));
  });
}

/** Likewise, of whether a statement names a function of the library's with such traits. */
export function traitTest(test: (traits: Traits) => boolean): (statement: Node, library: Library) => boolean {
  return libraryTest((id, library) => test(traitsOf(id, library)));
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
