import { emitKeypressEvents, type Key } from "node:readline";
import { displayWidth } from "../diagnostics/render.ts";
import { Arrivals, type Console } from "./console.ts";
import { Draft } from "./draft.ts";
import { isUnfinished, trailingSymbol } from "./entry-text.ts";
import type { History } from "./history.ts";
import { Screen } from "./screen.ts";

export interface TerminalOptions {
  readonly history: History;
  complete(prefix: string): Promise<string[]>;
  /** Ctrl-C was pressed while no entry was being edited. */
  onInterrupt(): void;
}

/** Typed or pasted text, or a key such as `left`, `C-a` or `M-b`. */
type Stroke = { readonly text: string; readonly key?: undefined } | { readonly key: string };

const mostCandidatesShown = 120;
const bracketedPaste = { on: "\x1b[?2004h", off: "\x1b[?2004l" };

/** Edits an entry of several lines as one text, which Node's own line editor cannot do. */
export class TerminalConsole implements Console {
  readonly #options: TerminalOptions;
  readonly #screen = new Screen(process.stdout);
  readonly #strokes = new Arrivals<Stroke>();
  #pasted: string | undefined;
  #isEditing = false;

  constructor(options: TerminalOptions) {
    this.#options = options;
    emitKeypressEvents(process.stdin);
    this.#takeTerminal(true);
    process.stdin
      .on("keypress", (_, key: Key) => this.#receive(key))
      .on("error", () => this.#strokes.end())
      .on("end", () => this.#strokes.end());
    process.once("exit", () => this.close());
  }

  async readEntry(prompt: string): Promise<string | null> {
    this.#isEditing = true;
    this.#screen.startRow();
    const text = await this.#edit(prompt);
    this.#isEditing = false;
    if (text !== null) this.#options.history.add(text.trimEnd());
    return text;
  }

  /** Only appends and erases, because the program's own prompt may stand on the same row. */
  async readLine(): Promise<string | null> {
    const typed: string[] = [];
    for (let stroke = await this.#strokes.take(); stroke; stroke = await this.#strokes.take()) {
      if (stroke.key === "C-d") return typed.join("") || null;
      if (stroke.key === "backspace") this.#screen.write("\b \b".repeat(displayWidth(typed.pop() ?? "")));
      const text =
        stroke.key === undefined ? stroke.text : { return: "\n", enter: "\n", tab: "\t" }[stroke.key];
      if (text === undefined) continue;
      this.#screen.write(text);
      for (const character of text) typed.push(character);
      if (text.endsWith("\n")) return typed.join("");
    }
    return null;
  }

  close(): void {
    if (process.stdin.isRaw) this.#takeTerminal(false);
    process.stdin.pause();
  }

  async #edit(prompt: string): Promise<string | null> {
    const screen = this.#screen;
    const draft = new Draft(this.#options.history.entries);
    let sought: string | undefined;
    for (;;) {
      if (this.#strokes.isEmpty) screen.draw(prompt, draft.before, draft.after);
      const stroke = await this.#strokes.take();
      const isEnd = stroke === null || (stroke.key === "C-d" && draft.text === "");
      const isEnter = stroke?.key === "return" || stroke?.key === "enter";
      if (isEnd || stroke.key === "C-c" || (isEnter && !isUnfinished(draft.text))) {
        screen.leave(prompt, draft.text + (isEnd || isEnter ? "" : "^C"));
        return isEnd ? null : isEnter ? draft.text : "";
      }
      sought = stroke.key === "C-r" ? (sought ?? draft.text) : undefined;
      if (stroke.key === undefined) draft.insert(stroke.text);
      else if (sought !== undefined) draft.searchBack(sought);
      // Keys that come faster than anyone types are a paste, which has its own indentation.
      else if (isEnter && !this.#strokes.isEmpty) draft.insert("\n");
      else if (stroke.key === "tab") await this.#complete(prompt, draft);
      else if (stroke.key === "C-l") screen.clear();
      else if (stroke.key === "C-z") this.#suspend(prompt, draft);
      else draft.press(stroke.key);
    }
  }

  async #complete(prompt: string, draft: Draft): Promise<void> {
    const prefix = trailingSymbol(draft.before);
    if (prefix === "") return draft.insert("  ");
    const candidates = await this.#options.complete(prefix);
    const shared = candidates.reduce(commonPrefix, candidates[0] ?? prefix);
    if (shared !== prefix || candidates.length < 2) return draft.insert(shared.slice(prefix.length));
    const shown = candidates.slice(0, mostCandidatesShown);
    const width = Math.max(...shown.map((name) => name.length)) + 2;
    const perRow = Math.max(1, Math.floor((this.#screen.columns - 1) / width));
    const cells = shown.map((name, index) =>
      (index + 1) % perRow === 0 || index === shown.length - 1 ? `${name}\n` : name.padEnd(width),
    );
    const more = candidates.length - shown.length;
    this.#screen.leave(prompt, draft.text);
    this.#screen.write(cells.join("") + (more > 0 ? `and ${more} more\n` : ""));
  }

  #suspend(prompt: string, draft: Draft): void {
    this.#screen.leave(prompt, draft.text);
    this.#takeTerminal(false);
    // The whole job stops here, as it would without raw mode, and goes on from here after `fg`.
    if (process.platform !== "win32") process.kill(0, "SIGTSTP");
    this.#takeTerminal(true);
  }

  #takeTerminal(isTaken: boolean): void {
    process.stdin.setRawMode(isTaken);
    this.#screen.write(isTaken ? bracketedPaste.on : bracketedPaste.off);
  }

  #receive({ sequence = "", name, ctrl, meta }: Key): void {
    if (name === "paste-start") this.#pasted = "";
    else if (name === "paste-end") {
      this.#strokes.add({ text: (this.#pasted ?? "").replace(/\r\n?/g, "\n") });
      this.#pasted = undefined;
    } else if (this.#pasted !== undefined) this.#pasted += sequence;
    else if (ctrl && name === "c" && !this.#isEditing) {
      this.#strokes.reset();
      this.#options.onInterrupt();
    } else if (!/\p{Cc}/u.test(sequence)) this.#strokes.add({ text: sequence });
    else this.#strokes.add({ key: `${ctrl ? "C-" : meta ? "M-" : ""}${name}` });
  }
}

function commonPrefix(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}
