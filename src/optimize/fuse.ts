// Turns a pipeline that is consumed where it is written into one `reduce`, with no sequence between its stages.

import { Forcing } from "../analysis/forcing.ts";
import type { Knowledge } from "../analysis/knowledge.ts";
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import {
  callCore,
  calledCore,
  calledId,
  callShape,
  coreId,
  fnNode,
  globalNode,
  ifNode,
  localNode,
  longNode,
  newLocal,
  primitive,
} from "../analyzer/nodes.ts";
import { contains, mapInner, mapTails, sizeOf, tails } from "../analyzer/walk.ts";
import { inPlaceOf } from "../ir/name-sites.ts";
import { applyFunction, isPlainFunction } from "./apply.ts";
import { StopFinder } from "./early-stops.ts";
import { keepsForcingOrder } from "./forcing-order.ts";
import {
  applying,
  counting,
  intoCollection,
  intoNewSet,
  intoVector,
  reducing,
  type Sink,
  searching,
  takingFirst,
  tallying,
} from "./sinks.ts";
import { bound, chain, type Stage, type Step, stageFor, stepFunction } from "./stages.ts";

/** Functions that walk all of their last argument and keep all of it, and so might as well be given a vector. */
const collectors = new Set([
  "clojure.core/sort",
  "clojure.core/sort-by",
  "clojure.core/sort-by-pure",
  "clojure.core/reverse",
  "clojure.string/join",
]);

export function fusePipelines(root: Node, knowledge: Knowledge): Node {
  const fuser = new Fuser(knowledge);
  const transform = (original: Node): Node => {
    if (original.op === "let")
      for (const { local, init } of original.bindings) fuser.inits.set(local.id, init);
    const fused = original.op === "invoke" ? inPlaceOf(original, fuser.fuse(original) ?? original) : original;
    return mapInner(fused, transform);
  };
  return transform(root);
}

const largestInlined = 80;

function isLazyStage(node: Node): boolean {
  return ["map", "filter", "for-items", "for-nested"].includes(calledCore(node) ?? "");
}

/** `(map f xs ys)` as a stage over `(map vector xs ys)`, which the library makes many pairs at a time. */
function overPairs(call: InvokeNode): InvokeNode {
  const [f, ...colls] = call.args;
  if (
    callShape(call) !== "map/3" ||
    !f ||
    !isPlainFunction(f) ||
    (f.op === "global" && f.id.startsWith(coreId("")))
  )
    return call;
  const pair = newLocal("pair");
  const halves = [1, 2].map((slot) => primitive("aget", localNode(pair), longNode(slot)));
  const pairs = { ...call, args: [globalNode(coreId("vector")), ...colls] };
  return { ...call, args: [fnNode([pair], applyFunction(f, halves)), pairs] };
}

function isGenerator(source: Node): boolean {
  return calledCore(source) === "range" || calledCore(source) === "iterate";
}

/** True for a `drop` whose collection may be one that skips its items in one step. */
function dropsAtOnce(node: InvokeNode): boolean {
  const source = node.args[1] as Node;
  return calledCore(node) === "drop" && !isLazyStage(source) && calledCore(source) !== "iterate";
}

/** Evaluates whatever in `source` may throw before `use` begins. A generator stays a call, so that it can become a loop. */
function evaluating(source: Node, use: (items: Node) => Node): Node {
  if (source.op !== "invoke" || !isGenerator(source)) return bound("items", source, use);
  const bindFrom = (args: readonly Node[], index: number): Node => {
    const arg = args[index];
    if (!arg) return use({ ...source, args });
    return isPlainFunction(arg) || arg.op === "literal"
      ? bindFrom(args, index + 1)
      : bound("operand", arg, (value) => bindFrom(args.with(index, value), index + 1));
  };
  return bindFrom(source.args, 0);
}

/** True when stopping early would skip calls that lazy stages make ahead of need, and whatever those would throw. */
function skipsWork(source: Node, stages: readonly Stage[], sink: Sink): boolean {
  const sinkStops =
    sink.stopsEarly || (sink.calls && contains(sink.calls, (node) => calledCore(node) === "reduced"));
  const lastStop = sinkStops ? stages.length : stages.findLastIndex((stage) => stage.stopsEarly);
  const isEndless = calledCore(source) === "iterate" || callShape(source) === "range/0";
  let isChunked = !isEndless;
  return stages.slice(0, Math.max(0, lastStop)).some((stage) => {
    isChunked &&= !stage.stopsEarly;
    return stage.readsAhead || (isChunked && stage.calls !== undefined);
  });
}

class Fuser {
  /** The values of the locals that have been passed. */
  readonly inits = new Map<number, Node>();
  readonly #knowledge: Knowledge;

  constructor(knowledge: Knowledge) {
    this.#knowledge = knowledge;
  }

