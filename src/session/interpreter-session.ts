import { CompileError } from "../diagnostics/diagnostic.ts";
import { ProgramExit, withHost } from "../interpreter/host.ts";
import { innermostSite } from "../interpreter/traces.ts";
import { FatalCompileError } from "../interpreter/uncatchable.ts";
import type { Fn, Value } from "../interpreter/values.ts";
import { LimitReached } from "../interpreter/watchdog.ts";
import { Loader } from "../load/loader.ts";
import type { Form } from "../reader/forms.ts";
import type { FailureDetails } from "../runner/messages.ts";
import { type Evaluator, type EvaluatorOptions, loadProgram } from "./evaluator.ts";
import { heldValue } from "./forms-from-janet.ts";
import { ProgramError } from "./program-error.ts";
import type { ProgramStart } from "./session.ts";

/** Runs each form on the interpreter, on the calling thread. */
export class InterpreterSession implements Evaluator {
  readonly loader: Loader;
  readonly #options: EvaluatorOptions;

  constructor(options: EvaluatorOptions) {
    this.#options = options;
    this.loader = new Loader(options);
    const { runtime } = this.loader;
    runtime.data.hold = (value) => heldValue(runtime.callCore("hold-value", value) as number);
  }

  running<Result>(action: () => Result): Result {
    const { runtime } = this.loader;
    return this.#hosting(() => {
      try {
        return action();
      } catch (error) {
        if (error instanceof CompileError || error instanceof ProgramExit) throw error;
        const details = runtime.callCore("keep-failure", runtime.callCore("caught", error as Value));
        throw new ProgramError(...(details as FailureDetails));
      }
    });
  }

  run(form: Form, consumer: string): string | null {
    return this.loader.runtime.callCore(consumer, this.loader.topLevel(form, true)) as string | null;
  }

  call(name: string, ...args: (string | undefined)[]): string | null {
    return this.loader.runtime.callCore(name, ...args.map((arg) => arg ?? null)) as string | null;
  }

  runProgram(start: ProgramStart): number {
    const { runtime } = this.loader;
    const loadMain: Fn = () => {
      try {
        const main = loadProgram(start, this, this.#options.searchPath);
        return main === undefined ? null : runtime.vars.read(main);
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        throw new FatalCompileError(error.message, error.diagnostic.span, error.diagnostic.hint);
      }
    };
    return this.#hosting(() => {
      const status = runtime.callCore("run-program", loadMain, [...start.args]) as number;
      runtime.callCore("shut-down");
      return status;
    });
  }

  #hosting<Result>(action: () => Result): Result {
    try {
      return withHost(this.#options.host, action);
    } catch (error) {
      if (!(error instanceof LimitReached)) throw error;
      throw new CompileError(`the program ${error.message}`, innermostSite(error), error.hint);
    }
  }
}
