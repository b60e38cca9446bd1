// A loop's variable is left out if it never changes, and is split into its parts if it is always the same kind of data.

import { isOnly, kind, ordinaryKinds, scalarKinds } from "../../analysis/shapes.ts";
import type { Binding, BindingNode, Node } from "../../analyzer/ast.ts";
import { foldOfWalk } from "../walk-shapes.ts";
import { type Attempt, goesRound } from "./attempt.ts";
import { call, libraryFunction } from "./calls.ts";
import { dataOf, isKnownData } from "./data.ts";
import { bind, closureValue, evaluate, operand, spanOf } from "./evaluate.ts";
import { isFoldable } from "./fusion.ts";
import { askToOpen } from "./inlining.ts";
import { mostParts, partName } from "./joins.ts";
import type { Carrying, Guess } from "./sites.ts";
import { flagHere, flagKinds, ordinary, unwrapped, wrapped, wrappersOf } from "./stops.ts";
import {
  type Block,
  type Branch,
  type Data,
  type Env,
  endsOf,
  innerEnv,
  isNilValue,
  naming,
  nil,
  type Result,
  type Step,
  type Value,
} from "./values.ts";

interface Variable {
  /** It lasts from one attempt to the next. */
  readonly guess: Guess;
  readonly carrying: Carrying;
  /** Those that say whether the value is reduced. */
  readonly flags: readonly Value[];
  readonly value: Value;
}

export interface Loop {
  readonly variables: readonly Variable[];
}

const mostWrappers = 3;
/** How often one `recur` may be copied into the ways that its arguments take. */
const mostCopies = 32;

function firstGuess(start: Value, env: Env, run: Attempt): Guess {
  if (run.around.isLibrary) return { carrying: "whole", kinds: run.unknownKinds, wrappers: undefined };
  if (env.origin !== "library") return { carrying: "in parts", kinds: run.unknownKinds, wrappers: undefined };
  const item = ordinary(start);
  return {
    carrying: isNilValue(item) ? "unchanged" : "in parts",
    kinds: isOnly(item.kinds, scalarKinds) ? scalarKinds : ordinaryKinds,
    wrappers: wrappersOf(start),
  };
}

function splittable(start: Value, run: Attempt): Data | undefined {
  if (run.around.seesIdentity) return undefined;
  askToOpen(start, kind.collection, run);
  const data = dataOf(start, run);
  const fits = data && data.items.length > 0 && data.items.length <= mostParts;
  return fits && (data.type === "vector" || data.type === "map") ? data : undefined;
}

export function evaluateLoop(node: BindingNode, outer: Env, run: Attempt): Result {
  const walk = outer.origin === "library" ? undefined : foldOfWalk(node, run.around.library);
  const site = run.site.at(node);
  const starting = innerEnv(outer);
  const mark = run.block.steps.length;
  const starts = node.bindings.map(({ local, init }) => {
    const source = walk && operand(walk.source, outer, run);
    if (walk && source && isFoldable(source, run)) return source;
    const start =
      walk && source
        ? startWalk(walk.start, source, outer, run)
        : operand(init, starting, run, run.block.steps.length > mark);
    starting.values.set(local.id, start);
    return start;
  });
  if (walk && starting.values.size === 0) {
    const span = run.span;
    run.span = spanOf(walk.start, outer, run);
    const step = closureValue(walk.step, outer, run);
    const result = call(libraryFunction("fold-items"), [step, nil, starts[0] as Value], node, outer, run);
    run.span = span;
    return result;
  }

  site.variables ??= [];
  const guesses = site.variables;
  const bindings: Binding[] = [];
  const namedBy = outer.origin === "library" ? naming.library : naming.program;
  const declare = (name: string, start: Value, kinds: number, by: number): Value => {
    const variable = run.variable(name, kinds, by);
    bindings.push({ local: (variable.step as Step).local, init: run.use(start) });
    return variable;
  };
  const variables = node.bindings.map(({ local }, index): Variable => {
    const given = starts[index] as Value;
    guesses[index] ??= firstGuess(given, outer, run);
    const guess = guesses[index];
    const opened = unwrapped(given, guess.wrappers ?? 0);
    if (!opened) guess.wrappers = undefined;
    const start = opened?.item ?? given;
    const flags =
      opened?.flags.map((flag) => declare("stopped", flagHere(flag, run), flagKinds, naming.library)) ?? [];
    if (guess.carrying === "unchanged") return { guess, carrying: "unchanged", flags, value: start };
    const data = guess.carrying === "in parts" ? splittable(start, run) : undefined;
    if (!data) {
      const value = declare(local.name, start, guess.kinds | start.kinds, namedBy);
      return { guess, carrying: "whole", flags, value };
    }
    const items = data.items.map((item, at) =>
      declare(partName(data, at) ?? local.name, item, run.unknownKinds, naming.library),
    );
    const known: Data = { ...data, items };
    run.rebuilt.set(known, []);
    return { guess, carrying: "in parts", flags, value: { is: "value", kinds: kind.collection, known } };
  });
  const env = innerEnv(outer, { variables });
  for (const [index, { flags, value }] of variables.entries())
    bind((node.bindings[index] as Binding).local, wrapped({ flags, item: value }), naming.nobody, env, run);
  const repeated = run.repeats;
  run.repeats = true;
  const body = run.branch(() => evaluate(node.body, env, run), true);
  run.repeats = repeated;
  for (const variable of variables) if (variable.carrying === "in parts") checkParts(variable, body, run);
  return {
    is: "compound",
    isLoop: true,
    branches: [body],
    build: ([pass]) => ({ op: "loop", bindings, body: pass as Node }),
  };
}

