// What core's numeric functions and `=` become when something is known about their operands.
import type { Node } from "../../analyzer/ast.ts";
import { callCore, longNode, primitive } from "../../analyzer/nodes.ts";
import { longSubtraction } from "../../analyzer/primitive-subtraction.ts";
import { bitOperation, isBitOperation } from "./bit-arithmetic.ts";
import {
  atomic,
  boxed,
  isNarrow,
  type LongType,
  long,
  narrowLimit,
  narrowLong,
  rawDouble,
  type Typed,
  unboxed,
} from "./types.ts";

const comparisons = new Set(["<", "<=", ">", ">="]);
const operators = new Set(["+", "-", "*"]);
const int32 = 2 ** 31 - 1;

/** Functions that are another one with a constant second operand. */
const shorthands: Record<string, [string, number]> = {
  inc: ["+", 1],
  dec: ["-", 1],
  "zero?": ["==", 0],
  "pos?": [">", 0],
  "neg?": ["<", 0],
};

const uncheckedOperators: Record<string, string> = {
  "unchecked-add": "+",
  "unchecked-subtract": "-",
  "unchecked-multiply": "*",
};

export const numericFunctions: ReadonlySet<string> = new Set([
  ...comparisons,
  ...operators,
  ...Object.keys(shorthands),
  ...[
    "/",
    "divide-as-doubles",
    longSubtraction,
    "quot",
    "rem",
    "mod",
    "==",
    "even?",
    "odd?",
    "range-end",
    "range-limit",
    "range-stride",
  ],
]);

function longConstant(value: number): Typed {
  return { node: longNode(value), type: long(value, value) };
}

export function expandShorthand(name: string, args: readonly Typed[]): [string, readonly Typed[]] {
  if (name === longSubtraction && args[1] && isNarrow(args[1].type)) return ["-", args];
  const shorthand = args.length === 1 && Object.hasOwn(shorthands, name) ? shorthands[name] : undefined;
  return shorthand ? [shorthand[0], [...args, longConstant(shorthand[1])]] : [name, args];
}

/** `guards` allows the inline checks of core/support/guards.janet. Undefined leaves the call as it is. */
export function specializeCall(
  written: string,
  operands: readonly Typed[],
  guards: boolean,
): Typed | undefined {
  const { 0: name, 1: expanded } = expandShorthand(written, operands);
  const { 0: a, 1: b, 2: extra } = expanded;
  if (!a || extra) return undefined;
  const general = (): Node => callCore(written, ...operands.map(boxed));
  if (!b) return unary(name, a, guards);
  if (name === "=" || name === "not=") {
    const test = equality(a, b, guards) ?? (name === "=" ? undefined : callCore("=", boxed(a), boxed(b)));
    return test && { node: name === "=" ? test : primitive("not", test), type: atomic };
  }
  if (name === "divide-as-doubles") return { node: primitive("/", unboxed(a), unboxed(b)), type: rawDouble };
  if (comparisons.has(name) || name === "==") return comparison(name, a, b, guards);
  if (a.type.kind === "double" || b.type.kind === "double") return withDouble(name, a, b);
  if (a.type.kind !== "long" || b.type.kind !== "long") return undefined;
  if (isBitOperation(name))
    return bitOperation(name, { ...a, type: a.type }, { ...b, type: b.type }, general(), guards);
  const result = withLongs(name, a.type, b.type);
  if (!result) return undefined;
  const operator = isNarrow(a.type) && isNarrow(b.type) && isNarrow(result.type) ? result.raw : undefined;
  const chosen = operator ?? (guards ? result.guarded : undefined);
  return { node: chosen ? primitive(chosen, a.node, b.node) : general(), type: result.type };
}

function unary(name: string, a: Typed, guards: boolean): Typed | undefined {
  if (name === "box-double") return { node: a.node, type: rawDouble };
  if (name === "unbox-double") return { node: unboxed(a), type: { kind: "any" } };
  if (name === "double" && (a.type.kind === "double" || isNarrow(a.type)))
    return a.type.kind === "double" ? a : { node: unboxed(a), type: rawDouble };
  if (name === "-" && a.type.kind === "double")
    return { node: primitive("*", longNode(-1), a.node), type: rawDouble };
  if (name === "range-stride") return a.type.kind === "long" ? a : undefined;
  if (name === "range-end" || name === "range-limit")
    return isNarrow(a.type) ? a : { node: callCore(name, boxed(a)), type: narrowLong };
  if (name === "long" && a.type.kind === "double")
    return { node: callCore("double->long", a.node), type: long() };
  if (a.type.kind !== "long") return undefined;
  if (name === "long" || name === "unchecked-long") return a;
  if ((name === "int" || name === "unchecked-int") && a.type.min >= -int32 && a.type.max <= int32) return a;
  if (name === "-") return specializeCall("-", [longConstant(0), a], guards);
  if (name === "unchecked-inc" || name === "unchecked-dec") {
    const stepped = specializeCall(name.slice("unchecked-".length), [a], false);
    return stepped && isNarrow(stepped.type) ? stepped : { node: callCore(name, a.node), type: long() };
  }
  const remainder =
    name === "even?" || name === "odd?" ? specializeCall("mod", [a, longConstant(2)], guards) : undefined;
  if (remainder?.node.op !== "primitive") return undefined;
  return { node: primitive("=", remainder.node, longNode(name === "even?" ? 0 : 1)), type: atomic };
}

