import type { Source } from "../diagnostics/diagnostic.ts";
import { Cursor, FormBuilder } from "./builder.ts";
import type { ReadContext } from "./context.ts";
import { IncompleteInput } from "./errors.ts";
import type { Form } from "./forms.ts";
import { gensymNumbers } from "./gensyms.ts";
import { tokenize } from "./lexer.ts";
import { Locator } from "./locator.ts";
import { parse } from "./parser.ts";

export type { ReadContext };
export { IncompleteInput };

/**
 * Reads one top-level form at a time, because evaluating a form can change `context` for the next.
 * A syntax error is thrown only after the forms before it have been yielded.
 */
export function* readForms(source: Source, context: ReadContext): Generator<Form> {
  const locator = new Locator(source);
  const { nodes, error: parseError } = parse(tokenize(source.text), locator);
  const builder = new FormBuilder(locator, context, gensymNumbers(source.text));
  const cursor = new Cursor(nodes, true);
  try {
    for (let form = builder.next(cursor); form; form = builder.next(cursor)) yield form;
  } catch (error) {
    // A prefix that lacks its form only because that form failed to parse is not the real fault.
    if (!(parseError && error instanceof IncompleteInput)) throw error;
  }
  if (parseError) throw parseError;
}

/** The namespace `user`, with no aliases. Syntax-quote leaves symbols as they are written. */
const defaultContext: ReadContext = {
  currentNamespace: () => "user",
  resolveAlias: () => undefined,
  qualify: (symbol) => symbol,
};

export function readAll(text: string, path: string = "<input>"): Form[] {
  return [...readForms({ path, text }, defaultContext)];
}
