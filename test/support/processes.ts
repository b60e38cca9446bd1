import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { findJanet } from "../../src/runner/engine.ts";
import { packageRoot } from "../../src/system/package-paths.ts";

/** Empty when there is none; a test that needs it is skipped then. */
export const janet: string = findJanet() ?? "";
export const joltScript: string = join(packageRoot, "dist", "jolt.cjs");
export const engines: string[] = janet ? ["janet", "interpreter"] : ["interpreter"];

export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
}

/** How long a process may run. A long sweep at low priority raises it. */
export const patience = { millis: 50_000 };

export function runProcess(command: string, args: readonly string[], options: RunOptions = {}): Outcome {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    ...options,
    // Extra certificates only slow Node's start.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, JOLT_DEBUG: undefined, ...options.env },
    encoding: "utf8",
    timeout: patience.millis,
    maxBuffer: 2 ** 26,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

export function runJolt(args: readonly string[], options?: RunOptions): Outcome {
  return runProcess(process.execPath, [joltScript, ...args], options);
}

/** Runs janet alone, with its memory capped where the system allows it. */
export function runJanet(args: readonly string[], options?: RunOptions): Outcome {
  const script = 'ulimit -v 4000000 2>/dev/null; exec "$@"';
  return runProcess("/bin/sh", ["-c", script, "sh", janet, ...args], options);
}
