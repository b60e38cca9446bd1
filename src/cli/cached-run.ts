import { findCached, runRequest } from "../project/run-cache.ts";
import { findJanet } from "../runner/engine.ts";
import { runScript } from "../runner/run-script.ts";
import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import type { Entry } from "./run.ts";

/** `jolt run`. It loads the compiler only when the cache does not hold the program. */
export async function runCached(
  entry: Entry,
  args: string[],
  options: EngineOptions,
  reporter: Reporter,
): Promise<number> {
  const janet = options.engine === "interpreter" ? undefined : findJanet();
  const cacheKey = runRequest(entry, options);
  const cached = janet === undefined ? undefined : findCached(cacheKey);
  if (janet === undefined || !cached)
    return (await import("./run.ts")).run(entry, args, options, reporter, cacheKey);
  reporter.shareOutput();
  reporter.report(cached.warnings);
  return runScript(janet, cached.script, args);
}
