// The programs under fixtures/ that come with the JVM's output. Each way of running them has a test file, so they share the cores.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { createSearchPath } from "../../src/load/search-path.ts";
import { listSources } from "../../src/load/source-files.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { lacks } from "./needs.ts";

const namedZone = /"(Africa|America|Asia|Australia|Europe|Pacific)\//;

export const fixtures = join(packageRoot, "fixtures");

function programsIn(...folders: string[]): string[] {
  const names = listSources(folders.map((name) => join(fixtures, name))).map((file) =>
    relative(fixtures, file),
  );
  // Deeper files belong to projects, or are loaded by a program.
  return names.filter((name) => /^\w+\/[^/]+\.clj$/.test(name));
}

const portable = programsIn("conformance", "regressions", "library");
export const toCompile = [...portable, ...programsIn("janet")];

// A session starts cold, which costs more than most fixtures do. So by default an engine gets only those that
// exercise what is its own: the interpreter's kernel, and either engine's linking of vars and namespaces.
const runsAll = Boolean(process.env.JOLT_TEST_ALL);
const relinking = programsIn("regressions").filter((name) =>
  /with-redefs|alter-var-root|in-ns|\(eval |load-string/.test(readFileSync(join(fixtures, name), "utf8")),
);
export const toInterpret = runsAll ? portable : [...programsIn("conformance", "library"), ...relinking];
export const toSend = runsAll ? toCompile : [...programsIn("conformance", "janet"), ...relinking];

export function capturingOptions() {
  const streams = { stdout: "", stderr: "" };
  const options = {
    searchPath: createSearchPath({ cwd: fixtures }),
    onOutput: (text: string) => (streams.stdout += text),
    onError: (text: string) => (streams.stderr += text),
  };
  return { streams, options };
}

/** `run` checks that the file succeeds, and returns its standard output. */
export function testEach(programs: readonly string[], run: (file: string) => Promise<string>): void {
  test.for(programs)("%s", async (name, { skip }) => {
    const file = join(fixtures, name);
    skip(lacks("zones") && namedZone.test(readFileSync(file, "utf8")));
    expect(await run(file)).toBe(readFileSync(file.replace(/\.clj$/, ".out"), "utf8"));
  });
}
