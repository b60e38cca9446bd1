// Takes out of a loop a first variable that is always the same mutable object, as a fused pipeline's array is.
import type { Binding, Node } from "../analyzer/ast.ts";
import { calledCore, doNode, isLocal, letNode, localNode, nilNode } from "../analyzer/nodes.ts";
import { mapInner, mapTails, tails } from "../analyzer/walk.ts";
import { removeAliases } from "./aliases.ts";

/** The object that an expression adds to and gives back. */
function addedTo(node: Node): Node | undefined {
  const adds = node.op === "primitive" ? node.name === "apush" : calledCore(node) === "tally!";
  return adds && "args" in node ? node.args[0] : undefined;
}

export function hoistSteadyResults(written: Node): Node {
  const node = mapInner(written, hoistSteadyResults);
  if (node.op !== "loop" || node.bindings.length < 2) return node;
  const [{ local, init }, ...others] = node.bindings as [Binding, ...Binding[]];
  const isVar = (tail: Node | undefined): boolean => isLocal(tail, local);
  const givesVar = (value: Node): boolean =>
    tails(value).every((tail) => isVar(tail) || isVar(addedTo(tail)));
  const values = tails(node.body).map((tail) => (tail.op === "recur" ? (tail.args[0] as Node) : tail));
  if (!values.every(givesVar)) return node;
  const effectsOf = (value: Node): Node[] =>
    isVar(value) ? [] : [mapTails(value, (tail) => (isVar(tail) ? nilNode : tail))];
  const body = mapTails(node.body, (tail) =>
    tail.op === "recur"
      ? doNode([...effectsOf(tail.args[0] as Node), { op: "recur", args: tail.args.slice(1) }])
      : doNode([...effectsOf(tail), nilNode]),
  );
  const loop: Node = { op: "loop", bindings: others, body };
  // An outer loop's variable keeps its name, so that it is found to be steady in its turn.
  return removeAliases(letNode([{ local, init }], doNode([loop, localNode(local)])));
}
