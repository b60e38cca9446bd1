// What inference knows of a value. lattice.ts joins types, and typed.ts pairs one with its code.
import type { ReturnKind } from "../../analyzer/globals.ts";

export interface LongType {
  readonly kind: "long";
  readonly min: number;
  readonly max: number;
}

/** An array map or a record, whose first slots are known. */
export interface FieldsType {
  readonly kind: "fields";
  /** Undefined for an array map. */
  readonly record?: string | undefined;
  readonly keys: readonly string[];
  readonly parts: readonly Type[];
  /** The keywords that may follow those, in sorted order. */
  readonly others: readonly string[];
}

export type Type =
  /** No value arrives: the code throws or recurs. */
  | { readonly kind: "never" }
  | LongType
  /** Held raw, as a host number even when it is whole. As a part of another type it is an ordinary double. */
  | { readonly kind: "double" }
  /** A value that equals only what is identical to it. It `is` a string, a character, or a keyword with its colon. */
  | { readonly kind: "atomic"; readonly is?: string }
  /** A Java array of numbers. */
  | { readonly kind: "array"; readonly item: Type }
  /** The item, or else nil or the library's marker of that id. */
  | { readonly kind: "maybe"; readonly item: Type; readonly marker?: string | undefined }
  /** A short vector without metadata, or a map entry. */
  | { readonly kind: "tuple"; readonly parts: readonly Type[]; readonly mayBeEntry?: true | undefined }
  | FieldsType
  /** An array map or a hash map. Its parts are its key and its value. */
  | { readonly kind: "table"; readonly parts: readonly Type[] }
  /** A cursor is a seq with at least one item. A coll is any of these, a list or a queue. */
  | { readonly kind: CollectionKind; readonly item: Type }
  /** A raw array that is only read. */
  | { readonly kind: "raw"; readonly parts: readonly Type[] }
  | { readonly kind: "any"; readonly isNumber?: true };

export type CollectionKind = "vector" | "set" | "cursor" | "coll";

export const never: Type = { kind: "never" };
export const any: Type = { kind: "any" };
export const anyNumber: Type = { kind: "any", isNumber: true };
export const atomic: Type = { kind: "atomic" };
export const string: Type = { kind: "atomic", is: "string" };
export const char: Type = { kind: "atomic", is: "char" };
export const nil: Type = { kind: "maybe", item: never };
export const rawDouble: Type = { kind: "double" };

export const narrowLimit = Number.MAX_SAFE_INTEGER;
export const longLimit = 2 ** 63;

export function long(min = -longLimit, max = longLimit): LongType {
  return { kind: "long", min: Math.max(min, -longLimit), max: Math.min(max, longLimit) };
}

export const narrowLong = long(-narrowLimit, narrowLimit);

/** An int, or the negation of one. */
export const intType: LongType = long(-(2 ** 31), 2 ** 31);

export const indexType: LongType = long(0, 2 ** 31);

const signed = (bits: number): LongType => long(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1);

/** By the `:width` of a result. */
export const widthRanges: Readonly<Record<string, LongType>> = {
  byte: signed(8),
  short: signed(16),
  int: signed(32),
};

export const arrayTypes: Readonly<Record<"ints" | "longs" | "doubles", Type>> = {
  ints: { kind: "array", item: signed(32) },
  longs: { kind: "array", item: long() },
  doubles: { kind: "array", item: rawDouble },
};

export function isNumber(type: Type): boolean {
  return type.kind === "long" || type.kind === "double" || (type.kind === "any" && type.isNumber === true);
}

export function isNarrow(type: Type): boolean {
  return type.kind === "long" && type.min >= -narrowLimit && type.max <= narrowLimit;
}

/** True when Janet's own `=` compares it with any value as Clojure's does. */
export function isAtomic(type: Type): boolean {
  return type.kind === "maybe" ? type.item.kind === "never" || isAtomic(type.item) : type.kind === "atomic";
}

/** The same type, with each type that it holds transformed. */
export function mapParts(type: Type, transform: (part: Type, index: number) => Type): Type {
  if ("parts" in type) return { ...type, parts: type.parts.map(transform) };
  return "item" in type && type.kind !== "array" ? { ...type, item: transform(type.item, 0) } : type;
}

export function partsOf(type: Type): readonly Type[] {
  return "parts" in type ? type.parts : "item" in type ? [type.item] : [];
}

const deepest = 4;

/** Forgets what lies too deep, so that a loop which wraps its value again and again settles. */
export function bounded(type: Type, depth: number = deepest): Type {
  if (partsOf(type).length === 0 || type.kind === "array") return type;
  if (type.kind === "maybe") {
    const item = bounded(type.item, depth);
    return item.kind === "any" ? any : { ...type, item };
  }
  return depth === 0 ? any : mapParts(type, (part) => (part.kind === "raw" ? any : bounded(part, depth - 1)));
}

/** What the value is if it is not nil. */
export function present(type: Type): Type {
  return type.kind === "maybe" && type.marker === undefined ? type.item : type;
}

export function declaredType(kind: ReturnKind | undefined): Type {
  switch (kind) {
    case "index":
      return indexType;
    case "long":
      return long();
    case "double":
      return rawDouble;
    case "boolean":
      return atomic;
    case "string":
      return { kind: "maybe", item: string };
    default:
      return any;
  }
}
