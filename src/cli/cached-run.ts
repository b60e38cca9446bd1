import { findCached, runRequest } from "../output/run-cache.ts";
import { findJanet } from "../runner/engine.ts";
import { runScript } from "../runner/run-script.ts";
import { parseLaunch } from "./launch.ts";
import { isProfiled, type RunOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";

/** `-M:alias` applies the alias, and stands for its `:main-opts`. */
async function expandAliases(words: string[], options: RunOptions): Promise<[string[], RunOptions]> {
  const alias = [...(options.alias ?? []), words[0]?.slice("-M".length) ?? ""];
  const { mainOptionsOf } = await import("../load/search-path.ts");
  return [[...mainOptionsOf(".", alias), ...words.slice(1)], { ...options, alias }];
}

/** `jolt run`. It loads the compiler only when the cache does not hold the program. */
export async function runCached(
  given: string[],
  givenOptions: RunOptions,
  reporter: Reporter,
  refuse: (message: string) => never,
): Promise<number> {
  const usesAliases = /^-M(:|$)/.test(given[0] ?? "");
  const [words, options] = usesAliases ? await expandAliases(given, givenOptions) : [given, givenOptions];
  const { preparations, entry, args } = parseLaunch(
    options.main ? ["-m", ...words] : words,
    usesAliases,
    refuse,
  );
  if (entry === "repl" && isProfiled(options)) refuse("a REPL cannot be profiled");
  if (entry === "repl") return (await import("./repl.ts")).repl(options, reporter, preparations, args);
  if (entry === undefined || preparations.length > 0)
    return (await import("./run.ts")).runPrepared({ ...entry, preparations, args }, options, reporter);

  const janet = options.engine === "interpreter" || isProfiled(options) ? undefined : findJanet();
  const cacheKey = runRequest(entry, options);
  const cached = janet === undefined ? undefined : findCached(cacheKey);
  if (janet === undefined || !cached)
    return (await import("./run.ts")).run(entry, args, options, reporter, cacheKey);
  reporter.shareOutput();
  reporter.report(cached.warnings);
  return runScript(janet, cached.script, args);
}
