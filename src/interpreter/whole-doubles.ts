// A literal such as `2.0` is boxed, so arithmetic with one would always take the library's general path.
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import { calledId } from "../analyzer/nodes.ts";
import type { Code } from "./frames.ts";
import type { Runtime } from "./runtime.ts";
import { primitiveFor } from "./shortcuts.ts";
import { type Fn, isNarrow, type Value } from "./values.ts";

function wholeDouble(node: Node | undefined): number | undefined {
  const value = node?.op === "literal" && node.value.kind === "double" ? Number(node.value.text) : undefined;
  return value !== undefined && isNarrow(value) ? value : undefined;
}

/** Undefined unless the call has such an operand. It goes by `callee` when the result may need a box, too. */
export function wholeDoubleArithmetic(
  call: InvokeNode,
  callee: Code,
  args: readonly Code[],
  runtime: Runtime,
): Code | undefined {
  const id = calledId(call) ?? "";
  const operation = args.length === 2 ? runtime.env.library.global(id)?.operation : undefined;
  // Equality tells a whole double from a long.
  if (!operation || operation.constant !== undefined || operation.name === "=") return undefined;
  const name = primitiveFor(operation.name);
  if (!name) return undefined;
  const operate = runtime.primitive(name);
  const [leftNumber, rightNumber] = call.args.map(wholeDouble);
  if (leftNumber === undefined && rightNumber === undefined) return undefined;
  const [left, right] = args as [Code, Code];
  let original: Value | undefined;
  return (frame) => {
    const f = callee(frame);
    const a = left(frame);
    const b = right(frame);
    original ??= runtime.vars.libraryValue(id);
    if (f !== original) return runtime.callCore("apply", f, runtime.data.vector([a, b]));
    const x = leftNumber ?? a;
    const y = rightNumber ?? b;
    const result = typeof x === "number" && typeof y === "number" ? operate(x, y) : undefined;
    return result === undefined || isNarrow(result) ? (f as Fn)(a, b) : result;
  };
}
