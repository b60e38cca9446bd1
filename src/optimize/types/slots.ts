// Reads and sets the parts of tuples, array maps and records whose slots are known.
import type { InvokeNode, Node, PrimitiveNode } from "../../analyzer/ast.ts";
import type { ClassShape } from "../../analyzer/globals.ts";
import { keyNames } from "../../analyzer/literal-data.ts";
import { isMereRead, isNil, longNode, madeClass } from "../../analyzer/nodes.ts";
import type { Traits } from "../../analyzer/traits.ts";
import { type TypedName, typedNode } from "../../ir/primitives.ts";
import { entryOf, fitted, isVector, itemOf, memberOf, orNil } from "./lattice.ts";
import { boxed, fromBoxed, type Typed } from "./typed.ts";
import { any, bounded, type FieldsType, nil, present, type Type } from "./types.ts";

const firstFieldSlot = 3;
const arrayMapClass = "clojure.lang.PersistentArrayMap";

function keywordOf({ type }: Typed): string | undefined {
  return type.kind === "atomic" && type.is?.startsWith(":") ? type.is.slice(1) : undefined;
}

/** The type of an object that is made from its slots. */
export function madeType(made: PrimitiveNode, slots: readonly Typed[], shape: ClassShape | undefined): Type {
  const [, , second] = made.args;
  const isRecord = second && isNil(second) && shape?.ancestors.includes("jolt.Record");
  const keys = isRecord
    ? shape?.fields.slice(shape.inheritedFields)
    : madeClass(made) === arrayMapClass
      ? keyNames(second)
      : undefined;
  const parts = slots.slice(firstFieldSlot).map(({ type }) => type);
  // `assoc` converts what it puts in a primitive field.
  if (keys?.length !== parts.length || shape?.conversions?.some(Boolean)) return any;
  return bounded({ kind: "fields", record: isRecord ? madeClass(made) : undefined, keys, parts, others: [] });
}

function indexOf(part: Traits["part"], size: number, key: Typed | undefined): number | undefined {
  if (part !== "at-index") return { first: 0, second: 1, last: size - 1 }[part as "first"];
  return key?.type.kind === "long" && key.type.min === key.type.max ? key.type.min : undefined;
}

/** For a function that declares which `:part` it gives. It gives nil, or its default, for nil. */
export function readPart(part: Traits["part"], [whole, key, fallback]: readonly Typed[]): Typed | undefined {
  const type = whole && present(whole.type);
  const mayBeNil = type !== whole?.type;
  const isPlain = (operand: Typed | undefined): boolean => !operand || isMereRead(boxed(operand));
  if (!whole || !isPlain(key) || !isPlain(fallback) || (mayBeNil && fallback && !isNil(fallback.node)))
    return undefined;
  const given = (node: Node, found: Type | undefined): Typed | undefined =>
    found && fromBoxed(node, mayBeNil ? orNil(found) : found);
  if (type?.kind === "fields" && part === "at-keyword" && key) {
    const index = type.keys.indexOf(keywordOf(key) as string);
    return given(
      typedNode("keyed-slot", whole.node, key.node, longNode(firstFieldSlot + index)),
      type.parts[index],
    );
  }
  const index = type?.kind === "tuple" ? indexOf(part, type.parts.length, key) : undefined;
  if (type?.kind !== "tuple" || index === undefined) return undefined;
  return given(typedNode("tuple-item", whole.node, longNode(index)), type.parts[index]);
}

/** What destructure.ts reads a pattern's items from. */
export function leadingItems(node: PrimitiveNode, source: Typed, count: number): Typed {
  const type = present(source.type);
  const itemAt = (index: number): Type => {
    if (type.kind !== "tuple") return orNil(itemOf(type));
    const part = type.parts[index] ?? nil;
    return type === source.type ? part : orNil(part);
  };
  const args = node.args.with(0, boxed(source));
  return {
    node: source.type.kind === "tuple" ? typedNode("tuple-items", ...args) : { ...node, args },
    type: { kind: "raw", parts: Array.from({ length: count }, (_, index) => itemAt(index)) },
  };
}

const setters: Record<NonNullable<Traits["setsFields"]>, readonly [name: TypedName, position: number]> = {
  copying: ["with-fields", 0],
  again: ["with-fields-again", 1],
  owned: ["with-fields-owned", 1],
};

function withField(type: FieldsType, key: string, value: Type): FieldsType {
  const { keys, parts, others, record } = type;
  if (keys.includes(key)) return { ...type, parts: parts.with(keys.indexOf(key), value) };
  if (others.length === 0 && !record) return { ...type, keys: [...keys, key], parts: [...parts, value] };
  return { ...type, others: [...new Set([...others, key])].sort() };
}

/** With `mayCopy`, the result may be a new map even when nothing changes. */
export function setFields(
  call: InvokeNode,
  way: keyof typeof setters,
  args: readonly Typed[],
  mayCopy: boolean,
): Typed | undefined {
  const [name, position] = setters[way];
  const original = args[position]?.type;
  const entries = args.slice(position + 1);
  if (original?.kind !== "fields" || entries.length === 0 || entries.length % 2 !== 0) return undefined;
  let type = original;
  const operands = args.slice(0, position + 1).map(boxed);
  let hasSlots = mayCopy;
  for (let index = 0; index < entries.length; index += 2) {
    const [key, value] = entries.slice(index) as [Typed, Typed];
    const keyword = keywordOf(key);
    if (keyword === undefined) return undefined;
    hasSlots &&= original.keys.includes(keyword) && key.node.op === "literal";
    operands.push(key.node, longNode(firstFieldSlot + original.keys.indexOf(keyword)), boxed(value));
    type = withField(type, keyword, value.type);
  }
  return {
    node: hasSlots ? typedNode(name, ...operands) : { ...call, args: args.map(boxed) },
    type: bounded(fitted(type)),
  };
}

/** A call of a vector, a map or a set. */
export function callCollection(callee: Typed, [key, extra]: readonly Typed[]): Typed | undefined {
  const { type } = callee;
  const found = isVector(type) ? memberOf(type) : type.kind === "set" ? type.item : entryOf(type)?.[1];
  if (!key || extra || !found) return undefined;
  if (isVector(type)) return fromBoxed(typedNode("call-vector", callee.node, boxed(key)), found);
  return fromBoxed(typedNode("call-table", callee.node, boxed(key)), orNil(found));
}
