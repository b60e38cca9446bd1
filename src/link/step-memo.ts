// Skips linking, optimising and lowering where nothing that they read has changed.
//
// These steps learn about the rest of the program only by resolving a global and then reading its flags, its usage
// and its bindings. So each step is remembered with those as it found them, and as it left them.
import type { ProgramAnalysis } from "../analysis/program-facts.ts";
import type { Node } from "../analyzer/ast.ts";
import type { Global } from "../analyzer/globals.ts";
import type { Resolve, Usage, VarLinker } from "../ir/prepare/link-vars.ts";
import type { BindingTable, ModuleBinding, ModuleBindings } from "../janet/module-bindings.ts";
import { isSame } from "../system/same.ts";
import { codeOf, placesOf } from "./fingerprints.ts";

type Phase = "link" | "optimize" | "lower";

/** The part of a picture that no step after linking changes. */
interface Standing {
  readonly global: Global;
  readonly usage: Usage;
  readonly definition?: unknown;
}

interface Picture {
  readonly standing: Standing;
  readonly bindings: readonly {
    readonly id: string;
    readonly home: unknown;
    readonly fields: Omit<ModuleBinding, "module"> & { readonly module: undefined };
  }[];
}

interface Step<Result> {
  /** What it was given. */
  readonly input: unknown;
  readonly globals: readonly {
    readonly id: string;
    readonly before: unknown;
    /** Undefined if the step left it as it was. */
    readonly after: Picture | undefined;
  }[];
  /** The definitions that it has copies of, with their places in the source. */
  readonly copied: ReadonlyMap<string, string>;
  readonly result: Result;
}

/** The module that a step belongs to. */
export interface Place {
  readonly path: string;
  readonly bindings: ModuleBindings;
  readonly resolve: Resolve;
}

/** It lasts from one build to the next. */
export class RememberedSteps {
  readonly globals = new Map<string, Global>();
  readonly standings = new Map<string, Standing>();
  readonly linked = new WeakMap<Node, Step<Node[]>>();
  readonly modules = new Map<string, { optimized: Step<void>; lowered?: Step<unknown> }>();
}

/** Describes each global once in a build. An equal answer of an earlier build is used instead, to compare by identity. */
function keptAcrossBuilds<Value>(
  earlier: Map<string, Value>,
  describe: (global: Global) => Value,
): (global: Global) => Value {
  const found = new Map<Global, Value>();
  return (global) => {
    let value = found.get(global);
    if (value === undefined) {
      const [kept, fresh] = [earlier.get(global.id), describe(global)];
      value = kept !== undefined && isSame(kept, fresh) ? kept : fresh;
      earlier.set(global.id, value);
      found.set(global, value);
    }
    return value;
  };
}

export class StepMemo {
  /** A module's optimising was skipped but its lowering could not be, so the program has to be linked again. */
  isStale = false;
  readonly #steps: RememberedSteps;
  readonly #vars: VarLinker;
  readonly #table: BindingTable;
  readonly #analysis: ProgramAnalysis;
  readonly #homes = new Map<ModuleBindings, unknown>();
  readonly #twinOf: (global: Global) => Global;
  readonly #standingOf: (global: Global) => Standing;
  #copied = new Map<string, string>();
  #flags: string | undefined;
  #onResolve: ((id: string, global: Global | undefined) => void) | undefined;

