// The JVM subtracts boxed numbers by adding the negation, which overflows for Long/MIN_VALUE and turns -0.0 into 0.0.
// That is what the library's `-` does. Where the JVM's compiler knows the operands to be primitives, it does not.
import type { Binding, InvokeNode, Local, Node } from "./ast.ts";
import { callCore, calledCore, calledId, coreId, longValue } from "./nodes.ts";
import { doubleOperand, hintOf, isPrimitiveDouble, rememberingRefusals } from "./primitive-hints.ts";
import type { Scope } from "./scope.ts";
import { calledTraits, hasOverload, traitsOf } from "./traits.ts";
import { contains, mapChildren, tails } from "./walk.ts";

/** Those that take their type from their value, and have no hint. */
const longLocals = new WeakSet<Local>();

const isPrimitiveLong = rememberingRefusals(givesPrimitiveLong);

function givesPrimitiveLong(node: Node, scope: Scope): boolean {
  const isLong = (inner: Node): boolean => isPrimitiveLong(inner, scope);
  const hint = hintOf(node, scope);
  if (hint === "long" || hint === "int") return true;
  switch (node.op) {
    case "literal":
      return node.value.kind === "long";
    case "local":
      return longLocals.has(node.local);
    case "global":
      return /^java\.lang\.(Long|Integer)\/M(IN|AX)_VALUE$/.test(node.id);
    case "constant":
      return isLong(node.value);
    case "let":
      return isLong(node.body);
    case "do":
      return node.body.slice(-1).some(isLong);
    case "if":
      return isLong(node.consequent) && isLong(node.alternative);
    case "invoke": {
      const traits = calledTraits(node, scope.analysis.env.library);
      if (calledCore(node) !== undefined)
        return (
          hasOverload(traits, "long-result") || (hasOverload(traits, "longs") && node.args.every(isLong))
        );
      return scope.analysis.env.global(calledId(node) ?? "")?.returns === "long";
    }
    default:
      return false;
  }
}

export function noteLong(local: Local, init: Node, scope: Scope): void {
  if (isPrimitiveLong(init, scope)) longLocals.add(local);
  else longLocals.delete(local);
}

/** The call for a subtraction of primitives, if `name` subtracts and that makes a difference. */
export function primitiveSubtraction(
  name: string,
  [a, b, extra]: readonly Node[],
  scope: Scope,
): InvokeNode | undefined {
  const twin = traitsOf(coreId(name), scope.analysis.env.library).onLongs;
  if (!twin || !a || !b || extra) return undefined;
  const literal = longValue(b);
  if (isPrimitiveDouble(a, scope)) {
    const isPlain = isPrimitiveDouble(b, scope) || (literal ?? 0) !== 0;
    return isPlain ? undefined : callCore(name, a, callCore(doubleOperand, b));
  }
  return literal === undefined && isPrimitiveLong(a, scope) && isPrimitiveLong(b, scope)
    ? callCore(twin, a, b)
    : undefined;
}

/** A loop's local that starts as a long is boxed after all if `recur` may give it something else. */
export function withBoxedLongs(bindings: readonly Binding[], body: Node, scope: Scope): Node {
  const boxedTwin = (node: Node): string | undefined =>
    calledTraits(node, scope.analysis.env.library).onBoxed;
  if (!contains(body, (node) => boxedTwin(node) !== undefined)) return body;
  const recurs = tails(body).filter((tail) => tail.op === "recur");
  const mismatch = bindings.find(
    ({ local }, index) =>
      longLocals.has(local) && recurs.some(({ args }) => !isPrimitiveLong(args[index] as Node, scope)),
  );
  if (!mismatch) return body;
  longLocals.delete(mismatch.local);
  const inits = new Map<Node, Local>();
  const revise = (written: Node): Node => {
    if ("bindings" in written)
      for (const { local, init } of written.bindings) if (longLocals.has(local)) inits.set(init, local);
    const node = mapChildren(written, revise);
    const name = boxedTwin(node);
    const isStale = name && node.op === "invoke" && !node.args.every((arg) => isPrimitiveLong(arg, scope));
    const revised = isStale ? { ...callCore(name, ...node.args), span: node.span } : node;
    const local = inits.get(written);
    if (local) noteLong(local, revised, scope);
    return revised;
  };
  return withBoxedLongs(bindings, revise(body), scope);
}
