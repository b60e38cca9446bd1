// Gives a short arithmetic loop a second body, with raw operators, that runs for as long as its numbers are small
// and not negative. The general body takes over from there.

import type { Binding, BindingNode, IfNode, Local, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { calledId, ifNode, isLocal, localNode, primitive } from "../../analyzer/nodes.ts";
import { alwaysRecurs, contains, freeLocals, mapTails, recurs, sizeOf, visit } from "../../analyzer/walk.ts";
import { withFreshLocals } from "../../ir/fresh-locals.ts";
import { typedNode, typedPrimitiveOf } from "../../ir/primitives.ts";
import { type Facts, lookUp } from "../types/facts.ts";
import { covers } from "../types/lattice.ts";
import { boxed, type Typed } from "../types/typed.ts";
import { long, type Type } from "../types/types.ts";
import { computes, operationOf } from "./operations.ts";
import { smallLimit } from "./speculate.ts";

const small = long(0, smallLimit - 1);
const largestBody = 80;
const fewestGuardsSaved = 3;

export interface InferredBody {
  readonly body: Typed;
  readonly recurs: ReadonlyMap<Node, readonly Typed[]>;
}

function guardCount(root: Node, library: Library): number {
  let count = 0;
  visit(root, (node) => {
    count += typedPrimitiveOf(node)?.checks ?? Number(computes(operationOf(node, library)));
  });
  return count;
}

/** Whether the test continues the loop when it holds, if each pass either leaves at once or recurs. */
function continuesIfTrue({ consequent, alternative }: IfNode): boolean | undefined {
  const [step, exit] = recurs(consequent) ? [consequent, alternative] : [alternative, consequent];
  return !recurs(exit) && alwaysRecurs(step) ? step === consequent : undefined;
}

/** Beside any other call, the guards are too small a part of a pass to matter. */
function isSimple(node: Node, library: Library): boolean {
  if (node.op === "invoke") {
    const callee = library.global(calledId(node) ?? "");
    return (
      callee?.operation !== undefined || callee?.ownership === "borrows" || callee?.ownership === "in-place"
    );
  }
  return !["fn", "letfn", "loop", "join", "try", "method", "release"].includes(node.op);
}

/** The locals from outside a pass that it does arithmetic on, and that are not known to be small already. */
function uncertainOperands(pass: Node, facts: Facts, library: Library): Local[] {
  const isOperand = (local: Local): boolean =>
    contains(
      pass,
      (node) =>
        node.op === "invoke" &&
        computes(operationOf(node, library)) &&
        node.args.some((arg) => isLocal(arg, local)),
    );
  const isUncertain = (type: Type): boolean =>
    type.kind === "any" ||
    type.kind === "maybe" ||
    (type.kind === "long" && !covers(long(-smallLimit, smallLimit), type));
  return freeLocals(pass).filter((local) => isUncertain(lookUp(facts, local.id)) && isOperand(local));
}

/** A quotient of small numbers is no long by its type, but nearly always is one. */
function isLikelyLong({ type, speculation }: Typed): boolean {
  return type.kind === "long" || speculation?.checked.length === 0;
}

/** `general` is the loop's body as inference gave it under `facts`. `infer` can do the same under others. */
export function withSmallBody(
  { bindings, body }: BindingNode,
  general: Node,
  facts: Facts,
  library: Library,
  infer: (body: Node, facts: Facts) => InferredBody,
): Node {
  const polarity = body.op === "if" ? continuesIfTrue(body) : undefined;
  if (body.op !== "if" || polarity === undefined || general.op !== "if") return general;
  const passOf = ({ test, consequent, alternative }: IfNode): IfNode => ({
    op: "if",
    test,
    consequent: polarity ? consequent : test,
    alternative: polarity ? test : alternative,
  });
  const stepOf = (pass: IfNode): Node => (polarity ? pass.consequent : pass.alternative);
  const cost = (pass: IfNode): number => guardCount(pass.test, library) + guardCount(stepOf(pass), library);
  const pass = passOf(body);
  if (
    contains(pass, (node) => !isSimple(node, library)) ||
    sizeOf(pass) > largestBody ||
    cost(general) < fewestGuardsSaved
  )
    return general;

  let assumed = uncertainOperands(pass, facts, library);
  while (assumed.length > 0) {
    const hopeful = assumed.reduce<Facts>((outer, { id }) => ({ id, type: small, outer }), facts);
    const inferred = infer(withFreshLocals(pass), hopeful);
    const isAssumed = (index: number): boolean => assumed.some(({ id }) => id === bindings[index]?.local.id);
    const lost = bindings.filter(
      (_, index) =>
        isAssumed(index) && [...inferred.recurs.values()].some((args) => !isLikelyLong(args[index] as Typed)),
    );
    if (lost.length > 0) {
      assumed = assumed.filter(({ id }) => !lost.some(({ local }) => local.id === id));
      continue;
    }
    const fast = inferred.body.node as IfNode;
    const stored = (value: Typed, index: number): Node => {
      const { local } = bindings[index] as Binding;
      if (lookUp(facts, local.id).kind === "double") return value.node;
      if (!isAssumed(index) || covers(small, value.type)) return boxed(value);
      const leaves = covers(long(0), value.type)
        ? typedNode("large?", localNode(local))
        : primitive("not", typedNode("small?", localNode(local)));
      return typedNode("unsure", value.node, leaves);
    };
    const step = mapTails(stepOf(fast), (tail) => ({
      op: "recur",
      args: inferred.recurs.get(tail)?.map(stored) ?? [],
    }));
    if (cost(general) - guardCount(fast.test, library) - guardCount(step, library) < fewestGuardsSaved) break;
    const test = polarity ? fast.test : primitive("not", fast.test);
    return ifNode(
      typedNode("while-small", typedNode("small?", ...assumed.map(localNode)), test),
      step,
      general,
    );
  }
  return general;
}
