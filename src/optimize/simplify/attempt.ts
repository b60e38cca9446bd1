// One run of the simplifier over a form: where it is, and the code that it has written so far.

import { EffectFinder } from "../../analysis/effect-finder.ts";
import { effectsIn, type Program } from "../../analysis/program-facts.ts";
import { anyKinds, inert, isOnly, kind, scalarKinds, unknown } from "../../analysis/shapes.ts";
import type { Local, Node } from "../../analyzer/ast.ts";
import type { ClassShape } from "../../analyzer/globals.ts";
import { localNode, newLocal } from "../../analyzer/nodes.ts";
import type { Effects, Shape } from "../../analyzer/summary.ts";
import type { Span } from "../../diagnostics/diagnostic.ts";
import type { Party } from "./fusion.ts";
import { joined } from "./joins.ts";
import { nest } from "./nest.ts";
import type { Site } from "./sites.ts";
import {
  type Block,
  type Branch,
  type Data,
  endsOf,
  type Known,
  naming,
  type Result,
  type Step,
  truthOf,
  type Value,
} from "./values.ts";

/** The program around the form. */
export interface Surroundings extends Program {
  /** The program can tell equal vectors apart. */
  readonly seesIdentity: boolean;
  /** The code is the library's own, where only what is marked `^:inline` is expanded. */
  readonly isLibrary: boolean;
  /** True for a global whose value does not change while the form runs. */
  isSteady(id: string): boolean;
  noteCopied(id: string, init: Node): void;
  classShape(id: string): ClassShape | undefined;
}

export class Attempt {
  readonly around: Surroundings;
  /** The kinds of a value of which nothing is known. */
  readonly unknownKinds: number;
  block: Block = { steps: [], outer: undefined, turn: {}, outcomes: undefined };
  site: Site;
  /** Of the nearest call that the program has written. */
  span: Span | undefined;
  /** The part of a fused pipeline that the code at hand belongs to. */
  party: Party | undefined;
  /** The code at hand may run again and again. */
  repeats = false;
  /** The test of the latest `if`, and whether the template at hand stands for that. */
  tested: Node | undefined;
  isTested = false;
  /** How many nodes have been evaluated. */
  effort = 0;
  /** The functions that are being inlined. */
  readonly inlining: object[] = [];
  /** Each looks at the finished code, and may note a wrong guess. */
  readonly checks: (() => void)[] = [];
  hasGuessedWrong = false;
  /** Told of each place where data that has no home is built. */
  readonly rebuilt: Map<Data, Block[]> = new Map();
  /** By their token, the stages that would take their items a chunk at a time, if the source at hand has chunks. */
  readonly waitingStages: Map<Value, readonly Party[]> = new Map();
  readonly #steps = new Map<number, Step>();
  readonly #shapes = new Map<Step, Shape>();

  constructor(around: Surroundings, site: Site) {
    this.around = around;
    this.site = site;
    this.unknownKinds = around.facts.stops ? anyKinds : anyKinds & ~kind.reduced;
  }

  /** Notes what a site is to do differently next time. */
  learn(site: Site, lesson: "staysAsWritten" | "isWorthOpening" | "finishesChunks"): void {
    this.hasGuessedWrong ||= !site[lesson];
    site[lesson] = true;
  }

  /** A parameter of a function or a join, or a loop's variable. */
  variable(name: string, kinds: number, namedBy: number): Value {
    const step = this.#step(name, kinds, false);
    step.namedBy = namedBy;
    return { is: "value", kinds, step };
  }

  emit(init: Node, kinds: number, isHarmless = false): Value {
    const step = this.#step("value", kinds, isHarmless);
    step.init = init;
    this.block.steps.push(step);
    return { is: "value", kinds, step };
  }

  /** Like `emit`, for an operation whose place among those of a pipeline may matter. */
  perform(init: Node, kinds: number): Value {
    this.party?.record(init);
    return this.emit(init, kinds);
  }

  /** A value that `make` gives the code for, if any is needed. One that is not harmless is always made. */
  postpone(known: Known, kinds: number, make: () => Node, isHarmless = true): Value {
    const step = this.#step("value", kinds, isHarmless);
    step.make = make;
    this.block.steps.push(step);
    return { is: "value", kinds, step, known };
  }

