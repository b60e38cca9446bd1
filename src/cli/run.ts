import { join } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { storeCached } from "../output/run-cache.ts";
import { writeOutput } from "../output/write.ts";
import { runScript } from "../runner/run-script.ts";
import type { ProgramStart } from "../session/session.ts";
import { type Finding, loggingAccess } from "../system/file-access.ts";
import { inScratchFolder } from "../system/folders.ts";
import type { Entry } from "./launch.ts";
import { isProfiled, type RunOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { type Setup, setUp } from "./setup.ts";
import { sessionOptions, withSession } from "./with-session.ts";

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
  options: RunOptions,
  reporter: Reporter,
  cacheKey?: unknown,
): Promise<number> {
  const inputs = new Map<string, Finding>();
  const setup = loggingAccess(inputs, () => setUp(options, reporter));
  return profiledIfAsked(options, setup, ({ engine, ...rest }) =>
    engine.kind === "janet"
      ? runOnJanet(entry, args, { ...rest, engine }, { inputs, key: cacheKey })
      : runLive({ ...entry, args }, { ...rest, engine }),
  );
}

export function runPrepared(start: ProgramStart, options: RunOptions, reporter: Reporter): Promise<number> {
  return profiledIfAsked(options, setUp(options, reporter), (setup) => runLive(start, setup));
}

async function profiledIfAsked(
  options: RunOptions,
  setup: Setup,
  start: (setup: Setup) => Promise<number>,
): Promise<number> {
  if (!isProfiled(options)) return start(setup);
  const { profiled } = await import("../profile/profile.ts");
  return profiled(setup.engine, options.profileOutput, (engine) => start({ ...setup, engine }));
}

async function runLive(start: ProgramStart, setup: Setup): Promise<number> {
  const { WorkerSession } = await import("../session/worker-session.ts");
  const session = new WorkerSession(sessionOptions(setup));
  return withSession(session, () => session.runProgram(start));
}

async function runOnJanet(
  entry: Entry,
  args: string[],
  setup: Setup & { readonly engine: { readonly kind: "janet" } },
  cache: { readonly inputs: Map<string, Finding>; readonly key: unknown },
): Promise<number> {
  const { compileProgram } = await import("../compile/program.ts");
  const { searchPath, reporter, engine } = setup;
  const roots = "file" in entry ? { files: [entry.file] } : entry;
  const program = loggingAccess(cache.inputs, () =>
    compileProgram({ ...roots, searchPath, isClosed: true, runsAtOnce: true }),
  );
  if (program.needsCompiler) return runLive({ ...entry, args }, setup);
  if (reporter.report(program.diagnostics) || program.entry === undefined) return 1;
  checkMain(entry, program);
  const isCacheable = cache.key !== undefined && program.isReproducible;
  const cached = isCacheable && storeCached(cache.key, { ...program, entry: program.entry }, cache.inputs);
  if (cached) return runScript(engine.executable, cached, args, engine.flags);
  const script = program.entry;
  return inScratchFolder((folder) => {
    writeOutput(folder, program.files);
    return runScript(engine.executable, join(folder, script), args, engine.flags);
  });
}
