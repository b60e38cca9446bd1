import type { Diagnostic, Span } from "./diagnostic.ts";

/** A diagnostic as plain data. Lines and columns count from 1, and the end is exclusive. */
export interface DiagnosticData {
  readonly path: string | null;
  readonly line: number | null;
  readonly column: number | null;
  readonly endLine: number | null;
  readonly endColumn: number | null;
  readonly severity: Diagnostic["severity"];
  readonly message: string;
  readonly hint: string | null;
}

export function diagnosticData({ severity, message, span, hint }: Diagnostic): DiagnosticData {
  const end = span && endOf(span);
  return {
    path: span?.source.path ?? null,
    line: span?.line ?? null,
    column: span?.column ?? null,
    endLine: end?.line ?? null,
    endColumn: end?.column ?? null,
    severity,
    message,
    hint: hint ?? null,
  };
}

const lineBreak = /\r\n?|\n/;

function endOf(span: Span): { line: number; column: number } {
  const lines = span.source.text.slice(span.start, span.end).split(lineBreak);
  const lastLineStart = lines.length === 1 ? span.column : 1;
  return { line: span.line + lines.length - 1, column: lastLineStart + (lines.at(-1)?.length ?? 0) };
}

const styles = { bold: "1", error: "1;31", warning: "1;33", gutter: "2", hint: "1;36" };

/** The heading, the source line, a caret and the hint, with no final newline. */
export function renderDiagnostic(diagnostic: Diagnostic, options: { readonly colour: boolean }): string {
  const { severity, message, span, hint } = diagnostic;
  const paint = (style: keyof typeof styles, text: string): string =>
    options.colour ? `\x1b[${styles[style]}m${text}\x1b[0m` : text;

  const location = span ? `${paint("bold", `${span.source.path}:${span.line}:${span.column}:`)} ` : "";
  const lines = [`${location}${paint(severity, `${severity}:`)} ${message}`];
  if (span) {
    const { before, marked, after } = excerpt(span);
    const number = String(span.line);
    const carets = paint(severity, "^".repeat(Math.max(1, displayWidth(marked))));
    lines.push(`${paint("gutter", `  ${number} |`)} ${before}${marked}${after}`.trimEnd());
    lines.push(
      `${paint("gutter", `  ${" ".repeat(number.length)} |`)} ${" ".repeat(displayWidth(before))}${carets}`,
    );
  }
  if (hint) lines.push(`  ${paint("hint", "hint:")} ${hint}`);
  return lines.join("\n");
}

const excerptWidth = 110;
const leadingWidth = 70;

/** The span's first line in three parts, cut to fit a terminal. */
function excerpt(span: Span): { before: string; marked: string; after: string } {
  const { text } = span.source;
  const lineStart = span.start - span.column + 1;
  const lineEnd = span.start + text.slice(span.start).search(/[\r\n]|$/);
  const from =
    lineEnd - lineStart > excerptWidth ? Math.max(lineStart, span.start - leadingWidth) : lineStart;
  const to = Math.min(lineEnd, from + excerptWidth);
  const markEnd = Math.min(span.end, to);
  return {
    before: (from > lineStart ? "…" : "") + printable(text.slice(from, span.start)),
    marked: printable(text.slice(span.start, markEnd)),
    after: printable(text.slice(markEnd, to)) + (to < lineEnd ? "…" : ""),
  };
}

/** Tabs would misalign the caret, and other control characters would act on the terminal. */
export function printable(text: string): string {
  return text.replaceAll("\t", "    ").replace(/[\p{Cc}\p{Cs}]/gu, "\ufffd");
}

export function displayWidth(text: string): number {
  const wide = /[\p{Emoji_Presentation}\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60]/gu;
  return [...text.replace(/\p{Mn}/gu, "").replace(wide, "  ")].length;
}
