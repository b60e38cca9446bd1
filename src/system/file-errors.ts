import { getSystemErrorMap } from "node:util";
import { CompileError } from "../diagnostics/diagnostic.ts";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Runs a file operation. If the system refuses, the error reads "cannot `action`: reason". */
export function attempt<Result>(action: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    if (!(error instanceof Error) || !("errno" in error)) throw error;
    const reason = getSystemErrorMap().get(Number(error.errno))?.[1] ?? error.message;
    throw new CompileError(`cannot ${action}: ${reason}`);
  }
}
