import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { installWhole } from "../system/staging.ts";

const keptEntries = 1000;

export function historyFile(): string {
  return process.env.JOLT_HISTORY || join(homedir(), ".jolt_history");
}

/** Earlier entries, oldest first. The file has one JSON string a line, so several REPLs can append to it. */
export class History {
  readonly entries: string[] = [];
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
    ignoringFailure(() => {
      const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
      const all = lines.flatMap((line) => ignoringFailure(() => JSON.parse(line) as unknown) ?? []);
      const entries = all.filter((entry) => typeof entry === "string");
      this.entries.push(...entries.slice(-keptEntries));
      // A file with other lines may not be Jolt's, so it is never rewritten.
      if (entries.length < 2 * keptEntries || entries.length < lines.length) return;
      installWhole(file, (staged) =>
        writeFileSync(staged, this.entries.map(asLine).join(""), { mode: 0o600 }),
      );
    });
  }

  add(entry: string): void {
    if (entry.trim() === "" || entry === this.entries.at(-1)) return;
    this.entries.push(entry);
    ignoringFailure(() => appendFileSync(this.#file, asLine(entry), { mode: 0o600 }));
  }
}

function asLine(entry: string): string {
  return `${JSON.stringify(entry)}\n`;
}

/** The REPL works without a history that can be read or written. */
function ignoringFailure<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
