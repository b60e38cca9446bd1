// The commonest operations get closures of their own, which V8 can specialise, and which skip a call or two.
import type { InvokeNode, Node, PrimitiveNode } from "../analyzer/ast.ts";
import { calledId } from "../analyzer/nodes.ts";
import { evaluateAll } from "./calls.ts";
import type { Code, FrameLayout } from "./frames.ts";
import { tagOf } from "./kernel/objects.ts";
import type { Runtime } from "./runtime.ts";
import { type Fn, isNarrow, type Value } from "./values.ts";

export function literalValue(node: Node | undefined, runtime: Runtime): Value | undefined {
  return node?.op === "literal" && node.value.kind !== "double"
    ? runtime.data.literal(node.value)
    : undefined;
}

export function isLibraryClass(node: Node | undefined, { env }: Runtime): node is Node & { op: "global" } {
  return (
    node?.op === "global" && env.global(node.id)?.class !== undefined && env.global(node.id)?.library === true
  );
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
    case "not":
      return (frame) => {
        const value = a(frame);
        return value === null || value === false;
      };
    case "tag":
      return slot === undefined ? undefined : (frame) => tagOf(frame[slot] as Value);
    case "instance?": {
      if (!isLibraryClass(first, runtime)) return undefined;
      const isInstance = runtime.instanceTest(first.id);
      return (frame) => isInstance(b(frame));
    }
    case "array":
    case "make":
    case "tuple":
      return arrayOf(args);
    default:
      return undefined;
  }
}

function arrayOf(items: readonly Code[]): Code {
  const [a, b, c, d, e] = items as [Code, Code, Code, Code, Code];
  if (items.length === 2) return (frame) => [a(frame), b(frame)];
  if (items.length === 3) return (frame) => [a(frame), b(frame), c(frame)];
  if (items.length === 4) return (frame) => [a(frame), b(frame), c(frame), d(frame)];
  if (items.length === 5) return (frame) => [a(frame), b(frame), c(frame), d(frame), e(frame)];
  return (frame) => evaluateAll(items, frame);
}

/** The primitive that carries out an operation of the intermediate form on two host numbers. */
export function primitiveFor(operation: string): string | undefined {
  if (operation === "long-") return "-";
  if (operation === "==") return "=";
  return /^([-+*=]|[<>]=?)$/.test(operation) ? operation : undefined;
}

/** Likewise for a division of a natural number by a positive one. */
function divisionFor(operation: string): string | undefined {
  if (operation === "quot") return "div";
  return operation === "rem" || operation === "mod" ? "rem" : undefined;
}

/** Both operands are longs and so is the result, or the result is a fraction, which is a double whatever they were. */
function exact(a: number, b: number, result: Value): Value | undefined {
  if (typeof result !== "number") return result;
  return (isNarrow(result) ? isNarrow(a) && isNarrow(b) : result % 1 !== 0) ? result : undefined;
}

function dividesSimply(a: number, b: number): boolean {
  return isNarrow(a) && isNarrow(b) && a >= 0 && b > 0;
}

/** A call of an `^:operation`, which goes by `callee` if the operands are unusual or the var has been redefined. */
export function arithmeticShortcut(
  call: InvokeNode,
  callee: Code,
  args: readonly Code[],
  runtime: Runtime,
): Code | undefined {
  const id = calledId(call) ?? "";
  const operation = runtime.env.library.global(id)?.operation;
  if (!operation || args.length !== (operation.constant === undefined ? 2 : 1)) return undefined;
  const division = divisionFor(operation.name);
  const name = division ?? primitiveFor(operation.name);
  if (!name) return undefined;
  const operate = runtime.primitive(name);
  const constant = operation.constant ?? 0;
  const [left, right] = args as [Code, Code | undefined];
  let original: Value | undefined;
  return (frame) => {
    const f = callee(frame);
    const a = left(frame);
    const b = right ? right(frame) : constant;
    original ??= runtime.vars.libraryValue(id);
    if (f !== original) return runtime.callCore("apply", f, runtime.data.vector(right ? [a, b] : [a]));
    let result: Value | undefined;
    if (typeof a === "number" && typeof b === "number") {
      if (!division) result = exact(a, b, operate(a, b));
      else if (dividesSimply(a, b)) result = operate(a, b);
    }
    return result ?? (right ? (f as Fn)(a, b) : (f as Fn)(a));
  };
}
