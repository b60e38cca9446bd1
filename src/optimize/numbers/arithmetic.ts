// What an operation becomes when something is known about its operands.

import type { Node } from "../../analyzer/ast.ts";
import { booleanNode, callCore, isMereRead, longNode, primitive } from "../../analyzer/nodes.ts";
import { type Relation, type TypedName, typedNode } from "../../ir/primitives.ts";
import { covers } from "../types/lattice.ts";
import { boxed, fromBoxed, type Typed, unboxed } from "../types/typed.ts";
import {
  atomic,
  isAtomic,
  isNarrow,
  isNumber,
  type LongType,
  long,
  narrowLimit,
  narrowLong,
  rawDouble,
  type Type,
} from "../types/types.ts";
import { bitOperation, isBitOperation } from "./bit-arithmetic.ts";
import type { Operating, Operation } from "./operations.ts";

const int32 = 2 ** 31 - 1;

const checkedTwins: Partial<Record<Operation, Operation>> = {
  "wrapping+": "+",
  "wrapping-": "-",
  "wrapping*": "*",
};

function longConstant(value: number): Typed {
  return { node: longNode(value), type: long(value, value) };
}

/** The operation that these operands need, and all of its operands. */
export function withAllOperands(
  { name, constant }: Operating,
  args: readonly Typed[],
): [Operation, readonly Typed[]] {
  if (name === "long-" && args[1] && isNarrow(args[1].type)) return ["-", args];
  return [name, constant === undefined || args.length !== 1 ? args : [...args, longConstant(constant)]];
}

/**
 * `general` is the call of the library's function, and `guards` allows the inline checks of core/support/guards.janet.
 * Undefined leaves the call as it is.
 */
export function specializeCall(
  name: Operation,
  operands: readonly Typed[],
  general: Node,
  guards: boolean,
): Typed | undefined {
  const { 0: a, 1: b, 2: extra } = operands;
  if (a && b && (name === "item" || name === "store"))
    return guards ? arrayAccess(name, a, b, operands.slice(2)) : undefined;
  if (!a || extra) return undefined;
  if (!b) return unary(name, a, general, guards);
  switch (name) {
    case "=":
    case "not=": {
      const test = equality(a, b, guards) ?? (name === "=" ? undefined : callCore("=", boxed(a), boxed(b)));
      return test && { node: name === "=" ? test : primitive("not", test), type: atomic };
    }
    case "double-divide":
      return { node: primitive("/", unboxed(a), unboxed(b)), type: rawDouble };
    case "<":
    case "<=":
    case ">":
    case ">=":
    case "==":
      return comparison(name, a, b, guards);
    case "parity": {
      const remainder =
        a.type.kind === "long" ? specializeCall("mod", [a, longConstant(2)], general, guards) : undefined;
      return remainder?.node.op === "primitive"
        ? { node: primitive("=", remainder.node, b.node), type: atomic }
        : undefined;
    }
  }
  if (a.type.kind === "double" || b.type.kind === "double") return withDouble(name, a, b, general);
  if (a.type.kind !== "long" || b.type.kind !== "long") return undefined;
  if (isBitOperation(name))
    return bitOperation(name, { ...a, type: a.type }, { ...b, type: b.type }, general, guards);
  const result = withLongs(name, a.type, b.type);
  if (!result) return undefined;
  const operator = isNarrow(a.type) && isNarrow(b.type) && isNarrow(result.type) ? result.raw : undefined;
  const chosen = operator ?? (guards ? result.guarded : undefined);
  return { node: chosen ? primitive(chosen, a.node, b.node) : general, type: result.type };
}

function unary(name: Operation, a: Typed, general: Node, guards: boolean): Typed | undefined {
  const { type } = a;
  switch (name) {
    case "size":
      return guards && type.kind === "array"
        ? { node: typedNode("typed-size", a.node), type: long(0, int32) }
        : undefined;
    case "+":
    case "*":
      return isNumber(type) ? a : undefined;
    case "box":
      return { node: a.node, type: rawDouble };
    case "unbox":
      return { node: unboxed(a), type: { kind: "any" } };
    case "to-double":
      return type.kind === "double" ? a : isNarrow(type) ? { node: unboxed(a), type: rawDouble } : undefined;
    case "-":
      if (type.kind === "double") return { node: primitive("*", longNode(-1), a.node), type: rawDouble };
      return type.kind === "long" ? specializeCall("-", [longConstant(0), a], general, guards) : undefined;
    case "abs":
      return type.kind === "long"
        ? { node: general, type: isNarrow(type) ? long(0, Math.max(-type.min, type.max)) : long() }
        : undefined;
    case "range-end":
      return isNarrow(type) ? a : { node: general, type: narrowLong };
    case "to-long":
      if (type.kind === "double") return { node: callCore("double->long", a.node), type: long() };
      return type.kind === "long" ? a : undefined;
    case "range-stride":
    case "wrap-long":
      return type.kind === "long" ? a : undefined;
    case "to-int":
    case "wrap-int":
      return type.kind === "long" && type.min >= -int32 && type.max <= int32 ? a : undefined;
    default:
      return undefined;
  }
}

/** The class of a known array needs no test, nor does a value that is sure to suit it. */
function arrayAccess(
  name: "item" | "store",
  array: Typed,
  index: Typed,
  [value, extra]: readonly Typed[],
): Typed | undefined {
  if (array.type.kind !== "array" || extra || (name === "store") !== (value !== undefined)) return undefined;
  const { item } = array.type;
  if (!value) return fromBoxed(typedNode("typed-item", array.node, boxed(index)), item);
  if (value.type.kind !== item.kind) return undefined;
  const stored = typedNode(
    covers(item, value.type) ? "typed-store" : "typed-store-int",
    array.node,
    boxed(index),
    boxed(value),
  );
  return { node: stored, type: item.kind === "double" ? { kind: "any" } : value.type };
}

