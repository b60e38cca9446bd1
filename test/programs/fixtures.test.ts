import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { createSearchPath } from "../../src/load/search-path.ts";
import { listSources } from "../../src/load/source-files.ts";
import { createSession, ProgramExit } from "../../src/session/session.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { readSource } from "../../src/system/read-source.ts";
import { temporaryFolder } from "../support/files.ts";
import { janet, runJanet } from "../support/processes.ts";

const fixtures = join(packageRoot, "fixtures");

function programsIn(...folders: string[]): string[] {
  const names = listSources(folders.map((name) => join(fixtures, name))).map((file) =>
    relative(fixtures, file),
  );
  // Deeper files belong to projects, or are loaded by a program.
  return names.filter((name) => /^\w+\/[^/]+\.clj$/.test(name));
}

const portable = programsIn("conformance", "regressions", "library");
const forJanet = [...portable, ...programsIn("janet")];

function capturingOptions() {
  const streams = { stdout: "", stderr: "" };
  const options = {
    searchPath: createSearchPath({ cwd: fixtures }),
    onOutput: (text: string) => (streams.stdout += text),
    onError: (text: string) => (streams.stderr += text),
  };
  return { streams, options };
}

/** Each way of running a file checks that it succeeds, and returns its standard output. */
async function compiled(file: string): Promise<string> {
  const outDir = temporaryFolder();
  const { diagnostics, entry = "" } = compileProject({ paths: [file], outDir, cwd: fixtures });
  expect(diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message)).toEqual(
    [],
  );
  const { status, stdout, stderr } = runJanet([join(outDir, entry)]);
  expect(status, stderr).toBe(0);
  return stdout;
}

async function sentAsData(file: string): Promise<string> {
  const { streams, options } = capturingOptions();
  const session = createSession({ ...options, engine: { kind: "janet", executable: janet } });
  onTestFinished(() => session.close());
  // An empty program waits for the tasks that the file has left running.
  await session.evaluate(readSource(file)).then(
    async () => expect(await session.runProgram({ args: [] })).toBe(0),
    (end) => expect(end).toEqual(new ProgramExit(0)),
  );
  return streams.stdout;
}

async function interpreted(file: string): Promise<string> {
  const { streams, options } = capturingOptions();
  const session = createSession({ ...options, engine: { kind: "interpreter" } });
  expect(await session.runProgram({ file, args: [] }), streams.stderr).toBe(0);
  return streams.stdout;
}

for (const [way, run, programs, isSkipped] of [
  ["compiled, and run by janet alone", compiled, forJanet, !janet],
  ["sent to janet as data", sentAsData, forJanet, !janet],
  ["interpreted", interpreted, portable, false],
] as const) {
  describe.skipIf(isSkipped)(way, () => {
    test.each(programs)("%s", async (name) => {
      const file = join(fixtures, name);
      expect(await run(file)).toBe(readFileSync(file.replace(/\.clj$/, ".out"), "utf8"));
    });
  });
}
