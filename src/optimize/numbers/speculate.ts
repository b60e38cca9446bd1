// Arithmetic on values of unknown type. A whole expression goes to one macro of core/support/speculation.janet,
// which checks the operands once, and computes it raw if they are small integers, or else if they are doubles.

import type { InvokeNode, Node } from "../../analyzer/ast.ts";
import { partId } from "../../analyzer/globals.ts";
import { coreId, globalNode, isMereRead } from "../../analyzer/nodes.ts";
import { tails } from "../../analyzer/walk.ts";
import { type TypedName, typedNode, typedPrimitiveOf } from "../../ir/primitives.ts";
import type { Speculation, Typed } from "../types/typed.ts";
import { anyNumber } from "../types/types.ts";
import { familyOf, type Operation } from "./operations.ts";

/** The macro's limit for an operand, and how many sums it may then do without leaving the narrow range. */
export const smallLimit = 2 ** 50;
const mostSums = 6;
const mostOperations = 16;

const operators: Record<Speculation["macro"], Partial<Record<Operation, TypedName>>> = {
  "speculate-ints": {
    "+": "op+",
    "-": "op-",
    "*": "op*",
    "/": "op/",
    quot: "op-quot",
    rem: "op-rem",
    mod: "op-mod",
    "range-next": "op-range-next",
    abs: "op-abs",
    min: "op-min",
    max: "op-max",
  },
  "speculate-doubles": { "+": "op+", "-": "op-", "*": "op*", "/": "op/" },
};

const promotingSum = partId(coreId("+'"), "2");

/** The rarer operators name their general function, so that only a program which uses one links it. */
function generalFunction(name: Operation, { callee }: InvokeNode): Node[] {
  if (name === "range-next") return [globalNode(promotingSum)];
  if (callee.op !== "global" || familyOf(name) !== "selection") return [];
  return [name === "abs" ? callee : globalNode(partId(callee.id, "2"))];
}

export function speculate(
  name: Operation,
  operands: readonly Typed[],
  expectsDoubles: boolean,
  call: InvokeNode,
): Typed | undefined {
  const { 0: a, 1: b, 2: extra } = operands;
  if (
    !a ||
    (name === "abs") === Boolean(b) ||
    extra ||
    operands.some(({ type }) => type.kind !== "any" && type.kind !== "long")
  )
    return undefined;
  const isUnknown = (operand: Typed): boolean =>
    operand.type.kind === "any" && operand.speculation?.macro !== "speculate-ints";
  const macro =
    expectsDoubles && operands.every(isUnknown) && operators["speculate-doubles"][name]
      ? "speculate-doubles"
      : "speculate-ints";
  const operator = operators[macro][name];
  if (!operator) return undefined;
  let operations = 1;
  let sums = name === "+" || name === "-" || name === "range-next" ? 1 : 0;
  const trusted: Node[] = [];
  const checked: Node[] = [];
  const partFor = ({ node, type, speculation }: Typed, mayJoin: boolean): Node => {
    const joins =
      mayJoin &&
      speculation?.macro === macro &&
      operations + speculation.operations <= mostOperations &&
      sums + speculation.sums <= mostSums;
    if (speculation && joins) {
      operations += speculation.operations;
      sums += speculation.sums;
      checked.push(...speculation.checked);
      trusted.push(...speculation.trusted);
      return speculation.expression;
    }
    const isSmall = type.kind === "long" && Math.max(-type.min, type.max) <= smallLimit;
    if (isSmall && (node.op === "local" || node.op === "global")) trusted.push(node);
    else if (isSmall && node.op !== "literal") return typedNode("small-operand", node);
    if (!isSmall) checked.push(node);
    return resemblesSyntax(node) ? typedNode("plain-operand", node) : node;
  };
  const right = b ? [partFor(b, true)] : [];
  // Joining the left operand's operations to this one puts them after the evaluation of the right one's operands.
  const parts = [partFor(a, right.every(isHarmless)), ...right];
  const expression: Node = {
    ...typedNode(operator, ...parts, ...generalFunction(name, call)),
    span: call.span,
  };
  return {
    node: typedNode(macro, expression, ...distinct(trusted)),
    type: anyNumber,
    speculation: { macro, expression, operations, sums, trusted, checked: distinct(checked) },
  };
}

/** True when evaluating the operands of this part has no effect and cannot fail. */
function isHarmless(part: Node): boolean {
  if (part.op !== "primitive") return isMereRead(part);
  const typed = typedPrimitiveOf(part);
  const isRaw =
    typed?.operator !== undefined ||
    typed?.isTotal ||
    /^([-+*]|div|mod|aget|(plain|small)-operand)$/.test(part.name);
  return isRaw && part.args.every(isHarmless);
}

function distinct(names: readonly Node[]): Node[] {
  const key = (node: Node): unknown =>
    node.op === "local" ? node.local.id : node.op === "global" ? node.id : node;
  return [...new Map(names.map((node) => [key(node), node])).values()];
}

/** The macro would take such an operand for part of its own expression. */
function resemblesSyntax(node: Node): boolean {
  if (node.op === "primitive") return ["+", "-", "*", "/", "mod"].includes(node.name);
  return (node.op === "do" || node.op === "let") && tails(node).some(resemblesSyntax);
}
