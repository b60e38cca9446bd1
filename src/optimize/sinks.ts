// What takes the items at the end of a fused pipeline.
import type { Node } from "../analyzer/ast.ts";
import {
  arityFor,
  booleanNode,
  callCore,
  globalNode,
  ifNode,
  longNode,
  nilNode,
  primitive,
  rawArray,
  stringNode,
} from "../analyzer/nodes.ts";
import { applyFunction, isPlainFunction } from "./apply.ts";
import { bound, type Step } from "./stages.ts";

export interface Sink {
  readonly init: Node;
  readonly step: Step;
  readonly calls?: Node;
  /** It has no effects either, so the stage before it may. */
  readonly cannotFail?: boolean;
  /** It may hash them, which realises a lazy one. */
  readonly hashesItems?: boolean;
  /** It may stop the walk. */
  readonly stopsEarly?: boolean;
  finish?(result: Node): Node;
}

const none = globalNode("clojure.core/no-default");

export const counting: Sink = {
  init: longNode(0),
  step: (count) => callCore("inc", count),
  cannotFail: true,
};

export const tallying: Sink = {
  init: callCore("new-hash-map"),
  step: (tally, item) => callCore("tally!", tally, item),
  finish: (tally) => callCore("as-built-by-assoc", tally),
  hashesItems: true,
  cannotFail: true,
};

export function intoNewSet(): Sink {
  return {
    ...intoCollection({ op: "constant", value: callCore("array->set", rawArray([])) }),
    cannotFail: true,
  };
}

function isEmptyVector(node: Node): boolean {
  return node.op === "constant" && node.value.op === "vector" && node.value.items.length === 0;
}

export const intoVector: Sink = {
  init: rawArray([]),
  step: (items, item) => primitive("apush", items, item),
  finish: (items) => callCore("array->vector", items),
  cannotFail: true,
};

export function intoCollection(target: Node): Sink {
  return isEmptyVector(target)
    ? intoVector
    : { init: target, step: (result, item) => callCore("conj", result, item), hashesItems: true };
}

export function reducing(f: Node, init: Node | undefined): Sink | undefined {
  if (!isPlainFunction(f)) return undefined;
  const step: Step = (result, item) => applyFunction(f, [result, item]);
  if (init) return { init, step, calls: f };
  if (f.op === "fn" && arityFor(f, 0)) return undefined;
  const whenEmpty =
    f.op === "fn" ? callCore("arity-error", stringNode("fn"), longNode(0)) : applyFunction(f, []);
  return {
    init: none,
    calls: f,
    step: (result, item) => ifNode(primitive("=", result, none), item, step(result, item)),
    finish: (value) =>
      bound("result", value, (result) => ifNode(primitive("=", result, none), whenEmpty, result)),
  };
}

/** `some`, `every?` and `not-any?`. */
export function searching(name: string, f: Node): Sink | undefined {
  if (!isPlainFunction(f)) return undefined;
  const failed = callCore("reduced", booleanNode(false));
  const step: Step = (result, item) => {
    const verdict = applyFunction(f, [item]);
    if (name === "some")
      return bound("found", verdict, (found) => ifNode(found, callCore("reduced", found), result));
    return name === "every?" ? ifNode(verdict, result, failed) : ifNode(verdict, failed, result);
  };
  return { init: name === "some" ? nilNode : booleanNode(true), step, calls: f, stopsEarly: true };
}

export const takingFirst: Sink = {
  init: nilNode,
  step: (_, item) => callCore("reduced", item),
  stopsEarly: true,
};

/** `(apply f items)`, for the functions that fold their arguments. */
export function applying(f: Node): Sink | undefined {
  const name = f.op === "global" ? f.id : "";
  const sink = /^clojure\.core\/(\+|max|min)$/.test(name) ? reducing(f, undefined) : undefined;
  // Only the function itself rejects a lone argument that is not a number.
  return sink && { ...sink, finish: (result) => applyFunction(f, [sink.finish?.(result) as Node]) };
}
