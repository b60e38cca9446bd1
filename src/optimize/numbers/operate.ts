// Chooses the code for one typed operation: raw, checked, speculated, or the call as it is.
import type { InvokeNode, Node } from "../../analyzer/ast.ts";
import { isMereRead } from "../../analyzer/nodes.ts";
import { isTyped, typedNode, typedPrimitiveOf } from "../../ir/primitives.ts";
import { boxed, fromBoxed, type Typed } from "../types/typed.ts";
import { any, isNumber, present } from "../types/types.ts";
import { specializeCall, withAllOperands } from "./arithmetic.ts";
import type { Operating } from "./operations.ts";
import { speculate } from "./speculate.ts";

export interface Arithmetic {
  /** The code is a program's, and so may use the macros of core/support. */
  readonly inProgram: boolean;
  readonly expectsDoubles: boolean;
}

/** Arithmetic knows nothing of a value that is not sure to be a number. */
export function asNumber(value: Typed): Typed {
  return value.type.kind === "maybe" ? { node: value.node, type: any } : value;
}

/** Arithmetic on nil throws, so a number that may be nil needs only that test. No later operand may have an effect. */
function withoutNils(operands: readonly Typed[]): Typed[] {
  return operands.map((operand, index) => {
    const type = present(operand.type);
    const isNumberOrNil = type !== operand.type && isNumber(type) && operands.length === 2;
    const mayThrowNow = operands.slice(index + 1).every(({ node }) => isMereRead(node));
    return isNumberOrNil && mayThrowNow
      ? fromBoxed(typedNode("not-nil", operand.node), type)
      : asNumber(operand);
  });
}

/** A sum that must not throw when it overflows. */
function rangeNext(
  operands: readonly Typed[],
  general: Node,
  call: InvokeNode,
  inProgram: boolean,
): Typed | undefined {
  const terms = operands.slice(0, 2);
  const sum = specializeCall("+", terms, general, inProgram);
  if (sum?.node.op !== "primitive")
    return inProgram ? speculate("range-next", terms, false, call) : undefined;
  if (!isTyped(sum.node, "long+")) return sum;
  return { node: typedNode("long-range-next", ...operands.map(boxed)), type: sum.type };
}

export function operate(
  operation: Operating,
  args: readonly Typed[],
  general: Node,
  { inProgram, expectsDoubles }: Arithmetic,
): Typed | undefined {
  const { family } = operation;
  const [name, given] = withAllOperands(operation, args);
  const needsNumbers = inProgram && (family === "arithmetic" || family === "test" || family === "selection");
  const operands =
    needsNumbers && name !== "parity"
      ? withoutNils(given)
      : family === "equality"
        ? given
        : given.map(asNumber);
  if (name === "range-next") return rangeNext(operands, general, operation.call, inProgram);
  const known = specializeCall(name, operands, general, inProgram);
  if (family === "array" || family === "equality") return known;
  const isChecked = known?.type.kind === "long" && typedPrimitiveOf(known.node) !== undefined;
  if ((known?.node.op === "primitive" && !isChecked) || !inProgram) return known;
  const speculated = speculate(name, operands, expectsDoubles, operation.call);
  const { speculation } = speculated ?? {};
  if (known?.node.op === "primitive" && family === "selection") return known;
  // Alone, it is quicker as it is. It may yet join a larger expression.
  if (speculation?.operations === 1 && family === "selection")
    return { ...(known ?? fromBoxed(general, any)), speculation };
  // A check of each result costs less than checks of the operands, until there are many more operations than those.
  if (isChecked && speculation && speculation.operations < 2 * speculation.checked.length + 2)
    return { ...known, speculation };
  return speculated && known ? { ...speculated, type: known.type } : (speculated ?? known);
}
