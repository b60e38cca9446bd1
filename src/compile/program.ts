import { relative, resolve } from "node:path";
import { CompileError, type Diagnostic, type Source } from "../diagnostics/diagnostic.ts";
import { isStackOverflow, mayNeedMoreStack, tooDeepToCompile } from "../diagnostics/limits.ts";
import { observePrimitives, outsidePrimitives } from "../interpreter/observing.ts";
import { findCompilerUses } from "../link/calls-of-eval.ts";
import { trackCurrentFile } from "../link/current-file.ts";
import { mergeCycles } from "../link/cycles.ts";
import { deferModules } from "../link/deferred-modules.ts";
import { type RenderedProgram, renderProgram, runtimeFile } from "../link/link-program.ts";
import { trimProgram } from "../link/trim.ts";
import type { PlacedImport } from "../load/janet-modules.ts";
import { Loader } from "../load/loader.ts";
import type { MacroChanges } from "../load/macro-changes.ts";
import { mayWorkInSession } from "../load/macro-state/doubts.ts";
import { declaredNamespace, impliedRoot, ModuleRecorder, type Recording } from "../load/module-recorder.ts";
import { definesMain, noteMainCalls } from "../load/script-main.ts";
import { type SearchPath, searchedHint } from "../load/search-path.ts";
import { isFile, withSlashes } from "../system/files.ts";
import { readSource } from "../system/read-source.ts";
import type { BuildMemory } from "../watch/build-memory.ts";
import { FormReplay } from "../watch/form-replay.ts";
import { holdingOutput, releaseOutput } from "./held-output.ts";
import { compileOnLargeStack } from "./large-stack.ts";

export interface Progress {
  readonly stage: "reading" | "compiling";
  /** In files. The total grows when a file requires one that was not listed. */
  readonly done: number;
  readonly total: number;
}

