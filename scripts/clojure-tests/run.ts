// Runs Clojure's own tests, unmodified. docs/reference/compatibility.md says how.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { packageRoot } from "../../src/system/package-paths.ts";
import { allowedDifferences, testNamespaces } from "./selection.ts";

const verdicts = {
  passed: "pass",
  unavailable: "reach something unavailable",
  worded: "throw as they should, in other words or another class",
  threw: "throw where the JVM does not",
  allowed: "meet a documented difference",
  wrong: "give a wrong value or do not finish",
};

type Verdict = keyof typeof verdicts;

interface Test {
  readonly id: string;
  readonly problems: string[];
}

interface Outcome {
  readonly name: string;
  readonly tests: readonly Test[];
  readonly hasLoaded: boolean;
  /** What it wrote to standard error, if it stopped early. */
  readonly crash: string | undefined;
}

const usage =
  "Usage: npm run clojure-tests -- CHECKOUT [--path LIBRARY]… [--engine janet|interpreter] [--verbose] [NAME…]";
const secondsForEachFile = 900;
const longestProblem = 500;

function runNamespace(name: string, checkout: string, options: readonly string[]): Outcome {
  const folder = mkdtempSync(join(tmpdir(), "jolt-clojure-tests-"));
  try {
    // One test reads it from the working directory.
    copyFileSync(join(checkout, "readme.txt"), join(folder, "readme.txt"));
    const driver = readFileSync(join(packageRoot, "scripts", "clojure-tests", "driver.clj"), "utf8");
    const ns = `clojure.test-clojure.${name}`;
    // eval keeps the compiler at hand for every file alike.
    writeFileSync(
      join(folder, "main.clj"),
      `${driver}\n(require 'clojure.test-helper '${ns})\n(run-namespace (eval ''${ns}))\n`,
    );
    const { stdout, stderr } = spawnSync(
      process.execPath,
      [join(packageRoot, "dist", "jolt.cjs"), "run", ...options, "main.clj"],
      { cwd: folder, encoding: "utf8", timeout: secondsForEachFile * 1000, maxBuffer: 2 ** 28 },
    );
    return outcomeOf(name, stdout, stderr);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function outcomeOf(name: string, stdout: string, stderr: string): Outcome {
  const tests = new Map<string, Test>();
  const events = new Set<string>();
  let current: Test | undefined;
  for (const [, event = "", text = ""] of stdout.matchAll(/;; (loaded|test|gave|threw|finished)\b ?(.*)/g)) {
    events.add(event);
    if (event === "test") {
      current = tests.get(text) ?? { id: `${name}/${text}`, problems: [] };
      tests.set(text, current);
    } else if (event === "gave" || event === "threw") current?.problems.push(`${event} at ${text}`);
  }
  const crash = events.has("finished") ? undefined : stderr.trim();
  if (crash !== undefined) current?.problems.push("It did not finish.");
  return { name, tests: [...tests.values()], hasLoaded: events.has("loaded"), crash };
}

function verdictOfProblem(problem: string): Verdict {
  if (problem.includes("jolt.UnavailableError")) return "unavailable";
  if (!problem.startsWith("threw")) return "wrong";
  return /; expected \(\S*(thrown|fails-with)/.test(problem) ? "worded" : "threw";
}

/** That of its worst problem. */
function verdictOf({ id, problems }: Test): Verdict {
  const found = new Set(problems.map(verdictOfProblem));
  if (found.has("wrong")) return allowedDifferences.has(id) ? "allowed" : "wrong";
  return (["threw", "unavailable", "worded"] as const).find((verdict) => found.has(verdict)) ?? "passed";
}

function show({ name, tests, crash }: Outcome, isVerbose: boolean): void {
  for (const test of tests) {
    const verdict = verdictOf(test);
    if (verdict === "passed" || (verdict !== "wrong" && !isVerbose)) continue;
    console.log(`== ${test.id}: ${verdict}`);
    for (const problem of new Set(test.problems))
      if (verdict === "allowed" || verdictOfProblem(problem) === verdict)
        console.log(`  ${problem.slice(0, longestProblem)}`);
  }
  if (crash !== undefined) console.log(`== ${name} did not finish\n${crash}`);
}

function summarize(outcomes: readonly Outcome[], engine: string): number {
  const found = outcomes.flatMap(({ tests }) => tests.map(verdictOf));
  const loaded = outcomes.filter(({ hasLoaded }) => hasLoaded).length;
  console.log(`${engine}: ${loaded} of ${outcomes.length} files load. Of ${found.length} tests:`);
  for (const [verdict, meaning] of Object.entries(verdicts))
    console.log(`${found.filter((each) => each === verdict).length} ${meaning}`);
  return found.includes("wrong") || outcomes.some(({ crash }) => crash !== undefined) ? 1 : 0;
}

function main(): number {
  const { values, positionals } = parseArgs({
    options: {
      engine: { type: "string", default: "janet" },
      path: { type: "string", multiple: true, default: [] },
      verbose: { type: "boolean", default: false },
    },
    allowPositionals: true,
  });
  const [checkout = "", ...names] = positionals;
  const root = join(checkout, "test");
  if (!existsSync(join(root, "clojure", "test_clojure"))) {
    console.error(`There are no tests of Clojure in ${root}.\n${usage}`);
    return 2;
  }
  const paths = [root, ...values.path].flatMap((path) => ["--path", resolve(path)]);
  const outcomes = (names.length > 0 ? names : testNamespaces).map((name) => {
    const outcome = runNamespace(name, checkout, ["--engine", values.engine, ...paths]);
    show(outcome, values.verbose);
    return outcome;
  });
  return summarize(outcomes, values.engine);
}

process.exitCode = main();
