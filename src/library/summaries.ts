// Gives each function of the library its summaries. Most are derived. The collections and numbers change their own
// storage and call methods, which says too little, so the functions at that level declare theirs.
import { EffectFinder, type World } from "../analysis/effect-finder.ts";
import { Findings } from "../analysis/findings.ts";
import {
  anyEffect,
  callsMethod,
  callsParam,
  callsUnknown,
  declaredKinds,
  fails,
  forcesParam,
  forcesUnknown,
  functionKinds,
  isOnly,
  kind,
  scalarKinds,
  unknown,
  withoutParams,
  writes,
} from "../analysis/shapes.ts";
import { summarize } from "../analysis/summarize.ts";
import type { Arity } from "../analyzer/ast.ts";
import type { Global, ValueKind } from "../analyzer/globals.ts";
import { isMereRead } from "../analyzer/nodes.ts";
import type { Shape, Summary } from "../analyzer/summary.ts";
import { type Form, hasFlag, isSymbolNamed, itemsOf, lookup, type MapForm } from "../reader/forms.ts";
import { type Definition, keywordAt, metaOf } from "./definitions.ts";
import type { SourceLibrary } from "./source-library.ts";

const conducts = ["numeric", "pure", "lazy", "harmless", "effects"] as const;
type Conduct = (typeof conducts)[number] | "builds";

const callArities = { nullary: 0, unary: 1, binary: 2, ternary: 3, called: null, applied: null };

function conductIn(meta: MapForm | undefined): (typeof conducts)[number] | undefined {
  return conducts.find((conduct) => lookup(meta, conduct)) ?? (lookup(meta, "operation") && "numeric");
}

/** What a declaration says of the parameters. */
function roles(params: readonly Form[], conduct: Conduct) {
  const found = {
    runs: 0,
    walks: 0,
    passes: 0,
    escapes: 0,
    thunks: 0,
    methods: 0,
    arities: [] as (number | null)[],
  };
  for (const [index, param] of params.entries()) {
    const has = (flag: string): boolean => hasFlag(metaOf(param), flag);
    const calling = Object.entries(callArities).find(([flag]) => has(flag));
    found.arities.push(calling?.[1] || null);
    if (has("nullary") || has("applied")) found.thunks |= 1 << index;
    if (has("method")) found.methods |= 1 << index;
    else if (has("passed")) found.passes |= callsParam(index);
    else if (calling) found.runs |= callsParam(index);
    else if (conduct !== "numeric" && !has("internal")) {
      const isWalked =
        has("walked") || (isSymbolNamed(param, "coll") && !has("kept") && conduct !== "harmless");
      if (conduct !== "harmless") found[isWalked ? "walks" : "runs"] |= forcesParam(index);
      if (!isWalked) found.escapes |= 1 << index;
    }
  }
  return found;
}

function declared(
  global: Global,
  { meta }: Definition,
  paramList: Form,
  builds: boolean,
): Summary | undefined {
  const source = conductIn(metaOf(paramList)) ? metaOf(paramList) : meta;
  const conduct: Conduct | undefined = builds ? "builds" : conductIn(source);
  if (!conduct) return undefined;
  const params = itemsOf(paramList).filter((param) => !isSymbolNamed(param, "&"));
  const isVariadic = params.length < itemsOf(paramList).length || undefined;
  const { runs, walks, passes, escapes, thunks, methods, arities } = roles(params, conduct);
  const work =
    fails |
    runs |
    walks |
    (conduct === "effects" ? anyEffect : 0) |
    (hasFlag(meta, "dispatches") ? callsUnknown : 0);
  const stated = keywordAt(source, conduct) as ValueKind | undefined;
  const gives = builds
    ? "function"
    : (stated ?? global.returns ?? (conduct === "numeric" ? "scalar" : undefined));
  const kinds = declaredKinds(gives ?? (conduct === "lazy" ? "seq" : undefined));
  const isScalar = isOnly(kinds, scalarKinds);
  // A sequence goes on with the work of the call when it is walked.
  const later = conduct === "lazy" || gives === "seq" ? work : kinds & kind.seq ? walks : 0;
  const result: Shape = {
    kinds,
    force: isScalar || builds ? 0 : forcesUnknown | later,
    call: builds
      ? work
      : isScalar
        ? fails
        : callsUnknown | passes | (gives === "multimethod" ? callsMethod : 0),
    params: 0,
  };
  return {
    required: params.length - (isVariadic ? 1 : 0),
    isVariadic,
    effects: conduct === "lazy" || conduct === "harmless" || builds ? 0 : work,
    result,
    escapes: isScalar ? 0 : escapes,
    callArities: arities.some((count) => count !== null) ? arities : undefined,
    thunks: thunks || undefined,
    methods: methods || undefined,
  };
}

