// The whole way from source to output.
import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import type { CallPosition } from "../janet/text-emitter.ts";
import { standardLibrary } from "../library/built-library.ts";
import { trackCurrentFile } from "../link/current-file.ts";
import { mergeCycles } from "../link/cycles.ts";
import { deferModules } from "../link/deferred-modules.ts";
import { linkProgram } from "../link/link-program.ts";
import { linkRuntime, type RuntimeClient, runtimeFile } from "../link/runtime-file.ts";
import { trimProgram } from "../link/trim.ts";
import type { PlacedImport } from "../load/janet-modules.ts";
import type { Recording } from "../load/module-recorder.ts";
import { definesMain, noteMainCalls } from "../load/script-main.ts";
import { DiagnosticLog } from "./diagnostic-log.ts";
import { type EmittedModule, emitModule } from "./emit-module.ts";
import { type LoadedProgram, loadProgram } from "./load-program.ts";
import { optimizeModule } from "./optimize-module.ts";
import type { ProgramOptions } from "./options.ts";

interface Output {
  /** From a path within the output folder to Janet source. Empty when there are errors. */
  readonly files: Map<string, string>;
  /** For each module among the files, where its calls come from. */
  readonly positions: Map<string, readonly CallPosition[]>;
  readonly clients: readonly RuntimeClient[];
}

export interface CompiledProgram extends Output, Pick<LoadedProgram, "isReproducible" | "needsCompiler"> {
  /** The module of the first file, or of the main namespace. */
  readonly entry: string | undefined;
  readonly hasMain: boolean;
  /** The Janet modules that are not among the files. */
  readonly janetImports: readonly PlacedImport[];
  /** Every file that was read. */
  readonly sources: Source[];
  readonly diagnostics: Diagnostic[];
}

export function sourceToJanet(options: ProgramOptions): CompiledProgram {
  const log = new DiagnosticLog();
  const loaded = loadProgram(options, log);
  if (log.hasErrors || (options.runsAtOnce && loaded.needsCompiler)) return resultOf(loaded, log);
  const linkOptions = {
    isImportable: !options.isClosed,
    optimize: options.optimize,
    inspect: options.inspect,
    steps: options.memory?.steps,
  };
  const output = log.attempt(() => {
    const program = arrangeModules(loaded, options);
    for (;;) {
      const linked = linkProgram(program, loaded.env, linkOptions);
      const optimized = linked.map((module, done) => {
        loaded.showProgress("compiling", done);
        return optimizeModule(module);
      });
      const emitted = optimized.map(emitModule);
      // Only a rebuild goes round again, when a step that it skipped turns out to be needed.
      if (!linked[0]?.linking.memo?.isStale) return withRuntime(emitted, loaded, options);
    }
  });
  return resultOf(loaded, log, output);
}

/** Leaves what the program needs, in modules that Janet can import one after another. */
function arrangeModules({ recording, env, hasOneRoot }: LoadedProgram, options: ProgramOptions): Recording {
  const trimmed = trackCurrentFile(trimProgram(recording, env, options.shipsAs !== undefined));
  const noted = options.mainNamespace === undefined ? noteMainCalls(trimmed, standardLibrary()) : trimmed;
  return mergeCycles(deferModules(noted, env, hasOneRoot), env);
}

function withRuntime(
  modules: readonly EmittedModule[],
  loaded: LoadedProgram,
  options: ProgramOptions,
): Output {
  const files = new Map(modules.map(({ file, text }) => [file, text]));
  const clients = modules.map(({ client }) => client);
  if (modules.length > 0 && !options.omitsRuntime)
    files.set(runtimeFile, linkRuntime(clients, options.shipsAs === "bytecode"));
  loaded.janetModules.carry(files, runtimeFile);
  return { files, clients, positions: new Map(modules.map(({ file, positions }) => [file, positions])) };
}

function resultOf(
  { recording, entry, janetModules, isReproducible, needsCompiler }: LoadedProgram,
  { diagnostics }: DiagnosticLog,
  output: Output = { files: new Map(), positions: new Map(), clients: [] },
): CompiledProgram {
  return {
    ...output,
    entry: entry && `${entry.path}.janet`,
    hasMain: entry?.items.some((item) => item.kind === "statement" && definesMain(item.node)) === true,
    janetImports: janetModules.uncarried,
    isReproducible,
    needsCompiler,
    sources: recording.modules.map((module) => module.source),
    diagnostics,
  };
}
