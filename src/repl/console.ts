import { createInterface } from "node:readline";
import { writeOut } from "../system/streams.ts";
import { isUnfinished } from "./entry-text.ts";

/** Where a REPL's input comes from. Both reads give null at the end. */
export interface Console {
  /** Whole forms. */
  readEntry(prompt: string): Promise<string | null>;
  /** A line that the program asked for, with its line end. A later read of either kind takes its place. */
  readLine(): Promise<string | null>;
  close(): void;
}

/** Items that arrive over time, for one reader. A read that another follows is never answered. */
export class Arrivals<Item> {
  #items: Item[] = [];
  #next = 0;
  #reader: ((item: Item | null) => void) | undefined;
  #hasEnded = false;

  get isEmpty(): boolean {
    return this.#next === this.#items.length;
  }

  add(item: Item): void {
    this.#items.push(item);
    this.#deliver();
  }

  end(): void {
    this.#hasEnded = true;
    this.#deliver();
  }

  /** Drops the items so far, and the reader. */
  reset(): void {
    [this.#items, this.#next, this.#reader] = [[], 0, undefined];
  }

  take(): Promise<Item | null> {
    return new Promise((resolve) => {
      this.#reader = resolve;
      this.#deliver();
    });
  }

  #deliver(): void {
    const reader = this.#reader;
    if (!reader || (this.isEmpty && !this.#hasEnded)) return;
    this.#reader = undefined;
    reader(this.isEmpty ? null : (this.#items[this.#next++] as Item));
    if (this.isEmpty) this.reset();
  }
}

/** Reads lines as they come, from a pipe, a file, or a terminal that cannot move its cursor. */
export class PlainConsole implements Console {
  readonly #lines = new Arrivals<string>();
  readonly #showsPrompt: boolean;

  constructor(showsPrompt: boolean) {
    this.#showsPrompt = showsPrompt;
    createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })
      .on("line", (line) => this.#lines.add(`${line}\n`))
      .on("error", () => this.#lines.end())
      .on("close", () => this.#lines.end());
  }

  async readEntry(prompt: string): Promise<string | null> {
    if (this.#showsPrompt) writeOut(prompt);
    let text = await this.readLine();
    while (text !== null && isUnfinished(text)) {
      const line = await this.readLine();
      if (line === null) break;
      text += line;
    }
    return text;
  }

  readLine(): Promise<string | null> {
    return this.#lines.take();
  }

  close(): void {
    process.stdin.destroy();
  }
}
