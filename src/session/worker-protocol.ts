import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import type { ProgramStart } from "./session.ts";

export interface WorkerSetup {
  readonly roots: readonly string[];
  readonly dependencies: readonly string[];
  /** Whether each stream is sent as messages, rather than written to the process's own. */
  readonly forwardsOutput: boolean;
  readonly forwardsErrors: boolean;
}

export type WorkerRequest =
  | { readonly kind: "evaluate"; readonly source: Source }
  | { readonly kind: "run"; readonly start: ProgramStart };

export type WorkerOutcome =
  | { readonly kind: "value"; readonly value: string | number }
  | { readonly kind: "compile-error"; readonly diagnostic: Diagnostic }
  | { readonly kind: "exception"; readonly message: string }
  | { readonly kind: "exit"; readonly status: number };

export type WorkerMessage =
  | WorkerOutcome
  | { readonly kind: "output" | "error-output"; readonly text: string }
  | { readonly kind: "warning"; readonly diagnostic: Diagnostic };
