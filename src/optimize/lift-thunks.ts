// Makes each item of the library's lazy sequences with one object, where a closure and a cons would take three.
// The body becomes a constant function of the LazySeq, which carries the captured locals, and which the body then
// fills in as a cell. core/base/lazy.clj has the layout.
import type { Local, Node } from "../analyzer/ast.ts";
import {
  booleanNode,
  calledId,
  constant,
  doNode,
  fnNode,
  isNil,
  letNode,
  localNode,
  longNode,
  madeClass,
  newLocal,
  nilNode,
  primitive,
} from "../analyzer/nodes.ts";
import { freeLocals, mapChildren, mapTails } from "../analyzer/walk.ts";
import { withFreshLocals } from "../ir/fresh-locals.ts";

const [headSlot, tailSlot, stateSlot] = [2, 3, 4];

const openSeqs = new Set(["clojure.lang.ChunkedCons", "jolt.ItemRun"]);

function slotOf(captureIndex: number): number {
  return headSlot + captureIndex + (headSlot + captureIndex >= stateSlot ? 1 : 0);
}

/** The class and the body of a `lazy-seq`. */
function partsOf(node: Node): { type: Node; body: Node } | undefined {
  const [type, , thunk] = node.op === "primitive" ? node.args : [];
  const body = thunk?.op === "fn" ? thunk.arities[0]?.body : undefined;
  return type && body && madeClass(node) === "clojure.lang.LazySeq" ? { type, body } : undefined;
}

function pending(type: Node, thunk: Node, values: readonly Node[]): Node {
  const [head = nilNode, tail = nilNode, third = nilNode, ...others] = values;
  return primitive("make", type, nilNode, head, tail, thunk, third, ...others);
}

function filling(lazy: Node, body: Node): Node {
  const put = (target: Node, slot: number, value: Node): Node =>
    primitive("aset", target, longNode(slot), value);
  return mapTails(body, (tail) => {
    if (tail.op === "recur" || tail.op === "throw") return tail;
    if (tail.op === "loop") return { ...tail, body: filling(lazy, tail.body) };
    const [, meta, first, more] = tail.op === "primitive" ? tail.args : [];
    if (madeClass(tail) === "clojure.lang.Cons" && meta && first && more && isNil(meta))
      return put(put(put(lazy, headSlot, first), tailSlot, more), stateSlot, nilNode);
    return isNil(tail) || openSeqs.has(madeClass(tail) ?? "")
      ? put(put(put(lazy, tailSlot, tail), headSlot, nilNode), stateSlot, booleanNode(false))
      : put(put(lazy, tailSlot, tail), stateSlot, longNode(0));
  });
}

/** `selfId` names a function that is only this `lazy-seq` of its parameters. The body makes those calls itself. */
function lifted(type: Node, body: Node, captured: readonly Local[], selfId?: string): Node {
  const [lazy, self] = [newLocal("lazy"), newLocal("fill")];
  const withoutSelfCalls = (original: Node): Node => {
    const node = mapChildren(original, withoutSelfCalls);
    return selfId && node.op === "invoke" && calledId(node) === selfId
      ? pending(type, localNode(self), node.args)
      : node;
  };
  const slots = captured.map((_, index) => slotOf(index));
  const bindings = captured.map((local, index) => ({
    local,
    init: primitive("aget", localNode(lazy), longNode(slotOf(index))),
  }));
  const clearing = slots
    .filter((slot) => slot > stateSlot)
    .map((slot) => primitive("aset", localNode(lazy), longNode(slot), nilNode));
  const work = doNode([...clearing, filling(localNode(lazy), liftThunks(withoutSelfCalls(body)))]);
  const thunk = { ...fnNode([lazy], letNode(bindings, work)), self: selfId ? self : undefined };
  return pending(type, constant(withFreshLocals(thunk)), captured.map(localNode));
}

/** `id` is that of the global which the node defines. */
export function liftThunks(node: Node, id?: string): Node {
  const [arity, other] = node.op === "fn" && id ? node.arities : [];
  const whole = arity && !other && !arity.rest ? partsOf(arity.body) : undefined;
  if (arity && whole) return mapChildren(node, () => lifted(whole.type, whole.body, arity.params, id));
  const parts = partsOf(node);
  return parts
    ? lifted(parts.type, parts.body, freeLocals(parts.body))
    : mapChildren(node, (child) => liftThunks(child));
}
