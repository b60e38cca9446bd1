// The commonest operations get closures of their own, which V8 can specialise, and which skip a call or two.
import type { Node, PrimitiveNode } from "../analyzer/ast.ts";
import type { Code, FrameLayout } from "./frames.ts";
import type { Runtime } from "./runtime.ts";
import { type Fn, isNarrow, Type, type Value } from "./values.ts";

function literalValue(node: Node | undefined, runtime: Runtime): Value | undefined {
  return node?.op === "literal" && node.value.kind !== "double"
    ? runtime.data.literal(node.value)
    : undefined;
}

/** Undefined for a primitive that has no shortcut. */
export function primitiveShortcut(
  node: PrimitiveNode,
  args: readonly Code[],
  layout: FrameLayout,
  runtime: Runtime,
): Code | undefined {
  const [a, b, c] = args as [Code, Code, Code];
  const [first, second] = node.args;
  const slot = first?.op === "local" ? layout.slotOf(first.local) : undefined;
  const constant = literalValue(second, runtime);
  switch (node.name) {
    case "aget":
      if (slot !== undefined && typeof constant === "number")
        return (frame) => (frame[slot] as Value[])[constant] as Value;
      return (frame) => (a(frame) as Value[])[b(frame) as number] as Value;
    case "aset":
      return (frame) => {
        const array = a(frame) as Value[];
        array[b(frame) as number] = c(frame);
        return array;
      };
    case "alength":
      return (frame) => (a(frame) as Value[]).length;
    case "=":
      if (slot !== undefined && constant !== undefined) return (frame) => frame[slot] === constant;
      return (frame) => a(frame) === b(frame);
    case "+":
      if (slot !== undefined && typeof constant === "number")
        return (frame) => (frame[slot] as number) + constant;
      return (frame) => (a(frame) as number) + (b(frame) as number);
    case "-":
      return (frame) => (a(frame) as number) - (b(frame) as number);
    case "<":
      return (frame) => (a(frame) as number) < (b(frame) as number);
    case "bit-and":
      return (frame) => (a(frame) as number) & (b(frame) as number);
    case "instance?":
      return first?.op === "global" && runtime.env.global(first.id)?.library
        ? instanceTest(a, b, runtime)
        : undefined;
    case "array":
    case "make":
      return arrayOf(args);
    default:
      return undefined;
  }
}

/** For a class that never changes. The answer is remembered for the last type that was seen. */
function instanceTest(type: Code, subject: Code, { objects }: Runtime): Code {
  let lastTag: Value | undefined;
  let lastAnswer = false;
  return (frame) => {
    const value = subject(frame);
    const tag = Array.isArray(value) ? value[0] : null;
    if (tag === lastTag) return lastAnswer;
    const answer = objects.typeOf(value).ancestorSet.has(type(frame) as Type);
    if (tag instanceof Type) {
      lastTag = tag;
      lastAnswer = answer;
    }
    return answer;
  };
}

function arrayOf(items: readonly Code[]): Code {
  const [a, b, c, d] = items as [Code, Code, Code, Code];
  if (items.length === 2) return (frame) => [a(frame), b(frame)];
  if (items.length === 3) return (frame) => [a(frame), b(frame), c(frame)];
  if (items.length === 4) return (frame) => [a(frame), b(frame), c(frame), d(frame)];
  return (frame) => items.map((item) => item(frame));
}

/** Gives undefined where the general function has to decide. */
type NumericShortcut = (a: number, b: number) => Value | undefined;

/** Both operands are longs and so is the result, or the result is a fraction, which is a double whatever they were. */
function exact(a: number, b: number, result: number): number | undefined {
  return (isNarrow(result) ? isNarrow(a) && isNarrow(b) : result % 1 !== 0) ? result : undefined;
}

function dividesSimply(a: number, b: number): boolean {
  return isNarrow(a) && isNarrow(b) && a >= 0 && b > 0;
}

const numericShortcuts: Record<string, NumericShortcut> = {
  "+/2": (a, b) => exact(a, b, a + b),
  "-/2": (a, b) => exact(a, b, a - b),
  "*/2": (a, b) => exact(a, b, a * b),
  "inc/1": (a) => exact(a, 1, a + 1),
  "dec/1": (a) => exact(a, 1, a - 1),
  "quot/2": (a, b) => (dividesSimply(a, b) ? Math.floor(a / b) : undefined),
  "rem/2": (a, b) => (dividesSimply(a, b) ? a % b : undefined),
  "mod/2": (a, b) => (dividesSimply(a, b) ? a % b : undefined),
  "</2": (a, b) => a < b,
  "<=/2": (a, b) => a <= b,
  ">/2": (a, b) => a > b,
  ">=/2": (a, b) => a >= b,
  "=/2": (a, b) => a === b,
  "zero?/1": (a) => a === 0,
  "pos?/1": (a) => a > 0,
  "neg?/1": (a) => a < 0,
};

/** A call of core's arithmetic, which goes by `callee` if the operands are unusual or the var has been redefined. */
export function arithmeticShortcut(
  name: string,
  callee: Code,
  args: readonly Code[],
  runtime: Runtime,
): Code | undefined {
  const key = `${name}/${args.length}`;
  const shortcut = Object.hasOwn(numericShortcuts, key) ? numericShortcuts[key] : undefined;
  if (!shortcut) return undefined;
  const [left, right] = args as [Code, Code | undefined];
  let original: Value | undefined;
  return (frame) => {
    const f = callee(frame);
    const a = left(frame);
    const b = right ? right(frame) : 0;
    original ??= runtime.vars.libraryValue(`clojure.core/${name}`);
    if (f !== original) return runtime.callCore("apply", f, runtime.data.vector(right ? [a, b] : [a]));
    const result = typeof a === "number" && typeof b === "number" ? shortcut(a, b) : undefined;
    return result ?? (right ? (f as Fn)(a, b) : (f as Fn)(a));
  };
}
