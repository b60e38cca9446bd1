// A sequence that one consumer walks becomes a loop, by the `:fold` templates of the library's lazy functions.
//
// Lazy stages work a chunk at a time, and fused ones an item at a time. So each operation is recorded with the stage
// that it belongs to, and a stage that would have run ahead of the others stays lazy unless nothing can show that.
import { commute, fails, inProgram, kind } from "../../analysis/shapes.ts";
import type { Node } from "../../analyzer/ast.ts";
import type { Effects } from "../../analyzer/summary.ts";
import type { Attempt } from "./attempt.ts";
import { call, callTemplateFunction, expand, libraryFunction } from "./calls.ts";
import { askToOpen } from "./inlining.ts";
import type { Site } from "./sites.ts";
import { type Deferred, type Env, nil, type Result, type Step, type Value } from "./values.ts";

export class Fusion {
  readonly site: Site;
  readonly parties: Party[] = [];
  /** Its loops may end before their items do. */
  mayStop = false;

  constructor(site: Site) {
    this.site = site;
  }
}

/** A stage, a source or the consumer. */
export class Party {
  readonly fusion: Fusion;
  /** The call that made the stage. */
  readonly site: Site | undefined;
  /** When lazy, it would have worked through a whole chunk before the next stage began. */
  runsAhead = false;
  /** When lazy, it would have taken items from its source before they were asked for. */
  readsAhead = false;
  /** For a source: what realising it does. */
  forcing: (() => Effects) | undefined;
  readonly operations: Node[] = [];
  /** The whole pipeline is part of this one's work. */
  readonly #outer: Party | undefined;
  /** The one that takes its items. */
  #consumer: Party | undefined;

  constructor(fusion: Fusion, site: Site | undefined, outer: Party | undefined) {
    this.fusion = fusion;
    this.site = site;
    this.#outer = outer;
    fusion.parties.push(this);
  }

  supplier(site: Site | undefined): Party {
    const party = new Party(this.fusion, site, this.#outer);
    party.#consumer = this;
    return party;
  }

  feeds(other: Party): boolean {
    return this.#consumer !== undefined && (this.#consumer === other || this.#consumer.feeds(other));
  }

  record(operation: Node): void {
    this.operations.push(operation);
    this.#outer?.record(operation);
  }
}

export function runningAhead(others: Value, run: Attempt): Value {
  const token: Value = { ...nil };
  run.waitingStages.set(token, [...(run.waitingStages.get(others) ?? []), run.party as Party]);
  return token;
}

/** Says that the source has chunks. True if the stages must finish one, since they might fail in the rest of it. */
export function finishesChunks(token: Value, run: Attempt): boolean {
  const stages = run.waitingStages.get(token) ?? [];
  for (const stage of stages) stage.runsAhead = true;
  return stages.length > 0 && (run.party as Party).fusion.site.finishesChunks;
}

/** True when the value is a sequence whose items can be had here without making it. */
export function isFoldable(source: Value, run: Attempt): boolean {
  const { known, step } = source;
  if (known?.is !== "deferred" || known.gives !== "sequence" || !step) {
    askToOpen(source, kind.seq, run);
    return false;
  }
  // A sequence keeps its items, so one that is walked again and again must be made.
  if (known.site.staysAsWritten || (step.block.turn !== run.block.turn && !known.callee.isCheap))
    return false;
  if (known.folder === undefined) prepare(known, step, run);
  return known.folder !== null;
}

/** What the call itself would do, such as checking its arguments, stays where the call was. */
function prepare(known: Deferred, step: Step, run: Attempt): void {
  const setup = { ...step.block, steps: [], outer: step.block };
  const saved = { span: run.span, party: run.party };
  Object.assign(run, { span: known.span, party: undefined });
  const folder = run.within(setup, () =>
    run.settle(expand(known.template, known.args, known.site, run, () => nil)),
  );
  Object.assign(run, saved);
  known.folder = folder === nil ? null : folder;
  if (!known.folder) return;
  step.setup = setup;
  run.checks.push(() => {
    const isWalkedOnce = known.callee.isCheap ? known.folds > 0 : known.folds === 1 && step.uses === 0;
    if (!isWalkedOnce) run.learn(known.site, "staysAsWritten");
  });
}

/** `args` are the step, the result so far, and the token for the stages that wait for chunks. */
export function fold(args: readonly Value[], source: Value, place: object, env: Env, run: Attempt): Result {
  const [consumer, span] = [run.party as Party, run.span];
  let result: Result;
  if (isFoldable(source, run)) {
    const known = source.known as Deferred;
    known.folds++;
    const stage = consumer.supplier(known.site);
    if (known.callee.isCheap) stage.forcing = () => 0;
    const isPrompt = isConsumedAtOnce(source.step as Step, run);
    Object.assign(run, { party: stage, span: known.span ?? span });
    result = callTemplateFunction(known.folder as Value, args, run.site.at(place), run) as Result;
    if (stage.readsAhead && !isPrompt) run.learn(known.site, "staysAsWritten");
  } else {
    const walker = consumer.supplier(undefined);
    walker.forcing = () => inProgram(run.shapeOf(source).force, run.around.facts.ambient) | fails;
    run.party = walker;
    result = call(libraryFunction("fold-by-walking"), [...args, source], place, env, run);
  }
  Object.assign(run, { party: consumer, span });
  return result;
}

/** A function that reads ahead may start to as it is called, so nothing may come between that and the walk. */
function isConsumedAtOnce(step: Step, run: Attempt): boolean {
  const { steps } = run.block;
  if (step.isHarmless) return true;
  return (
    step.block === run.block &&
    steps.slice(steps.indexOf(step) + 1).every((later) => later.isHarmless || later.make)
  );
}

/** Runs `start`, which folds a pipeline, as its consumer. */
export function fuse(start: Value, place: object, env: Env, run: Attempt): Result {
  const outer = run.party;
  const fusion = new Fusion(run.site.at(place));
  run.party = new Party(fusion, undefined, outer);
  const result = call(start, [], place, env, run);
  run.party = outer;
  if (fusion.parties.some((party) => party.runsAhead || party.readsAhead)) checkOrder(fusion, run);
  return result;
}

function checkOrder({ parties, site, mayStop }: Fusion, run: Attempt): void {
  const found = new Map<Party, Effects>();
  const effectsOf = (party: Party): Effects => {
    if (!found.has(party)) found.set(party, party.forcing?.() ?? run.effectsOf(party.operations));
    return found.get(party) as Effects;
  };
  const readsAhead = parties.some((party) => party.readsAhead);
  // Unless some stage reads ahead, a source is realised at the same moments either way. That is not so for one that is
  // walked for each item that the stage gives.
  const keepsItsPlace = (source: Party, stage: Party): boolean =>
    !readsAhead &&
    source.forcing !== undefined &&
    (source.feeds(stage) || parties.indexOf(source) < parties.indexOf(stage));
  const clashes = (party: Party): boolean =>
    parties.some(
      (other) =>
        other !== party && !keepsItsPlace(other, party) && !commute(effectsOf(party), effectsOf(other)),
    );
  const culprit = parties.findLast((party) =>
    party.readsAhead ? mayStop || parties.some(clashes) : party.runsAhead && clashes(party),
  );
  if (culprit) run.learn(culprit.site as Site, "staysAsWritten");
  else if (mayStop && parties.some((party) => party.runsAhead && effectsOf(party) !== 0))
    run.learn(site, "finishesChunks");
}
