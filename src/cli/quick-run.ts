import { findCached, runRequest } from "../output/run-cache.ts";
import { findJanet } from "../runner/engine.ts";
import { runScript } from "../runner/run-script.ts";

/**
 * Starts a cached program for a `jolt run` without options, before the command line's own code is loaded.
 * The result is undefined if that code is needed: to compile, or to show warnings.
 */
export function quickRun(words: readonly string[]): Promise<number> | undefined {
  const isNamespace = words[0] === "-m";
  const [target, ...args] = words.slice(isNamespace ? 1 : 0);
  const janet = findJanet();
  if (target === undefined || target.startsWith("-") || janet === undefined) return undefined;
  const cached = findCached(runRequest(isNamespace ? { mainNamespace: target } : { file: target }, {}));
  return cached?.warnings.length === 0 ? runScript(janet, cached.script, args) : undefined;
}