/** True when two values of such types are equal just if Janet finds them so. */
function isOwnKey(type: Type): boolean {
  if (type.kind === "tuple") return !type.mayBeEntry && type.parts.every(isOwnKey);
  if (type.kind === "maybe") return isAtomic(type) || isOwnKey(type.item);
  return type.kind === "long" || type.kind === "atomic" || type.kind === "array";
}

function equality(a: Typed, b: Typed, guards: boolean): Node | undefined {
  if (isAtomic(a.type) || isAtomic(b.type)) return primitive("=", boxed(a), boxed(b));
  const kinds = [a.type.kind, b.type.kind];
  if (kinds.every((kind) => kind === "double") || (isOwnKey(a.type) && isOwnKey(b.type)))
    return primitive("=", a.node, b.node);
  const isLikelyNumber = (operand: Typed): boolean =>
    isNarrow(operand.type) || operand.speculation !== undefined;
  const comparesNumberWithUnknown = !kinds.includes("double") && (isLikelyNumber(a) || isLikelyNumber(b));
  return guards && comparesNumberWithUnknown ? typedNode("number=", a.node, b.node) : undefined;
}

function comparison(name: Relation | "==", a: Typed, b: Typed, guards: boolean): Typed | undefined {
  const operator = name === "==" ? "=" : name;
  const test = (primitiveName: string, left: Node, right: Node): Typed => ({
    node: primitive(primitiveName, left, right),
    type: atomic,
  });
  if (a.type.kind === "double" || b.type.kind === "double") {
    const raw = (operand: Typed): Node => (isNarrow(operand.type) ? operand.node : unboxed(operand));
    return test(operator, raw(a), raw(b));
  }
  if (a.type.kind === "long" && b.type.kind === "long") {
    const verdict = isMereRead(a.node) && isMereRead(b.node) ? foregone(name, a.type, b.type) : undefined;
    if (verdict !== undefined) return { node: booleanNode(verdict), type: atomic };
    // Janet sorts a wide long above every number, which is wrong only for a negative one.
    if (name === "==" || Math.min(a.type.min, b.type.min) >= -narrowLimit)
      return test(operator, a.node, b.node);
  }
  return guards ? { node: typedNode(`number${name}`, a.node, b.node), type: atomic } : undefined;
}

/** The outcome of a comparison, if the ranges of its operands decide it. */
function foregone(name: string, a: LongType, b: LongType): boolean | undefined {
  if (!isNarrow(a) || !isNarrow(b) || (a.max >= b.min && b.max >= a.min)) return undefined;
  return name !== "==" && name.startsWith("<") === a.max < b.min;
}

function withDouble(name: Operation, a: Typed, b: Typed, general: Node): Typed | undefined {
  const isNonzero = b.type.kind === "long" && (b.type.min > 0 || b.type.max < 0);
  if (name === "-" && b.type.kind !== "double" && !(isNonzero && isNarrow(b.type)))
    return { node: primitive("-", unboxed(a), callCore("subtrahend", b.node)), type: rawDouble };
  if (name === "+" || name === "-" || name === "*" || (name === "/" && isNonzero))
    return { node: primitive(name, unboxed(a), unboxed(b)), type: rawDouble };
  if (name !== "/") return undefined;
  return fromBoxed(general, rawDouble);
}

interface LongOperation {
  readonly type: LongType;
  /** Right when the operands and the result are narrow. */
  readonly raw?: string | undefined;
  readonly guarded?: TypedName | undefined;
}

function withLongs(name: Operation, a: LongType, b: LongType): LongOperation | undefined {
  const unchecked = checkedTwins[name];
  if (unchecked) {
    const { type } = withLongs(unchecked, a, b) as LongOperation;
    return isNarrow(type) ? { type, raw: unchecked } : { type: long() };
  }
  const dividesSimply = b.min >= 0 && b.max > 0 && isNarrow(b);
  const least = Math.max(b.min, 1);
  const division = (guarded: TypedName, type: LongType, raw: string): LongOperation =>
    dividesSimply ? { type, raw: a.min >= 0 && b.min > 0 ? raw : undefined, guarded } : { type: long() };
  switch (name) {
    case "+":
      return { type: long(a.min + b.min, a.max + b.max), raw: name, guarded: "long+" };
    case "-":
      return { type: long(a.min - b.max, a.max - b.min), raw: name, guarded: "long-" };
    case "long-":
      return { type: long(a.min - b.max, a.max - b.min), guarded: "long-unboxed-" };
    case "*": {
      const products = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max];
      return { type: long(Math.min(...products), Math.max(...products)), raw: name, guarded: "long*" };
    }
    case "quot":
      return division(
        "long-quot",
        long(Math.min(0, Math.floor(a.min / least)), Math.max(0, Math.ceil(a.max / least))),
        "div",
      );
    case "rem":
      return division("long-rem", long(a.min >= 0 ? 0 : 1 - b.max, b.max - 1), "mod");
    case "mod":
      return division("long-mod", long(0, b.max - 1), "mod");
    case "min":
      return { type: long(Math.min(a.min, b.min), Math.min(a.max, b.max)), guarded: "number-min" };
    case "max":
      return { type: long(Math.max(a.min, b.min), Math.max(a.max, b.max)), guarded: "number-max" };
    default:
      return undefined;
  }
}
