import { spawn } from "node:child_process";
import { resolve as absolute } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { endingSignals, signalStatus } from "../system/signals.ts";

const forwardedSignals: readonly NodeJS.Signals[] = [...endingSignals, "SIGQUIT"];
const crashSignals: readonly NodeJS.Signals[] = ["SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGABRT"];

/**
 * Runs a Janet file on this process's streams, and passes signals on to it. The result is its exit
 * status, or as in a shell, 128 plus the number of the signal that ended it.
 *
 * Every `jolt run` comes through here, and loading execa would cost more than janet takes to start.
 */
export function runScript(
  janet: string,
  file: string,
  args: readonly string[],
  flags: readonly string[] = [],
): Promise<number> {
  const child = spawn(janet, [...flags, absolute(file), ...args], { stdio: "inherit" });
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of forwardedSignals) process.on(signal, forward);
  return new Promise<number>((resolve, reject) => {
    child.on("error", (error) => reject(new CompileError(`cannot start ${janet}: ${error.message}`)));
    child.on("exit", (status, signal) => {
      if (signal && crashSignals.includes(signal))
        process.stderr.write(`error: ${janet} crashed with ${signal}\n`);
      resolve(signal ? signalStatus(signal) : (status ?? 1));
    });
  }).finally(() => {
    for (const signal of forwardedSignals) process.off(signal, forward);
  });
}
