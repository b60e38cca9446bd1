import { CompileError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Host } from "../interpreter/host.ts";
import { addImpliedRoot, findMainNamespace, readScript } from "../load/entry-files.ts";
import type { Loader } from "../load/loader.ts";
import type { SearchPath } from "../load/search-path.ts";
import type { Form } from "../reader/forms.ts";
import { readForms } from "../reader/reader.ts";
import type { Preparation, ProgramStart } from "./session.ts";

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

function prepare(step: Preparation, evaluator: Evaluator): void {
  const { loader } = evaluator;
  if ("file" in step) loader.loadFile(readScript(step.file));
  else {
    for (const form of readForms({ path: "<eval>", text: step.expression }, loader.readContext))
      evaluator.run(form, "print-unless-nil");
  }
}

/** Loads a program, and gives the id of its `-main` if it has one. */
export function loadProgram(
  {
    preparations = [],
    file,
    script = file === undefined ? undefined : readScript(file),
    mainNamespace,
  }: ProgramStart,
  evaluator: Evaluator,
  searchPath: SearchPath,
): string | undefined {
  const { loader } = evaluator;
  for (const step of preparations) prepare(step, evaluator);
  const source = mainNamespace === undefined ? script : findMainNamespace(mainNamespace, searchPath);
  if (!source) return undefined;
  const id = `${addImpliedRoot(source, searchPath) ?? "user"}/-main`;
  if (script) loader.loadScript(source, id);
  else if (!loader.isLoaded(source)) loader.loadFile(source);
  if (loader.env.global(id)) return id;
  if (!script) throw new CompileError(`the namespace ${mainNamespace} has no -main`);
  return undefined;
}
