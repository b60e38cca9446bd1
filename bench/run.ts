// Times each program in bench/programs as a whole process: npm run bench -- [--runs N] [NAME…]
// The name `compiler` picks the timings of the compiler itself, and `startup` those of hello world.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { packageRoot } from "../src/library/location.ts";
import { compileProject } from "../src/project/compile-project.ts";
import { findJanet, howToGetJanet } from "../src/runner/engine.ts";
import { printCompilerTimes } from "./compile.ts";
import { printStartupTimes } from "./startup.ts";

type Command = readonly [executable: string, ...args: string[]];

/** Median milliseconds. One is missing if the program failed, printed the wrong text, or was not run. */
interface Timings {
  readonly jolt: number | undefined;
  readonly janet: number | undefined;
  readonly nbb: number | undefined;
}

const programs = join(packageRoot, "bench", "programs");
// Extra certificates add about 50 ms to the start of Node, and so of nbb.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

function timeOnce([executable, ...args]: Command, expected: string): number | undefined {
  const start = performance.now();
  const { status, stdout } = spawnSync(executable, args, { env, encoding: "utf8", timeout: 120_000 });
  return status === 0 && stdout === expected ? performance.now() - start : undefined;
}

function medianTime(command: Command, expected: string, runs: number): number | undefined {
  const times: number[] = [];
  while (times.length < runs) {
    const time = timeOnce(command, expected);
    if (time === undefined) return undefined;
    times.push(time);
  }
  return times.sort((a, b) => a - b)[Math.floor(runs / 2)];
}

function measure(name: string, janet: string, hasNbb: boolean, runs: number): Timings {
  const file = (extension: string): string => join(programs, `${name}.${extension}`);
  const expected = readFileSync(file("out"), "utf8");
  const time = (...command: Command): number | undefined => medianTime(command, expected, runs);
  const outDir = mkdtempSync(join(tmpdir(), "jolt-bench-"));
  try {
    const { ok, entry } = compileProject({ paths: [file("clj")], outDir });
    return {
      jolt: ok && entry ? time(janet, join(outDir, entry)) : undefined,
      janet: time(janet, file("janet")),
      nbb: hasNbb ? time("nbb", file("clj")) : undefined,
    };
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}

function ratio(a: number | undefined, b: number | undefined): number | undefined {
  return a && b && a / b;
}

function geometricMean(values: readonly (number | undefined)[]): number | undefined {
  const logs = values.filter((value) => value !== undefined).map(Math.log);
  return logs.length > 0 ? Math.exp(logs.reduce((sum, log) => sum + log) / logs.length) : undefined;
}

const columns: readonly { title: string; digits: number; value(timings: Timings): number | undefined }[] = [
  { title: "Jolt ms", digits: 0, value: ({ jolt }) => jolt },
  { title: "Janet ms", digits: 0, value: ({ janet }) => janet },
  { title: "nbb ms", digits: 0, value: ({ nbb }) => nbb },
  { title: "Jolt / Janet", digits: 2, value: ({ jolt, janet }) => ratio(jolt, janet) },
  { title: "nbb / Jolt", digits: 2, value: ({ jolt, nbb }) => ratio(nbb, jolt) },
];

function printRow(label: string, cells: readonly string[]): void {
  console.log(`| ${[label.padEnd(14), ...cells.map((cell) => cell.padStart(12))].join(" | ")} |`);
}

/** For one program, the geometric mean is that program's own figure. */
function printMeans(label: string, results: readonly Timings[]): void {
  printRow(
    label,
    columns.map(({ value, digits }) => geometricMean(results.map(value))?.toFixed(digits) ?? "-"),
  );
}

const { values, positionals } = parseArgs({ options: { runs: { type: "string" } }, allowPositionals: true });
const runs = Number(values.runs ?? 5);
if (!Number.isInteger(runs) || runs < 1) stop("--runs takes a whole number above 0.");

const names = readdirSync(programs)
  .filter((file) => file.endsWith(".clj"))
  .map((file) => basename(file, ".clj"))
  .filter((name) => positionals.length === 0 || positionals.some((part) => name.includes(part)))
  .sort();
const timesCompiler = positionals.length === 0 || positionals.includes("compiler");
if (timesCompiler) await printCompilerTimes(runs);
const janet = findJanet() ?? stop(`The benchmarks need janet. ${howToGetJanet}`);
const timesStartup = positionals.length === 0 || positionals.includes("startup");
if (timesStartup) printStartupTimes(janet);
if ((timesCompiler || timesStartup) && names.length === 0) process.exit(0);
if (names.length === 0) stop(`No benchmark matches ${positionals.join(" or ")}.`);

const hasNbb = spawnSync("nbb", ["--version"], { env }).status === 0;

console.log(`Median of ${runs} runs on ${cpus()[0]?.model}.${hasNbb ? "" : " nbb is not on PATH."}\n`);
printRow(
  "Program",
  columns.map(({ title }) => title),
);
printRow(
  "---",
  columns.map(() => "---:"),
);
const results = names.map((name) => {
  const timings = measure(name, janet, hasNbb, runs);
  printMeans(name, [timings]);
  return { name, ...timings };
});
printMeans("geometric mean", results);

for (const runner of ["nbb", "janet", "jolt"] as const) {
  const failed = results.filter((result) => result[runner] === undefined).map(({ name }) => name);
  if (failed.length === 0 || (runner === "nbb" && !hasNbb)) continue;
  console.error(`\nWith ${runner}, these failed or printed the wrong text: ${failed.join(", ")}`);
  if (runner !== "nbb") process.exitCode = 1;
}
