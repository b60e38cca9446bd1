import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { type Host, host, ProgramExit, processHost } from "../interpreter/host.ts";
import { FatalCompileError } from "../interpreter/interruptions.ts";
import type { Fn, Value } from "../interpreter/values.ts";
import { addImpliedRoot, missingNamespace } from "../project/compile.ts";
import { Loader } from "../project/loader.ts";
import { readSource } from "../project/sources.ts";
import { readForms } from "../reader/reader.ts";
import { ProgramError } from "./errors.ts";
import type { Evaluation, ProgramStart, Session, SessionOptions } from "./session.ts";

export function sessionHost({ onOutput, onError }: SessionOptions): Host {
  const process = processHost();
  return { ...process, writeOut: onOutput ?? process.writeOut, writeError: onError ?? process.writeError };
}

/** Runs `action` with the interpreter's effects going to `target`. */
export function withHost<Result>(target: Host, action: () => Result): Result {
  const outer = host.current;
  host.current = target;
  try {
    return action();
  } finally {
    host.current = outer;
    target.flush();
  }
}

export class InterpreterSession implements Session {
  readonly loader: Loader;
  readonly #options: SessionOptions;
  readonly #host: Host;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#host = sessionHost(options);
    this.loader = new Loader({ searchPath: options.searchPath, report: options.onWarning ?? (() => {}) });
  }

  async evaluate(source: Source): Promise<Evaluation> {
    const { loader } = this;
    return withHost(this.#host, () => {
      try {
        let value: Value = null;
        for (const form of readForms(source, loader.readContext)) value = loader.topLevel(form, true);
        return { printed: loader.runtime.callCore("pr-str", value) as string };
      } catch (error) {
        if (error instanceof CompileError || error instanceof ProgramExit) throw error;
        const text = loader.runtime.callCore("uncaught-text", loader.runtime.callCore("caught", error as Value)) as string;
        throw new ProgramError(text.trimEnd());
      }
    });
  }

  /** Loads a file or namespace, calls its `-main`, and gives the exit status. */
  async runProgram(start: ProgramStart): Promise<number> {
    const loadMain: Fn = () => {
      try {
        return this.#loadMain(start);
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        throw new FatalCompileError(error.message, error.diagnostic.span, error.diagnostic.hint);
      }
    };
    try {
      return withHost(this.#host, () => this.loader.runtime.callCore("run-program", loadMain, [...start.args]) as number);
    } catch (error) {
      if (error instanceof ProgramExit) return error.status;
      throw error;
    }
  }

  #loadMain({ file, mainNamespace = "" }: ProgramStart): Value {
    const { searchPath } = this.#options;
    const source = file === undefined ? searchPath.find(mainNamespace) : readSource(file);
    if (!source) throw missingNamespace(mainNamespace, searchPath);
    const ns = addImpliedRoot(source, searchPath) ?? "user";
    this.loader.loadFile(source);
    const id = `${ns}/-main`;
    if (this.loader.env.global(id)) return this.loader.runtime.vars.read(id);
    if (file === undefined) throw new CompileError(`the namespace ${mainNamespace} has no -main`);
    return null;
  }

  async close(): Promise<void> {}
}
