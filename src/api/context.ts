import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import { createSearchPath, type SearchPath } from "../load/search-path.ts";
import { chooseEngine, type Engine } from "../runner/engine.ts";
import { createSession, type Session } from "../session/session.ts";
import { FormCompiler } from "./form-compiler.ts";

export interface ContextOptions {
  /** Where `compileAndEval` runs code. The default is janet if it is installed, and otherwise the interpreter. */
  readonly engine?: Engine["kind"] | undefined;
  /** Folders and jars to search for namespaces. */
  readonly searchPaths?: readonly string[] | undefined;
  /** The aliases of deps.edn to apply, such as `["dev", "test"]`. */
  readonly aliases?: readonly string[] | undefined;
  /** Where deps.edn is looked for, and what relative paths start from. */
  readonly cwd?: string | undefined;
  /** Receive what evaluated code writes. Without them it goes to this process's streams. */
  readonly onOutput?: ((text: string) => void) | undefined;
  readonly onError?: ((text: string) => void) | undefined;
  readonly onWarning?: ((diagnostic: Diagnostic) => void) | undefined;
}

/** Namespaces, vars and macros that last from one call to the next. */
export interface Context {
  /** Ends the janet process or interpreter thread, if one was started. */
  close(): Promise<void>;
}

/** Compiling and evaluating each have their own state, which catches up with the other's when it is next used. */
export class OpenContext implements Context {
  readonly #options: ContextOptions;
  readonly #searchPath: SearchPath;
  readonly #evaluated: Source[] = [];
  readonly #compiledDefinitions: Source[] = [];
  #compiler: FormCompiler | undefined;
  #session: Session | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(options: ContextOptions) {
    this.#options = options;
    this.#searchPath = createSearchPath({
      cwd: options.cwd ?? ".",
      paths: options.searchPaths,
      aliases: options.aliases,
    });
  }

  compiler(): FormCompiler {
    const report = this.#options.onWarning ?? (() => {});
    this.#compiler ??= new FormCompiler(this.#searchPath, report, (source) =>
      this.#compiledDefinitions.push(source),
    );
    for (const source of this.#evaluated.splice(0)) this.#compiler.learn(source);
    return this.#compiler;
  }

  /** Evaluations run one at a time, in the order in which they were asked for. */
  evaluate(source: Source): Promise<string> {
    const run = async (): Promise<string> => {
      if (this.#isClosed) throw new Error("The context is closed");
      this.#session ??= createSession({
        ...this.#options,
        engine: chooseEngine(this.#options.engine),
        searchPath: this.#searchPath,
      });
      for (let next = this.#compiledDefinitions.shift(); next; next = this.#compiledDefinitions.shift()) {
        await this.#session.evaluate(next);
      }
      this.#evaluated.push(source);
      return (await this.#session.evaluate(source)).printed;
    };
    const result = this.#queue.then(run, run);
    this.#queue = result;
    return result;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#session?.close();
  }
}
