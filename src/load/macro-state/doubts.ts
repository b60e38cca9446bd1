// The errors for state that compiling cannot be sure of.
import type { Diagnostic, Span } from "../../diagnostics/diagnostic.ts";
import { FatalCompileError } from "../../interpreter/uncatchable.ts";

const hint =
  "Compiling does not run the program. Compute the value in the macro itself, or in the code that it expands to.";

export function unsure(message: string, span: Span | undefined): FatalCompileError {
  return new FatalCompileError(message, span, hint);
}

/** In a live session the earlier forms have run, and a macro can be given their results. */
export function mayWorkInSession(diagnostic: Diagnostic): boolean {
  return diagnostic.hint === hint;
}