/** What the library calls without knowing it may be its own code, which no program's analysis has seen. */
function cautious(summary: Summary, global: Global): Summary {
  const widen = (effects: number): number =>
    effects & (callsUnknown | callsMethod) ? effects | anyEffect : effects;
  const effects = widen(summary.effects);
  const { kinds, force, call, params } = summary.result;
  const isFunction = kinds !== 0 && isOnly(kinds, functionKinds);
  const result: Shape = {
    kinds: (global.returns ? declaredKinds(global.returns) : kinds) | (global.reducible ? kind.object : 0),
    force: global.returns === "seq" && effects & writes ? force | anyEffect : force,
    call: isFunction ? call : (call & ~withoutParams) | callsUnknown,
    params: global.returns ? 0 : params,
  };
  return { ...summary, effects, result };
}

function isTrivial({ body }: Arity): boolean {
  return isMereRead(body);
}

export function summarizeLibrary(library: SourceLibrary): void {
  const started = new Set<string>();
  const describe = (id: string): Global | undefined => {
    const global = library.global(id);
    if (!global || started.has(id) || global.class || global.macro || global.isTemplate) return global;
    started.add(id);
    const [code, definition] = [library.code(id), library.definitions.get(id)];
    if (code?.op === "fn" && global.signature && definition)
      global.summaries = summariesOf(global, definition, code);
    else if (code) global.shape = valueShape(new EffectFinder(world).follow(code));
    return global;
  };
  const world: World = {
    library,
    described(id) {
      const shape = describe(id)?.shape;
      return shape && { shape };
    },
    summaries: (id) => describe(id)?.summaries,
  };
  const summariesOf = (
    global: Global,
    definition: Definition,
    fn: Parameters<typeof summarize>[1],
  ): Summary[] => {
    const actsAs = lookup(definition.meta, "acts-as") !== undefined;
    const stated = definition.paramLists.map((params, index) =>
      isTrivial(fn.arities[index] as Arity)
        ? undefined
        : declared(global, definition, params, actsAs || hasFlag(metaOf(params), "transducer")),
    );
    const isDeclared = stated.some((summary) => summary !== undefined);
    // The arities that declare nothing may call those that do.
    if (isDeclared) global.summaries = stated.filter((summary) => summary !== undefined);
    const arities = fn.arities.filter((_, index) => !stated[index]);
    const derived = summarize(
      isDeclared ? "" : global.id,
      { ...fn, arities },
      world,
      new Findings(),
    ).values();
    return stated.map((summary, index) => ({
      ...(summary ?? cautious(derived.next().value as Summary, global)),
      stops:
        hasFlag(definition.meta, "stops") ||
        hasFlag(metaOf(definition.paramLists[index]), "stops") ||
        undefined,
    }));
  };
  const isReducibleClass = (id: string): boolean =>
    library.global(id)?.reducible === true && !library.global(id)?.class?.interface;
  for (const global of library.globals.values()) {
    if (global.name === "new" && library.global(global.ns)?.class?.ancestors.some(isReducibleClass))
      global.reducible = true;
    describe(global.id);
  }
}

/** A function that is kept in a var, such as a multimethod, may do anything. */
function valueShape({ kinds, force }: Shape): Shape {
  const isFunction = isOnly(kinds, functionKinds);
  return {
    ...unknown,
    kinds: kinds & ~kind.reduced || unknown.kinds,
    force: force && forcesUnknown,
    call: isFunction ? anyEffect : callsUnknown,
  };
}