function startWalk(start: Node & { op: "invoke" }, source: Value, env: Env, run: Attempt): Value {
  const span = run.span;
  run.span = spanOf(start, env, run);
  const started = run.settle(call(operand(start.callee, env, run), [source], start, env, run));
  run.span = span;
  return started;
}

function giveUp({ guess }: Variable, carrying: Carrying, run: Attempt): void {
  guess.carrying = carrying;
  run.hasGuessedWrong = true;
}

/** Splitting does not pay if a pass that goes round again has to put the parts together. */
function checkParts(variable: Variable, body: Branch, run: Attempt): void {
  const goesOn = new Map<Block | undefined, boolean>();
  const note = ({ block, result }: Branch): void => {
    goesOn.set(block, goesRound(result));
    if (result.is === "compound" && !result.isLoop) result.branches.forEach(note);
  };
  note(body);
  const isInPass = (block: Block | undefined): boolean =>
    block !== undefined && (goesOn.get(block) ?? isInPass(block.outer));
  const check = (): void => {
    if (run.rebuilt.get(variable.value.known as Data)?.some(isInPass)) giveUp(variable, "whole", run);
  };
  check();
  // The ways to a join put their values together later.
  run.checks.push(check);
}

export function evaluateRecur(
  args: readonly Node[],
  env: Env,
  run: Attempt,
  before: readonly Value[] = [],
  copies = 1,
): Result {
  const { variables } = env.loop as Loop;
  const values = [...before];
  const mark = run.block.steps.length;
  for (let index = values.length; index < args.length; index++) {
    const arg = args[index] as Node;
    const { carrying, flags } = variables[index] as Variable;
    if (carrying === "in parts" || flags.length > 0) {
      const result = evaluate(arg, env, run);
      const ways = copies * endsOf(result).length;
      const isCopied = copies === 1 || ways <= mostCopies;
      return run.distribute(isCopied ? result : run.settle(result), isKnownData, true, (end) =>
        evaluateRecur(args, innerEnv(env), run, [...values, end], isCopied ? ways : copies),
      );
    }
    values.push(operand(arg, env, run, run.block.steps.length > mark));
  }
  const carried = values.flatMap((next, index) => carryWithFlags(variables[index] as Variable, next, run));
  return { is: "jump", node: { op: "recur", args: carried.map(run.use) } };
}

/** The values for the variables that one of the source's has become. */
function carryWithFlags(variable: Variable, next: Value, run: Attempt): readonly Value[] {
  const { guess, flags } = variable;
  const opened = unwrapped(next, flags.length);
  const needed = wrappersOf(next);
  if (!opened || (guess.wrappers !== undefined && needed > flags.length)) {
    const fits = opened && guess.wrappers !== undefined && needed <= mostWrappers;
    guess.wrappers = fits ? Math.max(needed, guess.wrappers ?? 0) : undefined;
    run.hasGuessedWrong = true;
    return [];
  }
  // A flag that has the value already is left alone.
  const nextFlags = flags.map((flag, index) => {
    const given = opened.flags[index] as Value;
    const truth = run.truthHere(given);
    return truth !== undefined && truth === run.truthHere(flag) ? flag : flagHere(given, run);
  });
  return [...nextFlags, ...carry(variable, opened.item, run)];
}

function carry(variable: Variable, next: Value, run: Attempt): readonly Value[] {
  const { carrying, value, guess } = variable;
  if (carrying === "unchanged") {
    if (!isNilValue(next) || !isNilValue(value)) giveUp(variable, "whole", run);
    guess.kinds |= isOnly(next.kinds, scalarKinds) ? 0 : ordinaryKinds | next.kinds;
    return [];
  }
  if (carrying === "whole") {
    if (!isOnly(next.kinds, value.kinds)) {
      guess.kinds |= ordinaryKinds | next.kinds;
      run.hasGuessedWrong = true;
    }
    return [next];
  }
  const [parts, data] = [value.known as Data, dataOf(next, run)];
  if (data?.layout === parts.layout) return data.items;
  if (!askToOpen(next, kind.collection, run)) giveUp(variable, "whole", run);
  return parts.items;
}
