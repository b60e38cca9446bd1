// Decides which calls of the program's functions become copies of them.
import type { Definition } from "../../analysis/program-facts.ts";
import { callsParam, forcesParam, kind, trackedParams } from "../../analysis/shapes.ts";
import type { Arity, FnNode, Local } from "../../analyzer/ast.ts";
import { arityFor } from "../../analyzer/nodes.ts";
import { summaryFor } from "../../analyzer/summary.ts";
import type { Attempt } from "./attempt.ts";
import { argumentsValue, isCopyable } from "./data.ts";
import { bind, evaluate } from "./evaluate.ts";
import { isRecursive, largestInlined, profileOf } from "./functions.ts";
import type { Site } from "./sites.ts";
import { type Closure, type Env, endsOf, naming, newEnv, type Result, type Value } from "./values.ts";

/** In nodes: a function that is copied just to save the call, and what that copy may grow to. */
const [smallSize, smallEffort] = [56, 260];
/** A local function may be copied several times while the copies cost less than this. */
const sharedEffort = 90;
/** Past this, a form gets no more copies of other functions. */
export const formEffort = 6000;
const deepest = 120;

export function enter(arity: Arity, args: readonly Value[], env: Env, site: Site, run: Attempt): Result {
  const isTemplate = env.origin === "library";
  const namedBy = isTemplate ? (env.outer ? naming.library : naming.libraryParameter) : naming.parameter;
  for (let index = 0; index < arity.params.length; index++)
    bind(arity.params[index] as Local, args[index] as Value, namedBy, env, run);
  if (arity.rest) bind(arity.rest, argumentsValue(args.slice(arity.params.length), run), namedBy, env, run);
  const outer = run.site;
  run.site = site;
  const result = evaluate(arity.body, env, run);
  run.site = outer;
  return result;
}

export function mayInline({ fn, site }: Closure): boolean {
  return !site.staysAsWritten && profileOf(fn).isCopyable;
}

export function inlineClosure(
  callee: Value,
  args: readonly Value[],
  site: Site,
  run: Attempt,
): Result | undefined {
  const closure = callee.known as Closure;
  const { fn, env: home, party, copies } = closure;
  const arity = arityFor(fn, args.length);
  const isTemplate = home.origin === "library";
  const isTooDeep = run.inlining.includes(closure) || (!isTemplate && run.inlining.length > deepest);
  if (!arity || !mayInline(closure) || isTooDeep) return undefined;
  const hasName = callee.step?.namedBy === naming.program;
  if (hasName && !isTemplate && !run.repeats && !args.some(isTransient)) return undefined;
  const [outerParty, before] = [run.party, run.effort];
  if (party && party.fusion === outerParty?.fusion) run.party = party;
  run.inlining.push(closure);
  const env = newEnv(
    isTemplate ? "library" : "program",
    home,
    isTemplate ? undefined : run.span,
    home.asWritten,
  );
  const result = enter(arity, args, env, site, run);
  run.inlining.pop();
  run.party = outerParty;
  const [earlier, cost] = [copies.get(arity), run.effort - before];
  copies.set(arity, (earlier ?? 0) + cost);
  const canBeTwo = (): boolean => profileOf(fn).constants.every((node) => isCopyable(node, run.around));
  // A reducing function only passes its work on to its step, which is the one to share.
  const isWrapper = isTemplate && fn.arities.length > 1;
  if (
    earlier !== undefined &&
    !isWrapper &&
    (earlier + cost > sharedEffort * (isTemplate ? 2 : 1) || !canBeTwo())
  )
    run.learn(closure.site, "staysAsWritten");
  else if (!isTemplate && cost > smallSize)
    run.checks.push(() => (callee.step?.uses ?? 0) > 0 && run.learn(closure.site, "staysAsWritten"));
  return result;
}

/** True for a value that need never be made. */
function isTransient({ known, node }: Value): boolean {
  return !node && (known?.is === "data" || known?.is === "closure" || known?.is === "deferred");
}

