import { Close, Open, tokenize } from "../reader/lexer.ts";
import { IncompleteInput, type ReadContext, readForms } from "../reader/reader.ts";

/** Accepts any alias, as only the shape of the text matters here. */
const anyContext: ReadContext = {
  currentNamespace: () => "user",
  resolveAlias: (alias) => alias,
  qualify: (name) => name,
};

/** True when the last form needs more text. Any other fault is left for evaluation to report. */
export function isUnfinished(text: string): boolean {
  try {
    Array.from(readForms({ path: "", text }, anyContext));
    return false;
  } catch (error) {
    return error instanceof IncompleteInput;
  }
}

/** The indentation of a line that follows `text`: inside the innermost open bracket, and none in a string. */
export function indentAfter(text: string): string {
  const open: number[] = [];
  for (const { tokenType, image, startOffset } of tokenize(text)) {
    const kinds = [tokenType, ...(tokenType.CATEGORIES ?? [])];
    if (image === '"' || image === '#"') return "";
    if (kinds.includes(Open)) open.push(startOffset + image.length - 1);
    if (kinds.includes(Close)) open.pop();
  }
  const innermost = open.at(-1);
  if (innermost === undefined) return "";
  const column = innermost - (text.lastIndexOf("\n", innermost) + 1);
  return " ".repeat(column + (text[innermost] === "(" ? 2 : 1));
}

/** The part of a symbol that `text` ends with. */
export function trailingSymbol(text: string): string {
  const start = text.search(/(?<![^\s,()[\]{}"@^`~;\\])[^\s,()[\]{}"@^`~;\\]*$/);
  return text.slice(start).replace(/^[#']+/, "");
}
