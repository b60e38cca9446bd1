// What the library says of its own definitions, in their metadata. docs/internals/standard-library.md explains each key.
import type { Node } from "./ast.ts";
import type { Library } from "./globals.ts";
import { calledId } from "./nodes.ts";

/** The keys that are true or absent. */
export const flagTraits = [
  "quiet",
  "mayGiveSeq",
  "keepsNoItems",
  "prepends",
  "runsOnce",
  "sorts",
  "rebinds",
  "unrepeatable",
  "forcesDelay",
  "inspects",
  "readsVar",
  "givesNamespace",
  "loadsOnDemand",
  "replayable",
  "destructures",
  "followsFile",
] as const;

/** The changes to the object that is the first argument. */
export const objectChanges = [
  "atom",
  "volatile",
  "ref",
  "transient",
  "array",
  "object",
  "root",
  "metadata",
] as const;

/** The changes to how a multimethod or a protocol dispatches. */
export const dispatchChanges = ["methods", "preferences", "dispatch", "protocols"] as const;

const libraryStates = ["hierarchy", "properties"] as const;

/** The keys that take one of some keywords. */
export const choiceTraits = {
  walks: ["rarely", "every-argument", "to-test", "a-step", "past-items"],
  calls: ["spreading", "bouncing"],
  width: ["byte", "short", "int", "float"],
  items: ["byte", "short", "int", "long", "float", "double", "char", "boolean"],
  shows: ["its-class", "classes", "negatives", "by-template"],
  changes: [...objectChanges, ...dispatchChanges, ...libraryStates, "namespace", "taps", "library"],
  reads: [...libraryStates, "namespaces", "mappings"],
  makes: ["state", "uuid", "literal", "exception"],
  io: ["prints", "reads-file", "writes-file", "writes-any-file"],
  setting: ["library", "compiler"],
  compiler: ["evaluates", "expands", "requires", "resolves", "finds-resource", "finds-source"],
  findsVars: ["by-name", "all"],
  names: ["changes", "switches"],
  part: ["first", "second", "last", "at-index", "at-keyword"],
  setsFields: ["copying", "again", "owned"],
} as const;

/** The keys that take one or several of some words. */
export const listTraits = {
  steps: ["seq", "next", "rest", "first", "empty?", "rest-of-chunk"],
  sees: ["value", "digits", "object", "result"],
  overloads: ["pairs", "hints", "longs", "doubles", "any-double", "long-result", "boxed-result"],
} as const;

/** The keys that name another function of clojure.core. */
export const twinTraits = ["unchecked", "onLongs", "onBoxed", "resetBy", "atOnce", "onCopy"] as const;

export const operandKinds = [
  "_",
  "several",
  "keyword",
  "keyword-pairs",
  "symbol",
  "string",
  "file-path",
] as const;

/** A typed primitive or a core function, which takes the place of a call with such operands. */
export interface FastPath {
  readonly name: string;
  readonly operands: readonly (typeof operandKinds)[number][];
}

/** A word, a variable, or a word with patterns for its parts: see src/optimize/types/patterns.ts. */
export type TypePattern = string | { readonly word: string; readonly parts: readonly TypePattern[] };

/** What a function gives for such operands. */
export interface TypeRule {
  readonly operands: readonly TypePattern[];
  readonly result: TypePattern;
}

export type Traits = { readonly [Key in (typeof flagTraits)[number]]?: true } & {
  readonly [Key in keyof typeof choiceTraits]?: (typeof choiceTraits)[Key][number];
} & { readonly [Key in keyof typeof listTraits]?: readonly (typeof listTraits)[Key][number][] } & {
  readonly [Key in (typeof twinTraits)[number]]?: string;
} & {
  readonly fastPaths?: readonly FastPath[];
  /** Of a class: the names of methods that only read, whichever of the library's classes has them. */
  readonly queries?: readonly string[];
  readonly types?: readonly TypeRule[];
  /** Of one that is not a function. */
  readonly type?: TypePattern;
  readonly loopPaths?: readonly FastPath[];
  /** The least and the most arguments of the calls that the JVM's compiler writes out. From core/jvm/vars.edn. */
  readonly inlinedOnJvm?: readonly [least: number, most?: number];
};

/** The library lists under this pseudo-namespace, for each value of `reads`, the ids of the functions that have it. */
export const readerIndex = "jolt.readers";

/** Undefined for what no function `reads`. */
export function functionsReading(state: string, library: Library): string[] | undefined {
  return library.namespace(readerIndex)?.get(state)?.split(" ");
}

const none: Traits = {};

/** A global of the program's has none. */
export function traitsOf(id: string | undefined, library: Library): Traits {
  return (id === undefined ? undefined : library.global(id)?.traits) ?? none;
}

/** Those of the function that a node calls. */
export function calledTraits(node: Node, library: Library): Traits {
  return traitsOf(calledId(node), library);
}

/** What a library function does with an item of the array that is its first argument. */
export function arrayAccess(id: string | undefined, library: Library): "item" | "store" | undefined {
  const name = id === undefined ? undefined : library.global(id)?.operation?.name;
  return name === "item" || name === "store" ? name : undefined;
}

export function hasOverload({ overloads }: Traits, kind: (typeof listTraits.overloads)[number]): boolean {
  return overloads?.includes(kind) === true;
}

/** It takes code, or the name of some, while the program runs. */
export function takesCode({ compiler }: Traits): boolean {
  return compiler !== undefined && compiler !== "finds-resource" && compiler !== "finds-source";
}
