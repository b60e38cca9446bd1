import { CompileError } from "../diagnostics/diagnostic.ts";

/** A syntax error that more text could repair, so a REPL should ask for another line. */
export class IncompleteInput extends CompileError {}
