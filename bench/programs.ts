// Times each program of a folder as a whole process, beside its hand-written Janet and nbb where they exist.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { packageRoot } from "../src/library/location.ts";
import { compileProject } from "../src/project/compile-project.ts";
import { median } from "./median.ts";

const runners = ["jolt", "janet", "nbb", "interpreter"] as const;

interface Measurement {
  readonly millis: number;
  readonly megabytes: number | undefined;
}

/** A runner is missing if it was not run, and null if it failed or printed the wrong text. */
type Result = Partial<Record<(typeof runners)[number], Measurement | null>>;

// Extra certificates add about 50 ms to the start of Node, and so of nbb.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
const gnuTime = ["/usr/bin/time", "--format=%M"];

function succeeds([executable = "", ...args]: readonly string[]): boolean {
  return spawnSync(executable, args, { env }).status === 0;
}

function measure(
  command: readonly string[],
  expected: string,
  runs: number,
  wrapper: readonly string[],
): Measurement | null {
  const [executable = "", ...args] = [...wrapper, ...command];
  const times: number[] = [];
  let kilobytes = 0;
  while (times.length < runs) {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(executable, args, {
      env,
      encoding: "utf8",
      timeout: 120_000,
    });
    if (status !== 0 || stdout !== expected) return null;
    times.push(performance.now() - start);
    kilobytes = Number(stderr.trim().split("\n").at(-1));
  }
  return { millis: median(times), megabytes: wrapper.length > 0 ? kilobytes / 1024 : undefined };
}

function ratio(a: Measurement | null | undefined, b: Measurement | null | undefined): number | undefined {
  return a && b ? a.millis / b.millis : undefined;
}

const columns: readonly { title: string; digits: number; value(result: Result): number | undefined }[] = [
  { title: "Jolt ms", digits: 0, value: ({ jolt }) => jolt?.millis },
  { title: "nbb ms", digits: 0, value: ({ nbb }) => nbb?.millis },
  { title: "nbb / Jolt", digits: 2, value: ({ jolt, nbb }) => ratio(nbb, jolt) },
  { title: "Jolt / Janet", digits: 2, value: ({ jolt, janet }) => ratio(jolt, janet) },
  { title: "Interpreter / nbb", digits: 2, value: ({ interpreter, nbb }) => ratio(interpreter, nbb) },
  { title: "Jolt MB", digits: 0, value: ({ jolt }) => jolt?.megabytes },
  { title: "nbb MB", digits: 0, value: ({ nbb }) => nbb?.megabytes },
];

function geometricMean(values: readonly (number | undefined)[]): number | undefined {
  const logs = values.filter((value) => value !== undefined).map(Math.log);
  return logs.length > 0 ? Math.exp(logs.reduce((sum, log) => sum + log) / logs.length) : undefined;
}

function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

/** For one program, the geometric mean is that program's own figure. */
function printMeans(label: string, results: readonly Result[]): void {
  printRow([
    label,
    ...columns.map(({ value, digits }) => geometricMean(results.map(value))?.toFixed(digits) ?? "-"),
  ]);
}

export function programsIn(folder: string): string[] {
  const files = readdirSync(join(packageRoot, "bench", folder)).filter((file) => /\.cljc?$/.test(file));
  return files.sort().map((file) => join(packageRoot, "bench", folder, file));
}

/** False if Jolt or the hand-written Janet failed on any program. */
export function printProgramTimes(files: readonly string[], janet: string, runs: number): boolean {
  const hasNbb = succeeds(["nbb", "--version"]);
  const wrapper = succeeds([...gnuTime, "true"]) ? gnuTime : [];
  printRow(["Program", ...columns.map(({ title }) => title)]);
  printRow(["---", ...columns.map(() => "---:")]);
  const results = files.map((file): Result & { name: string } => {
    const { dir, name } = parse(file);
    const expected = readFileSync(join(dir, `${name}.out`), "utf8");
    const run = (...command: string[]): Measurement | null => measure(command, expected, runs, wrapper);
    const [outDir, handWritten] = [mkdtempSync(join(tmpdir(), "jolt-bench-")), join(dir, `${name}.janet`)];
    try {
      const { ok, entry } = compileProject({ paths: [file], outDir });
      const result = {
        name,
        jolt: ok && entry ? run(janet, join(outDir, entry)) : null,
        janet: existsSync(handWritten) ? run(janet, handWritten) : undefined,
        nbb: hasNbb ? run("nbb", file) : undefined,
        interpreter: run(
          process.execPath,
          join(packageRoot, "dist", "jolt.cjs"),
          "run",
          "--engine",
          "interpreter",
          file,
        ),
      };
      printMeans(name, [result]);
      return result;
    } finally {
      rmSync(outDir, { recursive: true, force: true });
    }
  });
  printMeans("**geometric mean**", results);
  console.log();
  const failures = runners.flatMap((runner) =>
    results.filter((result) => result[runner] === null).map(({ name }) => ({ runner, name })),
  );
  for (const { runner, name } of failures)
    console.error(`With ${runner}, ${name} failed or printed the wrong text.`);
  return failures.every(({ runner }) => runner === "nbb");
}
