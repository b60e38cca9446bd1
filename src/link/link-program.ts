// Decides, with the whole program in view, how each module reaches each var.

import { ProgramAnalysis } from "../analysis/program-facts.ts";
import type { Environment } from "../analyzer/environment.ts";
import { CompileError, startOf } from "../diagnostics/diagnostic.ts";
import { VarLinker } from "../ir/prepare/link-vars.ts";
import { sightOf } from "../ir/prepare/width-sight.ts";
import type { BindingTable } from "../janet/module-bindings.ts";
import type { Module, Recording } from "../load/module-recorder.ts";
import type { Inspector } from "../optimize/schedule.ts";
import { type LinkedModule, type Linking, ModuleLinker } from "./link-module.ts";
import { runtimePath } from "./runtime-file.ts";
import { type RememberedSteps, StepMemo } from "./step-memo.ts";

export interface LinkOptions {
  /** Janet code may import the modules. */
  readonly isImportable: boolean;
  readonly optimize?: boolean | undefined;
  readonly inspect?: Inspector | undefined;
  /** What earlier builds have done. */
  readonly steps?: RememberedSteps | undefined;
}

export function linkProgram(program: Recording, env: Environment, options: LinkOptions): LinkedModule[] {
  const { modules, timeline } = program;
  checkPathsDiffer(modules);
  const vars = new VarLinker(false, env.library);
  vars.deferredNamespaces = program.deferredNamespaces ?? [];
  const table: BindingTable = new Map();
  const analysis = new ProgramAnalysis(env.library);
  const memo = options.steps && new StepMemo(options.steps, vars, table, analysis);
  const linking: Linking = {
    env,
    vars,
    table,
    analysis,
    owners: new Map(),
    memo,
    isImportable: options.isImportable,
    optimize: options.optimize,
    inspect: options.inspect,
  };
  const linkers = new Map(modules.map((module) => [module, new ModuleLinker(module, linking)]));
  const linkerOf = (module: Module): ModuleLinker => linkers.get(module) as ModuleLinker;

  const statements = timeline.flatMap(({ item }) => (item.kind === "statement" ? [item.node] : []));
  vars.sight = sightOf(statements, env.library);
  for (const { module, item } of timeline)
    if (item.kind === "statement") vars.survey(item.node, linkerOf(module).resolve);
  const linked = timeline.map(({ module, item }) => [linkerOf(module), linkerOf(module).link(item)] as const);
  if (options.optimize !== false) {
    for (const [{ resolve }, nodes] of linked) analysis.add(nodes, (id) => vars.finalGlobal(id, resolve));
    // A program that finds the library's functions by name may call any of them.
    if (vars.reflects !== "library") analysis.finish();
  }
  return modules.map((module) => linkerOf(module).linked);
}

function checkPathsDiffer(modules: readonly Module[]): void {
  const owners = new Map([[runtimePath, "Jolt's runtime"]]);
  for (const { path, source } of modules) {
    const owner = owners.get(path);
    if (owner)
      throw new CompileError(
        `this file and ${owner} would both become ${path}.janet`,
        startOf(source),
        "Rename one of them.",
      );
    owners.set(path, source.path);
  }
}
