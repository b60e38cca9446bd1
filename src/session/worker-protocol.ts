import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import type { Layout } from "../load/search-path.ts";
import type { Form } from "../reader/forms.ts";
import type { Engine } from "../runner/engine.ts";
import type { Envelope, FailureDetails, Json } from "../runner/messages.ts";
import type { VarSearch } from "./name-lookup.ts";
import type { ProgramStart } from "./session.ts";

export interface WorkerSetup {
  readonly engine: Engine["kind"];
  readonly layout: Layout;
  /** Whether each stream travels as messages, rather than being the process's own. */
  readonly forwardsOutput: boolean;
  readonly forwardsErrors: boolean;
  readonly forwardsInput: boolean;
  /** Shared memory. The doorbell is incremented to wake the worker when it waits for a message. */
  readonly interruptFlag: Int32Array;
  readonly doorbell: Int32Array;
}

/** What a person sends to a REPL. */
export interface Entry {
  readonly source: Source;
  /** Whose `*1` and other settings apply. */
  readonly client: string;
  readonly ns: string;
  /** Stop at the first failure, and give only the last value. */
  readonly isFile?: boolean;
  /** A number above 0 for whoever is to get its output, and that of the tasks that it starts. */
  readonly listener?: number;
  /** A call of a function in `jolt.editor`, made in place of the source's forms. Its value comes as data. */
  readonly tool?: { readonly name: string; readonly argument: Form };
  readonly printing?: Printing;
}

export interface Printing {
  /** `pr`, `pprint`, or the name of a var that takes a value, a writer and the options. */
  readonly printer: string;
  /** An EDN map, which may have `:length`, `:level` and `:right-margin`. */
  readonly options: string;
  /** Printing stops once the text is longer than this. */
  readonly quota: number;
}

export interface EntryEnd {
  readonly status: "done" | "interrupted" | "namespace-not-found";
  readonly ns: string;
}

export type Failure =
  | { readonly kind: "compile-error"; readonly diagnostic: Diagnostic }
  | { readonly kind: "exception"; readonly details: FailureDetails };

/** What became of one form of an entry. */
export type FormOutcome =
  | { readonly kind: "printed"; readonly text: string; readonly ns: string }
  | { readonly kind: "data"; readonly data: Json }
  | Failure;

/** These are carried out one at a time. */
export type WorkerRequest =
  | { readonly kind: "evaluate"; readonly source: Source }
  | { readonly kind: "run"; readonly start: ProgramStart }
  | { readonly kind: "enter"; readonly entry: Entry }
  | { readonly kind: "open-client"; readonly client: string; readonly model: string | undefined }
  | { readonly kind: "close-client"; readonly client: string };

/** These run none of the program, and are answered even while a request waits for janet or for input. */
export type WorkerQuery =
  | { readonly kind: "complete" | "look-up"; readonly text: string; readonly ns: string }
  | { readonly kind: "apropos"; readonly search: VarSearch }
  | { readonly kind: "namespaces" };

export type ToWorker =
  | { readonly kind: "request"; readonly request: WorkerRequest }
  | { readonly kind: "query"; readonly query: WorkerQuery }
  | { readonly kind: "janet"; readonly envelope: Envelope }
  | { readonly kind: "input"; readonly text: string | null }
  /** An outcome or a warning has been shown, so the output that follows it can be written. */
  | { readonly kind: "shown" }
  | { readonly kind: "close" };

export type RequestOutcome =
  | { readonly kind: "value"; readonly value: unknown }
  | { readonly kind: "exit"; readonly status: number }
  | Failure;

export type FromWorker =
  | { readonly kind: "outcome"; readonly outcome: RequestOutcome }
  | { readonly kind: "form-outcome"; readonly outcome: FormOutcome }
  | { readonly kind: "answer"; readonly value: unknown }
  | { readonly kind: "janet"; readonly text: string }
  | { readonly kind: "output" | "error-output"; readonly text: string; readonly listener: number }
  | { readonly kind: "warning"; readonly diagnostic: Diagnostic; readonly listener: number }
  | { readonly kind: "need-input"; readonly listener: number };
