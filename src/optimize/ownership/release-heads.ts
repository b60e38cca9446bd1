// Keeps frames from holding the head of a lazy sequence while it is walked.
//
// A frame's arguments and dead slots stay alive, so a caller wraps the sequence in a box (`hand-off`) and clears
// the locals that led to it, and the callee empties the box (`take-over`). A callee that the caller does not know is
// called through `opening`, which gives a box only to a function that takes one.

import { type Callees, returnsSeq, type SeqHandling, walksNothing } from "../../analysis/callees.ts";
import { everyPort, isFromKnownCallers, parameterBit } from "../../analysis/lazy-flow.ts";
import type { Arity, FnNode, InvokeNode, Local, Node } from "../../analyzer/ast.ts";
import {
  callCore,
  calledId,
  isLocal,
  letNode,
  localNode,
  madeClass,
  newLocal,
  primitive,
} from "../../analyzer/nodes.ts";
import { children, contains, freeLocals, mapChildren, tails, usesLocal } from "../../analyzer/walk.ts";
import { boundAround } from "./last-use.ts";
import { type Context, Releaser } from "./releaser.ts";

export interface Released {
  readonly node: Node;
  /** Of the node, if that is a function. */
  readonly handling?: SeqHandling;
}

/** `lazyPorts` is for a node that is a function. */
export function releaseHeads(
  original: Node,
  callees: Callees,
  inLibrary = false,
  lazyPorts: number = everyPort,
): Released {
  const context: Context = {
    callees,
    inLibrary,
    localFunctions: new Map(),
    releaseInner: (fn, ports) => releaseFunction(fn, context, ports),
  };
  const root =
    inLibrary || !contains(original, (node) => thunkOf(node, callees) !== undefined)
      ? original
      : boxingCaptures(original, context);
  return root.op === "fn"
    ? releaseFunction(root, context, lazyPorts)
    : { node: new Releaser(root, [], undefined, context).transform(root, undefined) };
}

/** For the function that the global `id` holds. While that `isFinal`, its calls of itself need not open their boxes. */
export function releaseDefinition(id: string, fn: FnNode, callees: Callees, isFinal: boolean): Released {
  const callsItself = (): boolean => contains(fn, (node) => calledId(node) === id);
  return knowingItself(fn, callees, callsItself, (own) => {
    const seen = own && !isFinal ? throughOpening(own) : own;
    const handling: Callees["handling"] = (other) => (other === id ? seen : callees.handling(other));
    return releaseHeads(fn, { ...callees, handling }, false, fn.self ? everyPort : callees.lazyPorts(id));
  });
}

function throughOpening({ consumes, passesOn, returnsSeq }: SeqHandling): SeqHandling {
  return { consumes: {}, passesOn: [...passesOn, ...Object.values(consumes).flat()], returnsSeq };
}

/** A function's calls of itself hand nothing off, until it is known to take what it is given. */
function knowingItself<Result extends Released>(
  fn: FnNode,
  callees: Callees,
  callsItself: () => boolean,
  release: (own: SeqHandling | undefined) => Result,
): Result {
  if (fn.arities.length > 1) return release(undefined);
  const first = release({ ...walksNothing, returnsSeq: returnsSeq(fn, callees) });
  const takesSome = first.handling && throughOpening(first.handling).passesOn.length > 0;
  return takesSome && callsItself() ? release(first.handling) : first;
}

function releaseFunction(fn: FnNode, context: Context, lazyPorts: number): Required<Released> {
  const { self } = fn;
  if (!self) return releaseArities(fn, context, lazyPorts);
  const callsItself = (): boolean => !context.inLibrary && usesLocal(fn, self.id);
  return knowingItself(fn, context.callees, callsItself, (own) => {
    if (own) context.localFunctions.set(self.id, context.inLibrary ? walksNothing : own);
    return releaseArities(fn, context, lazyPorts);
  });
}

