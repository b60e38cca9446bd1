// The steps of a sequence pipeline or transducer, as code that wraps the step after it.
import type { Binding, Node } from "../analyzer/ast.ts";
import {
  callCore,
  doNode,
  fnNode,
  ifNode,
  invoke,
  keywordNode,
  letNode,
  localNode,
  longNode,
  longValue,
  newLocal,
  nilNode,
  primitive,
  rawArray,
  withOperands,
} from "../analyzer/nodes.ts";
import { mapTails, tails } from "../analyzer/walk.ts";
import { applyFunction, isPlainFunction, namedByUse } from "./apply.ts";

/** Code that folds one item into the result so far. Both arguments are locals. */
export type Step = (result: Node, item: Node) => Node;

export interface Stage {
  /** What it calls for each item. */
  readonly calls?: Node;
  /** State that it keeps from one item to the next. */
  readonly state?: Binding;
  readonly stopsEarly?: boolean;
  /** As a lazy function, it computes items before they are asked for even when its source is not chunked. */
  readonly readsAhead?: boolean;
  /** A test, before the first item, of whether it wants any. */
  readonly wantsItems?: Node;
  /** It uses the step after it twice, which should therefore be a function. */
  readonly flush?: (result: Node, next: Step) => Node;
  /** `nextMayStop` says whether the step after it can give a `reduced` value. */
  wrap(next: Step, nextMayStop: boolean): Step;
}

export function bound(name: string, init: Node, use: (value: Node) => Node): Node {
  return withOperands([init], ([value]) => use(value === init ? init : namedByUse(value as Node)), [name]);
}

export function stepFunction(step: Step): Node {
  const [result, item] = [newLocal("result"), newLocal("item")];
  return fnNode([result, item], step(namedByUse(localNode(result)), namedByUse(localNode(item))));
}

function cell(name: string, init: Node): { state: Binding; value: Node; set(value: Node): Node } {
  const local = newLocal(name);
  return {
    state: { local, init: rawArray([init]) },
    value: primitive("aget", localNode(local), longNode(0)),
    set: (value) => primitive("aset", localNode(local), longNode(0), value),
  };
}

function isMarker(node: Node, name: string): boolean {
  return node.op === "global" && node.id === `clojure.core/for-${name}`;
}

/** Folds each item of an inner collection. A `reduced` result stays wrapped, to stop the outer walk too. */
function flattening(
  items: Node,
  result: Node,
  next: Step,
  nextMayStop: boolean,
  reducer = "reduce-items",
): Node {
  const keepStopping: Step = (inner, item) =>
    bound("result", next(inner, item), (value) =>
      ifNode(callCore("reduced?", value), callCore("reduced", value), value),
    );
  const fold = (inner: Node): Node =>
    callCore(reducer, stepFunction(nextMayStop ? keepStopping : next), result, inner);
  // Folding at the tail leaves a pipeline there to be fused in its turn.
  return tails(items).length === 1 ? mapTails(items, fold) : fold(items);
}

function withFunction(name: string, f: Node, isTransducer: boolean): Stage | undefined {
  const of = (item: Node): Node => applyFunction(f, [item]);
  const stage = (wrap: Stage["wrap"], stopsEarly = false): Stage => ({
    calls: f,
    wrap,
    stopsEarly,
    readsAhead: name === "mapcat" || name === "for-nested",
  });
  switch (name) {
    case "map":
      return stage((next) => (result, item) => bound("item", of(item), (mapped) => next(result, mapped)));
    case "map-indexed": {
      const { state, value, set } = cell("index", longNode(0));
      const counted = (item: Node): Node =>
        bound("index", value, (index) =>
          doNode([set(primitive("+", index, longNode(1))), applyFunction(f, [index, item])]),
        );
      return {
        ...stage((next) => (result, item) => bound("item", counted(item), (mapped) => next(result, mapped))),
        state,
      };
    }
    case "filter":
      return stage((next) => (result, item) => ifNode(of(item), next(result, item), result));
    case "remove":
      return stage((next) => (result, item) => ifNode(of(item), result, next(result, item)));
    case "keep":
      return stage(
        (next) => (result, item) =>
          bound("item", of(item), (kept) =>
            ifNode(primitive("=", kept, nilNode), result, next(result, kept)),
          ),
      );
    case "take-while":
      return stage(
        (next) => (result, item) => ifNode(of(item), next(result, item), callCore("reduced", result)),
        true,
      );
    case "mapcat": {
      const reducer = isTransducer ? "reduce" : "reduce-items";
      return stage((next, mayStop) => (result, item) => flattening(of(item), result, next, mayStop, reducer));
    }
    case "for-items":
    case "for-nested": {
      // The function comes from `for`, and gives a marker where a :when or :while fails.
      const [arity] = f.op === "fn" ? f.arities : [];
      const ends = arity ? tails(arity.body) : [];
      const skips = (tail: Node): boolean =>
        name === "for-items" ? isMarker(tail, "skip") : tail.op === "literal";
      if (ends.some((tail) => isMarker(tail, "stop")) || ends.filter((tail) => !skips(tail)).length !== 1)
        return undefined;
      return stage(
        (next, mayStop) => (result, item) =>
          mapTails(of(item), (tail) => {
            if (skips(tail)) return result;
            return name === "for-items"
              ? bound("item", tail, (value) => next(result, value))
              : flattening(tail, result, next, mayStop);
          }),
      );
    }
    default:
      return undefined;
  }
}

