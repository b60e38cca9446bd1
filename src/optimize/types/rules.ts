// Types a call of the library by the first of its `:types` that fits, and with it the functions that it is given.
import type { InvokeNode, Node } from "../../analyzer/ast.ts";
import type { TypePattern, TypeRule } from "../../analyzer/traits.ts";
import { covers, widen } from "./lattice.ts";
import { matches, patternsFor, typeFor, type Variables } from "./patterns.ts";
import { boxed, fromBoxed, type Typed } from "./typed.ts";
import { any, never, type Type } from "./types.ts";

export interface Operands {
  /** Each operand is inferred once, and only when it is asked for. */
  at(index: number): Typed;
  /** The code for a function that is only ever given such arguments, and the type of what it then gives. */
  callback(index: number, params: readonly Type[]): { node: Node; result: Type };
}

function callbackIn(pattern: TypePattern): readonly TypePattern[] | undefined {
  return typeof pattern !== "string" && pattern.word === "fn" ? pattern.parts : undefined;
}

/** A function such as that of `reduce` is given its own results, so it is inferred until those are nothing new. */
function settleCallback(
  index: number,
  pattern: readonly TypePattern[],
  operands: Operands,
  variables: Variables,
): Node {
  for (;;) {
    const given = (): Type[] => pattern.slice(0, -1).map((param) => typeFor(param, variables));
    const params = given();
    const { node, result } = operands.callback(index, params);
    const found: Variables = new Map();
    const last = pattern.at(-1) as TypePattern;
    if (!matches(last, result, found)) matches(last, any, found);
    for (const [name, type] of found) variables.set(name, widen(variables.get(name) ?? never, type));
    if (given().every((type, at) => covers(params[at] as Type, type))) return node;
  }
}

export function applyRules(
  call: InvokeNode,
  rules: readonly TypeRule[],
  operands: Operands,
): Typed | undefined {
  for (const { operands: written, result } of rules) {
    const patterns = patternsFor(written, call.args.length);
    const variables: Variables = new Map();
    const fits = (pattern: TypePattern, index: number): boolean =>
      callbackIn(pattern) !== undefined || matches(pattern, operands.at(index).type, variables);
    if (!patterns?.every(fits)) continue;
    if (result === "itself") return operands.at(0);
    const args = patterns.map((pattern, index) => {
      const callback = callbackIn(pattern);
      return callback ? settleCallback(index, callback, operands, variables) : boxed(operands.at(index));
    });
    return fromBoxed({ ...call, args }, typeFor(result, variables));
  }
  return undefined;
}