function equality(a: Typed, b: Typed, guards: boolean): Node | undefined {
  const kinds = [a.type.kind, b.type.kind];
  if (kinds.includes("atomic")) return primitive("=", boxed(a), boxed(b));
  if (kinds[0] === kinds[1] && kinds[0] !== "any") return primitive("=", a.node, b.node);
  const isLikelyNumber = (operand: Typed): boolean =>
    isNarrow(operand.type) || operand.speculation !== undefined;
  const comparesNumberWithUnknown = !kinds.includes("double") && (isLikelyNumber(a) || isLikelyNumber(b));
  return guards && comparesNumberWithUnknown ? primitive("jolt/=", a.node, b.node) : undefined;
}

function comparison(name: string, a: Typed, b: Typed, guards: boolean): Typed | undefined {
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
    // Janet sorts a wide long above every number, which is wrong only for a negative one.
    if (name === "==" || Math.min(a.type.min, b.type.min) >= -narrowLimit)
      return test(operator, a.node, b.node);
  }
  return guards ? test(`jolt/${name}`, a.node, b.node) : undefined;
}

function withDouble(name: string, a: Typed, b: Typed): Typed | undefined {
  const isNonzero = b.type.kind === "long" && (b.type.min > 0 || b.type.max < 0);
  if (name === "-" && b.type.kind !== "double" && !(isNonzero && isNarrow(b.type)))
    return { node: primitive("-", unboxed(a), callCore("subtrahend", b.node)), type: rawDouble };
  if (operators.has(name) || (name === "/" && isNonzero))
    return { node: primitive(name, unboxed(a), unboxed(b)), type: rawDouble };
  if (name !== "/") return undefined;
  const quotient = callCore("/", boxed(a), boxed(b));
  return { node: callCore("unbox-double", quotient), type: rawDouble, boxed: quotient };
}

interface LongOperation {
  readonly type: LongType;
  /** Right when the operands and the result are narrow. */
  readonly raw?: string | undefined;
  readonly guarded?: string | undefined;
}

function withLongs(name: string, a: LongType, b: LongType): LongOperation | undefined {
  const unchecked = Object.hasOwn(uncheckedOperators, name) ? uncheckedOperators[name] : undefined;
  if (unchecked) {
    const { type } = withLongs(unchecked, a, b) as LongOperation;
    return isNarrow(type) ? { type, raw: unchecked } : { type: long() };
  }
  const dividesSimply = b.min > 0 && isNarrow(b);
  const division = (type: LongType, raw: string): LongOperation =>
    dividesSimply ? { type, raw: a.min >= 0 ? raw : undefined, guarded: `jolt/${name}` } : { type: long() };
  switch (name) {
    case "+":
      return { type: long(a.min + b.min, a.max + b.max), raw: name, guarded: "jolt/+" };
    case "-":
      return { type: long(a.min - b.max, a.max - b.min), raw: name, guarded: "jolt/-" };
    case longSubtraction:
      return { type: long(a.min - b.max, a.max - b.min), guarded: "jolt/long-" };
    case "*": {
      const products = [a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max];
      return { type: long(Math.min(...products), Math.max(...products)), raw: name, guarded: "jolt/*" };
    }
    case "quot":
      return division(
        long(Math.min(0, Math.floor(a.min / b.min)), Math.max(0, Math.ceil(a.max / b.min))),
        "div",
      );
    case "rem":
      return division(long(a.min >= 0 ? 0 : 1 - b.max, b.max - 1), "mod");
    case "mod":
      return division(long(0, b.max - 1), "mod");
    case "min":
      return { type: long(Math.min(a.min, b.min), Math.min(a.max, b.max)) };
    case "max":
      return { type: long(Math.max(a.min, b.min), Math.max(a.max, b.max)) };
    default:
      return undefined;
  }
}
