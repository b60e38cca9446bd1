import { CompileError } from "../diagnostics/diagnostic.ts";
import { ClosedPipe, ProgramExit } from "./host.ts";

/** A compile error raised from inside running code, which that code must not be able to catch. */
export class FatalCompileError extends CompileError {}

export function isCatchable(error: unknown): boolean {
  return !(error instanceof ProgramExit || error instanceof FatalCompileError);
}

export function runsCleanup(error: unknown): boolean {
  return isCatchable(error) || error instanceof ClosedPipe;
}