export interface ProgramOptions {
  readonly files?: readonly string[] | undefined;
  readonly mainNamespace?: string | undefined;
  /** A program that is in no file. */
  readonly script?: Source | undefined;
  readonly searchPath: SearchPath;
  /** The output will only be run, so it needs nothing for Janet code that imports it. */
  readonly isClosed?: boolean | undefined;
  /** A program that needs the compiler then gets no files and no warning, as it will run in a live session. */
  readonly runsAtOnce?: boolean | undefined;
  /** For `jolt build`, which keeps only what the top-level effects and -main reach. */
  readonly shipsAs?: "source" | "bytecode" | undefined;
  /** The caller links the runtime, whose file then holds only what is to be added to it. */
  readonly omitsRuntime?: boolean | undefined;
  readonly optimize?: boolean | undefined;
  readonly memory?: BuildMemory | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface CompiledProgram {
  /** From a path within the output folder to Janet source. Empty when there are errors. */
  readonly files: Map<string, string>;
  readonly positions: RenderedProgram["positions"];
  readonly clients: RenderedProgram["clients"];
  /** The module of the first file, or of the main namespace. */
  readonly entry: string | undefined;
  readonly hasMain: boolean;
  /** The Janet modules that are not among the files. */
  readonly janetImports: readonly PlacedImport[];
  /** False when a macro used files, the clock, the environment or a stream, so the sources alone do not decide the result. */
  readonly isReproducible: boolean;
  /** Running it can reach `eval` or the like, which works only in a live session. */
  readonly needsCompiler: boolean;
  /** Every file that was read. */
  readonly sources: Source[];
  readonly diagnostics: Diagnostic[];
}

export function missingNamespace(name: string, searchPath: SearchPath): CompileError {
  return new CompileError(`could not find the namespace ${name}`, undefined, searchedHint(searchPath));
}

/** Makes the namespaces beside a file findable, and returns its own. */
export function addImpliedRoot(source: Source, searchPath: SearchPath): string | undefined {
  const ns = declaredNamespace(source);
  const root = impliedRoot(source, ns);
  if (root !== undefined) searchPath.addRoot(root);
  return ns;
}

/** A file that is to run now. As on the JVM, its `*file*` is absolute. */
export function readScript(file: string): Source {
  return { ...readSource(file), name: resolve(file) };
}

/** A file that is to run later, perhaps elsewhere. It is named as if it had been required. */
function readNamed(file: string): Source {
  const source = readSource(file);
  const root = impliedRoot(source, declaredNamespace(source));
  return root === undefined ? source : { ...source, name: withSlashes(relative(root, source.path)) };
}

export function compileProgram(options: ProgramOptions): CompiledProgram {
  let hasEffects = false;
  let compiled = holdingOutput(
    () => compileOnThisStack(options),
    () => {
      hasEffects = true;
    },
  );
  // A second attempt would have a macro's effects again.
  if (!hasEffects && compiled.result.diagnostics.some(mayNeedMoreStack)) {
    const { searchPath, memory, onProgress, ...plainOptions } = options;
    compiled = compileOnLargeStack(plainOptions, searchPath);
  }
  // The macros run again in a live session, and a program that runs at once prints what they have printed.
  const { needsCompiler, files } = compiled.result;
  if (!options.runsAtOnce) releaseOutput(compiled.output);
  else if (!needsCompiler)
    releaseOutput(compiled.output.filter(([to]) => to === "writeError" || files.size === 0));
  return compiled.result;
}

export function compileOnThisStack(options: ProgramOptions): CompiledProgram {
  const {
    files = [],
    mainNamespace,
    searchPath,
    isClosed,
    runsAtOnce,
    shipsAs,
    memory,
    onProgress,
  } = options;
  const diagnostics: Diagnostic[] = [];
  const attempt = <Result>(action: () => Result): Result[] => {
    try {
      return [action()];
    } catch (error) {
      const failure = isStackOverflow(error) ? tooDeepToCompile(undefined) : error;
      if (!(failure instanceof CompileError)) throw error;
      diagnostics.push(failure.diagnostic);
      return [];
    }
  };
  const showProgress = (stage: Progress["stage"], done: number): void =>
    onProgress?.({ stage, done, total: Math.max(files.length, recorder.modules.length) });
  const report = (diagnostic: Diagnostic): void => void diagnostics.push(diagnostic);
  const recorder: ModuleRecorder = new ModuleRecorder(() => loader.env);
  recorder.onModule = () => showProgress("reading", recorder.modules.length);
  const loader = new Loader({ searchPath, recorder, keepsGoing: true, report });
  loader.shortcuts = memory && new FormReplay(loader, memory);
  const macroChanges = loader.macroChanges as MacroChanges;
  let isReproducible = true;
  observePrimitives(loader.runtime, outsidePrimitives, (name, [path]) => {
    isReproducible = false;
    // Asking about the file makes it one of the inputs that a watcher follows.
    if (name === "open-file") isFile(path as string);
  });
  loader.janetModules.carriesFiles = true;

  const findMain = (name: string): Source => {
    const source = searchPath.find(name);
    if (!source) throw missingNamespace(name, searchPath);
    return source;
  };
  const roots = [
    ...(mainNamespace === undefined ? [] : attempt(() => findMain(mainNamespace))),
    ...(options.script ? [options.script] : []),
    ...files.flatMap((file) => attempt(() => (runsAtOnce ? readScript(file) : readNamed(file)))),
  ].map((source) => ({ source, ns: addImpliedRoot(source, searchPath) }));
  for (const { source, ns } of roots) {
    if (loader.isLoaded(source)) continue;
    // Scripts are separate programs, even when they use the same namespace.
    loader.forget("user");
    if (ns !== undefined && recorder.modules.some((module) => module.ns === ns)) loader.forget(ns);
    const load = (): unknown => attempt(() => loader.loadFile(source));
    if (runsAtOnce) macroChanges.effects.asPartOfRun(load);
    else load();
  }

  diagnostics.push(...macroChanges.takeErrors());
  recorder.remove(macroChanges.unseen());

  const { modules } = recorder;
  const entry = roots[0] && recorder.find(roots[0].source);
  const linkable = (): Recording => {
    const trimmed = trackCurrentFile(trimProgram(recorder, loader.env, shipsAs !== undefined));
    const noted = mainNamespace === undefined ? noteMainCalls(trimmed) : trimmed;
    return mergeCycles(deferModules(noted, loader.env, roots.length === 1), loader.env);
  };
  const failed = (): boolean => diagnostics.some(({ severity }) => severity === "error");
  loader.env.observer = undefined;
  const [uses] = attempt(() => findCompilerUses(modules, loader.env, failed()));
  const needsCompiler = uses?.needsCompiler || loader.needsSession || diagnostics.some(mayWorkInSession);
  if (uses && !runsAtOnce) diagnostics.push(...uses.warnings);
  const rendering = {
    isImportable: !isClosed,
    isPrecompiled: shipsAs === "bytecode",
    optimize: options.optimize,
    omitsRuntime: options.omitsRuntime,
    steps: memory?.rendered,
    onProgress: (done: number) => showProgress("compiling", done),
  };
  const [output] =
    failed() || (runsAtOnce && needsCompiler)
      ? []
      : attempt(() => {
          const rendered = renderProgram(linkable(), loader.env, rendering);
          loader.janetModules.carry(rendered.files, runtimeFile);
          return rendered;
        });
  return {
    files: output?.files ?? new Map(),
    positions: output?.positions ?? new Map(),
    clients: output?.clients ?? [],
    entry: entry && `${entry.path}.janet`,
    hasMain: entry?.items.some((item) => item.kind === "statement" && definesMain(item.node)) === true,
    janetImports: loader.janetModules.uncarried,
    isReproducible,
    needsCompiler,
    sources: modules.map((module) => module.source),
    diagnostics,
  };
}
