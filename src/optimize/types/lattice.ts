// Joins types, and views one kind of collection as another.
import { arrayMapLimit } from "../../analyzer/nodes.ts";
import { isSame } from "../../system/same.ts";
import {
  any,
  anyNumber,
  atomic,
  char,
  type FieldsType,
  isAtomic,
  isNumber,
  long,
  longLimit,
  mapParts,
  narrowLimit,
  never,
  nil,
  partsOf,
  type Type,
} from "./types.ts";

export function joinAll(types: readonly Type[]): Type {
  return types.reduce(join, never);
}

export function orNil(type: Type): Type {
  return join(nil, type);
}

/** The item of a vector, set, list or seq. */
export function memberOf(type: Type): Type | undefined {
  if (type.kind === "tuple") return joinAll(type.parts);
  return "item" in type && type.kind !== "maybe" && type.kind !== "array" ? type.item : undefined;
}

/** The key and the value of a map that is not a record. */
export function entryOf(type: Type): readonly Type[] | undefined {
  if (type.kind === "table") return type.parts;
  if (type.kind !== "fields" || type.record) return undefined;
  if (type.others.length > 0) return [atomic, any];
  return [type.keys.length > 0 ? atomic : never, joinAll(type.parts)];
}

/** The item of the value's seq. */
export function itemOf(type: Type): Type {
  if (type.kind === "never") return never;
  if (type.kind === "maybe") return type.marker ? any : itemOf(type.item);
  if (type.kind === "atomic" && type.is === "string") return char;
  const entry = entryOf(type);
  if (!entry) return memberOf(type) ?? any;
  return entry[0]?.kind === "never" ? never : { kind: "tuple", parts: entry, mayBeEntry: true };
}

export function isVector({ kind }: Type): boolean {
  return kind === "vector" || kind === "tuple";
}

/** True for a value that is surely no sequence. */
export function isEager(type: Type): boolean {
  if (type.kind === "maybe") return isEager(type.item);
  return type.kind === "any" ? isNumber(type) : type.kind !== "coll" && type.kind !== "cursor";
}

/** An array map that may have too many keys may be a hash map. */
export function fitted(type: FieldsType): Type {
  const fits = type.record !== undefined || type.keys.length + type.others.length <= arrayMapLimit;
  return fits ? type : { kind: "table", parts: entryOf(type) as Type[] };
}

function joinParts(a: readonly Type[], b: readonly Type[]): Type[] {
  return a.map((part, index) => join(part, b[index] as Type));
}

function joinFields(a: FieldsType, b: FieldsType): Type | undefined {
  const differs = a.keys.findIndex((key, index) => key !== b.keys[index]);
  const shared = differs < 0 ? a.keys.length : differs;
  const others = [a, b].flatMap((type) => [...type.keys.slice(shared), ...type.others]);
  if (a.record !== b.record || (shared === 0 && others.length > 0 && !a.record)) return undefined;
  const parts = joinParts(a.parts.slice(0, shared), b.parts);
  return fitted({ ...a, keys: a.keys.slice(0, shared), parts, others: [...new Set(others)].sort() });
}

function joinOptional(a: Type, b: Type): Type {
  const markers = [a, b].flatMap((type) => (type.kind === "maybe" && type.marker ? [type.marker] : []));
  const [marker, other = marker] = markers;
  const inner = (type: Type): Type => (type.kind === "maybe" && type.marker === marker ? type.item : type);
  const item = marker === other ? join(inner(a), inner(b)) : any;
  if (item.kind === "any") return any;
  return item.kind === "atomic" && !item.is ? item : { kind: "maybe", item, marker };
}

function joinCollections(a: Type, b: Type): Type | undefined {
  if (a.kind === "tuple" && b.kind === "tuple" && a.parts.length === b.parts.length)
    return { kind: "tuple", parts: joinParts(a.parts, b.parts), mayBeEntry: a.mayBeEntry ?? b.mayBeEntry };
  const fields = a.kind === "fields" && b.kind === "fields" ? joinFields(a, b) : undefined;
  if (fields) return fields;
  const [entryA, entryB] = [entryOf(a), entryOf(b)];
  if (entryA && entryB) return { kind: "table", parts: joinParts(entryA, entryB) };
  const [itemA, itemB] = [memberOf(a), memberOf(b)];
  if (!itemA || !itemB) return undefined;
  const item = join(itemA, itemB);
  if (isVector(a) && isVector(b)) return { kind: "vector", item };
  return { kind: a.kind === b.kind && (a.kind === "set" || a.kind === "cursor") ? a.kind : "coll", item };
}

export function join(a: Type, b: Type): Type {
  if (a === b || b.kind === "never") return a;
  if (a.kind === "never") return b;
  if (a.kind === "long" && b.kind === "long") return long(Math.min(a.min, b.min), Math.max(a.max, b.max));
  if (isNumber(a) && isNumber(b)) return a.kind === "double" && b.kind === "double" ? a : anyNumber;
  if (a.kind === "any" || b.kind === "any") return any;
  if (a.kind === "maybe" || b.kind === "maybe") return joinOptional(a, b);
  if (isAtomic(a) && isAtomic(b)) return isSame(a, b) ? a : atomic;
  return joinCollections(a, b) ?? (a.kind === "array" && isSame(a, b) ? a : any);
}

export function covers(outer: Type, inner: Type): boolean {
  if (outer.kind === "long" && inner.kind === "long") return outer.min <= inner.min && inner.max <= outer.max;
  return isSame(join(outer, inner), outer);
}

const bounds = [0, 2 ** 31, narrowLimit, longLimit];
/** Arithmetic on an item of a collection is checked in any case, once it has left the range of an int. */
const boundsOfParts = [0, 2 ** 31, longLimit];

function stretched(old: Type, grown: Type, limits: readonly number[]): Type {
  if (old.kind !== grown.kind) return grown;
  if (old.kind !== "long" || grown.kind !== "long")
    return mapParts(grown, (part, index) => stretched(partsOf(old)[index] ?? never, part, boundsOfParts));
  const beyond = (value: number): number => limits.find((bound) => bound >= value) ?? longLimit;
  return long(
    grown.min < old.min ? 0 - beyond(-grown.min) : old.min,
    grown.max > old.max ? beyond(grown.max) : old.max,
  );
}

/** Like `join`, but a range that grows jumps to the next of a few bounds, so that loops settle quickly. */
export function widen(old: Type, next: Type): Type {
  return stretched(old, join(old, next), bounds);
}

/** A raw array may change once it has a name. */
export function lasting(type: Type): Type {
  return type.kind === "raw" ? any : type;
}

export function mayBeNil(type: Type): boolean {
  return type.kind === "never" || falsyPart(type).kind !== "never";
}

/** What the value is if it is false or nil. */
export function falsyPart(type: Type): Type {
  if (type.kind === "maybe") return join(type.marker ? never : nil, falsyPart(type.item));
  return (type.kind === "any" && !type.isNumber) || (type.kind === "atomic" && !type.is) ? atomic : never;
}
