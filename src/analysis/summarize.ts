// Derives the summary of each arity of a function from its code.
import type { Arity, FnNode, Node } from "../analyzer/ast.ts";
import type { Summary } from "../analyzer/summary.ts";
import { isSame } from "../system/same.ts";
import {
  type Described,
  EffectFinder,
  functionShape,
  type World,
  withoutLoopMarks,
} from "./effect-finder.ts";
import type { Findings } from "./findings.ts";
import { either, fails, forcesUnknown, kind, nothing, parameter } from "./shapes.ts";

function summarizeArity({ params, rest, body }: Arity, world: World, findings: Findings): Summary {
  const finder = new EffectFinder(world, findings);
  for (const [index, param] of params.entries()) finder.assume(param, parameter(index));
  if (rest) {
    // It is a sequence of the arguments, which `apply` may have left lazy.
    const { force } = parameter(params.length);
    finder.assume(rest, {
      kinds: kind.falsy | kind.seq,
      force: force | forcesUnknown,
      call: fails,
      params: 0,
    });
  }
  findings.takeEscapedParams();
  const result = withoutLoopMarks(finder.follow(body));
  const escapes = findings.takeEscapedParams() | (rest ? 1 << Math.min(params.length, 30) : 0);
  return { required: params.length, isVariadic: rest && true, effects: finder.effects, result, escapes };
}

/** A function that calls itself is first taken to do nothing but perhaps never end, and then followed until nothing is new. */
export function summarize(id: string, fn: FnNode, outer: World, findings: Findings): readonly Summary[] {
  let assumed = fn.arities.map(
    ({ params, rest }): Summary => ({
      required: params.length,
      isVariadic: rest && true,
      effects: fails,
      result: nothing,
      escapes: 0,
    }),
  );
  let callsItself = false;
  const world: World = {
    library: outer.library,
    described: (name) => (name === id ? { shape: functionShape(assumed) } : outer.described(name)),
    summaries(name) {
      callsItself ||= name === id;
      return name === id ? assumed : outer.summaries(name);
    },
  };
  for (;;) {
    const found = fn.arities.map((arity) => summarizeArity(arity, world, findings));
    if (!callsItself) return found;
    const widened = found.map((summary, index): Summary => {
      const { effects, result, escapes } = assumed[index] as Summary;
      return {
        ...summary,
        effects: summary.effects | effects,
        result: either(summary.result, result),
        escapes: summary.escapes | escapes,
      };
    });
    if (isSame(widened, assumed)) return widened;
    assumed = widened;
  }
}

/** What is known of a global from the one value that it is given. */
export function describeDefinition(id: string, init: Node, world: World, findings: Findings): Described {
  const summaries = init.op === "fn" ? summarize(id, init, world, findings) : undefined;
  const shape = summaries
    ? functionShape(summaries)
    : withoutLoopMarks(new EffectFinder(world, findings).follow(init));
  return { shape, summaries };
}
