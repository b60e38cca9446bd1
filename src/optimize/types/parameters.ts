// The types that functions are inferred for, and that cross modules. They are coarse, so that there are few of them.

import { covers, widen } from "./lattice.ts";
import {
  any,
  arrayTypes,
  atomic,
  intType,
  isNarrow,
  long,
  mapParts,
  narrowLong,
  present,
  type Type,
} from "./types.ts";

function asPart(type: Type): Type {
  if (type.kind === "long") return covers(intType, type) ? intType : long();
  return type.kind === "atomic" && type.is?.startsWith(":") ? atomic : mapParts(type, asPart);
}

/** That a value is some sequence, or some number, says too little. */
function saysLittle(type: Type): boolean {
  const inner = present(type);
  const isSequence = inner.kind === "coll" || inner.kind === "cursor";
  return isSequence ? inner.item.kind === "any" : inner.kind === "any" || inner.kind === "raw";
}

export function asParameter(type: Type): Type {
  if (type.kind === "long") return isNarrow(type) ? narrowLong : long();
  return saysLittle(type) ? any : asPart(type);
}

export function isWorthSharing(type: Type): boolean {
  return type.kind === "any" ? type.isNumber === true : type.kind !== "never" && !saysLittle(type);
}

/** Other modules get a type that a small edit leaves as it is, so that a rebuild can skip them. */
export function rounded(type: Type): Type {
  if (type.kind !== "long") return asPart(type);
  const wide = widen(long(0, 0), type);
  return wide.kind === "long" && type.min > 0 ? long(1, wide.max) : wide;
}

/** A parameter's part of the name of a worker. */
export function nameOf(type: Type): string {
  switch (type.kind) {
    case "long":
      return isNarrow(type) ? "int" : "long";
    case "array":
      return Object.entries(arrayTypes).find(([, known]) => covers(known, type))?.[0] ?? "array";
    case "maybe":
      return type.item.kind === "never" ? "nil" : nameOf(type.item);
    case "atomic":
      return type.is ?? "scalar";
    case "fields":
    case "table":
      return "map";
    case "tuple":
      return "vector";
    case "cursor":
      return "coll";
    default:
      return type.kind;
  }
}
