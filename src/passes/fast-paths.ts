// Replaces calls that are often the whole cost of a program by macros of core/support/guards.janet,
// and gives higher-order functions just the arity that they call.
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { callCore, callShape, globalNode, isKeyword, primitive } from "../analyzer/nodes.ts";
import { mapChildren } from "../analyzer/walk.ts";
import { inPlaceOf } from "./name-sites.ts";
import { arityId } from "./split-arities.ts";

const macros: Record<string, string> = {
  "box-double/1": "jolt/box",
  "unbox-double/1": "jolt/unbox",
  "as-map/1": "jolt/as-map",
  "even?/1": "jolt/even?",
  "odd?/1": "jolt/odd?",
};

/** For a call, how many arguments it always passes to the function that is its first. */
const callbackArities: Record<string, number> = {
  "map/2": 1,
  "map/3": 2,
  "mapv/2": 1,
  "mapv/3": 2,
  "filter/2": 1,
  "keep/2": 1,
  "mapcat/2": 1,
  "reduce/3": 2,
  "reduce-items/3": 2,
  "merge-with/3": 2,
  "sort/2": 2,
};

function isString(node: Node): boolean {
  return node.op === "literal"
    ? node.value.kind === "string"
    : node.op === "primitive" && node.name === "jolt/str";
}

export function useFastPaths(root: Node, library: Library): Node {
  const transform = (written: Node): Node => {
    const node = mapChildren(written, transform);
    return node.op === "invoke" ? fastPath(node, library) : node;
  };
  return transform(root);
}

function fastPath(node: InvokeNode, library: Library): Node {
  const shape = callShape(node);
  const { 0: first, 1: second } = node.args as [Node, Node];
  if (Object.hasOwn(macros, shape)) return inPlaceOf(node, primitive(macros[shape] as string, first));
  if (shape === "keyword-get/2" && isKeyword(second)) return primitive("jolt/get", first, second);
  const binary =
    shape === "reduce/2" && first.op === "global" ? library.global(first.id)?.signature : undefined;
  if (binary && first.op === "global" && arityId(first.id, binary, 2) !== first.id) {
    return inPlaceOf(
      node,
      callCore("reduce-with-step", first, globalNode(arityId(first.id, binary, 2)), second),
    );
  }
  if (shape === "println/1" && isString(first))
    return { ...node, callee: globalNode("clojure.core/println-string") };
  const signature =
    Object.hasOwn(callbackArities, shape) && first.op === "global"
      ? library.global(first.id)?.signature
      : undefined;
  if (!signature || first.op !== "global") return node;
  return {
    ...node,
    args: node.args.with(0, globalNode(arityId(first.id, signature, callbackArities[shape] as number))),
  };
}
