import type { IToken } from "chevrotain";
import type { Source, Span } from "../diagnostics/diagnostic.ts";

/** Turns offsets into spans with a line and a column. */
export class Locator {
  readonly #source: Source;
  readonly #lineStarts: number[];
  /** Requests come nearly in order, so each search starts from the last answer. */
  #lineIndex = 0;

  constructor(source: Source) {
    this.#source = source;
    this.#lineStarts = [source.text.startsWith("\ufeff") ? 1 : 0];
    for (const lineBreak of source.text.matchAll(/\r\n?|\n/g)) {
      this.#lineStarts.push(lineBreak.index + lineBreak[0].length);
    }
  }

  span(start: number, end: number): Span {
    while (start < (this.#lineStarts[this.#lineIndex] ?? 0) && this.#lineIndex > 0) this.#lineIndex--;
    while (start >= (this.#lineStarts[this.#lineIndex + 1] ?? Infinity)) this.#lineIndex++;
    const column = start - (this.#lineStarts[this.#lineIndex] ?? 0) + 1;
    return { source: this.#source, start, end, line: this.#lineIndex + 1, column };
  }

  spanOf(first: IToken, last: IToken = first): Span {
    return this.span(first.startOffset, last.startOffset + last.image.length);
  }
}
