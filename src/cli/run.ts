import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { attempt } from "../project/file-errors.ts";
import { writeOutput } from "../project/output.ts";
import { runScript } from "../runner/run-script.ts";
import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { type Setup, setUp } from "./setup.ts";
import { sessionOptions, withSession } from "./with-session.ts";

type Entry = { readonly file: string } | { readonly mainNamespace: string };

export async function run(
  entry: Entry,
  args: string[],
  options: EngineOptions,
  reporter: Reporter,
): Promise<number> {
  const setup = setUp(options, reporter);
  if (setup.engine.kind === "janet") return runOnJanet(setup.engine.executable, entry, args, setup);
  const { WorkerSession } = await import("../session/worker-session.ts");
  const session = new WorkerSession(sessionOptions(setup));
  return withSession(session, () => session.runProgram({ ...entry, args }));
}

async function runOnJanet(
  janet: string,
  entry: Entry,
  args: string[],
  { searchPath, reporter }: Setup,
): Promise<number> {
  const { compileProgram } = await import("../project/compile.ts");
  const program = compileProgram({
    ...("file" in entry ? { files: [entry.file] } : entry),
    searchPath,
    isClosed: true,
  });
  if (reporter.report(program.diagnostics) || program.entry === undefined) return 1;
  if ("mainNamespace" in entry && !program.hasMain) {
    throw new CompileError(
      `the namespace ${entry.mainNamespace} has no -main`,
      undefined,
      "Define (defn -main [& args] …) there.",
    );
  }
  const folder = attempt(`create a folder in ${tmpdir()}`, () => mkdtempSync(join(tmpdir(), "jolt-")));
  try {
    writeOutput(folder, program.files);
    return await runScript(janet, join(folder, program.entry), args);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
