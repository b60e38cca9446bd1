import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import type { Value } from "../interpreter/values.ts";
import { list, quote, symbol } from "../reader/forms.ts";
import { readForms } from "../reader/reader.ts";
import type { Json } from "../runner/messages.ts";
import { Interrupted, pollInterrupt } from "../system/interrupt-flag.ts";
import type { Evaluator, EvaluatorOptions } from "./evaluator.ts";
import { ProgramError } from "./program-error.ts";
import type { Entry, EntryEnd, Failure, FormOutcome, Printing } from "./worker-protocol.ts";

/** The namespaces that `dir` and `apropos` know from the start. */
const preloaded = ["clojure.string", "clojure.set", "clojure.walk"];

const rememberedEntries = 100;

const noFile = "NO_SOURCE_PATH";

/** The client whose settings a new one starts with. */
const pristine = "";

/** Rethrows anything that is not the fault of the user's code. */
export function failureOf(error: unknown): Failure {
  if (error instanceof CompileError) return { kind: "compile-error", diagnostic: error.diagnostic };
  if (!(error instanceof ProgramError)) throw error;
  return { kind: "exception", details: [error.message, error.className, error.rootClassName] };
}

/** For bookkeeping, which an interrupt that was meant for the user's code can land in. */
export function despiteInterrupts(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    despiteInterrupts(action);
  }
}

/** Reads, evaluates and prints, on either engine. */
export class ReadEvalPrint {
  /** The latest entries. */
  recent: readonly Source[] = [];
  readonly #evaluator: Evaluator;
  readonly #options: EvaluatorOptions;
  /** Whose settings are in force. */
  #client: string | undefined;
  #file = noFile;

  constructor(evaluator: Evaluator, options: EvaluatorOptions) {
    this.#options = options;
    this.#evaluator = evaluator;
  }

  /** Gives the last value, printed. */
  evaluate(source: Source, printer: string = "take-printed-result"): string {
    const evaluator = this.#evaluator;
    this.#enterFile(source);
    return evaluator.running(() => {
      for (const form of readForms(source, evaluator.loader.readContext)) evaluator.run(form, "keep-result");
      return evaluator.call(printer) as string;
    });
  }

  openClient(client: string, model: string = pristine): void {
    if (this.#client === undefined) {
      const { env, runtime } = this.#evaluator.loader;
      for (const ns of preloaded) env.reachNamespace(ns);
      const library = (id: string): Value => runtime.vars.libraryValue(id);
      runtime.callCore("apply", library("clojure.core/require"), library("clojure.main/repl-requires"));
      this.#call("start-repl");
      this.#client = pristine;
      this.#loadUserFile();
    }
    this.#call("save-client", this.#client);
    this.#call("copy-client", client, model);
  }

  closeClient(client: string): void {
    this.#switchTo(pristine);
    this.#call("copy-client", client, undefined);
  }

  /** A form that fails does not stop the next, unless it cannot be read. */
  enter(entry: Entry, onForm: (outcome: FormOutcome) => void): EntryEnd {
    this.recent = [...this.recent.slice(-rememberedEntries), entry.source];
    const { tasks } = this.#evaluator.loader.runtime.system;
    return tasks.forListener(entry.listener ?? 0, () => this.#enter(entry, onForm));
  }

  #enter(entry: Entry, onForm: (outcome: FormOutcome) => void): EntryEnd {
    const { source, client, ns, isFile, listener, tool, printing } = entry;
    const evaluator = this.#evaluator;
    const { env, readContext } = evaluator.loader;
    if (!env.reachNamespace(ns)) return { status: "namespace-not-found", ns };
    const attempt = (action: () => string | null | undefined): void => {
      try {
        const text = action();
        if (typeof text === "string") onForm({ kind: "printed", text, ns: env.current });
      } catch (error) {
        onForm(failureOf(error));
        if (error instanceof CompileError) this.#call("keep-compile-error", error.message);
      }
    };
    try {
      this.#switchTo(client);
      if (env.current !== ns) env.enter(ns);
      if (listener) this.#call("set-listener", String(listener));
      this.#enterFile(source);
      this.#choosePrinter(printing);
      attempt(() => {
        if (isFile) return this.evaluate(source, "show-kept-result");
        if (tool) {
          const call = list(symbol(tool.name, "jolt.editor"), quote(tool.argument));
          onForm({ kind: "data", data: evaluator.running(() => evaluator.run(call, "editor-data")) as Json });
        }
        for (const form of readForms(source, readContext)) {
          pollInterrupt();
          attempt(() => evaluator.running(() => evaluator.run(form, "show-result")));
        }
        return undefined;
      });
      return { status: "done", ns: env.current };
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      despiteInterrupts(() => this.#call("drop-bindings"));
      return { status: "interrupted", ns: env.current };
    }
  }

  /** A fault in it is reported, and leaves a REPL to mend it in. */
  #loadUserFile(): void {
    const { searchPath, report, host } = this.#options;
    try {
      const source = searchPath.find("user");
      if (source) this.#evaluator.running(() => this.#evaluator.loader.loadFile(source));
    } catch (error) {
      const failure = failureOf(error);
      if (failure.kind === "compile-error") report(failure.diagnostic);
      else host.writeError(`${failure.details[0]}\n`);
    }
  }

  /** Each printer has a function of its own, so that janet is sent only those that are asked for. */
  #choosePrinter(printing: Printing | undefined): void {
    if (!printing) return;
    const { printer, options, quota } = printing;
    const chooser = `use-${printer === "pr" || printer === "pprint" ? printer : "named"}-printer`;
    this.#call(chooser, printer, options, String(quota));
  }

  /** Sets `*file*`, for macros and for the program. A path such as `<repl>` names no file. */
  #enterFile({ path }: Source): void {
    const file = path.startsWith("<") ? noFile : path;
    if (file === this.#file) return;
    this.#evaluator.loader.runtime.callCore("set-current-file", file);
    this.#call("set-current-file", file);
    this.#file = file;
  }

  #switchTo(client: string): void {
    if (this.#client === client) return;
    this.#call("save-client", this.#client);
    despiteInterrupts(() => this.#call("restore-client", client));
    this.#client = client;
  }

  #call(name: string, ...args: (string | undefined)[]): void {
    this.#evaluator.running(() => this.#evaluator.call(name, ...args));
  }
}
