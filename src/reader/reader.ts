import type { Source } from "../diagnostics/diagnostic.ts";
import { Cursor, FormBuilder } from "./builder.ts";
import type { ReadContext } from "./context.ts";
import { IncompleteInput } from "./errors.ts";
import type { Form } from "./forms.ts";
import { gensymNumbers } from "./gensyms.ts";
import { tokenize } from "./lexer.ts";
import { Locator } from "./locator.ts";
import { type Group, type ParsedFile, parse, type Syntax } from "./parser.ts";

export type { ReadContext };
export { IncompleteInput };

/**
 * Reads one top-level form at a time, because evaluating a form can change `context` for the next.
 * A syntax error is thrown only after the forms before it have been read.
 */
export class FormReader {
  readonly #source: Source;
  readonly #parsed: ParsedFile;
  readonly #builder: FormBuilder;
  readonly #cursor: Cursor;
  #nextNumber = (): string => "";

  constructor(source: Source, context: ReadContext) {
    const locator = new Locator(source);
    this.#source = source;
    this.#parsed = parse(tokenize(source.text), locator);
    this.#builder = new FormBuilder(locator, context, () => this.#nextNumber());
    this.#cursor = new Cursor(this.#parsed.nodes, true);
  }

  /** Where the next form is. The first is at 0. */
  get position(): number {
    return this.#cursor.index;
  }

  /** Undefined at the end. */
  readAt(position: number): Form | undefined {
    const { nodes, error: parseError } = this.#parsed;
    const { text } = this.#source;
    this.#cursor.index = position;
    const start = (node: Syntax | undefined): number =>
      (node && ("open" in node ? node.open : node).startOffset) ?? 0;
    let last = position;
    while (last < nodes.length && !("open" in (nodes[last] as Syntax))) last++;
    const group = nodes[last] as Group | undefined;
    this.#nextNumber = gensymNumbers(
      text,
      start(nodes[position]),
      group ? group.close.startOffset : text.length,
    );
    try {
      const form = this.#builder.next(this.#cursor);
      if (form) return form;
    } catch (error) {
      // A prefix that lacks its form only because that form failed to parse is not the real fault.
      if (!(parseError && error instanceof IncompleteInput)) throw error;
    }
    if (parseError) throw parseError;
    return undefined;
  }
}

export function* readForms(source: Source, context: ReadContext): Generator<Form> {
  const reader = new FormReader(source, context);
  for (let form = reader.readAt(0); form; form = reader.readAt(reader.position)) yield form;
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
