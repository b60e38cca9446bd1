import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import type { SearchPath } from "../load/search-path.ts";
import type { Engine } from "../runner/engine.ts";
import { WorkerSession } from "./worker-session.ts";

export { ProgramError, ProgramExit } from "./program-error.ts";

export interface Streams {
  /** Without these, the program writes to this process's own streams. */
  readonly onOutput?: ((text: string) => void) | undefined;
  readonly onError?: ((text: string) => void) | undefined;
  readonly onWarning?: ((diagnostic: Diagnostic) => void) | undefined;
  /** Gives the next piece of standard input, or null at its end. A session that has it can be interrupted. */
  readonly readInput?: (() => Promise<string | null>) | undefined;
}

export interface SessionOptions extends Streams {
  readonly engine: Engine;
  readonly searchPath: SearchPath;
}

export interface Evaluation {
  /** The last form's value, as `pr-str` gives it. */
  readonly printed: string;
}

/** What `-e` and `-i` give. */
export type Preparation = { readonly expression: string } | { readonly file: string };

export interface ProgramStart {
  readonly preparations?: readonly Preparation[] | undefined;
  readonly script?: Source | undefined;
  readonly file?: string | undefined;
  readonly mainNamespace?: string | undefined;
  readonly args: readonly string[];
}

/** State that lasts from one evaluation to the next. */
export interface Session {
  /** Throws a `CompileError`, a `ProgramError` or a `ProgramExit`. */
  evaluate(source: Source): Promise<Evaluation>;
  /** Loads a file or namespace, calls its `-main`, and gives the exit status. */
  runProgram(start: ProgramStart): Promise<number>;
  /** Ends the program as the signal would. False if it cannot be told. */
  stop(signal: NodeJS.Signals): Promise<boolean>;
  /** Runs the program's shutdown hooks first. */
  close(): Promise<void>;
}

export function createSession(options: SessionOptions): Session {
  return new WorkerSession(options);
}
