#!/usr/bin/env node
// Starts the bundled command line, or on a worker thread a live session. Compiling a bundle is most
// of Jolt's start-up time, so V8's bytecode for each command is kept beside it, as Python keeps .pyc files.
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { isMainThread, workerData } from "node:worker_threads";
import { withCommand } from "./commands.ts";

const bundle = join(__dirname, isMainThread ? "cli.cjs" : "session.cjs");
const args = withCommand(process.argv.slice(2));
const subcommand = /^[a-z]+$/.test(args[0] ?? "") ? args[0] : "options";
const command = isMainThread ? subcommand : `session-${workerData.engine}`;
if (command === "compile" || command === "check") tuneForCompiling();
// V8 itself notices only a change in the source's length.
const cacheFile = join(__dirname, "code-cache", `${command}-${process.version}-${statSync(bundle).mtimeMs}`);

/** The compiler's time is spread over hundreds of functions, so V8 should optimise each quickly rather than well. */
function tuneForCompiling(): void {
  // V8 complains of a flag that it does not know, so the finer ones are for the version that they were measured on.
  const flags = process.versions.v8.startsWith("11.")
    ? `--max-inlined-bytecode-size=60 --max-inlined-bytecode-size-cumulative=120 --no-turbo-inline-array-builtins
       --no-turbo-loop-peeling --no-turbo-escape --no-turbo-splitting`
    : "--no-turbo-inlining";
  (require("node:v8") as typeof import("node:v8")).setFlagsFromString(flags);
}

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cacheFile);
  } catch {
    return undefined;
  }
}

function writeCache(script: Script): void {
  const staged = `${cacheFile}.${process.pid}`;
  try {
    mkdirSync(dirname(cacheFile), { recursive: true });
    writeFileSync(staged, script.createCachedData());
    renameSync(staged, cacheFile);
  } catch {
    // A read-only installation only starts more slowly.
  }
}

function start(): void {
  const cachedData = readCache();
  // The build has wrapped the bundle in a function, so its megabytes need no copying here.
  const source = readFileSync(bundle, "utf8");
  const script = new Script(source, { filename: bundle, cachedData });

  // The cache holds the functions that have run, so it is taken after the command has done its work.
  if ((cachedData === undefined || script.cachedDataRejected) && !args.includes("--help")) {
    process.once("exit", (status) => status === 0 && writeCache(script));
  }
  script.runInThisContext()(require, bundle);
}

const quickStatus =
  command === "run"
    ? (require("./quick-run.ts") as typeof import("./quick-run.ts")).quickRun(args.slice(1))
    : undefined;
// If janet does not start, the usual way says why.
if (quickStatus) quickStatus.then((status) => process.exit(status), start);
else start();
