// Makes the library's lazy sequences without closures, each of which costs Janet three allocations.
// The body becomes a constant function of the LazySeq, which carries the captured locals in three more slots.
import type { Node } from "../analyzer/ast.ts";
import {
  constant,
  fnNode,
  letNode,
  localNode,
  longNode,
  newLocal,
  nilNode,
  primitive,
} from "../analyzer/nodes.ts";
import { freeLocals, mapChildren } from "../analyzer/walk.ts";
import { withFreshLocals } from "./fresh-locals.ts";

const firstSlot = 4;
const slotCount = 3;

export function liftThunks(original: Node): Node {
  const node = mapChildren(original, liftThunks);
  const [type, meta, thunk, value] = node.op === "primitive" && node.name === "make" ? node.args : [];
  if (type?.op !== "global" || type.id !== "clojure.lang.LazySeq" || thunk?.op !== "fn") return node;
  const captured = freeLocals(thunk);
  const body = thunk.arities[0]?.body;
  if (!body || captured.length > slotCount) return node;
  const lazy = newLocal("lazy");
  const bindings = captured.map((local, index) => ({
    local,
    init: primitive("aget", localNode(lazy), longNode(firstSlot + index)),
  }));
  const slots = Array.from({ length: slotCount }, (_, index) =>
    captured[index] ? localNode(captured[index]) : nilNode,
  );
  const lifted = withFreshLocals(fnNode([lazy], letNode(bindings, body)));
  return primitive("make", type, meta as Node, constant(lifted), value as Node, ...slots);
}
