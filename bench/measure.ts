// Runs and times the processes that every benchmark is made of.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileProject } from "../src/compile/project.ts";
import { packageRoot } from "../src/system/package-paths.ts";

export type Command = readonly string[];

export interface Settings {
  readonly janet: string;
  readonly runs: number;
  /** Counts a process's CPU time in place of the time that passes, for a machine that has other work. */
  readonly countsCpu: boolean;
}

export interface Run {
  readonly stdout: string;
  readonly millis: number;
  /** Missing without GNU time. */
  readonly usage: { readonly cpuMillis: number; readonly megabytes: number } | undefined;
}

export const benchRoot = join(packageRoot, "bench");
export const jolt = [process.execPath, join(packageRoot, "dist", "jolt.cjs")] as const;

// Extra certificates add about 50 ms to the start of Node, and so of nbb.
export const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function succeeds([executable = "", ...args]: Command): boolean {
  return spawnSync(executable, args, { env }).status === 0;
}

export function isInstalled(program: string): boolean {
  return !spawnSync(program, ["--help"], { env }).error;
}

// A kill would reach only `time`, and leave the program running. So the limit is `timeout`'s, inside it.
const limitSeconds = 300;
const gnuTime = ["/usr/bin/time", "--format=%U %S %M", "timeout", String(limitSeconds)];
export const hasGnuTime = succeeds([...gnuTime, "true"]);

/** Undefined if the command fails, or takes over five minutes. */
export function runOnce(command: Command): Run | undefined {
  const [executable = "", ...args] = hasGnuTime ? [...gnuTime, ...command] : command;
  const start = performance.now();
  const timeout = hasGnuTime ? undefined : limitSeconds * 1000;
  const { status, stdout, stderr } = spawnSync(executable, args, { env, encoding: "utf8", timeout });
  const millis = performance.now() - start;
  if (status !== 0) return undefined;
  const [user = 0, system = 0, kilobytes = 0] = stderr.trim().split(/\s/).slice(-3).map(Number);
  const usage = { cpuMillis: (user + system) * 1000, megabytes: kilobytes / 1024 };
  return { stdout, millis, usage: hasGnuTime ? usage : undefined };
}

/** Undefined as soon as one run fails or prints the wrong text. */
export function runRepeatedly(
  command: Command,
  runs: number,
  isRight: (stdout: string) => boolean = () => true,
): Run[] | undefined {
  const done: Run[] = [];
  while (done.length < runs) {
    const run = runOnce(command);
    if (!run || !isRight(run.stdout)) return undefined;
    done.push(run);
  }
  return done;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] as number;
}

/** A new folder, which is removed when the benchmarks end. */
export function scratchFolder(): string {
  return mkdtempSync(join(scratchRoot, "part-"));
}

const scratchRoot = mkdtempSync(join(tmpdir(), "jolt-bench-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** The command that runs a file's standalone output. Undefined if it does not compile. */
export function compiled(file: string, janet: string, searchPaths?: readonly string[]): Command | undefined {
  const outDir = scratchFolder();
  const { ok, entry } = compileProject({ paths: [file], outDir, searchPaths, cwd: outDir });
  return ok && entry ? [janet, join(outDir, entry)] : undefined;
}

/** A program of bench/library that prints its `.out` when given no arguments, and the lines of that. */
export function checkedProgram(
  name: string,
  janet: string,
): { command: Command; lines: string[] } | undefined {
  const command = compiled(join(benchRoot, "library", `${name}.clj`), janet);
  const expected = readFileSync(join(benchRoot, "library", `${name}.out`), "utf8");
  if (command && runOnce(command)?.stdout === expected)
    return { command, lines: expected.trim().split("\n") };
  console.error(`${name}.clj failed or printed the wrong text.`);
  return undefined;
}
