import { displayWidth, printable } from "../diagnostics/render.ts";

export interface Layout {
  readonly rows: string[];
  readonly cursorRow: number;
  readonly cursorColumn: number;
}

/** Breaks an entry into the rows of a terminal. The last column stays empty, as terminals differ on filling it. */
export function layOut(prompt: string, before: string, after: string, columns: number): Layout {
  const continuation = "#_=> ".padStart(displayWidth(prompt));
  const rows: string[] = [];
  let [row, width] = ["", 0];
  const add = (text: string): void => {
    for (const character of text) {
      const shown = character === "\n" ? continuation : printable(character);
      const size = displayWidth(shown);
      if (character === "\n" || width + size >= columns) {
        rows.push(row);
        [row, width] = ["", 0];
      }
      row += shown;
      width += size;
    }
  };
  add(prompt + before);
  const [cursorRow, cursorColumn] = [rows.length, width];
  add(after);
  return { rows: [...rows, row], cursorRow, cursorColumn };
}

/** Draws the entry that is being edited over its previous drawing. */
export class Screen {
  readonly #output: NodeJS.WriteStream;
  /** How far the cursor is below the first row drawn. */
  #depth = 0;

  constructor(output: NodeJS.WriteStream) {
    this.#output = output;
  }

  get columns(): number {
    return this.#output.columns || 80;
  }

  write(text: string): void {
    this.#output.write(text);
  }

  /** Goes to a new row unless the cursor is at the start of one: a full row of spaces wraps only then. */
  startRow(): void {
    this.write(`${" ".repeat(this.columns)}\r`);
  }

  /** The cursor cannot return to rows that have scrolled away, so a tall entry shows those around it. */
  draw(prompt: string, before: string, after: string): void {
    const { rows, cursorRow, cursorColumn } = layOut(prompt, before, after, this.columns);
    const height = this.#output.rows || 24;
    const first = Math.max(0, Math.min(cursorRow - (height >> 1), rows.length - height));
    const shown = rows.slice(first, first + height);
    const back = up(first + shown.length - 1 - cursorRow);
    this.write(`${this.#erasure()}${shown.join("\r\n")}${back}\x1b[${cursorColumn + 1}G`);
    this.#depth = cursorRow - first;
  }

  /** Draws the whole entry for the last time, and moves below it. */
  leave(prompt: string, text: string): void {
    this.write(`${this.#erasure()}${layOut(prompt, text, "", this.columns).rows.join("\r\n")}\r\n`);
    this.#depth = 0;
  }

  clear(): void {
    this.write("\x1b[H\x1b[2J");
    this.#depth = 0;
  }

  #erasure(): string {
    return `${up(this.#depth)}\r\x1b[K\x1b[1C\x1b[J\r`;
  }
}

function up(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : "";
}
