// Runs jank-lang/clojure-test-suite, unmodified: npm run suite -- CHECKOUT [--engine janet|interpreter] [NAME…]
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { parseArgs } from "node:util";
import { declaredNamespace } from "../src/load/declared-namespace.ts";
import { listSources } from "../src/load/source-files.ts";
import { packageRoot } from "../src/system/package-paths.ts";
import { readSource } from "../src/system/read-source.ts";

interface Outcome {
  readonly ns: string;
  readonly passed: number;
  readonly failed: number;
  /** Why the file is not clean. Empty if it is. */
  readonly problems: string;
}

const usage = "Usage: npm run suite -- CHECKOUT [--engine janet|interpreter] [NAME…]";
const countsLine = /^;; counts (\S+) (\d+) (\d+)\n/gm;

/** A program that tests the namespaces, and follows each one's report with its counts. */
function driver(namespaces: readonly string[]): string {
  const tests = namespaces.map((ns) => `(require '${ns})\n(report '${ns})`);
  return `(require 'clojure.test)
(defn report [ns]
  (let [{:keys [pass fail error]} (clojure.test/test-ns ns)]
    (println "\\n;; counts" ns pass (+ fail error))))
${tests.join("\n")}
(shutdown-agents)`;
}

function outcomesIn(output: string): Outcome[] {
  let start = 0;
  return [...output.matchAll(countsLine)].map((match) => {
    const [line, ns = "", passed, failed] = match;
    const report = output.slice(start, match.index).replace(`Testing ${ns}`, "").trim();
    start = match.index + line.length;
    // The suite skips the tests of a var that is absent. That is no pass.
    const isClean = failed === "0" && !/^SKIP - /m.test(report);
    return { ns, passed: Number(passed), failed: Number(failed), problems: isClean ? "" : report };
  });
}

/** Runs the namespaces as one program. If that stops early, the rest are halved until the culprit is alone. */
function runAll(namespaces: readonly string[], run: (program: string) => [string, string]): Outcome[] {
  if (namespaces.length === 0) return [];
  const [stdout, stderr] = run(driver(namespaces));
  const outcomes = outcomesIn(stdout);
  const rest = namespaces.slice(outcomes.length);
  if (namespaces.length === 1 && rest[0])
    return [{ ns: rest[0], passed: 0, failed: 0, problems: `It did not finish.\n${stderr.trim()}` }];
  const half = Math.ceil(rest.length / 2);
  return [...outcomes, ...runAll(rest.slice(0, half), run), ...runAll(rest.slice(half), run)];
}

function testNamespaces(root: string, names: readonly string[]): string[] {
  return listSources([root])
    .filter((file) => names.length === 0 || names.includes(basename(file, extname(file))))
    .map((file) => readSource(file))
    .filter((source) => source.text.includes("deftest"))
    .flatMap((source) => declaredNamespace(source) ?? []);
}

function main(): number {
  const { values, positionals } = parseArgs({
    options: { engine: { type: "string", default: "janet" } },
    allowPositionals: true,
  });
  const [checkout, ...names] = positionals;
  const root = join(checkout ?? "", "test");
  const namespaces = checkout && existsSync(root) ? testNamespaces(root, names) : [];
  if (namespaces.length === 0 || !["janet", "interpreter"].includes(values.engine)) {
    console.error(
      checkout && namespaces.length === 0 ? `There are no such tests in ${root}.\n${usage}` : usage,
    );
    return 2;
  }
  const folder = mkdtempSync(join(tmpdir(), "jolt-suite-"));
  const run = (program: string): [string, string] => {
    const file = join(folder, "suite.clj");
    writeFileSync(file, program);
    const command = [join(packageRoot, "dist", "jolt.cjs"), "run", "--engine", values.engine, "--path", root];
    const { stdout, stderr } = spawnSync(process.execPath, [...command, file], {
      encoding: "utf8",
      timeout: 300_000,
      maxBuffer: 2 ** 28,
    });
    return [stdout, stderr];
  };
  try {
    return summarize(runAll(namespaces, run), values.engine);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function summarize(outcomes: readonly Outcome[], engine: string): number {
  const unclean = outcomes.filter(({ problems }) => problems);
  for (const { ns, passed, failed, problems } of unclean)
    console.log(`== ${ns}: ${passed} passed, ${failed} failed\n${problems}\n`);
  const total = (key: "passed" | "failed"): number =>
    outcomes.reduce((sum, outcome) => sum + outcome[key], 0);
  console.log(
    `${engine}: ${total("passed")} assertions passed, ${total("failed")} failed; ` +
      `${outcomes.length - unclean.length} of ${outcomes.length} files clean`,
  );
  return unclean.length === 0 ? 0 : 1;
}

process.exitCode = main();
