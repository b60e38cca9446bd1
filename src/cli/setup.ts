import { createSearchPath, type SearchPath } from "../load/search-path.ts";
import { chooseEngine, type Engine } from "../runner/engine.ts";
import { writeError } from "../system/streams.ts";
import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";

/** What a command needs in order to run the user's code. */
export interface Setup {
  readonly engine: Engine;
  readonly searchPath: SearchPath;
  readonly reporter: Reporter;
}

export function setUp(options: EngineOptions, reporter: Reporter): Setup {
  reporter.shareOutput();
  return {
    engine: chooseEngine(options.engine, (notice) => writeError(`${notice}\n`)),
    searchPath: createSearchPath({ cwd: ".", paths: options.path, aliases: options.alias }),
    reporter,
  };
}
