// Which expressions give a byte, short, int or float on the JVM. The library gives a long or a double for each.

import { memoized } from "../system/memoized.ts";
import type { Binding, InvokeNode, Local, Node } from "./ast.ts";
import type { Library } from "./globals.ts";
import { callCore, calledId } from "./nodes.ts";
import { writtenHint } from "./primitive-hints.ts";
import { arrayAccess, calledTraits, hasOverload, traitsOf } from "./traits.ts";

export type NarrowKind = "byte" | "short" | "int" | "float";

const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(${patterns.join("|")})$`);

/** The static members of Java's classes. The first that matches decides. */
const sources: readonly (readonly [NarrowKind, RegExp])[] = [
  [
    "int",
    anyOf(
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
  ["short", anyOf("java\\.lang\\.Short/(?!to|TYPE)\\w+")],
  ["byte", anyOf("java\\.lang\\.Byte/(?!to|TYPE)\\w+")],
  ["float", anyOf("java\\.lang\\.Float/(?!to|is|TYPE)\\w+")],
];

const kindOfMember = memoized((id) => sources.find(([, pattern]) => pattern.test(id))?.[0]);

/** What a library function returns, or a static field holds. */
export function kindOfGlobal(id: string, library: Library): NarrowKind | undefined {
  return traitsOf(id, library).width ?? kindOfMember(id);
}

/** It returns an object, which the JVM's compiler does not treat as a primitive. */
export function givesObject(id: string, library: Library): boolean {
  return /\/(new|valueOf|decode|hash)$/.test(id) || hasOverload(traitsOf(id, library), "boxed-result");
}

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

const mathMember = memoized((id) => /^java\.lang\.(?:Strict)?Math\/(\w+)$/.exec(id)?.[1]);
const overloadedForInts = /^(abs|max|min|floorMod|floorDiv|ceilDiv)$/;
const overloadedForFloats = /^(abs|max|min|signum|copySign|ulp|nextUp|nextDown)$/;

/** The locals that are bound to such an expression, or to a new array of primitives. */
const values = new WeakMap<Local, Node>();

export function noteNarrow(local: Local, init: Node, library: Library): void {
  if (narrowKind(init, library) || itemType(init, library)) values.set(local, init);
}

/** The primitive type of the items, for an expression that is known to give such an array. */
export function itemType(array: Node | undefined, library: Library): string | undefined {
  if (!array) return undefined;
  const hint = writtenHint(array);
  const type =
    hint === undefined
      ? calledTraits(array, library).items
      : /^(byte|short|int|long|float|double|char|boolean)s$/.exec(hint)?.[1];
  return type ?? (array.op === "local" ? itemType(values.get(array.local), library) : undefined);
}

function itemKind(call: InvokeNode, library: Library): NarrowKind | undefined {
  if (arrayAccess(calledId(call), library) !== "item" || call.args.length !== 2) return undefined;
  const type = itemType(call.args[0], library);
  return sources.find(([kind]) => kind === type)?.[0];
}

export function narrowKind(node: Node, library: Library): NarrowKind | undefined {
  switch (node.op) {
    case "local": {
      const value = values.get(node.local);
      return value && narrowKind(value, library);
    }
    case "global":
      return /\/[A-Z][A-Za-z_]+$/.test(node.id) ? kindOfGlobal(node.id, library) : undefined;
    case "method":
      return node.reflective ? methodKinds.get(node.name) : undefined;
    case "invoke":
      return (
        kindOfGlobal(calledId(node) ?? "", library) ?? itemKind(node, library) ?? mathOverload(node, library)
      );
    default:
      return undefined;
  }
}

/** True where the JVM's compiler has an unboxed number, which it widens for `max` or a loop. */
export function isNarrowPrimitive(node: Node, library: Library): boolean {
  const value = node.op === "local" ? values.get(node.local) : undefined;
  if (value) return isNarrowPrimitive(value, library);
  return narrowKind(node, library) !== undefined && !givesObject(calledId(node) ?? "", library);
}

/** A loop holds an int as a long, and a float as a double. */
export function widenedForLoop({ local, init }: Binding, library: Library): Binding {
  const kind = isNarrowPrimitive(init, library) ? narrowKind(init, library) : undefined;
  const cast = kind === "int" ? "long" : kind === "float" && "double";
  return { local, init: cast ? callCore(cast, init) : init };
}

function mathOverload(call: InvokeNode, library: Library): NarrowKind | undefined {
  const name = mathMember(calledId(call) ?? "");
  if (name === undefined) return undefined;
  if (overloadedForInts.test(name) && takesOnly("int", call, library)) return "int";
  return overloadedForFloats.test(name) && takesOnly("float", call, library) ? "float" : undefined;
}

function takesOnly(kind: NarrowKind, { args }: InvokeNode, library: Library): boolean {
  return args.every((arg) => narrowKind(arg, library) === kind);
}

/** A call of `Math` whose overload for ints or floats has a smaller range than the library's function. */
export function withNarrowOverload(call: InvokeNode, library: Library): Node {
  const name = mathMember(calledId(call) ?? "");
  const cast = (to: string, value: Node): Node => ({ ...callCore(to, value), span: call.span });
  if (name === "round" && takesOnly("float", call, library))
    return cast("unchecked-int", cast("double", call));
  if (name === undefined || !takesOnly("int", call, library)) return call;
  if (name === "abs") return cast("unchecked-int", call);
  return /(?<!toInt)Exact$/.test(name) ? cast("int", call) : call;
}
