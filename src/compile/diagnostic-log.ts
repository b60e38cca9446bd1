import { CompileError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import { isStackOverflow, tooDeepToCompile } from "../diagnostics/limits.ts";

/** The errors and warnings of one compile. */
export class DiagnosticLog {
  readonly diagnostics: Diagnostic[] = [];

  readonly report = (diagnostic: Diagnostic): void => void this.diagnostics.push(diagnostic);

  get hasErrors(): boolean {
    return this.diagnostics.some(({ severity }) => severity === "error");
  }

  /** Undefined if the action ends in a compile error, which is logged. */
  attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      const failure = isStackOverflow(error) ? tooDeepToCompile(undefined) : error;
      if (!(failure instanceof CompileError)) throw error;
      this.report(failure.diagnostic);
      return undefined;
    }
  }
}
