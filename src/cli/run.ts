import { join } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { writeOutput } from "../project/output.ts";
import { storeCached } from "../project/run-cache.ts";
import { runScript } from "../runner/run-script.ts";
import { type Finding, loggingAccess } from "../system/file-access.ts";
import { inScratchFolder } from "../system/folders.ts";
import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { type Setup, setUp } from "./setup.ts";
import { sessionOptions, withSession } from "./with-session.ts";

export type Entry = { readonly file: string } | { readonly mainNamespace: string };

export function checkMain(entry: Entry, program: { readonly hasMain: boolean }): void {
  if ("mainNamespace" in entry && !program.hasMain) {
    throw new CompileError(
      `the namespace ${entry.mainNamespace} has no -main`,
      undefined,
      "Define (defn -main [& args] …) there.",
    );
  }
}

/** With a `cacheKey`, the compiled program is kept for the next run. */
export async function run(
  entry: Entry,
  args: string[],
  options: EngineOptions,
  reporter: Reporter,
  cacheKey?: unknown,
): Promise<number> {
  const inputs = new Map<string, Finding>();
  const setup = loggingAccess(inputs, () => setUp(options, reporter));
  if (setup.engine.kind === "janet")
    return runOnJanet(setup.engine.executable, entry, args, setup, { inputs, key: cacheKey });
  return runLive(entry, args, setup);
}

async function runLive(entry: Entry, args: string[], setup: Setup): Promise<number> {
  const { WorkerSession } = await import("../session/worker-session.ts");
  const session = new WorkerSession(sessionOptions(setup));
  return withSession(session, () => session.runProgram({ ...entry, args }));
}

async function runOnJanet(
  janet: string,
  entry: Entry,
  args: string[],
  setup: Setup,
  cache: { readonly inputs: Map<string, Finding>; readonly key: unknown },
): Promise<number> {
  const { compileProgram } = await import("../project/compile.ts");
  const { searchPath, reporter } = setup;
  const roots = "file" in entry ? { files: [entry.file] } : entry;
  const program = loggingAccess(cache.inputs, () =>
    compileProgram({ ...roots, searchPath, isClosed: true, runsAtOnce: true }),
  );
  if (program.needsCompiler) return runLive(entry, args, setup);
  if (reporter.report(program.diagnostics) || program.entry === undefined) return 1;
  checkMain(entry, program);
  const isCacheable = cache.key !== undefined && program.isReproducible;
  const cached = isCacheable && storeCached(cache.key, { ...program, entry: program.entry }, cache.inputs);
  if (cached) return runScript(janet, cached, args);
  const script = program.entry;
  return inScratchFolder((folder) => {
    writeOutput(folder, program.files);
    return runScript(janet, join(folder, script), args);
  });
}
