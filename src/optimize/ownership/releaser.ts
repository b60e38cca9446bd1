// Finds the calls and loops of one frame that walk a lazy sequence, and the locals to clear for each.
import { type Callees, type SeqHandling, walksNothing } from "../../analysis/callees.ts";
import { advancedBy, parameterBit, resultBit, unknownFunction } from "../../analysis/lazy-flow.ts";
import { kind } from "../../analysis/shapes.ts";
import type {
  BindingNode,
  FnNode,
  InvokeNode,
  Local,
  MethodNode,
  Node,
  PrimitiveNode,
} from "../../analyzer/ast.ts";
import { callCore, calledId, madeClass } from "../../analyzer/nodes.ts";
import { summaryFor } from "../../analyzer/summary.ts";
import { children, mapChildren, tails, usesLocal } from "../../analyzer/walk.ts";
import { isReadLater, mapWithRest, type Rest } from "./last-use.ts";
import { isLeadingArgument, openingBoxes, openingMethod } from "./opening-calls.ts";
import { isOnlyPassedOn, isWidthCheck, peeksAtSkipper, walks } from "./sequence-reads.ts";

/** How likely a callee is to walk an argument, and so how much it is worth to hand that off. */
type Appetite = "walks" | "rarely" | "unknown";

export interface Context {
  readonly callees: Callees;
  /** The library hands off only to functions that it knows. Its other calls are tail calls, or take mere items. */
  readonly inLibrary: boolean;
  /** By the id of their local. */
  readonly localFunctions: Map<number, SeqHandling>;
  /** For a function that is written inside the frame, and has one of its own. */
  releaseInner(fn: FnNode, lazyPorts: number): { node: Node; handling: SeqHandling };
}

export class Releaser {
  readonly boxedParams = new Map<number, "on-entry" | "at-use">();
  /** The boxed parameters that are surely walked. */
  readonly walked = new Set<number>();
  /** Its parameters are known to get lazy sequences, so even a call that rarely walks one is worth a box. */
  expectsLazy = false;
  readonly #root: Node;
  readonly #context: Context;
  readonly #params: Set<number>;
  readonly #rest: Local | undefined;
  /** Those of a function that is not known by name. */
  readonly #unknownPorts: number;
  readonly #inits = new Map<number, Node>();
  readonly #reads = new Map<number, number>();
  readonly #captured = new Set<number>();
  /** The loop locals that walk a sequence. */
  readonly #cursors = new Set<number>();
  readonly #testedAsSeq = new Set<number>();

  constructor(root: Node, params: readonly Local[], rest: Local | undefined, context: Context) {
    this.#root = root;
    this.#context = context;
    this.#params = new Set(params.map(({ id }) => id));
    this.#rest = rest;
    this.#unknownPorts = context.inLibrary ? 0 : context.callees.lazyPorts(unknownFunction);
    const survey = (node: Node, isInner: boolean): void => {
      const { op } = node;
      if (op === "global" || op === "literal") return;
      if (op === "let" && !isInner)
        for (const { local, init } of node.bindings) this.#inits.set(local.id, init);
      if (op === "local") {
        this.#reads.set(node.local.id, (this.#reads.get(node.local.id) ?? 0) + 1);
        if (isInner) this.#captured.add(node.local.id);
      }
      if (op === "invoke" && node.args[0]?.op === "local" && context.callees.traits(node).walks === "to-test")
        this.#testedAsSeq.add(node.args[0].local.id);
      if (op === "if" && isWidthCheck(node) && node.alternative.op === "local")
        this.#testedAsSeq.add(node.alternative.local.id);
      for (const child of children(node)) survey(child, isInner || op === "fn");
    };
    survey(root, false);
  }

  transform(node: Node, rest: Rest): Node {
    switch (node.op) {
      case "local":
      case "global":
      case "literal":
        return node;
      case "fn":
        return this.#context.releaseInner(node, this.#unknownPorts).node;
      case "let":
      case "loop":
      case "letfn":
        return this.#bindings(node, rest);
      case "invoke":
        return this.#call(node, rest);
      default: {
        if (node.op === "primitive" && node.name === "forward") return this.#forwarded(node);
        if (node.op === "method" && node.reflective) return this.#method(node, rest);
        return mapWithRest(node, rest, (child, after) => this.transform(child, after));
      }
    }
  }