function withCount(name: string, count: Node): Stage | undefined {
  if (name !== "take" && name !== "drop") return undefined;
  const left = cell("remaining", callCore("whole-count", count));
  const countDown = left.set(primitive("-", left.value, longNode(1)));
  const isPositive = primitive(">", left.value, longNode(0));
  if (name === "drop")
    return {
      state: left.state,
      wrap: (next) => (result, item) => ifNode(isPositive, doNode([countDown, result]), next(result, item)),
    };
  return {
    state: left.state,
    stopsEarly: true,
    wantsItems: isPositive,
    wrap: (next) => (result, item) =>
      bound("result", ifNode(isPositive, doNode([countDown, next(result, item)]), result), (value) =>
        ifNode(isPositive, value, callCore("ensure-reduced", value)),
      ),
  };
}

function deduplicating(): Stage {
  const previous = cell("previous", keywordNode("clojure.core/none"));
  const isRepeat = (item: Node): Node =>
    bound("before", previous.value, (before) => doNode([previous.set(item), callCore("=", before, item)]));
  return {
    state: previous.state,
    wrap: (next) => (result, item) => ifNode(isRepeat(item), result, next(result, item)),
  };
}

function batching(size: Node): Stage {
  const batch = cell("batch", rawArray([]));
  const length = primitive("alength", batch.value);
  const send: (result: Node, next: Step) => Node = (result, next) =>
    bound("items", callCore("array->vector", batch.value), (items) =>
      doNode([batch.set(rawArray([])), next(result, items)]),
    );
  return {
    state: batch.state,
    wrap: (next) => (result, item) =>
      doNode([
        primitive("apush", batch.value, item),
        ifNode(primitive("=", length, size), send(result, next), result),
      ]),
    flush: (result, next) =>
      ifNode(primitive("=", length, longNode(0)), result, callCore("unreduced", send(result, next))),
  };
}

/** `partition` with a literal size, and a step that skips no item. */
function sliding(args: readonly Node[]): Stage | undefined {
  const [size = 0, step = size] = args.map((arg) => longValue(arg) ?? 0);
  if (args.length > 2 || step < 1 || step > size) return undefined;
  const window = cell("window", rawArray([]));
  const slide = (items: Node): Node => window.set(primitive("aslice", items, longNode(step), longNode(size)));
  return {
    state: window.state,
    readsAhead: true,
    wrap: (next) => (result, item) =>
      bound("items", primitive("apush", window.value, item), (items) =>
        ifNode(
          primitive("=", primitive("alength", items), longNode(size)),
          doNode([
            slide(items),
            bound("item", callCore("array->seq", items), (group) => next(result, group)),
          ]),
          result,
        ),
      ),
  };
}

/** The stage for a core function, given its arguments other than the collection. */
export function stageFor(
  name: string,
  args: readonly Node[],
  isTransducer: boolean,
  isPure: (node: Node) => boolean,
): Stage | undefined {
  const [argument, extra] = args;
  if (name === "partition" && !isTransducer) return sliding(args);
  if (extra) return undefined;
  if (!argument) return isTransducer && name === "dedupe" ? deduplicating() : undefined;
  if (name === "partition-all")
    return isTransducer && longValue(argument) !== undefined ? batching(argument) : undefined;
  return (
    (isPlainFunction(argument) ? withFunction(name, argument, isTransducer) : undefined) ??
    (isPure(argument) ? withCount(name, argument) : undefined)
  );
}

/** Chains the stages before `last`. `run` gets the first step, and gives the code that folds the source with it. */
export function chain(
  stages: readonly Stage[],
  last: Step,
  lastMayStop: boolean,
  run: (step: Step) => Node,
): Node {
  const bindings = stages.flatMap(({ state }) => (state ? [state] : []));
  const flushes: ((result: Node) => Node)[] = [];
  let [step, mayStop] = [last, lastMayStop];
  for (const stage of stages.toReversed()) {
    const { flush } = stage;
    if (flush) {
      const local = newLocal("pass-on");
      bindings.push({ local, init: stepFunction(step) });
      const viaFunction: Step = (result, item) => invoke(localNode(local), result, item);
      flushes.unshift((result) => bound("result", result, (value) => flush(value, viaFunction)));
      step = viaFunction;
    }
    step = stage.wrap(step, mayStop);
    mayStop ||= stage.stopsEarly === true;
  }
  return letNode(
    bindings,
    flushes.reduce((result, flush) => flush(result), run(step)),
  );
}
