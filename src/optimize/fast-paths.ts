// Replaces calls that are often the whole cost of a program by macros of core/support,
// and gives higher-order functions just the arity that they call.
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import { callbackArity, type Library } from "../analyzer/globals.ts";
import { callShape, globalNode, isKeyword, madeClass, primitive } from "../analyzer/nodes.ts";
import { mapInner } from "../analyzer/walk.ts";
import { inPlaceOf } from "../ir/name-sites.ts";
import { arityId } from "./split-arities.ts";

const macros: Record<string, string> = {
  "box-double/1": "jolt/box",
  "unbox-double/1": "jolt/unbox",
  "subtrahend/1": "jolt/subtrahend",
  "as-map/1": "jolt/as-map",
  "take-over/1": "jolt/take-over",
  "long/1": "jolt/as-long",
  "even?/1": "jolt/even?",
  "odd?/1": "jolt/odd?",
  "aget/2": "jolt/aget",
  "aset/3": "jolt/aset",
  "max/2": "jolt/max",
  "min/2": "jolt/min",
};

/** Each expansion costs some start-up time, so these are kept for loops. */
const loopMacros: Record<string, string> = {
  "nth/2": "jolt/nth",
  "count/1": "jolt/count",
};

function setsSeveralKeywords({ args }: InvokeNode): boolean {
  const keys = args.filter((_, index) => index % 2 === 1);
  return args.length % 2 === 1 && keys.length > 1 && keys.length <= 8 && keys.every(isKeyword);
}

function isSymbol(node: Node): boolean {
  return node.op === "constant" && madeClass(node.value) === "clojure.lang.Symbol";
}

function isString(node: Node): boolean {
  return node.op === "literal"
    ? node.value.kind === "string"
    : node.op === "primitive" && node.name === "jolt/str";
}

function isFilePath(node: Node): boolean {
  return node.op === "literal" && node.value.kind === "string" && !/:|\/$/.test(node.value.value);
}

export function useFastPaths(root: Node, library: Library): Node {
  let loops = 0;
  const transform = (written: Node): Node => {
    if (written.op === "loop") loops++;
    const node = mapInner(written, transform);
    if (written.op === "loop") loops--;
    return node.op === "invoke" ? fastPath(node, library, loops > 0) : node;
  };
  return transform(root);
}

function fastPath(node: InvokeNode, library: Library, inLoop: boolean): Node {
  const shape = callShape(node);
  const { 0: first, 1: second } = node.args as [Node, Node];
  if (Object.hasOwn(macros, shape)) return inPlaceOf(node, primitive(macros[shape] as string, ...node.args));
  if (inLoop && Object.hasOwn(loopMacros, shape))
    return inPlaceOf(node, primitive(loopMacros[shape] as string, ...node.args));
  if (shape.startsWith("assoc/") && setsSeveralKeywords(node))
    return inPlaceOf(node, primitive("jolt/assoc", ...node.args));
  if (shape === "=/2" && isSymbol(second)) return inPlaceOf(node, primitive("jolt/symbol=", first, second));
  if (shape === "keyword-get/2" && isKeyword(second)) return primitive("jolt/get", first, second);
  if (shape === "println/1" && isString(first))
    return { ...node, callee: globalNode("clojure.core/println-string") };
  if (shape === "slurp/1" && isFilePath(first))
    return { ...node, callee: globalNode("clojure.core/slurp-file") };
  const count = first?.op === "global" ? callbackArity(node, library) : undefined;
  const signature = count && first.op === "global" ? library.global(first.id)?.signature : undefined;
  if (!count || !signature || first.op !== "global") return node;
  return { ...node, args: node.args.with(0, globalNode(arityId(first.id, signature, count))) };
}
