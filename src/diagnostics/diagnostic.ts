export interface Source {
  /** As the user gave it; this is what messages show. */
  readonly path: string;
  readonly text: string;
  /** What `*file*` holds while it loads, if not the last part of its path. */
  readonly name?: string | undefined;
  readonly isDependency?: boolean | undefined;
}

export function fileNameOf({ name, path }: Source): string {
  return name ?? path.replace(/^.*[\\/]/, "");
}

export interface Span {
  readonly source: Source;
  /** Offsets into `source.text`; `end` is exclusive. */
  readonly start: number;
  readonly end: number;
  /** Of `start`, counted from 1. */
  readonly line: number;
  readonly column: number;
  /** The function that the code belongs to, as a trace names it. */
  readonly owner?: string | undefined;
  /** The call that this code was inlined for. */
  readonly caller?: Span | undefined;
}

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly span?: Span | undefined;
  readonly hint?: string | undefined;
}

/** A fault in the user's input, as opposed to a bug in Jolt. */
export class CompileError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(message: string, span?: Span, hint?: string) {
    super(message);
    this.name = "CompileError";
    this.diagnostic = { severity: "error", message, span, hint };
  }
}

/** Where to put a fault that concerns a whole file. */
export function startOf(source: Source): Span {
  return { source, start: 0, end: 0, line: 1, column: 1 };
}
