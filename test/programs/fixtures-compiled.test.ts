import { join } from "node:path";
import { describe, expect } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { temporaryFolder } from "../support/files.ts";
import { fixtures, testEach, toCompile } from "../support/fixtures.ts";
import { janet, runJanet } from "../support/processes.ts";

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

describe.skipIf(!janet)("compiled, and run by janet alone", () => testEach(toCompile, compiled));
