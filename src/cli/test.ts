import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CompileError, type Source, startOf } from "../diagnostics/diagnostic.ts";
import { nearestName } from "../diagnostics/suggest.ts";
import { declaredNamespace, impliedRoot } from "../load/declared-namespace.ts";
import { listCode } from "../load/source-files.ts";
import { attempt } from "../system/file-errors.ts";
import { isDirectory, withSlashes } from "../system/files.ts";
import { inScratchFolder } from "../system/folders.ts";
import { readSource } from "../system/read-source.ts";
import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { run } from "./run.ts";

export interface TestOptions extends EngineOptions {
  readonly namespace?: readonly string[];
  readonly test?: readonly string[];
}

interface TestFile {
  readonly source: Source;
  readonly ns: string;
  /** Undefined when the file cannot be found by its namespace. */
  readonly root: string | undefined;
}

/** `jolt test`: writes a program that loads the tests and runs them, and runs that as `jolt run` would. */
export async function test(
  paths: readonly string[],
  options: TestOptions,
  reporter: Reporter,
): Promise<number> {
  const found = findTestFiles(paths.length > 0 ? paths : ["test"]);
  const roots = [...new Set(found.flatMap(({ root }) => root ?? []))];
  const program = runnerText(selectFiles(found, options.namespace ?? []), found, options.test ?? []);
  return inScratchFolder((folder) => {
    const file = join(folder, "jolt-test.clj");
    attempt(`write ${file}`, () => writeFileSync(file, program));
    // The tests' own folders come first, so that each name leads to the file that was found.
    return run({ file }, [], { ...options, path: [...roots, ...(options.path ?? [])] }, reporter);
  });
}

function findTestFiles(paths: readonly string[]): TestFile[] {
  if (paths.length === 1 && paths[0] === "test" && !isDirectory("test"))
    throw new CompileError(
      "there is no test folder here",
      undefined,
      "Name the files or folders that hold the tests.",
    );
  const files = listCode(paths).map((path) => {
    const source = readSource(path);
    const ns = declaredNamespace(source);
    return { source, ns: ns ?? "user", root: impliedRoot(source, ns) };
  });
  if (files.length === 0)
    throw new CompileError(`no test was found: there is no .clj or .cljc file in ${paths.join(", ")}`);
  const owners = new Map<string, Source>();
  for (const { source, ns } of files) {
    const owner = ns === "user" ? undefined : owners.get(ns);
    // Loading only one of the two would pass over tests in silence.
    if (owner)
      throw new CompileError(
        `this file and ${owner.path} both define ${ns}`,
        startOf(source),
        "Rename one of the namespaces.",
      );
    owners.set(ns, source);
  }
  return files;
}

/** In a pattern, `*` stands for any text. */
function selectFiles(files: readonly TestFile[], patterns: readonly string[]): readonly TestFile[] {
  const selected = new Set(
    patterns.flatMap((pattern) => {
      const regex = new RegExp(
        `^${pattern.replace(/[^\w*-]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`).replaceAll("*", ".*")}$`,
        "u",
      );
      const matches = files.filter(({ ns }) => regex.test(ns));
      if (matches.length > 0) return matches;
      const near = nearestName(
        pattern,
        files.map(({ ns }) => ns),
      );
      throw new CompileError(
        `no test namespace matches ${pattern}`,
        undefined,
        near && `Did you mean ${near}?`,
      );
    }),
  );
  return patterns.length === 0 ? files : files.filter((file) => selected.has(file));
}

function runnerText(
  selected: readonly TestFile[],
  all: readonly TestFile[],
  names: readonly string[],
): string {
  const text = (value: string): string => JSON.stringify(value);
  const texts = (values: Iterable<string>): string => [...values].map(text).join(" ");
  const loads = selected.map(({ source, ns, root }) =>
    root === undefined ? `(clojure.core/load-file ${text(source.path)})` : `(clojure.core/require '${ns})`,
  );
  const paths = new Map(all.map(({ ns, source }) => [ns, withSlashes(source.path)]));
  const namespaces = new Set(selected.map(({ ns }) => ns));
  const call = `(clojure.test/run-command [${texts(namespaces)}] [${texts(names)}] {${texts([...paths].flat())}})`;
  return ["(require 'clojure.test)", ...loads, `(System/exit ${call})`].join("\n");
}
