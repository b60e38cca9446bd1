import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import type { SearchPath } from "../project/search-path.ts";
import type { Engine } from "../runner/engine.ts";
import { JanetSession } from "./janet-session.ts";
import { WorkerSession } from "./worker-session.ts";

export { ProgramError, ProgramExit } from "./errors.ts";

export interface SessionOptions {
  readonly engine: Engine;
  readonly searchPath: SearchPath;
  /** Without these, the program writes to this process's own streams. */
  readonly onOutput?: ((text: string) => void) | undefined;
  readonly onError?: ((text: string) => void) | undefined;
  readonly onWarning?: ((diagnostic: Diagnostic) => void) | undefined;
}

export interface Evaluation {
  /** The last form's value, as `pr-str` gives it. */
  readonly printed: string;
}

export interface ProgramStart {
  readonly file?: string | undefined;
  readonly mainNamespace?: string | undefined;
  readonly args: readonly string[];
}

/** State that lasts from one evaluation to the next. */
export interface Session {
  /** Throws a `CompileError`, a `ProgramError` or a `ProgramExit`. */
  evaluate(source: Source): Promise<Evaluation>;
  close(): Promise<void>;
}

/** An interpreter session can also run a whole program. On janet, a program is compiled instead. */
export function createSession(options: SessionOptions & { engine: { kind: "interpreter" } }): WorkerSession;
export function createSession(options: SessionOptions): Session;
export function createSession(options: SessionOptions): Session {
  return options.engine.kind === "janet"
    ? new JanetSession(options, options.engine.executable)
    : new WorkerSession(options);
}
