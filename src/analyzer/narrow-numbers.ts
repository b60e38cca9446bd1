// Which expressions give a byte, short, int or float on the JVM. The library gives a long or a double for each.

import { memoized } from "../system/memoized.ts";
import type { Binding, InvokeNode, Local, Node } from "./ast.ts";
import { callCore, calledCore, calledId } from "./nodes.ts";
import { writtenHint } from "./primitive-hints.ts";

export type NarrowKind = "byte" | "short" | "int" | "float";

const core = (names: string): string => `clojure\\.core/(${names})`;
const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(${patterns.join("|")})$`);

/** The first that matches decides. */
const sources: readonly (readonly [NarrowKind, RegExp])[] = [
  [
    "int",
    anyOf(
      core("int|double->int|unchecked-(\\w+-)?int|count|alength|compare|hash|hash-combine|rand-int"),
      "clojure\\.string/(last-)?index-of",
      "java\\.[\\w.]+/(compare|compareUnsigned|hash|hashCode|identityHashCode|binarySearch|frequency|getLength)",
      "java\\.lang\\.\\w+/(SIZE|BYTES|M(IN|AX)_(EXPONENT|RADIX|CODE_POINT)|toUnsignedInt|toIntExact|getExponent)",
      "java\\.lang\\.Integer/(?!to|TYPE)\\w+",
      "java\\.(util\\.(\\w*Calendar|TimeZone)|text\\.DateFormat|time\\.Year)/[A-Z_]+",
      "java\\.lang\\.Long/(bitCount|numberOf\\w+|signum)",
      "java\\.lang\\.Float/floatTo\\w+",
      "java\\.lang\\.Character/(digit|getNumericValue|getType|codePoint\\w+|toCodePoint|charCount)",
      "clojure\\.lang\\.(Murmur3/\\w+|Util/(hash\\w*|compare)|RT/(count|intCast))",
    ),
  ],
  ["short", anyOf(core("(double->|unchecked-)?short"), "java\\.lang\\.Short/(?!to|TYPE)\\w+")],
  ["byte", anyOf(core("(double->|unchecked-)?byte"), "java\\.lang\\.Byte/(?!to|TYPE)\\w+")],
  ["float", anyOf(core("(unchecked-)?float"), "java\\.lang\\.Float/(?!to|is|TYPE)\\w+")],
];

/** What a library function returns, or a static field holds. */
export const kindOfGlobal: (id: string) => NarrowKind | undefined = memoized(
  (id) => sources.find(([, pattern]) => pattern.test(id))?.[0],
);

/** These return an object, which the JVM's compiler does not treat as a primitive. */
export const givesObject: RegExp = /\/(new|valueOf|decode|rand-int|hash|hash-combine|(last-)?index-of)$/;

/** Methods that mean the same on every class. */
const methodKinds = new Map<string, NarrowKind>([
  ...["hashCode", "hasheq", "compareTo", "intValue", "intValueExact", "nextInt"].map(
    (name) => [name, "int"] as const,
  ),
  ["shortValue", "short"],
  ["byteValue", "byte"],
  ["floatValue", "float"],
  ...["nextFloat", "getFloat", "readFloat"].map((name) => [name, "float"] as const),
]);

/** Methods that return an int on Java's classes. A program's own types may use the names for something else. */
export const intMethods: RegExp = anyOf(
  "size|length|count|compare|compareToIgnoreCase|(last)?[iI]ndexOf|codePoint(At|Before|Count)|read|available",
  "start|end|groupCount|scale|precision|signum|bitLength|bitCount|getLowestSetBit|cardinality|ordinal",
  "(next|previous)(Set|Clear)Bit|get(LineNumber|ColumnNumber|Port|Nano|Precision)",
  "get(Years?|MonthValue|Months|DayOf(Month|Year)|Days|Hour|Minute|Second|TotalSeconds|RawOffset)|lengthOf(Month|Year)",
  "to(SecondOfDay|(Hours|Minutes|Seconds|Millis|Nanos)Part)",
);

const mathMember = /^java\.lang\.(?:Strict)?Math\/(\w+)$/;
const overloadedForInts = /^(abs|max|min|floorMod|floorDiv|ceilDiv)$/;
const overloadedForFloats = /^(abs|max|min|signum|copySign|ulp|nextUp|nextDown)$/;

/** The locals that are bound to such an expression, or to a new array of primitives. */
const values = new WeakMap<Local, Node>();

export function noteNarrow(local: Local, init: Node): void {
  if (narrowKind(init) || itemType(init)) values.set(local, init);
}

/** The primitive type of the items, for an expression that is known to give such an array. */
export function itemType(array: Node | undefined): string | undefined {
  if (!array) return undefined;
  const name = writtenHint(array) ?? calledCore(array) ?? "";
  const type = /^(byte|short|int|long|float|double|char|boolean)(s|-array)$/.exec(name)?.[1];
  return type ?? (array.op === "local" ? itemType(values.get(array.local)) : undefined);
}

function itemKind(call: InvokeNode): NarrowKind | undefined {
  const type = calledCore(call) === "aget" && call.args.length === 2 ? itemType(call.args[0]) : undefined;
  return sources.find(([kind]) => kind === type)?.[0];
}

export function narrowKind(node: Node): NarrowKind | undefined {
  switch (node.op) {
    case "local": {
      const value = values.get(node.local);
      return value && narrowKind(value);
    }
    case "global":
      return /\/[A-Z][A-Za-z_]+$/.test(node.id) ? kindOfGlobal(node.id) : undefined;
    case "method":
      return node.reflective ? methodKinds.get(node.name) : undefined;
    case "invoke":
      return kindOfGlobal(calledId(node) ?? "") ?? itemKind(node) ?? mathOverload(node);
    default:
      return undefined;
  }
}

/** True where the JVM's compiler has an unboxed number, which it widens for `max` or a loop. */
export function isNarrowPrimitive(node: Node): boolean {
  const value = node.op === "local" ? values.get(node.local) : undefined;
  if (value) return isNarrowPrimitive(value);
  return narrowKind(node) !== undefined && !givesObject.test(calledId(node) ?? "");
}

/** A loop holds an int as a long, and a float as a double. */
export function widenedForLoop({ local, init }: Binding): Binding {
  const kind = isNarrowPrimitive(init) ? narrowKind(init) : undefined;
  const cast = kind === "int" ? "long" : kind === "float" && "double";
  return { local, init: cast ? callCore(cast, init) : init };
}

function mathOverload(call: InvokeNode): NarrowKind | undefined {
  const name = mathMember.exec(calledId(call) ?? "")?.[1];
  if (name === undefined) return undefined;
  if (overloadedForInts.test(name) && takesOnly("int", call)) return "int";
  return overloadedForFloats.test(name) && takesOnly("float", call) ? "float" : undefined;
}

function takesOnly(kind: NarrowKind, { args }: InvokeNode): boolean {
  return args.every((arg) => narrowKind(arg) === kind);
}

/** A call of `Math` whose overload for ints or floats has a smaller range than the library's function. */
export function withNarrowOverload(call: InvokeNode): Node {
  const name = mathMember.exec(calledId(call) ?? "")?.[1];
  const cast = (to: string, value: Node): Node => ({ ...callCore(to, value), span: call.span });
  if (name === "round" && takesOnly("float", call)) return cast("unchecked-int", cast("double", call));
  if (name === undefined || !takesOnly("int", call)) return call;
  if (name === "abs") return cast("unchecked-int", call);
  return /(?<!toInt)Exact$/.test(name) ? cast("int", call) : call;
}
