import { CompileError, type Diagnostic, type Source } from "../diagnostics/diagnostic.ts";
import type { Host } from "../interpreter/host.ts";
import { addImpliedRoot, missingNamespace, readScript } from "../project/compile.ts";
import type { Loader } from "../project/loader.ts";
import type { SearchPath } from "../project/search-path.ts";
import type { Form } from "../reader/forms.ts";
import type { ProgramStart } from "./session.ts";

export interface EvaluatorOptions {
  readonly searchPath: SearchPath;
  readonly host: Host;
  readonly report: (warning: Diagnostic) => void;
}

/** An engine, as the session's thread sees it. Every method blocks until the code has run. */
export interface Evaluator {
  readonly loader: Loader;
  /** Encloses uses of `run` and `call`, and turns an uncaught exception into a `ProgramError`. */
  running<Result>(action: () => Result): Result;
  /** Runs a top-level form, and passes its value to a function of `clojure.core` that gives a string or nil. */
  run(form: Form, consumer: string): string | null;
  /** Calls such a function with strings or nils. */
  call(name: string, ...args: (string | undefined)[]): string | null;
  runProgram(start: ProgramStart): number;
}

/** Loads a program, and gives the id of its `-main` if it has one. */
export function loadProgram(
  { file, mainNamespace = "" }: ProgramStart,
  loader: Loader,
  searchPath: SearchPath,
): string | undefined {
  const source: Source | undefined = file === undefined ? searchPath.find(mainNamespace) : readScript(file);
  if (!source) throw missingNamespace(mainNamespace, searchPath);
  const id = `${addImpliedRoot(source, searchPath) ?? "user"}/-main`;
  if (file !== undefined) loader.scriptMain = id;
  loader.loadFile(source);
  if (loader.env.global(id)) return id;
  if (file === undefined) throw new CompileError(`the namespace ${mainNamespace} has no -main`);
  return undefined;
}
