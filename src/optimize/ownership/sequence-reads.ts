// How code reads a local that may hold a sequence: what release-heads.ts asks before it lets one go.
import type { Callees } from "../../analysis/callees.ts";
import type { IfNode, InvokeNode, Local, Node } from "../../analyzer/ast.ts";
import { calledCore, calledId } from "../../analyzer/nodes.ts";
import { children, contains, tails, visit } from "../../analyzer/walk.ts";

/** True when each path reads the local just once, and not for the library. */
export function isOnlyPassedOn(id: number, root: Node): boolean {
  const mostReads = (node: Node): number => {
    if (node.op === "local") return node.local.id === id ? 1 : 0;
    if (node.op === "if")
      return mostReads(node.test) + Math.max(mostReads(node.consequent), mostReads(node.alternative));
    const isForLibrary = node.op === "primitive" || calledCore(node) !== undefined;
    return children(node).reduce(
      (sum, child) => sum + mostReads(child) * (isForLibrary && child.op === "local" ? 2 : 1),
      0,
    );
  };
  return mostReads(root) === 1;
}

/** True when some `recur` gives the local a later part of a sequence. */
export function walks(local: Local, index: number, body: Node, callees: Callees): boolean {
  const inits = new Map<number, Node>();
  visit(body, (node) => {
    if (node.op === "let") for (const binding of node.bindings) inits.set(binding.local.id, binding.init);
  });
  const isAdvance = (node: Node): boolean => {
    if (node.op === "local") {
      const init = node.local.id === local.id ? undefined : inits.get(node.local.id);
      // The search ends at the first advance, so a second look at a local would find none.
      inits.delete(node.local.id);
      return init !== undefined && contains(init, isAdvance);
    }
    const advances = callees.handling(calledId(node) ?? "")?.returnsSeq && !callees.traits(node).prepends;
    return advances || (node.op === "method" && /^(next|more|chunkedNext|chunkedMore)$/.test(node.name));
  };
  return tails(body).some((tail) => tail.op === "recur" && contains(tail.args[index] as Node, isAdvance));
}

/** What keep-widths.ts makes of a method's argument, which lets a sequence through. */
export function isWidthCheck({ consequent }: IfNode): boolean {
  return calledCore(consequent) === "java-argument";
}

export function peeksAtSkipper(call: InvokeNode, callees: Callees): boolean {
  const { walks } = callees.traits(call);
  return (walks === "to-test" || walks === "a-step") && skips(call.args[0] as Node, callees);
}

/** It may pass over any number of items for one that is asked for. */
function skips(node: Node, callees: Callees): boolean {
  const source = node.op === "invoke" && calledCore(node) !== undefined ? node.args.at(-1) : undefined;
  return source !== undefined && (callees.traits(node).walks === "past-items" || skips(source, callees));
}
