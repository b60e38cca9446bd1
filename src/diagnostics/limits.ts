// The limits that docs/reference/limits.md states.
import { CompileError, type Diagnostic, type Span } from "./diagnostic.ts";

export const largestSourceBytes = 16 * 2 ** 20;
/** Of calls and special forms, once macros are expanded. */
export const deepestExpansion = 20_000;
/** How often the expansion of one macro call may be another macro call. */
export const mostExpansions = 10_000;
/** Of one collection that a macro returns. */
export const longestSequence = 1_000_000;

/** How long one call of a macro or data reader may run. */
export function macroSeconds(): number {
  const chosen = Number(process.env.JOLT_MACRO_SECONDS);
  return chosen > 0 ? chosen : 10;
}

export const memoryHint =
  "Something may hold on to an endless sequence. For a larger heap, set NODE_OPTIONS=--max-old-space-size=MEGABYTES.";

const tooDeep = "this form is nested too deeply, or a macro in it never stops expanding";

export function tooDeepToCompile(span: Span | undefined): CompileError {
  return new CompileError(tooDeep, span, `Code may nest ${deepestExpansion} deep once macros are expanded.`);
}

export function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes("call stack");
}

/** The compiler, or a macro, may have failed only because its stack was small. */
export function mayNeedMoreStack({ severity, message }: Diagnostic): boolean {
  return severity === "error" && (message === tooDeep || /stack overflow|StackOverflowError/.test(message));
}

/** Of a function, apart from its rest parameter, as on the JVM. */
export const mostParameters = 20;
