// Arithmetic on values of unknown type. A whole expression goes to one macro of core/support/speculation.janet,
// which checks the operands once, and computes it raw if they are small integers, or else if they are doubles.
import type { Node } from "../../analyzer/ast.ts";
import { partId } from "../../analyzer/globals.ts";
import { calledCore, coreId, globalNode, isMereRead, primitive } from "../../analyzer/nodes.ts";
import { contains } from "../../analyzer/walk.ts";
import type { Span } from "../../diagnostics/diagnostic.ts";
import type { Operation } from "./operations.ts";
import { anyNumber, type Typed } from "./types.ts";

/** The macro's limit for an operand, and how many sums it may then do without leaving the narrow range. */
export const smallLimit = 2 ** 50;
const mostSums = 6;
const mostOperations = 16;

/** Operators inside the macros are spelled as in Clojure. This prefix has the lowering emit them as plain symbols. */
export const operatorPrefix = "operator ";

const operators = {
  "jolt/ints": ["+", "range-next", "-", "*", "quot", "rem", "mod", "abs", "min", "max"],
  "jolt/doubles": ["+", "-", "*", "/"],
};

/** These name their general function, so that only a program which uses one links it. */
export const selectors: Readonly<Record<string, string>> = {
  abs: coreId("abs"),
  min: partId(coreId("min"), "2"),
  max: partId(coreId("max"), "2"),
};

const promotingSum = partId(coreId("+'"), "2");

export function speculate(
  name: Operation,
  operands: readonly Typed[],
  expectsDoubles: boolean,
  span: Span | undefined,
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
    operand.type.kind === "any" && operand.speculation?.macro !== "jolt/ints";
  const macro =
    expectsDoubles && operands.every(isUnknown) && operators["jolt/doubles"].includes(name)
      ? "jolt/doubles"
      : "jolt/ints";
  if (!operators[macro].includes(name)) return undefined;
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
    else if (isSmall && node.op !== "literal") return primitive(`${operatorPrefix}do`, node);
    if (!isSmall) checked.push(node);
    return resemblesSyntax(node) ? primitive("jolt/long", node) : node;
  };
  const right = b ? [partFor(b, true)] : [];
  // Joining the left operand's operations to this one puts them after the evaluation of the right one's operands.
  const parts = [partFor(a, right.every(isHarmless)), ...right];
  const [kind, general] = name === "range-next" ? ["sum", promotingSum] : [name, selectors[name]];
  const expression: Node = general
    ? {
        op: "primitive",
        name: `${operatorPrefix}jolt/${kind}-of`,
        args: [...parts, globalNode(general)],
        span,
      }
    : { op: "primitive", name: operatorPrefix + name, args: parts, span };
  return {
    node: primitive(macro, expression, ...distinct(trusted)),
    type: anyNumber,
    speculation: { macro, expression, operations, sums, trusted, checked: distinct(checked) },
  };
}

/** True when evaluating the operands of this part has no effect and cannot fail. */
function isHarmless(part: Node): boolean {
  if (part.op === "invoke") return calledCore(part) === "keyword-get" && part.args.every(isHarmless);
  if (part.op !== "primitive") return isMereRead(part);
  const isRaw = part.name.startsWith(operatorPrefix) || /^([-+*]|div|mod|aget|jolt\/long)$/.test(part.name);
  return isRaw && part.args.every(isHarmless);
}

function distinct(names: readonly Node[]): Node[] {
  const key = (node: Node): unknown =>
    node.op === "local" ? node.local.id : node.op === "global" ? node.id : node;
  return [...new Map(names.map((node) => [key(node), node])).values()];
}

/** The macro would take such an operand for part of its own expression, or for one that is known to be small. */
function resemblesSyntax(node: Node): boolean {
  if (node.op === "primitive") return ["+", "-", "*", "/", "mod"].includes(node.name);
  return node.op === "do" || "bindings" in node;
}

/** A guess at whether the code's unknown numbers are doubles. It only chooses which fast path to try. */
export function mentionsDoubles(
  root: Node,
  isDouble: (node: Extract<Node, { op: "global" }>) => boolean,
): boolean {
  return contains(root, (node) =>
    node.op === "literal" ? node.value.kind === "double" : node.op === "global" && isDouble(node),
  );
}
