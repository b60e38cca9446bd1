import { mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt } from "./file-errors.ts";
import { isDirectory } from "./files.ts";

/** A hidden name beside `target`, of this process's own. */
export function stagingPath(target: string): string {
  return join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
}

/** Has `make` build a file or folder beside `target` and then renames it, so that it appears whole or not at all. */
export function installWhole(target: string, make: (staged: string) => void): void {
  const staged = stagingPath(target);
  attempt(`write ${target}`, () => {
    mkdirSync(dirname(target), { recursive: true });
    try {
      make(staged);
      moveIntoPlace(staged, target);
    } finally {
      rmSync(staged, { recursive: true, force: true });
    }
  });
}

function moveIntoPlace(staged: string, target: string): void {
  try {
    renameSync(staged, target);
  } catch (error) {
    const anotherProcessWon = isDirectory(staged) && isDirectory(target);
    if (!anotherProcessWon) throw error;
  }
}