  constructor(steps: RememberedSteps, vars: VarLinker, table: BindingTable, analysis: ProgramAnalysis) {
    this.#analysis = analysis;
    this.#steps = steps;
    this.#vars = vars;
    this.#table = table;
    this.#twinOf = keptAcrossBuilds(steps.globals, (global) => global);
    this.#standingOf = keptAcrossBuilds(steps.standings, (global) => {
      const defined = analysis.definitions.get(global);
      const definition = defined && { ...defined, init: codeOf(defined.init) };
      return { global: this.#twinOf(global), usage: { ...vars.usage(global) }, definition };
    });
  }

  /** `name` is whatever other modules' text may say about the module. */
  introduce(bindings: ModuleBindings, name: unknown): void {
    this.#homes.set(bindings, name);
  }

  noteResolved(id: string, global: Global | undefined): void {
    if (!global?.library) this.#onResolve?.(id, global);
  }

  noteCopied(id: string, init: Node): void {
    this.#copied.set(id, placesOf(init));
  }

  link(place: Place, statement: Node, link: () => Node[]): Node[] {
    const known = this.#steps.linked.get(statement);
    const input = this.#programFlags();
    if (known && this.#holds("link", place, known, input)) return this.#replay("link", place, known);
    const step = this.#record("link", place, input, link);
    this.#steps.linked.set(statement, step);
    return step.result;
  }

  optimize(place: Place, contents: unknown, optimize: () => void): void {
    const known = this.#steps.modules.get(place.path);
    const input = [contents, this.#programFlags(), this.#analysis.facts];
    if (known?.lowered && this.#holds("optimize", place, known.optimized, input))
      this.#replay("optimize", place, known.optimized);
    else this.#steps.modules.set(place.path, { optimized: this.#record("optimize", place, input, optimize) });
  }

  lower<Result>(place: Place, lower: () => Result): Result {
    const known = this.#steps.modules.get(place.path);
    if (!known?.lowered) {
      const step = this.#record("lower", place, undefined, lower);
      if (known) known.lowered = step;
      return step.result;
    }
    if (!this.#holds("lower", place, known.lowered, undefined)) {
      this.#steps.modules.delete(place.path);
      this.isStale = true;
    }
    return this.#replay("lower", place, known.lowered as Step<Result>);
  }

  /** What the survey found out about the program as a whole. */
  #programFlags(): string {
    const vars = this.#vars;
    this.#flags ??= JSON.stringify([vars, vars.keepsNames, vars.notableLibraryVars()]);
    return this.#flags;
  }

  #holds(phase: Phase, place: Place, step: Step<unknown>, input: unknown): boolean {
    return (
      isSame(step.input, input) &&
      step.globals.every(({ id, before }) => isSame(before, this.#read(phase, place, place.resolve(id)))) &&
      [...step.copied].every(([id, places]) => {
        const defined = this.#analysis.definitions.get(place.resolve(id));
        return defined !== undefined && placesOf(defined.init) === places;
      })
    );
  }

  #record<Result>(phase: Phase, place: Place, input: unknown, run: () => Result): Step<Result> {
    const read = new Map<string, { global: Global | undefined; before: unknown }>();
    // Hiding the marks that other modules made shows which ones this module makes.
    const hidden: ModuleBinding[] = [];
    this.#onResolve = (id, global) => {
      if (read.has(id)) return;
      read.set(id, { global, before: this.#read(phase, place, global) });
      if (phase !== "optimize" || !global) return;
      for (const binding of this.#table.get(global)?.values() ?? []) {
        if (binding.usedElsewhere) hidden.push(binding);
        binding.usedElsewhere = false;
      }
    };
    this.#copied = new Map();
    try {
      const result = run();
      const globals = [...read].map(([id, { global, before }]) => {
        const after = global && this.#picture(phase, global, () => true);
        return { id, before, after: isSame(before, after) ? undefined : after };
      });
      return { input, globals, copied: this.#copied, result };
    } finally {
      this.#onResolve = undefined;
      for (const binding of hidden) binding.usedElsewhere = true;
    }
  }

  #replay<Result>(phase: Phase, place: Place, { globals, result }: Step<Result>): Result {
    for (const { id: owner, after } of globals) {
      if (!after) continue;
      const global = place.resolve(owner);
      if (phase === "link") {
        Object.assign(this.#vars.usage(global), after.standing.usage);
        continue;
      }
      const bindings = this.#table.get(global) ?? new Map<string, ModuleBinding>();
      this.#table.set(global, bindings);
      for (const { id, fields } of after.bindings) {
        const binding = bindings.get(id);
        const module = binding?.module ?? place.bindings;
        const usedElsewhere = binding?.usedElsewhere || (phase === "optimize" && fields.usedElsewhere);
        if (binding) Object.assign(binding, fields, { module, usedElsewhere });
        else bindings.set(id, { ...fields, module, usedElsewhere });
      }
    }
    return result;
  }

  /** Only the module that binds a name asks whether others use it, and only while lowering. */
  #read(phase: Phase, place: Place, global: Global | undefined): unknown {
    return (
      global && this.#picture(phase, global, ({ module }) => phase === "lower" && module === place.bindings)
    );
  }

  #picture(phase: Phase, global: Global, showsUse: (binding: ModuleBinding) => boolean): Picture {
    if (phase === "link")
      return {
        standing: { global: this.#twinOf(global), usage: { ...this.#vars.usage(global) } },
        bindings: [],
      };
    const bindings: Picture["bindings"][number][] = [];
    this.#table.get(global)?.forEach((binding, id) => {
      const usedElsewhere = binding.usedElsewhere && showsUse(binding);
      bindings.push({
        id,
        home: this.#homes.get(binding.module),
        fields: { ...binding, module: undefined, usedElsewhere },
      });
    });
    return { standing: this.#standingOf(global), bindings };
  }
}
