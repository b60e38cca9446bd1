// Decides what becomes of the diagnostics that loading a form gives rise to.

import { type Analysis, type Scope, topScope } from "../analyzer/scope.ts";
import { CompileError, type Diagnostic, type Span } from "../diagnostics/diagnostic.ts";
import { isStackOverflow, tooDeepToCompile } from "../diagnostics/limits.ts";
import type { Recovery } from "./recovery.ts";

export class FaultLog {
  /** Told of every diagnostic, those that are not shown included. */
  onDiagnostic: ((diagnostic: Diagnostic) => void) | undefined;
  errorCount = 0;
  readonly #show: (diagnostic: Diagnostic) => void;
  readonly #recovery: Recovery | undefined;

  /** Without a `recovery`, the first error is thrown and only warnings are shown. */
  constructor(show: (diagnostic: Diagnostic) => void, recovery: Recovery | undefined) {
    this.#show = show;
    this.#recovery = recovery;
  }

  readonly report = (diagnostic: Diagnostic): void => {
    this.onDiagnostic?.(diagnostic);
    if (diagnostic.severity === "error") this.errorCount++;
    if (this.#recovery?.isNews(diagnostic) !== false) this.#show(diagnostic);
  };

  readonly attempt = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      this.recoverFrom(error);
    }
  };

  /** Throws the error again unless loading is to carry on. */
  recoverFrom(error: unknown): void {
    if (!(error instanceof CompileError && this.#recovery)) throw error;
    this.report(error.diagnostic);
  }

  /** Throws one of the errors that the action reports: the first, or when carrying on, the last after showing the others. */
  checked<Result>(analysis: Analysis, span: Span | undefined, action: (scope: Scope) => Result): Result {
    const errors: Diagnostic[] = [];
    const report = (diagnostic: Diagnostic): void => {
      if (diagnostic.severity === "error") errors.push(diagnostic);
      else if (!analysis.inDependency) this.report(diagnostic);
    };
    const recovers = this.#recovery !== undefined;
    let result: Result | undefined;
    try {
      result = action(topScope({ ...analysis, report, recovers }, span));
    } catch (error) {
      if (isStackOverflow(error)) errors.push(tooDeepToCompile(span).diagnostic);
      else if (error instanceof CompileError) errors.push(error.diagnostic);
      else throw error;
    }
    const thrown = recovers ? errors.pop() : errors[0];
    if (!thrown) return result as Result;
    if (recovers) errors.forEach(this.report);
    throw new CompileError(thrown.message, thrown.span ?? span, thrown.hint);
  }
}
