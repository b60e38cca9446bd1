// What the text of a function says about inferring it again for the types of a call.
import type { Arity, Binding, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { calledId } from "../../analyzer/nodes.ts";
import { visit } from "../../analyzer/walk.ts";
import { computes, operationOf } from "../numbers/operations.ts";

export interface Profile {
  /** For each parameter, whether the function does little but arithmetic, some of it on that parameter. */
  readonly numeric: readonly boolean[];
  /** For each parameter, whether it is read at all. */
  readonly isRead: readonly boolean[];
  /** It has enough arithmetic to be worth a test at its entry. */
  readonly isHot: boolean;
  /** It gets that test, since some parameter is numeric. */
  readonly isGuarded: boolean;
  /** One call of it may run some of its code, or a callee's, many times. */
  readonly isBusy: boolean;
}

/** A function that neither loops nor recurses is hot only with this much arithmetic. */
const worthwhileOperations = 6;

export function profileOf(
  id: string,
  { params, body }: Arity,
  library: Library,
  ofCallee: (id: string) => Profile | undefined,
): Profile {
  const [numeric, read] = [new Set<number>(), new Set<number>()];
  let [operations, otherCalls, loops, isBusy] = [0, 0, false, false];
  const markOperands = (args: readonly Node[], wanted: (index: number) => boolean): void => {
    for (const [index, arg] of args.entries())
      if (arg.op === "local" && wanted(index)) numeric.add(arg.local.id);
  };
  const aliases: Binding[] = [];
  visit(body, (node) => {
    const { op } = node;
    if (op === "local") read.add(node.local.id);
    if (op === "loop" || op === "let")
      for (const binding of node.bindings) if (binding.init.op === "local") aliases.push(binding);
    loops ||= op === "loop" || calledId(node) === id;
    isBusy ||= op === "fn" || (op === "global" && ofCallee(node.id)?.isBusy === true);
    if (op !== "invoke") return;
    const callee = ofCallee(calledId(node) ?? "");
    if (callee) markOperands(node.args, (index) => callee.numeric[index] === true);
    const operation = operationOf(node, library);
    if (computes(operation)) {
      operations++;
      markOperands(node.args, () => true);
    } else if (calledId(node) !== id && !callee?.numeric.includes(true) && !operation) otherCalls++;
  });
  for (const { local, init } of aliases.reverse()) markOperands([init], () => numeric.has(local.id));
  const isMostlyArithmetic = operations >= 3 * otherCalls;
  const isNumeric = params.map((param) => isMostlyArithmetic && numeric.has(param.id));
  const isHot = operations >= worthwhileOperations || (operations > 1 && loops);
  return {
    numeric: isNumeric,
    isRead: params.map((param) => read.has(param.id)),
    isHot,
    isGuarded: isHot && isNumeric.includes(true),
    isBusy: isBusy || loops,
  };
}