  #step(name: string, kinds: number, isHarmless: boolean): Step {
    const step: Step = {
      local: newLocal(name),
      block: this.block,
      init: undefined,
      make: undefined,
      setup: undefined,
      meet: undefined,
      params: undefined,
      kinds,
      isHarmless,
      uses: 0,
      namedBy: naming.nobody,
    };
    this.#steps.set(step.local.id, step);
    return step;
  }

  /** The code by which run time gets at a value. */
  readonly use = (value: Value): Node => {
    const { step, node, known } = value;
    if (node) return node;
    if (!step) {
      const data = known as Data;
      this.rebuilt.get(data)?.push(this.block);
      return data.build(data.items.map(this.use));
    }
    step.uses++;
    if (step.make) step.init ??= step.make();
    return localNode(step.local);
  };

  /** Runs `evaluate` in a block of its own. With `isNewTurn`, that may run any number of times. */
  branch(evaluate: () => Result, isNewTurn = false, outcomes = this.block.outcomes): Branch {
    const outer = this.block;
    const block: Block = { steps: [], outer, turn: isNewTurn ? {} : outer.turn, outcomes };
    return { block, result: this.within(block, evaluate) };
  }

  /** The way that is taken when a test comes out so. */
  branchOn({ step }: Value, truth: boolean, evaluate: () => Result): Branch {
    const outer = this.block.outcomes;
    return this.branch(evaluate, false, step ? { tested: step, truth, outer } : outer);
  }

  /** A function is made where it is written, so the tests around its first use say nothing inside it. */
  functionBody(evaluate: () => Result): Branch {
    const block: Block = { steps: [], outer: this.block, turn: {}, outcomes: undefined };
    return { block, result: this.within(block, evaluate) };
  }

  /** Undefined when neither the value nor the tests that led here can tell. */
  truthHere(value: Value): boolean | undefined {
    const truth = truthOf(value);
    if (truth !== undefined || !value.step?.uses) return truth;
    let outcome = this.block.outcomes;
    while (outcome && outcome.tested !== value.step) outcome = outcome.outer;
    return outcome?.truth;
  }

  within<Outcome>(block: Block, action: () => Outcome): Outcome {
    const outer = this.block;
    this.block = block;
    const outcome = action();
    this.block = outer;
    return outcome;
  }

  readonly close = ({ block, result }: Branch): Node =>
    this.within(block, () => {
      const node = this.nodeOf(result);
      return this.#nest(block.steps, node);
    });

  #nest(steps: readonly Step[], result: Node): Node {
    return nest(steps, result, (id) => this.#steps.get(id), !this.around.isLibrary);
  }

  nodeOf(result: Result): Node {
    if (result.is === "value") return this.use(result);
    return result.is === "jump" ? result.node : result.build(result.branches.map(this.close));
  }

  /** Ends a choice or a loop, and gives its value. */
  settle(result: Result): Value {
    if (result.is === "value") return result;
    return joined(result, this) ?? this.emit(this.nodeOf(result), kindsOf(result));
  }

  /** Makes one step of those from `mark` on, so that they stay inside the expression that they belong to. */
  enclose(value: Value, mark: number): Value {
    const { steps } = this.block;
    if (steps.length <= mark + 1 && steps[mark] === value.step && !(value.step?.namedBy === naming.program))
      return value;
    if (steps.length === mark) return value;
    const result = this.use(value);
    const enclosed = this.emit(this.#nest(this.block.steps.splice(mark), result), value.kinds);
    return value.opaque ? { ...enclosed, opaque: value.opaque } : enclosed;
  }

  /** Goes on separately from each end that `wantsOwn`, and from the others together where it can. */
  distribute(
    result: Result,
    wantsOwn: (end: Value) => boolean,
    mayRecur: boolean,
    go: (end: Value) => Result,
  ): Result {
    if (result.is !== "compound") return result.is === "jump" ? result : go(result);
    const isWhole = (result.isLoop && mayRecur) || !(goesRound(result) || endsOf(result).some(wantsOwn));
    if (isWhole) return go(this.settle(result));
    for (const branch of result.branches)
      branch.result = this.within(branch.block, () => this.distribute(branch.result, wantsOwn, mayRecur, go));
    return result;
  }

  /** What these finished operations may do in this program. */
  effectsOf(nodes: readonly Node[]): Effects {
    return effectsIn(this.around, nodes, this.#shapeOfLocal);
  }

  /** It uses the value. */
  shapeOf(value: Value): Shape {
    const node = this.use(value);
    if (value.step) value.step.uses--;
    return new EffectFinder(this.around, undefined, this.#shapeOfLocal).follow(node);
  }

  readonly #shapeOfLocal = ({ id }: Local): Shape => {
    const step = this.#steps.get(id);
    if (!step) return unknown;
    if (isOnly(step.kinds, scalarKinds)) return inert(step.kinds);
    if (!step.init) return unknown;
    let shape = this.#shapes.get(step);
    if (!shape) {
      this.#shapes.set(step, unknown);
      shape = new EffectFinder(this.around, undefined, this.#shapeOfLocal).follow(step.init);
      this.#shapes.set(step, shape);
    }
    return shape;
  };
}

export function kindsOf(result: Result): number {
  return endsOf(result).reduce((kinds, end) => kinds | end.kinds, 0);
}

/** True when some end of it is a `recur` of the loop that it is in. */
export function goesRound(result: Result): boolean {
  if (result.is !== "compound") return result.is === "jump" && result.node.op === "recur";
  return !result.isLoop && result.branches.some((branch) => goesRound(branch.result));
}
