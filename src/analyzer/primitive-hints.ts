// What the JVM's compiler knows to be a primitive. That changes results: a hinted operand is converted,
// and dividing a primitive double by zero gives an infinity where a boxed one throws.
import type { Form } from "../reader/forms.ts";
import type { Binding, Local, Node } from "./ast.ts";
import { typeHint } from "./bindings.ts";
import { callCore, calledCore, calledId, coreId } from "./nodes.ts";
import { resolveVar } from "./resolve.ts";
import { findName, type Scope } from "./scope.ts";
import { arrayAccess, calledTraits, hasOverload, traitsOf } from "./traits.ts";
import { mapChildren, tails } from "./walk.ts";

export const doubleDivision = "divide-as-doubles";
/** Wraps what is subtracted from a primitive double. */
export const doubleOperand = "double-operand";

const doubleConstant =
  /^(java\.lang\.Math|clojure\.math)\/(PI|E|TAU)$|^java\.lang\.Double\/(NaN|\w+_(VALUE|NORMAL|INFINITY))$/;

/** A local's own hint, or the value that it takes its type from. */
const localTypes = new WeakMap<Local, string | Node>();
/** The hints on fields and on whole expressions. */
const nodeHints = new WeakMap<Node, string>();

/** The core function that converts a value to what a hint names, if the hint is a primitive number's. */
function conversionFor(hint: string | undefined): "long" | "double" | undefined {
  return hint === "long" || hint === "double" ? hint : undefined;
}

export function converted(node: Node, hint: string | undefined): Node {
  const conversion = conversionFor(hint);
  return conversion && calledCore(node) !== conversion ? callCore(conversion, node) : node;
}

export function withHint(node: Node, hint: string | undefined): Node {
  if (hint === undefined) return node;
  const copy = { ...node };
  nodeHints.set(copy, hint);
  return copy;
}

export function noteLocal(
  local: Local,
  hint: string | undefined,
  init: Node | undefined,
  scope: Scope,
): void {
  const type =
    hint ?? (init && (isPrimitiveDouble(init, scope) || isDoubleArray(init, scope)) ? init : undefined);
  if (type !== undefined) localTypes.set(local, type);
}

/** The operands of a core function as the JVM passes them: converted, where arithmetic is given a hint. */
export function hintedOperands(name: string, forms: readonly Form[], args: Node[], scope: Scope): Node[] {
  const takesArray = arrayAccess(coreId(name), scope.analysis.env.library) !== undefined;
  const converts = hasOverload(traitsOf(coreId(name), scope.analysis.env.library), "hints");
  if (scope.analysis.inLibrary || !(takesArray || converts)) return args;
  return args.map((arg, index) => {
    const form = forms[index] as Form;
    const hint = typeHint(form) ?? unenforcedHint(form, scope);
    if (takesArray) return index === 0 ? withHint(arg, hint) : arg;
    return converted(arg, hint);
  });
}

/** The hint on a `let` local or a var, whose value was not converted when it was bound. */
function unenforcedHint(form: Form, scope: Scope): string | undefined {
  if (form.kind !== "symbol") return undefined;
  const lexical = findName(scope, form);
  return lexical ? lexical.numberHint : resolveVar(scope.analysis, form)?.valueHint;
}

/** The hint on an expression or on its local. */
export function writtenHint(node: Node): string | undefined {
  const type = nodeHints.get(node) ?? (node.op === "local" ? localTypes.get(node.local) : undefined);
  return typeof type === "string" ? type : undefined;
}

function typeOf(node: Node, scope: Scope): string | Node | undefined {
  const hint = nodeHints.get(node);
  if (hint !== undefined) return hint;
  if (node.op === "local") return localTypes.get(node.local);
  if (node.op === "global") return scope.analysis.env.global(node.id)?.valueHint;
  const id = calledId(node);
  return id && scope.analysis.env.global(id)?.resultHint;
}