function releaseArities(fn: FnNode, context: Context, lazyPorts: number): Required<Released> {
  const consumes: Record<number, number[]> = {};
  const passesOn: number[] = [];
  const arities = fn.arities.map((arity): Arity => {
    const relay = asRelay(arity);
    if (relay) {
      passesOn.push(...(relay.relays ?? []));
      return relay;
    }
    const candidates =
      arity.rest && context.inLibrary ? [] : arity.params.filter((_, at) => lazyPorts & parameterBit(at));
    const releaser = new Releaser(arity.body, candidates, arity.rest, context);
    releaser.expectsLazy = isFromKnownCallers(lazyPorts);
    const bound = arity.rest ? [...arity.params, arity.rest] : arity.params;
    const body = releaser.transform(arity.body, boundAround(bound));
    const takes = arity.params.flatMap(({ id }, index) => (releaser.boxedParams.has(id) ? [index] : []));
    if (takes.length === 0) return body === arity.body ? arity : { ...arity, body };
    const walks = arity.rest ? [] : takes.filter((at) => releaser.walked.has((bound[at] as Local).id));
    if (walks.length > 0) consumes[arity.params.length] = walks;
    passesOn.push(...takes.filter((index) => !walks.includes(index)));
    const params = arity.params.map((param) =>
      releaser.boxedParams.get(param.id) === "on-entry" ? newLocal(param.name) : param,
    );
    const entry = arity.params.flatMap((local, index) =>
      local === params[index]
        ? []
        : [{ local, init: callCore("take-over", localNode(params[index] as Local)) }],
    );
    return { ...arity, params, takes, body: letNode(entry, body) };
  });
  const handling = { consumes, passesOn, returnsSeq: returnsSeq(fn, context.callees) };
  return { node: { ...fn, arities }, handling };
}

/** The body of a lazy sequence, a future or a delay, which runs once. */
function thunkOf(node: Node, callees: Callees): FnNode | undefined {
  if (node.op !== "invoke" && node.op !== "primitive") return undefined;
  const runsOnce = callees.traits(node).runsOnce || madeClass(node) === "clojure.lang.LazySeq";
  return runsOnce ? children(node).find((child) => child.op === "fn") : undefined;
}

/** A closure keeps what it captures, so one that runs once gets the sequences that it walks in boxes. */
function boxingCaptures(original: Node, context: Context): Node {
  const node = mapChildren(original, (child) => boxingCaptures(child, context));
  const thunk = thunkOf(node, context.callees);
  const arity = thunk?.arities.length === 1 && !thunk.self ? thunk.arities[0] : undefined;
  const captured = thunk && arity ? freeLocals(thunk) : [];
  if (!thunk || !arity || captured.length === 0) return node;
  const trial = new Releaser(arity.body, captured, undefined, context);
  trial.transform(arity.body, boundAround(captured));
  // A lazy sequence makes a closure for each item, so a box has to pay for itself.
  const taken = trial.isSeq(node) ? trial.walked : trial.boxedParams;
  const moves = captured
    .filter(({ id }) => taken.has(id))
    .map((outer) => ({ outer, box: newLocal(outer.name), inner: newLocal(outer.name) }));
  if (moves.length === 0) return node;
  const rename = (part: Node): Node => {
    const move = moves.find(({ outer }) => isLocal(part, outer));
    return move ? localNode(move.inner) : mapChildren(part, rename);
  };
  const body = letNode(
    moves.map(({ box, inner }) => ({ local: inner, init: callCore("take-captured", localNode(box)) })),
    rename(arity.body),
  );
  return letNode(
    moves.map(({ outer, box }) => ({ local: box, init: callCore("box-to-capture", localNode(outer)) })),
    mapChildren(node, (child) => (child === thunk ? { ...thunk, arities: [{ ...arity, body }] } : child)),
  );
}

function isRelay(node: Node): node is InvokeNode & { isRelay: true } {
  return node.op === "invoke" && node.callee.op === "primitive" && node.callee.name === "relay";
}

/** An arity that ends in `((k/relay f) args…)`. Whatever else reads a relayed parameter must look into its box. */
function asRelay(arity: Arity): Arity | undefined {
  const relayed = tails(arity.body).flatMap((tail) => (isRelay(tail) ? tail.args : []));
  const params = arity.params.filter((param) => relayed.some((arg) => isLocal(arg, param)));
  if (params.length === 0) return undefined;
  const peeking = (node: Node): Node => {
    if (params.some((param) => isLocal(node, param))) return primitive("peek", node);
    return mapChildren(node, (child) => (isRelay(node) && child.op === "local" ? child : peeking(child)));
  };
  return { ...arity, relays: params.map((param) => arity.params.indexOf(param)), body: peeking(arity.body) };
}
