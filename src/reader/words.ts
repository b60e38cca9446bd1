import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import type { Form } from "./forms.ts";

/** Gives the namespace that `::alias/name` means, or `::name` when there is no alias. */
export type AutoResolver = (alias: string | undefined, span: Span) => string;

const qualifiedName = /^(?:[^\d/].*\/)?(?:\/|[^\d/][^/]*)$/s;
const arrayClassName = /^[^\d/:].*\/[1-9]$/s;

function isWellFormed(text: string): boolean {
  if (text.endsWith(":") || text.includes("::", 1) || text === "::/") return false;
  if (!text.includes("/") || text === ":/") return true;
  return !text.includes(":/") && (qualifiedName.test(text) || arrayClassName.test(text));
}

/** Reads nil, a boolean, a keyword or a symbol. */
export function readWord(text: string, span: Span, resolve: AutoResolver): Form {
  if (text === "nil") return { kind: "nil", span };
  if (text === "true" || text === "false") return { kind: "boolean", value: text === "true", span };

  const colons = text.startsWith("::") ? 2 : text.startsWith(":") ? 1 : 0;
  if (!isWellFormed(text)) {
    const kind = colons === 0 ? "symbol" : "keyword";
    throw new CompileError(
      `invalid ${kind} ${text}`,
      span,
      "Write name or namespace/name, with no colon at the end.",
    );
  }
  const slash = text.length === colons + 1 ? -1 : text.indexOf("/");
  const ns = slash < 0 ? undefined : text.slice(colons, slash);
  const name = text.slice(slash < 0 ? colons : slash + 1);
  if (colons === 0) return { kind: "symbol", ns, name, span };
  return { kind: "keyword", ns: colons === 2 ? resolve(ns, span) : ns, name, span };
}
