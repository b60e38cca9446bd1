// Where a higher-order function always passes the same number of arguments, gives it a function that takes just
// those. A call of a keyword, or of a function with several arities, costs Janet several times as much.

import type { Knowledge } from "../analysis/knowledge.ts";
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import { callShape, fnNode, isKeyword, localNode, newLocal } from "../analyzer/nodes.ts";
import { applyFunction, isPlainFunction } from "./apply.ts";

const unary =
  "map/2 mapv/2 filter/2 filterv/2 remove/2 keep/2 mapcat/2 some/2 every?/2 not-any?/2 take-while/2 drop-while/2 group-by/2 partition-by/2 sort-by/2 sort-by/3 sort-by-pure/2 sort-by-pure/3 iterate/2 run!/2";
const binary = "map/3 mapv/3 map-indexed/2 keep-indexed/2 reduce/3 reduce-items/3 reductions/3 merge-with/3";

const arities = new Map([
  ...unary.split(" ").map((shape) => [shape, 1] as const),
  ...binary.split(" ").map((shape) => [shape, 2] as const),
  ["reduce-kv/3", 3],
]);

/** How many arguments a call always passes to the function that is its first. */
export function callbackArity(call: InvokeNode): number | undefined {
  return arities.get(callShape(call));
}

/** Writes a keyword, or a call of `comp` or its kin, as the function literal that it stands for. */
export function withLiteralCallback(
  call: InvokeNode,
  knowledge: Knowledge,
  expand: (body: Node) => Node,
): Node | undefined {
  const f = call.args[0];
  if (!f || !(f.op === "invoke" ? isPlainFunction(f) && knowledge.isSteady(f) : isKeyword(f)))
    return undefined;
  const count = callbackArity(call);
  if (!count || (isKeyword(f) && count > 1)) return undefined;
  const params = ["x", "y", "z"].slice(0, count).map(newLocal);
  return {
    ...call,
    args: call.args.with(0, fnNode(params, expand(applyFunction(f, params.map(localNode))))),
  };
}
