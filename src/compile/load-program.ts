// Reads, expands and analyses a whole program, and records it as modules.
import type { Environment } from "../analyzer/environment.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import { observePrimitives, outsidePrimitives } from "../interpreter/observing.ts";
import { findCompilerUses } from "../link/calls-of-eval.ts";
import { addImpliedRoot, findMainNamespace, readNamed, readScript } from "../load/entry-files.ts";
import type { JanetModules } from "../load/janet-modules.ts";
import { Loader } from "../load/loader.ts";
import type { MacroChanges } from "../load/macro-changes.ts";
import { mayWorkInSession } from "../load/macro-state/doubts.ts";
import { type Module, ModuleRecorder, type Recording } from "../load/module-recorder.ts";
import { isFile } from "../system/files.ts";
import type { DiagnosticLog } from "./diagnostic-log.ts";
import type { ProgramOptions } from "./options.ts";
import type { Progress } from "./progress.ts";

export interface LoadedProgram {
  readonly recording: Recording;
  readonly env: Environment;
  readonly janetModules: JanetModules;
  /** The module of the first file, or of the main namespace. */
  readonly entry: Module | undefined;
  readonly hasOneRoot: boolean;
  /** False when a macro used files, the clock, the environment or a stream, so the sources alone do not decide the result. */
  readonly isReproducible: boolean;
  /** Running it can reach `eval` or the like, which works only in a live session. */
  readonly needsCompiler: boolean;
  readonly showProgress: (stage: Progress["stage"], done: number) => void;
}

export function loadProgram(options: ProgramOptions, log: DiagnosticLog): LoadedProgram {
  const { files = [], searchPath, runsAtOnce, memory, onProgress } = options;
  const showProgress: LoadedProgram["showProgress"] = (stage, done) =>
    onProgress?.({ stage, done, total: Math.max(files.length, recorder.modules.length) });
  const recorder: ModuleRecorder = new ModuleRecorder(
    () => loader.env,
    () => showProgress("reading", recorder.modules.length),
  );
  const loader = new Loader({
    searchPath,
    recorder,
    report: log.report,
    keepsGoing: true,
    carriesJanetFiles: true,
    isStandalone: !runsAtOnce,
    shortcutsFor: memory?.shortcutsFor,
  });
  const { env, runtime, janetModules } = loader.state;
  const macroChanges = loader.state.macroChanges as MacroChanges;
  let isReproducible = true;
  observePrimitives(runtime, outsidePrimitives(runtime), (name, [path]) => {
    isReproducible = false;
    // Asking about the file makes it one of the inputs that a watcher follows.
    if (name === "open-file") isFile(path as string);
  });

  const roots = readRoots(options, log).map((source) => ({ source, ns: addImpliedRoot(source, searchPath) }));
  for (const { source, ns } of roots) {
    if (loader.isLoaded(source)) continue;
    // Scripts are separate programs, even when they use the same namespace.
    loader.forget("user");
    if (ns !== undefined && recorder.modules.some((module) => module.ns === ns)) loader.forget(ns);
    const load = (): unknown => log.attempt(() => loader.loadFile(source));
    if (runsAtOnce) macroChanges.effects.asPartOfRun(load);
    else load();
  }
  macroChanges.takeErrors().forEach(log.report);
  recorder.remove(macroChanges.unseen());
  env.observer = undefined;

  const uses = log.attempt(() => findCompilerUses(recorder.modules, env, log.hasErrors));
  const needsCompiler = uses?.needsCompiler || loader.needsSession || log.diagnostics.some(mayWorkInSession);
  if (!runsAtOnce) uses?.warnings.forEach(log.report);
  return {
    recording: recorder,
    env,
    janetModules,
    entry: roots[0] && recorder.find(roots[0].source),
    hasOneRoot: roots.length === 1,
    isReproducible,
    needsCompiler,
    showProgress,
  };
}

function readRoots(options: ProgramOptions, log: DiagnosticLog): Source[] {
  const { mainNamespace, script, files = [], searchPath, runsAtOnce } = options;
  return [
    mainNamespace === undefined ? undefined : log.attempt(() => findMainNamespace(mainNamespace, searchPath)),
    script,
    ...files.map((file) => log.attempt(() => (runsAtOnce ? readScript(file) : readNamed(file)))),
  ].filter((source) => source !== undefined);
}
