import type { Source } from "../diagnostics/diagnostic.ts";
import type { RememberedSteps } from "../link/step-memo.ts";
import type { ProgramState } from "../load/program-state.ts";
import type { SearchPath } from "../load/search-path.ts";
import type { FormShortcuts } from "../load/shortcuts.ts";
import type { Inspector } from "../optimize/schedule.ts";
import type { Progress } from "./progress.ts";

/** What lets a build skip the work that an earlier one has done. */
export interface EarlierBuilds {
  readonly shortcutsFor: (state: ProgramState) => FormShortcuts;
  readonly steps: RememberedSteps;
}

export interface ProgramOptions {
  readonly files?: readonly string[] | undefined;
  readonly mainNamespace?: string | undefined;
  /** A program that is in no file. */
  readonly script?: Source | undefined;
  readonly searchPath: SearchPath;
  /** The output will only be run, so it needs nothing for Janet code that imports it. */
  readonly isClosed?: boolean | undefined;
  /** A program that needs the compiler then gets no files and no warning, as it will run in a live session. */
  readonly runsAtOnce?: boolean | undefined;
  /** For `jolt build`, which keeps only what the top-level effects and -main reach. */
  readonly shipsAs?: "source" | "bytecode" | undefined;
  /** The caller links the runtime, whose file then holds only what is to be added to it. */
  readonly omitsRuntime?: boolean | undefined;
  readonly optimize?: boolean | undefined;
  readonly inspect?: Inspector | undefined;
  readonly memory?: EarlierBuilds | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}