export function hintOf(node: Node, scope: Scope): string | undefined {
  const type = typeOf(node, scope);
  return typeof type === "string" ? type : undefined;
}

function isDoubleArray(node: Node, scope: Scope): boolean {
  const type = typeOf(node, scope);
  if (typeof type === "object") return isDoubleArray(type, scope);
  const { items } = calledTraits(node, scope.analysis.env.library);
  return type === "doubles" || type === "floats" || items === "double" || items === "float";
}

/** A refusal that took fewer steps is quicker to find again than to remember. */
const stepsWorthRemembering = 16;

/** A node never becomes primitive later, so remembering refusals keeps a long chain of operations linear. */
export function rememberingRefusals(
  test: (node: Node, scope: Scope) => boolean,
): (node: Node, scope: Scope) => boolean {
  const refused = new WeakSet<Node>();
  let steps = 0;
  return (node, scope) => {
    if (refused.has(node)) return false;
    const start = steps++;
    const passes = test(node, scope);
    if (!passes && steps - start > stepsWorthRemembering && node.op === "invoke") refused.add(node);
    return passes;
  };
}

export const isPrimitiveDouble: (node: Node, scope: Scope) => boolean =
  rememberingRefusals(givesPrimitiveDouble);

function givesPrimitiveDouble(node: Node, scope: Scope): boolean {
  const isDouble = (inner: Node): boolean => isPrimitiveDouble(inner, scope);
  const type = typeOf(node, scope);
  if (type !== undefined) return typeof type === "object" ? isDouble(type) : type === "double";
  switch (node.op) {
    case "literal":
      return node.value.kind === "double";
    case "let":
      return isDouble(node.body);
    case "if":
      return isDouble(node.consequent) && isDouble(node.alternative);
    case "do":
      return node.body.slice(-1).some(isDouble);
    case "global":
      return doubleConstant.test(node.id) || scope.analysis.env.global(node.id)?.isConstantDouble === true;
    case "method":
      return node.name === "doubleValue";
    case "invoke": {
      const traits = calledTraits(node, scope.analysis.env.library);
      if (hasOverload(traits, "doubles")) return node.args.every(isDouble);
      if (hasOverload(traits, "any-double")) return node.args.some(isDouble);
      if (arrayAccess(calledId(node), scope.analysis.env.library) === "item")
        return node.args.length === 2 && isDoubleArray(node.args[0] as Node, scope);
      return scope.analysis.env.global(calledId(node) ?? "")?.returns === "double";
    }
    default:
      return false;
  }
}

/** A loop's local that starts as a double is boxed after all if `recur` may give it something else. */
export function withBoxedMismatches(bindings: readonly Binding[], body: Node, scope: Scope): Node {
  const recurs = tails(body).filter((tail) => tail.op === "recur");
  const mismatch = bindings.find(
    ({ local }, index) =>
      isPrimitiveDouble({ op: "local", local }, scope) &&
      typeof localTypes.get(local) === "object" &&
      recurs.some(({ args }) => !isPrimitiveDouble(args[index] as Node, scope)),
  );
  if (!mismatch) return body;
  localTypes.delete(mismatch.local);
  const revise = (node: Node): Node => {
    if (nodeHints.has(node)) return node;
    const isStale = calledCore(node) === doubleDivision && !isPrimitiveDouble(node, scope);
    const revised = mapChildren(node, revise);
    if (revised.op !== "invoke") return revised;
    const [minuend, wrapped] = revised.args;
    if (
      minuend &&
      wrapped?.op === "invoke" &&
      calledCore(wrapped) === doubleOperand &&
      !isPrimitiveDouble(minuend, scope)
    )
      return { ...revised, args: [minuend, ...wrapped.args] };
    return isStale ? callCore("/", ...revised.args) : revised;
  };
  return withBoxedMismatches(bindings, revise(body), scope);
}
