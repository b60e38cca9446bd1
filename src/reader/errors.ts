import { CompileError } from "../diagnostics/diagnostic.ts";

/** A syntax error that more text could repair, so a REPL should ask for another line. */
export class IncompleteInput extends CompileError {}

/** The errors that reading has thrown, as opposed to compiling. */
export const readingErrors = new WeakSet<object>();
