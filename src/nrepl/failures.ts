// Failures and places, in the shapes that editors know.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { renderDiagnostic } from "../diagnostics/render.ts";
import type { Failure } from "../session/worker-protocol.ts";
import { isFile } from "../system/files.ts";
import type { Dictionary } from "./bencode.ts";

/** The class that editors know a compile error by. */
export const compilerException = "clojure.lang.Compiler$CompilerException";

/** Conjure decodes nothing, so only what would change the URL's meaning stays escaped. */
function fileUrl(path: string): string {
  return decodeURI(pathToFileURL(path).href.replaceAll("%25", "%2525"));
}

/** Undefined for a source that is neither a file nor in a jar. */
export function sourceUrl(path: string): string | undefined {
  if (isFile(path)) return fileUrl(path);
  const [, jar = "", entry] = /^(.*)!\/(.*)$/s.exec(path) ?? [];
  return jar && isFile(jar) ? `jar:${fileUrl(jar)}!/${entry}` : undefined;
}

export function diagnosticText(diagnostic: Diagnostic): string {
  return `${renderDiagnostic(diagnostic, { colour: false })}\n`;
}

/** A compile error ends with the line that editors find its place by. */
export function failureText(failure: Failure): string {
  if (failure.kind === "exception") return `${failure.details[0]}\n`;
  const text = diagnosticText(failure.diagnostic);
  const { span } = failure.diagnostic;
  if (!span || span.source.path.startsWith("<")) return text;
  const { path } = span.source;
  const file = isFile(path) ? resolve(path) : (sourceUrl(path) ?? path);
  return `${text}Syntax error compiling at (${file}:${span.line}:${span.column}).\n`;
}

export function compileErrorCause({ message, span }: Diagnostic): Dictionary[] {
  const cause = { class: "java.lang.RuntimeException", message, stacktrace: [] };
  const url = span && sourceUrl(span.source.path);
  if (!url) return [{ ...cause, phase: "compile-syntax-check" }];
  const place = { file: url, "file-url": url, path: span.source.path, line: span.line, column: span.column };
  return [
    { ...cause, ...place, class: compilerException, message: "Syntax error", phase: "compile-syntax-check" },
    cause,
  ];
}