/** The function behind a global, if a caller may have a copy of it. */
export function copyableFunction(id: string, run: Attempt): FnNode | undefined {
  const init = run.around.described(id)?.init;
  if (init?.op !== "fn") return undefined;
  const { size, isCopyable: hasNoFrame, constants } = profileOf(init);
  const fits = hasNoFrame && size <= largestInlined && !isRecursive(id, init);
  return fits && constants.every((node) => isCopyable(node, run.around)) ? init : undefined;
}

/** The arguments that the function calls, walks or takes apart, and that are known here. */
function revealing(definition: Definition, fn: FnNode, args: readonly Value[], run: Attempt): Value[] {
  const summary = summaryFor(definition.summaries, args.length);
  const used = summary ? summary.effects | summary.result.force | summary.result.call : 0;
  return args.filter((arg, index) => {
    const { known, node, kinds } = arg;
    if (index >= trackedParams) return false;
    if (used & forcesParam(index)) askToOpen(arg, kind.seq | (run.repeats ? kind.collection : 0), run);
    if (!known) return false;
    if (known.is === "data") return run.repeats && !node;
    if (known.is === "deferred" && known.gives === "sequence")
      return (used & forcesParam(index)) !== 0 && !known.callee.isCheap;
    const isFunction = kinds === kind.function || (known.is === "literal" && known.value.kind === "keyword");
    return (
      isFunction &&
      (used & callsParam(index)) !== 0 &&
      (run.repeats || profileOf(fn).isBusy || walksItems(fn, run))
    );
  });
}

function walksItems(fn: FnNode, run: Attempt): boolean {
  return [...profileOf(fn).mentions].some((id) =>
    run.around.library.global(id)?.summaries?.some(({ callArities }) => callArities !== undefined),
  );
}

export function inlineGlobal(
  id: string,
  args: readonly Value[],
  site: Site,
  run: Attempt,
): Result | undefined {
  const fn = site.staysAsWritten || run.effort > formEffort ? undefined : copyableFunction(id, run);
  const arity = fn && arityFor(fn, args.length);
  if (!fn || !arity || run.inlining.length > deepest || run.inlining.includes(arity)) return undefined;
  const { size, isBusy } = profileOf(fn);
  const savesCall = run.repeats && size <= smallSize && !isBusy;
  const revealed = revealing(run.around.described(id) as Definition, fn, args, run);
  if (!savesCall && revealed.length === 0 && !site.isWorthOpening) return undefined;
  const before = run.effort;
  run.around.noteCopied(id, fn);
  run.inlining.push(arity);
  const result = enter(arity, args, newEnv("program", undefined, run.span), site, run);
  run.inlining.pop();
  if (savesCall && run.effort - before <= smallEffort) return result;
  const hopes = [...revealed, ...endsOf(result).filter(isTransient)];
  run.checks.push(() => hopes.some(({ step }) => !step?.uses) || run.learn(site, "staysAsWritten"));
  return result;
}

/** The kinds of value that a copy of the function would end by making in plain sight. */
export function kindsMadeBy(id: string, run: Attempt, depth = 0): number {
  const provided = run.around.library.global(id);
  if (provided)
    return (provided.templates?.fold ? kind.seq : 0) | (provided.templates?.actsAs ? kind.function : 0);
  const fn = depth < 4 ? copyableFunction(id, run) : undefined;
  if (!fn) return 0;
  const { makes, calls } = profileOf(fn);
  return calls.reduce((kinds, callee) => kinds | kindsMadeBy(callee, run, depth + 1), makes);
}

/** Says that something would like to know more of a value, if it is of these kinds. */
export function askToOpen({ opaque }: Value, kinds: number, run: Attempt): boolean {
  if (!opaque || (opaque.gives & kinds) === 0 || opaque.site.isWorthOpening || opaque.site.staysAsWritten)
    return false;
  run.learn(opaque.site, "isWorthOpening");
  return true;
}
