// The patterns in the library's `:types`, which docs/internals/optimizer.md lists. A variable stands for the join of
// all that it matches.

import type { TypePattern } from "../../analyzer/traits.ts";
import { covers, entryOf, isEager, isVector, itemOf, join, joinAll, memberOf, orNil } from "./lattice.ts";
import {
  any,
  bounded,
  char,
  indexType,
  intType,
  long,
  never,
  nil,
  present,
  string,
  type Type,
} from "./types.ts";

export type Variables = Map<string, Type>;

const words: Readonly<Record<string, Type>> = {
  _: any,
  long: long(),
  natural: long(0),
  index: indexType,
  int: intType,
  string,
  char,
  nothing: never,
  absent: nil,
};

export function isVariable(pattern: TypePattern): pattern is string {
  return typeof pattern === "string" && pattern.length === 1 && pattern !== "_";
}

/** The parts of a type that a compound pattern goes on to match. Undefined if it is of another kind. */
function partsFor(word: string, type: Type, count: number): readonly Type[] | undefined {
  const member = (fits: boolean): Type[] | undefined => {
    const item = fits ? memberOf(type) : undefined;
    return item && [item];
  };
  const raw = type.kind === "raw" ? type.parts : undefined;
  switch (word) {
    case "items":
      return [itemOf(type)];
    case "maybe":
      return [present(type)];
    case "coll":
      return member(true);
    case "vector":
      return member(isVector(type));
    case "set":
    case "cursor":
      return member(type.kind === word);
    case "table":
      return entryOf(type);
    case "tuple":
      return type.kind === "tuple" && type.parts.length === count ? type.parts : undefined;
    case "raw":
      return (
        raw &&
        Array.from({ length: count }, (_, at) => joinAll(raw.filter((_, index) => index % count === at)))
      );
    default:
      throw new Error(`there is no pattern ${word}`);
  }
}

export function matches(pattern: TypePattern, type: Type, variables: Variables): boolean {
  if (type.kind === "never" || pattern === "_") return true;
  if (isVariable(pattern)) {
    variables.set(pattern, join(variables.get(pattern) ?? never, type));
    return true;
  }
  if (typeof pattern === "string")
    return pattern === "eager" ? isEager(type) : covers(typeFor(pattern, variables), type);
  const { word, parts: inner } = pattern;
  const parts = partsFor(word, type, inner.length);
  return parts?.every((part, index) => matches(inner[index] as TypePattern, part, variables)) === true;
}

export function typeFor(pattern: TypePattern, variables: Variables): Type {
  if (isVariable(pattern)) return variables.get(pattern) ?? never;
  if (typeof pattern === "string") return words[pattern] ?? any;
  const { word, parts: inner } = pattern;
  const parts = inner.map((part) => typeFor(part, variables));
  const item = joinAll(parts);
  switch (word) {
    case "or":
      return item;
    case "maybe":
      return orNil(item);
    case "table":
    case "tuple":
      return bounded({ kind: word, parts });
    case "vector":
    case "set":
    case "cursor":
    case "coll":
      return bounded({ kind: word, item });
    default:
      throw new Error(`the pattern ${word} cannot be a result`);
  }
}

/** One pattern for each operand. Those after `&` repeat. */
export function patternsFor(
  operands: readonly TypePattern[],
  count: number,
): readonly TypePattern[] | undefined {
  const fixed = operands.indexOf("&");
  if (fixed < 0) return operands.length === count ? operands : undefined;
  const repeated = operands.slice(fixed + 1);
  if (count < fixed || (count - fixed) % repeated.length !== 0) return undefined;
  return Array.from(
    { length: count },
    (_, at) => (at < fixed ? operands[at] : repeated[(at - fixed) % repeated.length]) as TypePattern,
  );
}
