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

export const portable = programsIn("conformance", "regressions", "library");
export const forJanet = [...portable, ...programsIn("janet")];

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
