import type { HostLiteral, Node, PrimitiveNode } from "../analyzer/ast.ts";
import { layoutKeys } from "../analyzer/literal-data.ts";
import { isNil, longValue } from "../analyzer/nodes.ts";
import { typedPrimitives } from "../ir/primitives.ts";
import { fullName } from "../reader/forms.ts";
import { array, call, global, keyword, negate, number, symbol } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import { isSpellableSymbol } from "./literals.ts";
import type { Lowering } from "./lower.ts";

/** Macros that spell the commonest objects more plainly than their arrays do. */
const literalBuilders: Record<string, string> = {
  "clojure.lang.PersistentArrayMap": "kernel/map",
  "clojure.lang.Symbol": "jolt/symbol",
};

const loneSurrogate = /\p{Cs}/u;

export function lowerPrimitive({ name, args }: PrimitiveNode, lowering: Lowering): JanetForm {
  const [first] = args;
  if (name === "raw-double" && first?.op === "literal" && first.value.kind === "double")
    return number(Number(first.value.text));
  if (name === "peek" || name === "tuple-items" || name === "variable") return lowering.value(first as Node);
  if (name === "assign" && first?.op === "local")
    return call(symbol("set"), symbol(lowering.names.peek(first.local)), lowering.value(args[1] as Node));
  const builder =
    name === "make" && first?.op === "global" && isNil(args[1] ?? first)
      ? literalBuilders[first.id]
      : undefined;
  const map = builder && !lowering.isLibrary ? lowerMap(args.slice(2), lowering) : undefined;
  if (map) return map;
  const operands = lowering.operands(args);
  if (builder) return call(global(builder), ...operands.slice(2));
  if (name === "array" || name === "make") return array(operands);
  const typed = typedPrimitives.get(name);
  if (typed)
    return call(typed.operator ? symbol(typed.operator) : global(typed.macro as string), ...operands);
  // Janet compares two numbers for order in one instruction, but for equality with a call.
  if (name === "=" && isFloorOf(args[1], first)) return call(global("<="), ...operands);
  if (name === "not") return negate(operands[0] as JanetForm);
  const shape =
    name === "instance?" && first?.op === "global" ? lowering.bindings.shape(first.id) : undefined;
  if (shape?.coversJanetData && !shape.coversHostValues) return call(global("kernel/covers?"), ...operands);
  if (shape && !shape.coversHostValues)
    return call(global(shape.extended ? "kernel/extends?" : "kernel/is?"), ...operands);
  return call(global(lowering.bindings.library.primitive(name)?.janet ?? name), ...operands);
}

/** Shows each key before its value. */
function lowerMap([layout, ...values]: readonly Node[], lowering: Lowering): JanetForm | undefined {
  const isShared = layout?.op === "global";
  const keys = isShared ? lowering.bindings.layouts?.get(layout.id) : layoutKeys(layout);
  if (!keys) return undefined;
  const entries = lowering
    .operands(values)
    .flatMap((value, index) => [lowering.value(keys[index] as Node), value]);
  const head = isShared ? [global("jolt/map-of"), lowering.value(layout)] : [global("jolt/map")];
  return call(...head, ...entries);
}

function isFloorOf(floor: Node | undefined, number: Node | undefined): boolean {
  const [dividend, divisor] = floor?.op === "primitive" && floor.name === "div" ? floor.args : [];
  const isOne = longValue(divisor) === 1;
  return isOne && dividend?.op === "local" && number?.op === "local" && dividend.local.id === number.local.id;
}

export function lowerLiteral(value: HostLiteral): JanetForm {
  switch (value.kind) {
    case "long":
      return number(value.value);
    case "double": {
      const raw = Number(value.text);
      return Number.isSafeInteger(raw) ? call(global("jolt/double"), number(raw)) : number(raw);
    }
    case "keyword":
      return keyword(fullName(value));
    case "string":
      return loneSurrogate.test(value.value) ? call(global("jolt/unpaired"), value) : value;
    case "char": {
      const text = String.fromCodePoint(value.code);
      if (loneSurrogate.test(text)) return call(global("kernel/code-char"), number(value.code));
      return isSpellableSymbol(text) ? value : call(global("jolt/char"), { kind: "string", value: text });
    }
    default:
      return value;
  }
}