  /** Undefined if the callee is not known. */
  #handling({ callee }: InvokeNode): SeqHandling | undefined {
    if (callee.op === "global") return this.#context.callees.handling(callee.id);
    if (callee.op === "local") return this.#context.localFunctions.get(callee.local.id);
    return callee.op === "literal" || callee.op === "constant" ? walksNothing : undefined;
  }

  #appetite(call: InvokeNode, handling: SeqHandling | undefined, index: number): Appetite | undefined {
    if (handling?.consumes[call.args.length]?.includes(index))
      return this.#context.callees.traits(call).walks === "rarely" && !this.expectsLazy ? "rarely" : "walks";
    if (call.callee.op === "primitive" && call.callee.name === "opening") return "walks";
    if (this.#context.inLibrary) return undefined;
    const { callees } = this.#context;
    const mayWalk = isLeadingArgument(call, index, callees.traits(call))
      ? this.#unknownPorts !== 0
      : (handling?.passesOn.includes(index) ??
        callees.lazyPorts(calledId(call) ?? unknownFunction) & parameterBit(index));
    return mayWalk ? "unknown" : undefined;
  }

  #method(call: MethodNode, rest: Rest): Node {
    const isBusy = (): boolean => this.#context.callees.isBusyMethod(call.name);
    const boxes: number[] = [];
    const node = mapWithRest(call, rest, (arg, after, index) => {
      if (index === 0 || arg.op === "literal" || this.#unknownPorts === 0 || (!this.isSeq(arg) && isBusy()))
        return this.transform(arg, after);
      const { value, isBox } = this.#argument(arg, "unknown", after);
      if (isBox) boxes.push(index);
      return value;
    }) as MethodNode;
    return boxes.length > 0 ? openingMethod(node, boxes) : node;
  }

  #call(call: InvokeNode, rest: Rest): Node {
    const handling = this.#handling(call);
    const boxes: number[] = [];
    const node = mapWithRest(call, rest, (child, after, position) => {
      const index = position - 1;
      // What a sequence function passes to its callback is an item, which the sequence holds anyway.
      if (
        child.op === "fn" &&
        index === 0 &&
        (this.#context.callees.callsWithItems(call) || this.isSeq(call))
      )
        return this.#context.releaseInner(child, 0).node;
      if (index === 0 && !this.#context.inLibrary && peeksAtSkipper(call, this.#context.callees)) {
        // The result lets go of what it skips, so it is enough that the frame does.
        return callCore("take-over", this.#argument(child, "walks", after).value);
      }
      const appetite = index < 0 ? undefined : this.#appetite(call, handling, index);
      // A parameter that is forwarded may be in a box, which this callee would not open.
      if (!appetite && child.op === "primitive" && child.name === "forward")
        return callCore("take-over", this.#forwarded(child));
      if (!appetite) return this.transform(child, after);
      const { value, isBox } = this.#argument(child, appetite, after);
      if (isBox && appetite === "unknown") boxes.push(index);
      return value;
    }) as InvokeNode;
    return boxes.length > 0 ? openingBoxes(node, boxes, this.#context.callees.traits(call)) : node;
  }

  #bindings(node: BindingNode, rest: Rest): Node {
    const { localFunctions, inLibrary, callees } = this.#context;
    return mapWithRest(node, rest, (part, after, index) => {
      const local = node.bindings[index]?.local;
      if (local && part.op === "fn" && node.op !== "loop") {
        const released = this.#context.releaseInner(part, this.#unknownPorts);
        localFunctions.set(local.id, released.handling);
        return released.node;
      }
      if (!local || node.op !== "loop" || !walks(local, index, node.body, callees))
        return this.transform(part, after);
      if (!inLibrary && !this.#isHeld(part)) this.#cursors.add(local.id);
      return this.#cursor(part, after);
    });
  }

  #cursor(init: Node, rest: Rest): Node {
    const locals = this.#deadSources(init, rest, "walks");
    const value = this.#unboxParams(this.transform(init, rest), locals);
    return (init.op === "invoke" && !this.#isHeld(init)) || locals.length > 0
      ? { op: "release", value, locals: this.#toClear(locals) }
      : value;
  }

  #forwarded({ args }: PrimitiveNode): Node {
    const [param] = args as [Node];
    if (param.op === "local") {
      this.boxedParams.set(param.local.id, "at-use");
      this.walked.add(param.local.id);
    }
    return param;
  }

  #argument(arg: Node, appetite: Appetite, rest: Rest): { value: Node; isBox: boolean } {
    const locals = this.#deadSources(arg, rest, appetite);
    if (arg.op === "local" && this.boxedParams.get(arg.local.id) === "at-use")
      return { value: arg, isBox: true };
    const value = this.#unboxParams(this.transform(arg, rest), locals);
    const isBox =
      arg.op === "local" ? locals[0]?.id === arg.local.id : locals.length > 0 || this.isSeq(arg, appetite);
    return {
      value: isBox
        ? { op: "release", value: callCore("hand-off", value), locals: this.#toClear(locals) }
        : value,
      isBox,
    };
  }

  /** With an appetite, also true for what merely may be a sequence, if a test for that is worth its cost. */
  isSeq(node: Node, appetite?: Appetite): boolean {
    return tails(node).some((tail) => {
      if (tail.op === "local") {
        const { id } = tail.local;
        const init = this.#inits.get(id);
        const isWorthATest =
          appetite === "walks" ||
          this.#reads.get(id) === 1 ||
          this.#testedAsSeq.has(id) ||
          (appetite === "unknown" && isOnlyPassedOn(id, this.#root));
        return init
          ? this.isSeq(init, isWorthATest ? appetite : undefined)
          : id === this.#rest?.id ||
              (this.#cursors.has(id) && appetite !== undefined && appetite !== "rarely");
      }
      if (tail.op === "try")
        return [tail.body, tail.handler?.body].some((part) => part && this.isSeq(part, appetite));
      if (tail.op !== "invoke") return madeClass(tail) === "clojure.lang.LazySeq";
      const handling = this.#handling(tail);
      if (this.#isHeld(tail)) return false;
      if (handling?.returnsSeq) return !this.#context.callees.traits(tail).keepsNoItems;
      if (!appetite) return false;
      if (this.#context.callees.library.global(calledId(tail) ?? ""))
        return this.#context.callees.traits(tail).mayGiveSeq === true;
      if (this.#context.inLibrary) return appetite === "walks";
      return appetite === "walks" || !handling || handling.passesOn.length > 0;
    });
  }

  /** True for a program's value that is not lazy, or whose head something keeps that cannot be cleared. */
  #isHeld(node: Node): boolean {
    const { callees, inLibrary } = this.#context;
    if (inLibrary) return false;
    if (node.op === "local") return !this.#params.has(node.local.id) && !this.isSeq(node, "walks");
    if (node.op !== "invoke") return node.op === "global" || node.op === "constant" || node.op === "vector";
    const [id, advanced] = [calledId(node) ?? unknownFunction, advancedBy(node, callees.library)];
    if (advanced) return this.#isHeld(advanced);
    const provided = callees.library.global(id);
    if (!provided) return (callees.lazyPorts(id) & resultBit) === 0;
    const kinds = summaryFor(provided.summaries, node.args.length)?.result.kinds;
    return (
      provided.returns !== "seq" &&
      kinds !== undefined &&
      (kinds & kind.seq) === 0 &&
      !provided.traits?.mayGiveSeq
    );
  }

  /** The locals that the sequence is made from, and that nothing reads afterwards. */
  #deadSources(node: Node, rest: Rest, appetite: Appetite, isInit = false): Local[] {
    const sourcesOf = (inputs: readonly Node[]): Local[] =>
      inputs.flatMap((input) => this.#deadSources(input, rest, appetite, isInit));
    if (
      node.op === "or" &&
      appetite !== "rarely" &&
      node.left.op === "local" &&
      !usesLocal(node.right, node.left.local.id)
    )
      return sourcesOf([node.left]);
    if (node.op === "if" && (this.isSeq(node) || isWidthCheck(node)))
      return sourcesOf([node.consequent, node.alternative]);
    if (node.op === "invoke" && this.isSeq(node)) {
      const takesAll = this.#context.callees.traits(node).walks === "every-argument";
      return sourcesOf(
        node.args.filter((arg, at) => takesAll || at === node.args.length - 1 || this.isSeq(arg)),
      );
    }
    if (node.op !== "local") return [];
    const { id } = node.local;
    const init = this.#inits.get(id);
    const isParam = this.#params.has(id);
    if (
      this.#captured.has(id) ||
      !(isParam || this.isSeq(node, isInit ? "walks" : appetite)) ||
      isReadLater(id, rest)
    )
      return [];
    if (!isParam) return [node.local, ...(init ? this.#deadSources(init, rest, appetite, true) : [])];
    const isOnlyRead = this.#reads.get(id) === 1 && !isInit;
    const mayBeSeq = (): boolean => isInit || this.#testedAsSeq.has(id) || isOnlyPassedOn(id, this.#root);
    if (!isOnlyRead && appetite !== "walks" && !(appetite === "unknown" && mayBeSeq())) return [];
    this.boxedParams.set(id, isOnlyRead ? "at-use" : "on-entry");
    if (appetite !== "unknown") this.walked.add(id);
    return [node.local];
  }

  #unboxParams(node: Node, sources: readonly Local[]): Node {
    const ids = sources.map(({ id }) => id).filter((id) => this.boxedParams.get(id) === "at-use");
    const replace = (inner: Node): Node =>
      inner.op === "local" && ids.includes(inner.local.id)
        ? callCore("take-over", inner)
        : mapChildren(inner, replace);
    return ids.length > 0 ? replace(node) : node;
  }

  #toClear(sources: readonly Local[]): Local[] {
    return [...new Map(sources.map((local) => [local.id, local])).values()].filter(
      ({ id }) => this.boxedParams.get(id) !== "at-use",
    );
  }
}
