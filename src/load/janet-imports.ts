// The modules that a Janet file imports, read from its text: running it would have its effects.
import type { Source, Span } from "../diagnostics/diagnostic.ts";
import { janetTokens } from "../library/janet-sources.ts";
import { Locator } from "../reader/locator.ts";

export interface JanetImport {
  readonly spec: string;
  readonly span: Span | undefined;
  /** The file may well run without it. */
  readonly isOptional: boolean;
}

export function isRelative(spec: string): boolean {
  return /^\.\.?\//.test(spec);
}

const guard = /^(try|protect|(comp)?(if|when)|(if|when)-\w+|unless|cond|case|match|and|or|defmacro-?)$/;

function namesModule([head = "", ...earlier]: readonly string[], token: string, before: string): boolean {
  // An unquoted name, and @name/…, are known only when the code runs.
  if (/[,;@]/.test(before) || /^["`]*@/.test(token)) return false;
  if (head === "use") return true;
  const isString = /^["`]/.test(token);
  return earlier.length === 0 && (head === "import" || (isString && /^(import\*|require)$/.test(head)));
}

export function janetImports(source: Source): JanetImport[] {
  const locator = new Locator(source);
  /** Each open form's items so far. One that is no call starts with its bracket. */
  const open: string[][] = [];
  const imports: JanetImport[] = [];
  for (const { 0: token, index } of janetTokens(source.text)) {
    if (token.startsWith("#")) continue;
    if (/^[)\]}]$/.test(token)) {
      open.pop();
      continue;
    }
    const items = open.at(-1) ?? [];
    const isWithin = (pattern: RegExp): boolean => open.some(([head = ""]) => pattern.test(head));
    if (/^[([{]$/.test(token)) open.push(token === "(" ? [] : [token]);
    else if (namesModule(items, token, source.text[index - 1] ?? "") && !isWithin(/^comment$/)) {
      const spec = token.replace(/^["`]+|["`]+$/g, "");
      imports.push({ spec, span: locator.span(index, index + token.length), isOptional: isWithin(guard) });
    }
    if (items.length < 2) items.push(token);
  }
  return imports;
}