  fuse(call: InvokeNode): Node | undefined {
    const { args } = call;
    const { 0: first, 1: second, 2: third } = args as [Node, Node, Node];
    const name = calledCore(call);
    switch (callShape(call)) {
      case "reduce/2":
        return this.#lazy(second, reducing(first, undefined));
      case "reduce/3":
        return this.#lazy(third, reducing(first, second));
      case "reduce-items/3":
        return this.#lazy(third, reducing(first, second), true);
      case "count/1":
        return this.#lazy(first, counting, true);
      case "vec/1":
        return this.#lazy(first, intoVector, true);
      case "set/1":
        return this.#lazy(first, intoNewSet(), true);
      case "some/2":
      case "every?/2":
      case "not-any?/2":
        return this.#lazy(second, searching(name as string, first));
      case "first/1":
        return this.#lazy(first, takingFirst, true);
      case "frequencies/1":
        return this.#lazy(first, tallying, true);
      case "apply/2":
        return this.#lazy(second, applying(first), true) ?? this.#collected(call);
      case "into/2":
        return this.#lazy(second, intoCollection(first), true);
      case "mapv/2":
      case "filterv/2":
        return isGenerator(second)
          ? this.#transduced(callCore((name as string).slice(0, -1), first), second, intoVector)
          : undefined;
      case "into/3":
        return this.#transduced(second, third, intoCollection(first));
      case "transduce/3":
      case "transduce/4": {
        // The result is completed by the function's one-argument arity, which a literal rarely has.
        const sink =
          second.op === "global"
            ? reducing(second, args.length === 4 ? third : applyFunction(second, []))
            : undefined;
        return (
          sink &&
          this.#transduced(first, args.at(-1) as Node, {
            ...sink,
            finish: (result) => applyFunction(second, [result]),
          })
        );
      }
      default:
        return this.#collected(call);
    }
  }

  #collected(call: InvokeNode): Node | undefined {
    const { args } = call;
    const appliesStr =
      calledCore(call) === "apply" && args[0]?.op === "global" && args[0].id === "clojure.core/str";
    const isCollector = appliesStr || collectors.has(calledId(call) ?? "");
    const items =
      isCollector && args.length > 0 ? this.#lazy(args.at(-1) as Node, intoVector, true) : undefined;
    return items && { ...call, args: args.with(-1, items) };
  }

  /** The definition of a function that is a short pipeline, which fuses with its caller's if it is taken in. */
  #shortPipeline(callee: Node | undefined): Node | undefined {
    const f = callee && this.#knowledge.definition(callee);
    const isShort =
      f?.op === "fn" &&
      !f.self &&
      f.arities.every(({ body, rest }) => !rest && tails(body).every(isLazyStage)) &&
      sizeOf(f) <= largestInlined &&
      !contains(f, (node) => this.#knowledge.definition(node) === f);
    return isShort ? f : undefined;
  }

  #stage(name: string | undefined, args: readonly Node[], isTransducer: boolean): Stage | undefined {
    const f = name === "mapcat" ? this.#shortPipeline(args[0]) : undefined;
    return stageFor(name ?? "", f ? args.with(0, f) : args, isTransducer, (node) => this.#isInert(node));
  }

  /** It may be evaluated out of turn. */
  #isInert(node: Node): boolean {
    const forcing = this.#forcing();
    return this.#knowledge.isPure(node) && !forcing.within(() => forcing.evaluate(node));
  }

  #forcing(): Forcing {
    return new Forcing(this.#knowledge, this.inits);
  }

  /** Lazy stages work a chunk at a time, so running them item by item is the same only if none has an effect. */
  #lazy(pipeline: Node, sink: Sink | undefined, needsStage = false): Node | undefined {
    if (!sink) return undefined;
    const educed = this.#educed(pipeline, sink);
    if (educed) return educed;
    const isPure = (party: Sink | Stage): boolean =>
      !party.calls || this.#knowledge.isPureFunction(party.calls);
    const stages: Stage[] = [];
    const calls: InvokeNode[] = [];
    let source = pipeline;
    while (source.op === "invoke" && source.args.length > 1 && isPure(sink)) {
      const call = overPairs(source);
      const stage = this.#stage(calledCore(call), call.args.slice(0, -1), false);
      if (!stage || !isPure(stage) || dropsAtOnce(call)) break;
      calls.unshift(call);
      if (!keepsForcingOrder(calls, sink, this.#forcing(), { isStrict: this.#knowledge.hasLazyEffects }))
        break;
      stages.unshift(stage);
      source = call.args.at(-1) as Node;
    }
    const takenIn = isPure(sink) ? this.#takeIn(pipeline, source, sink, needsStage) : undefined;
    if (takenIn) return takenIn;
    const alone = stages.length === 0 ? this.#soleStage(source, sink) : undefined;
    if (alone) return this.#fold([alone], (source as InvokeNode).args[1] as Node, sink, "reduce-items");
    // With no stage there is a gain only from giving a generator's loop a step that it can take in.
    const gainsAlone =
      !needsStage &&
      isGenerator(source) &&
      (sink.calls?.op !== "fn" || sink.finish !== undefined || sink.stopsEarly);
    if (stages.length === 0) return gainsAlone ? this.#fold([], source, sink, "reduce") : undefined;
    if (skipsWork(source, stages, sink)) return undefined;
    const isCounted = stages.some((stage) => stage.wantsItems);
    return isCounted && !this.#knowledge.isPure(source)
      ? undefined
      : this.#fold(stages, source, sink, "reduce-items");
  }

  /** A reduction of an eduction is a transduction. Without effects, it cannot tell when outputs are handed on. */
  #educed(pipeline: Node, sink: Sink): Node | undefined {
    if (pipeline.op !== "invoke" || calledCore(pipeline) !== "eduction" || pipeline.args.length < 2)
      return undefined;
    const isReduction =
      sink.calls !== undefined && !sink.stopsEarly && this.#knowledge.isPureFunction(sink.calls);
    return isReduction && this.#isInert(sink.init)
      ? this.#transduced(callCore("comp", ...pipeline.args.slice(0, -1)), pipeline.args.at(-1) as Node, sink)
      : undefined;
  }

  /** Fuses a pipeline whose source is a call of a short one, with that call written out. */
  #takeIn(pipeline: Node, source: Node, sink: Sink, needsStage: boolean): Node | undefined {
    const f = source.op === "invoke" ? this.#shortPipeline(source.callee) : undefined;
    // The call's arguments come to be evaluated before the sink's and the stages'.
    if (source.op !== "invoke" || !f || !this.#knowledge.isPure(pipeline) || !this.#isInert(sink.init))
      return undefined;
    const written = applyFunction(f, source.args);
    const [inner, other] = tails(written);
    if (!inner || other || !isLazyStage(inner)) return undefined;
    const replace = (node: Node): Node =>
      node === source
        ? inner
        : {
            ...(node as InvokeNode),
            args: (node as InvokeNode).args.with(-1, replace((node as InvokeNode).args.at(-1) as Node)),
          };
    const fused = this.#lazy(replace(pipeline), sink, needsStage);
    return fused && mapTails(written, () => fused);
  }

  /** One stage may have effects if all that follows it is a sink that has none and cannot fail. */
  #soleStage(pipeline: Node, sink: Sink): Stage | undefined {
    const name = calledCore(pipeline) ?? "";
    const isOneForOne = ["map", "filter", "remove", "keep", "for-items", "for-nested"].includes(name);
    return pipeline.op === "invoke" &&
      pipeline.args.length === 2 &&
      isOneForOne &&
      sink.cannotFail &&
      (!sink.hashesItems || keepsForcingOrder([pipeline], sink, this.#forcing(), { hasEffects: true }))
      ? this.#stage(name, pipeline.args.slice(0, 1), false)
      : undefined;
  }

  #transducerStages(node: Node): Stage[] | undefined {
    const defined = this.#knowledge.definition(node) ?? node;
    if (defined.op !== "invoke") return undefined;
    // What a global's definition mentioned may have been redefined since.
    if (defined !== node && !this.#knowledge.isSteady(defined)) return undefined;
    if (calledCore(defined) === "comp") {
      const parts = defined.args.map((part) => this.#transducerStages(part));
      return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
    }
    const stage = this.#stage(calledCore(defined), defined.args, true);
    return stage && [stage];
  }

  #transduced(transducer: Node, source: Node, sink: Sink): Node | undefined {
    const stages = this.#transducerStages(transducer);
    return stages && this.#fold(stages, source, sink, "reduce");
  }

  #fold(stages: readonly Stage[], source: Node, sink: Sink, reducer: string): Node {
    const probe = localNode(newLocal("probe"));
    const mayStop = new StopFinder(this.#knowledge, probe).mayBeReduced(
      sink.step(probe, localNode(newLocal("item"))),
    );
    // A lazy `take` of nothing touches no item, where a transducer would be given one.
    const conditions =
      reducer === "reduce" ? [] : stages.flatMap(({ wantsItems }) => (wantsItems ? [wantsItems] : []));
    const run = (step: Step, init: Node, items: Node): Node =>
      conditions.reduce<Node>(
        (fold, test) => ifNode(test, fold, init),
        callCore(reducer, stepFunction(step), init, items),
      );
    const folded = chain(stages, sink.step, mayStop, (step) =>
      conditions.length > 0
        ? bound("init", sink.init, (init) => evaluating(source, (items) => run(step, init, items)))
        : run(step, sink.init, source),
    );
    return sink.finish ? sink.finish(folded) : folded;
  }
}
