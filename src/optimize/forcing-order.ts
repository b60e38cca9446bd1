// Lazy stages work a chunk at a time, and fused ones an item at a time. If two parts of a pipeline realise lazy
// sequences, as in `(map count (filter seq rows))`, the effects in those would come in another order.

import { collectionOf, type Forcing, Shape, settled } from "../analysis/forcing.ts";
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import { calledCore } from "../analyzer/nodes.ts";
import type { Sink } from "./sinks.ts";

/**
 * `calls` are the stages, from the source on. A stage with effects counts as one that realises something.
 * With `isStrict`, nothing that may fail follows such a stage, which would have finished its chunk by then.
 */
export function keepsForcingOrder(
  calls: readonly InvokeNode[],
  sink: Sink,
  forcing: Forcing,
  { hasEffects, isStrict }: { hasEffects?: boolean; isStrict?: boolean },
): boolean {
  const source = forcing.shapeOf(calls[0]?.args.at(-1) as Node);
  let item = source.part();
  let count = hasEffects ? 1 : 0;
  const party = (follow: () => unknown): boolean => {
    const forces = forcing.within(follow);
    if (forces) count++;
    return forces;
  };
  for (const call of calls) {
    const name = calledCore(call) ?? "";
    let result = item;
    if (!/^(take|drop|partition)$/.test(name)) {
      const follow = (): void => {
        result = forcing.call(call.args[0] as Node, name === "map-indexed" ? [settled, item] : [item]);
      };
      if (hasEffects) follow();
      else if (party(follow) && isStrict && !(sink.cannotFail && call === calls.at(-1))) return false;
    }
    if (/^(map(-indexed)?|keep|for-items)$/.test(name)) item = result;
    if (name === "partition") item = collectionOf(item);
    if (name === "mapcat" || name === "for-nested") item = result.part();
    if (name !== "mapcat") continue;
    // It takes several items of its source before it yields any, so all that is before it counts as one part.
    if (source.reach < Infinity) count ||= 1;
    party(() => forcing.realise(result));
  }
  if (sink.hashesItems) party(() => forcing.hash(item));
  const { calls: f, stopsEarly } = sink;
  // What a fold builds from an eager start is eager, though its items may be anything.
  const start = forcing.shapeOf(sink.init);
  const result = sink.init.op === "global" ? item : new Shape(start.reach);
  if (f) party(() => forcing.call(f, stopsEarly ? [item] : [result, item]));
  return count < 2;
}
