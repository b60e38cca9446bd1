// A compile error as the program sees it when it has called the compiler itself.
import type { CompileError } from "../diagnostics/diagnostic.ts";
import { readingErrors } from "../reader/errors.ts";
import type { Runtime } from "./runtime.ts";
import type { Value } from "./values.ts";

interface MacroFailure {
  readonly message: string;
  /** As it was written. */
  readonly macro: string;
  readonly thrown: unknown;
}

/** Errors are copied on their way out of the analyzer, so the latest is known again by its message. */
const macroFailures = new WeakMap<Runtime, MacroFailure>();

export function noteMacroFailure(runtime: Runtime, failure: MacroFailure): void {
  macroFailures.set(runtime, failure);
}

/** The argument of `compiler-exception`. Without `hasData` it is sure to be plain data. */
export function describeCompileError(error: CompileError, runtime: Runtime, hasData = true): Value {
  const { message, span } = error.diagnostic;
  const latest = macroFailures.get(runtime);
  const failure = latest?.message === message ? latest : undefined;
  const place = span ? [span.source.path, span.line, span.column] : [null, null, null];
  return runtime.callCore(
    "describe-compile-error",
    message,
    readingErrors.has(error),
    place,
    failure?.macro ?? null,
    failure ? runtime.callCore("caught", failure.thrown as Value) : null,
    hasData,
  );
}

/** For each error that the interpreter has thrown into the program, what makes the exception that `catch` sees. */
export const exceptionMakers = new WeakMap<object, () => Value>();
