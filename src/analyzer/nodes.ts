import { memoized } from "../system/memoized.ts";
import type { Arity, Binding, FnNode, InvokeNode, Local, Node, PrimitiveNode } from "./ast.ts";

let lastLocalId = 0;

export function newLocal(name: string): Local {
  return { id: ++lastLocalId, name };
}

export const nilNode: Node = { op: "literal", value: { kind: "nil" } };

export function booleanNode(value: boolean): Node {
  return { op: "literal", value: { kind: "boolean", value } };
}

export function longNode(value: number): Node {
  return { op: "literal", value: { kind: "long", value } };
}

export function stringNode(value: string | undefined): Node {
  return value === undefined ? nilNode : { op: "literal", value: { kind: "string", value } };
}

export function keywordNode(name: string): Node {
  return { op: "literal", value: { kind: "keyword", ns: undefined, name } };
}

export function localNode(local: Local): Node {
  return { op: "local", local };
}

export function globalNode(id: string): Node {
  return { op: "global", id, span: undefined };
}

export function invoke(callee: Node, ...args: Node[]): InvokeNode {
  return { op: "invoke", callee, args, span: undefined };
}

const corePrefix = "clojure.core/";

// Each of these strings is made once, since a new one is hashed again by the first table that it meets.
export const coreId: (name: string) => string = memoized((name) => corePrefix + name);
const coreName = memoized((id) => (id.startsWith(corePrefix) ? id.slice(corePrefix.length) : undefined));

export function callCore(name: string, ...args: Node[]): InvokeNode {
  return { op: "invoke", callee: globalNode(coreId(name)), args, span: undefined };
}

export function primitive(name: string, ...args: Node[]): PrimitiveNode {
  return { op: "primitive", name, args, span: undefined };
}

/** A map literal with more entries is a hash map. */
export const arrayMapLimit = 8;

/** A longer vector literal is built by `array->vector`. */
export const longestDirectVector = 32;

/** True for the items of a vector literal that is made as a tuple. */
export function isDirectVector(items: readonly Node[]): boolean {
  return items.length > 0 && items.length <= longestDirectVector;
}

/** The code for any other vector literal. Every empty one is the same object. */
export function indirectVector(items: readonly Node[]): Node {
  return items.length === 0 ? globalNode(coreId("empty-vector")) : callCore("array->vector", rawArray(items));
}

export function rawArray(items: readonly Node[]): Node {
  return { op: "primitive", name: "array", args: items, span: undefined };
}

export function ifNode(test: Node, consequent: Node, alternative: Node): Node {
  return { op: "if", test, consequent, alternative };
}

export function doNode(body: readonly Node[]): Node {
  return body.length > 1 ? { op: "do", body } : (body[0] ?? nilNode);
}

export function letNode(bindings: readonly Binding[], body: Node): Node {
  return bindings.length === 0 ? body : { op: "let", bindings, body };
}

export function fnNode(params: readonly Local[], body: Node): FnNode {
  return { op: "fn", arities: [{ params, body }] };
}

export function constant(value: Node): Node {
  return isConstant(value) ? value : { op: "constant", value };
}

export function isConstant(node: Node): boolean {
  return node.op === "literal" || node.op === "constant";
}

/** The value of a narrow long literal. */
export function longValue(node: Node | undefined): number | undefined {
  return node?.op === "literal" && node.value.kind === "long" ? node.value.value : undefined;
}

/** The class, if it is named, of the object that a node makes from its slots. */
export function madeClass(node: Node): string | undefined {
  const type = node.op === "primitive" && node.name === "make" ? node.args[0] : undefined;
  return type?.op === "global" ? type.id : undefined;
}

/** The parts of a quoted symbol. */
export function quotedSymbol(node: Node | undefined): { ns: string | undefined; name: string } | undefined {
  if (node?.op !== "constant" || madeClass(node.value) !== "clojure.lang.Symbol") return undefined;
  // The slots of a symbol follow its class: meta, ns, name.
  const [ns, name = ""] = (node.value as PrimitiveNode).args
    .slice(2)
    .map((slot) => (slot.op === "literal" && slot.value.kind === "string" ? slot.value.value : undefined));
  return { ns, name };
}

/** The argument, if the node calls this `clojure.core` function with just one. */
export function onlyArgument(node: Node | undefined, name: string): Node | undefined {
  return node?.op === "invoke" && node.args.length === 1 && calledCore(node) === name
    ? node.args[0]
    : undefined;
}

export function isLocal(node: Node | undefined, { id }: Local): boolean {
  return node?.op === "local" && node.local.id === id;
}

/** True when evaluating it only reads a value. */
export function isMereRead(node: Node): boolean {
  return node.op === "literal" || node.op === "local" || node.op === "global" || node.op === "constant";
}

export function isNil(node: Node): boolean {
  return node.op === "literal" && node.value.kind === "nil";
}

export function isKeyword(node: Node): boolean {
  return node.op === "literal" && node.value.kind === "keyword";
}

/** The id of the global that a node calls. */
export function calledId(node: Node): string | undefined {
  return node.op === "invoke" && node.callee.op === "global" ? node.callee.id : undefined;
}

/** The name of the `clojure.core` function that a node calls. */
export function calledCore(node: Node): string | undefined {
  return node.op === "invoke" && node.callee.op === "global" ? coreName(node.callee.id) : undefined;
}

const shapes = memoized((): string[] => []);

/** Such as `reduce/3` for a call of a `clojure.core` function, and empty for any other node. */
export function callShape(node: Node): string {
  const name = calledCore(node);
  if (name === undefined) return "";
  const known = shapes(name);
  const count = (node as InvokeNode).args.length;
  known[count] ??= `${name}/${count}`;
  return known[count];
}

export function selector(name: string, argumentCount: number): string {
  return `${name}:${argumentCount}`;
}

export function arityFor(fn: FnNode, argumentCount: number): Arity | undefined {
  return (
    fn.arities.find((arity) => !arity.rest && arity.params.length === argumentCount) ??
    fn.arities.find((arity) => arity.rest && arity.params.length <= argumentCount)
  );
}

/** Of a function that has one arity, no rest parameter, and no name of its own to call. */
export function plainArity(node: Node): Arity | undefined {
  const arity = node.op === "fn" && !node.self && node.arities.length === 1 ? node.arities[0] : undefined;
  return arity?.rest ? undefined : arity;
}

/** Evaluates the arguments once, in order, and builds a body that may use each any number of times. */
export function withOperands(
  args: readonly Node[],
  build: (operands: Node[]) => Node,
  names: string[] = [],
): Node {
  const bindings: Binding[] = [];
  const operands = args.map((arg, index) => {
    if (arg.op === "literal" || arg.op === "local") return arg;
    const local = newLocal(names[index] ?? "value");
    bindings.push({ local, init: arg });
    return localNode(local);
  });
  return letNode(bindings, build(operands));
}
