import { isatty } from "node:tty";
import { toEDNStringFromSimpleObject } from "edn-data";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { type DiagnosticData, diagnosticData, renderDiagnostic } from "../diagnostics/render.ts";
import { writeError, writeOut } from "../system/streams.ts";

export const formats = ["text", "json", "edn"] as const;
export type Format = (typeof formats)[number];

/** Shows diagnostics: as text at once, or as one array of data when the command ends. */
export class Reporter {
  readonly #format: Format;
  readonly #data: DiagnosticData[] = [];
  #sharesOutput = false;

  constructor(format: Format) {
    this.#format = format;
  }

  /** Returns whether any of them is an error. */
  report(diagnostics: readonly Diagnostic[]): boolean {
    for (const diagnostic of diagnostics) {
      if (this.#format === "text") writeError(`${renderDiagnostic(diagnostic, { colour: usesColour() })}\n`);
      else this.#data.push(diagnosticData(diagnostic));
    }
    return diagnostics.some(({ severity }) => severity === "error");
  }

  /** Standard output now belongs to the user's program, so an empty array is left out of it. */
  shareOutput(): void {
    this.#sharesOutput = true;
  }

  finish(): void {
    if (this.#format === "text" || (this.#sharesOutput && this.#data.length === 0)) return;
    const text =
      this.#format === "json"
        ? JSON.stringify(this.#data)
        : toEDNStringFromSimpleObject(this.#data.map(withEdnKeys), { keysAs: "keyword" });
    writeOut(`${text}\n`);
  }
}

function withEdnKeys({
  endLine,
  endColumn,
  ...rest
}: DiagnosticData): Record<string, string | number | null> {
  return { ...rest, "end-line": endLine, "end-column": endColumn };
}

function usesColour(): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== "dumb" && isatty(2);
}
