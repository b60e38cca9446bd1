import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildProject, type ProjectOptions, type ProjectResult } from "../../src/compile/project.ts";
import { renderDiagnostic } from "../../src/diagnostics/render.ts";
import { printNode } from "../../src/ir/print.ts";
import { validate } from "../../src/ir/validate.ts";
import { standardLibrary } from "../../src/library/built-library.ts";
import { type Outcome, runJanet, runJolt } from "./processes.ts";

/** Compiles with the validator between the passes. */
export function compileChecked(options: ProjectOptions): ProjectResult {
  return buildProject({
    ...options,
    inspect(pass, before, after) {
      const problems = after === before ? [] : validate(after, standardLibrary());
      if (problems.length > 0) throw new Error(`after ${pass}: ${problems.join("; ")}\n${printNode(after)}`);
    },
  });
}

/** By file name. It starts from program.clj. */
export type Sources = Readonly<Record<string, string>>;

export function withSourceFile<Result>(
  source: string | Sources,
  use: (file: string, folder: string) => Result,
): Result {
  const folder = mkdtempSync(join(tmpdir(), "jolt-test-"));
  try {
    const files = typeof source === "string" ? { "program.clj": source } : source;
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return use(join(folder, "program.clj"), folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function outputOf({ status, stdout, stderr }: Outcome): string {
  if (status !== 0) throw new Error(`exit status ${status}: ${stderr}`);
  return stdout;
}

/** Gives `use` the path of the compiled program. */
export function withCompiled<Result>(
  source: string | Sources,
  use: (script: string) => Result,
  optimize = true,
): Result {
  return withSourceFile(source, (file, folder) => {
    const {
      ok,
      entry = "",
      diagnostics,
    } = compileChecked({ paths: [file], outDir: join(folder, "out"), cwd: folder, optimize });
    if (!ok)
      throw new Error(diagnostics.map((problem) => renderDiagnostic(problem, { colour: false })).join("\n"));
    return use(join(folder, "out", entry));
  });
}

/** What the source prints when compiled and run by janet. */
export function onJanet(source: string | Sources, optimize = true): string {
  return withCompiled(source, (script) => outputOf(runJanet([script])), optimize);
}

export function onInterpreter(source: string | Sources): string {
  return withSourceFile(source, (file, cwd) =>
    outputOf(runJolt(["run", "--engine", "interpreter", file], { cwd })),
  );
}

/** What the source prints, and then nil, when a live janet is sent one form at a time, as at a REPL. */
export function inSession(source: string | Sources): string {
  const command = ["eval", "--engine", "janet", "--path", ".", '(load-file "program.clj")'];
  return withSourceFile(source, (_, cwd) => outputOf(runJolt(command, { cwd })));
}
