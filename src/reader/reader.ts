import type { Source } from "../diagnostics/diagnostic.ts";
import { Cursor, FormBuilder } from "./builder.ts";
import type { ReadContext } from "./context.ts";
import { IncompleteInput, readingErrors } from "./errors.ts";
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
  /** A fault in the delimiters hides the rest of the text. After any other, reading can go on. */
  hasStopped = false;
  readonly #source: Source;
  readonly #parsed: ParsedFile;
  readonly #locator: Locator;
  readonly #context: ReadContext;
  readonly #cursor: Cursor;

  constructor(source: Source, context: ReadContext) {
    this.#locator = new Locator(source);
    this.#context = context;
    this.#source = source;
    this.#parsed = parse(tokenize(source.text), this.#locator);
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
    this.#cursor.chosen.length = 0;
    const start = (node: Syntax | undefined): number =>
      (node && ("open" in node ? node.open : node).startOffset) ?? 0;
    let last = position;
    while (last < nodes.length && !("open" in (nodes[last] as Syntax))) last++;
    const group = nodes[last] as Group | undefined;
    const nextNumber = gensymNumbers(
      text,
      start(nodes[position]),
      group ? group.close.startOffset : text.length,
    );
    try {
      const form = new FormBuilder(this.#locator, this.#context, nextNumber).next(this.#cursor);
      if (form) return form;
    } catch (error) {
      // A prefix that lacks its form only because that form failed to parse is not the real fault.
      if (error instanceof Error) readingErrors.add(error);
      if (!(parseError && error instanceof IncompleteInput)) throw error;
    }
    this.hasStopped = parseError !== undefined;
    if (!parseError) return undefined;
    readingErrors.add(parseError);
    throw parseError;
  }

  /** The first two words of the form that was read last, metadata aside, even if it could not be read. */
  leadingWords(): [string, string] {
    const node = this.#parsed.nodes[this.position - 1];
    const children = node && "open" in node ? node.children : [];
    const text = (child: Syntax | undefined): string => (child && !("open" in child) ? child.image : "");
    const [first, second] = children.filter(
      (child, index) => text(child) !== "^" && text(children[index - 1]) !== "^",
    );
    return [text(first), text(second)];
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
