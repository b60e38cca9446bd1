import type { Node } from "../../analyzer/ast.ts";
import type { ReturnKind } from "../../analyzer/globals.ts";
import { callCore, primitive } from "../../analyzer/nodes.ts";
import { double } from "../../reader/forms.ts";
import { isSame } from "../../system/same.ts";

export interface LongType {
  readonly kind: "long";
  readonly min: number;
  readonly max: number;
}

export type Type =
  /** No value arrives: the code throws or recurs. */
  | { readonly kind: "never" }
  | LongType
  /** Held raw, as a host number even when it is whole. */
  | { readonly kind: "double" }
  /** A value that equals only what is identical to it, such as a keyword, string or boolean. */
  | { readonly kind: "atomic" }
  /** A Java array of numbers. */
  | { readonly kind: "array"; readonly item: Type }
  | { readonly kind: "any"; readonly isNumber?: true };

/** An expression of arithmetic on unknown values, which a further operation may extend. */
export interface Speculation {
  readonly macro: "speculate-ints" | "speculate-doubles";
  readonly expression: Node;
  readonly operations: number;
  /** Those of the operations that add or subtract. The macro checks what the others give. */
  readonly sums: number;
  /** Operands that need no check. */
  readonly trusted: readonly Node[];
  readonly checked: readonly Node[];
}

export interface Typed {
  readonly node: Node;
  readonly type: Type;
  /** For a double: code that gives the boxed value without boxing `node`. */
  readonly boxed?: Node;
  readonly speculation?: Speculation;
}

export const never: Type = { kind: "never" };
export const any: Type = { kind: "any" };
export const anyNumber: Type = { kind: "any", isNumber: true };
export const atomic: Type = { kind: "atomic" };
export const rawDouble: Type = { kind: "double" };

export const narrowLimit = Number.MAX_SAFE_INTEGER;
const longLimit = 2 ** 63;

export function long(min = -longLimit, max = longLimit): LongType {
  return { kind: "long", min: Math.max(min, -longLimit), max: Math.min(max, longLimit) };
}

export const narrowLong = long(-narrowLimit, narrowLimit);

export const arrayTypes: Readonly<Record<"ints" | "longs" | "doubles", Type>> = {
  ints: { kind: "array", item: long(-(2 ** 31), 2 ** 31 - 1) },
  longs: { kind: "array", item: long() },
  doubles: { kind: "array", item: rawDouble },
};

export function isNumber(type: Type): boolean {
  return type.kind === "long" || type.kind === "double" || (type.kind === "any" && type.isNumber === true);
}

export function isNarrow(type: Type): boolean {
  return type.kind === "long" && type.min >= -narrowLimit && type.max <= narrowLimit;
}

export function join(a: Type, b: Type): Type {
  if (a.kind === "never") return b;
  if (b.kind === "never") return a;
  if (a.kind === "long" && b.kind === "long") return long(Math.min(a.min, b.min), Math.max(a.max, b.max));
  if (covers(a, b) && a.kind === b.kind) return a;
  return isNumber(a) && isNumber(b) ? anyNumber : any;
}

export function covers(outer: Type, inner: Type): boolean {
  if (outer.kind === "long" && inner.kind === "long") return outer.min <= inner.min && inner.max <= outer.max;
  if (inner.kind === "never") return true;
  if (outer.kind === "array") return inner.kind === "array" && isSame(outer.item, inner.item);
  return outer.kind === "any" ? !outer.isNumber || isNumber(inner) : outer.kind === inner.kind;
}

const bounds = [0, 2 ** 31, narrowLimit, longLimit];

/** Like `join`, but a range that grows jumps to the next of a few bounds, so that loops settle quickly. */
export function widen(old: Type, next: Type): Type {
  const joined = join(old, next);
  if (old.kind !== "long" || joined.kind !== "long") return joined;
  const beyond = (value: number): number => bounds.find((bound) => bound >= value) ?? longLimit;
  return long(
    joined.min < old.min ? -beyond(-joined.min) : old.min,
    joined.max > old.max ? beyond(joined.max) : old.max,
  );
}

/** The value as any other code expects it. */
export function boxed(value: Typed): Node {
  return value.type.kind === "double" ? (value.boxed ?? callCore("box-double", value.node)) : value.node;
}

/** The value as a variable of this type holds it. */
export function storedAs(type: Type, value: Typed): Node {
  return type.kind === "double" ? value.node : boxed(value);
}

export function doubleLiteral(value: number): Typed {
  const literal: Node = { op: "literal", value: double(value) as never };
  return { node: primitive("raw-double", literal), type: rawDouble, boxed: literal };
}

/** The value of a number as a raw double. It throws for what is not a number. */
export function unboxed({ node, type }: Typed): Node {
  if (type.kind === "double" || type.kind === "never") return node;
  if (type.kind !== "long" || !isNarrow(type)) return callCore("unbox-double", node);
  // Adding zero turns the host's -0, which is the long 0, into 0.0.
  const mayBeZero = type.min <= 0 && type.max >= 0 && node.op !== "literal";
  return mayBeZero ? primitive("+", node, { op: "literal", value: { kind: "long", value: 0 } }) : node;
}

/** Types an expression that gives an ordinary, boxed value of a known type. */
export function fromBoxed(node: Node, type: Type): Typed {
  return type.kind === "double"
    ? { node: callCore("unbox-double", node), type, boxed: node }
    : { node, type };
}

export function declaredType(kind: ReturnKind | undefined): Type {
  switch (kind) {
    case "index":
      return long(0, 2 ** 31);
    case "long":
      return long();
    case "double":
      return rawDouble;
    case "boolean":
    case "string":
      return atomic;
    default:
      return any;
  }
}
