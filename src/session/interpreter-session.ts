import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { type Host, host, ProgramExit, processHost } from "../interpreter/host.ts";
import { FatalCompileError } from "../interpreter/interruptions.ts";
import type { Fn, Value } from "../interpreter/values.ts";
import { addImpliedRoot, missingNamespace } from "../project/compile.ts";
import { Loader } from "../project/loader.ts";
import { readSource } from "../project/sources.ts";
import { readForms } from "../reader/reader.ts";
import { ProgramError } from "./errors.ts";
import type { ProgramStart, SessionOptions } from "./session.ts";

export function sessionHost({ onOutput, onError }: Pick<SessionOptions, "onOutput" | "onError">): Host {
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

type Options = Omit<SessionOptions, "engine">;

/** Runs each form on the interpreter, on the calling thread. */
export class InterpreterSession {
  readonly loader: Loader;
  readonly #options: Options;
  readonly #host: Host;

  constructor(options: Options) {
    this.#options = options;
    this.#host = sessionHost(options);
    this.loader = new Loader({ searchPath: options.searchPath, report: options.onWarning ?? (() => {}) });
  }

  /** Gives the last value, printed. */
  evaluate(source: Source): string {
    const { loader } = this;
    return withHost(this.#host, () => {
      try {
        let value: Value = null;
        for (const form of readForms(source, loader.readContext)) value = loader.topLevel(form, true);
        return loader.runtime.callCore("pr-str", value) as string;
      } catch (error) {
        if (error instanceof CompileError || error instanceof ProgramExit) throw error;
        const text = loader.runtime.callCore(
          "uncaught-text",
          loader.runtime.callCore("caught", error as Value),
        ) as string;
        throw new ProgramError(text.trimEnd());
      }
    });
  }

  /** Loads a file or namespace, calls its `-main`, and gives the exit status. */
  runProgram(start: ProgramStart): number {
    const loadMain: Fn = () => {
      try {
        return this.#loadMain(start);
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        throw new FatalCompileError(error.message, error.diagnostic.span, error.diagnostic.hint);
      }
    };
    try {
      return withHost(
        this.#host,
        () => this.loader.runtime.callCore("run-program", loadMain, [...start.args]) as number,
      );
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
}
