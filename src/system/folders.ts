// Where Jolt keeps files of its own.
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { attempt } from "./file-errors.ts";

export function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const base = [XDG_CACHE_HOME, LOCALAPPDATA].find((folder) => folder && isAbsolute(folder));
  return join(base ?? join(homedir(), ".cache"), "jolt");
}

/** The folder is removed when `work` ends, or when the promise that it gives has settled. */
export function inScratchFolder<Result>(work: (folder: string) => Result): Result {
  const folder = attempt(`create a folder in ${tmpdir()}`, () => mkdtempSync(join(tmpdir(), "jolt-")));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  let result: Result | undefined;
  try {
    result = work(folder);
    return result instanceof Promise ? (result.finally(remove) as Result) : result;
  } finally {
    if (!(result instanceof Promise)) remove();
  }
}
