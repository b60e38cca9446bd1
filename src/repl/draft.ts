import { indentAfter } from "./entry-text.ts";

const lastCharacter = /(\P{M}\p{M}*|\p{M}+)$/u;
const firstCharacter = /^.\p{M}*/su;

/** The text that is being edited, split at the cursor, with the earlier entries above it. */
export class Draft {
  before = "";
  after = "";
  /** The history, as edited so far, and last the new entry. */
  readonly #versions: string[];
  #index: number;
  #killed = "";

  constructor(history: readonly string[]) {
    this.#versions = [...history, ""];
    this.#index = history.length;
  }

  get text(): string {
    return this.before + this.after;
  }

  insert(text: string): void {
    this.before += text;
  }

  /** Carries out the editing command of a key such as `left`, `C-a` or `M-b`, if it has one. */
  press(key: string): void {
    const lengthOf = (pattern: RegExp, text: string): number => pattern.exec(text)?.[0].length ?? 0;
    const near = this.before.slice(-200);
    const characterBack = -lengthOf(lastCharacter, near);
    const characterOn = lengthOf(firstCharacter, this.after);
    const wordBack = -lengthOf(/[^\s()[\]{}"]*[\s()[\]{}"]*$/, near);
    const wordOn = lengthOf(/^[\s()[\]{}"]*[^\s()[\]{}"]*/, this.after);
    const lineOn = lengthOf(/^.*/, this.after);
    const commands: [keys: string[], action: () => void][] = [
      [["left", "C-b"], () => this.#move(characterBack)],
      [["right", "C-f"], () => this.#move(characterOn)],
      [["C-left", "M-left", "M-b"], () => this.#move(wordBack)],
      [["C-right", "M-right", "M-f"], () => this.#move(wordOn)],
      [["home", "C-a"], () => this.#move(-this.#column())],
      [["end", "C-e"], () => this.#move(lineOn)],
      [["up", "C-p"], () => this.#up()],
      [["down", "C-n"], () => this.#down()],
      [["backspace"], () => this.#remove(characterBack)],
      [["delete", "C-d"], () => this.#remove(characterOn)],
      [["C-w", "M-backspace"], () => this.#kill(wordBack)],
      [["M-d"], () => this.#kill(wordOn)],
      [["C-u"], () => this.#kill(-this.#column())],
      [["C-k"], () => this.#kill(lineOn || characterOn)],
      [["C-y"], () => this.insert(this.#killed)],
      [["return", "enter", "M-return"], () => this.insert(`\n${indentAfter(this.before)}`)],
    ];
    commands.find(([keys]) => keys.includes(key))?.[1]();
  }

  /** Shows the nearest earlier entry that contains the text. */
  searchBack(text: string): void {
    this.#recall(this.#versions.slice(0, this.#index).findLastIndex((entry) => entry.includes(text)));
  }

  #column(): number {
    return this.before.length - this.before.lastIndexOf("\n") - 1;
  }

  #move(offset: number): void {
    const { text } = this;
    const wanted = this.before.length + offset;
    const cursor = /[\udc00-\udfff]/.test(text[wanted] ?? "") ? wanted - 1 : wanted;
    [this.before, this.after] = [text.slice(0, cursor), text.slice(cursor)];
  }

  #remove(offset: number): string {
    if (offset < 0) this.#move(offset);
    const removed = this.after.slice(0, Math.abs(offset));
    this.after = this.after.slice(removed.length);
    return removed;
  }

  #kill(offset: number): void {
    this.#killed = this.#remove(offset) || this.#killed;
  }

  #up(): void {
    const column = this.#column();
    const above = this.before.split("\n").at(-2);
    if (above === undefined) this.#recall(this.#index - 1);
    else this.#move(-column - 1 - Math.max(0, above.length - column));
  }

  #down(): void {
    const [rest = "", below] = this.after.split("\n");
    if (below === undefined) this.#recall(this.#index + 1);
    else this.#move(rest.length + 1 + Math.min(below.length, this.#column()));
  }

  #recall(index: number): void {
    const version = this.#versions[index];
    if (version === undefined) return;
    this.#versions[this.#index] = this.text;
    this.#index = index;
    [this.before, this.after] = [version, ""];
  }
}
