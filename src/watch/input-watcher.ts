// Says when the inputs of a build may have changed.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { isSourceName, listSources } from "../load/source-files.ts";
import type { Finding } from "../system/file-access.ts";
import { isDirectory, stampOf } from "../system/files.ts";

/** Long enough to gather the events of one save. */
const quietMillis = 4;
/** An editor may empty a file, or move it aside, before it writes the new text. */
const unfinishedSaveMillis = 80;
/** chokidar lists a folder before it watches it, so what happens in between is looked for afterwards. */
const settlingMillis = 200;

export class InputWatcher {
  readonly #roots: readonly string[];
  readonly #onChange: () => void;
  readonly #onError: (error: Error) => void;
  #watcher: FSWatcher;
  /** A folder came, went or was replaced. The system's watch on a replaced folder is dead, and chokidar may not know. */
  #needsReopening = false;
  /** The files that the last build read or missed. */
  #files = new Map<string, Finding>();
  /** Those files, and every folder above one. */
  readonly #wanted = new Set<string>();
  readonly #watchedFolders = new Set<string>();
  readonly #touched = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #settling: NodeJS.Timeout | undefined;

  /** `roots` are the files and folders being compiled. */
  constructor(roots: readonly string[], onChange: () => void, onError: (error: Error) => void) {
    this.#roots = roots.map((root) => resolve(root));
    this.#onChange = onChange;
    this.#onError = onError;
    this.#watcher = this.#open();
  }

  #open(): FSWatcher {
    return (
      watch([], {
        atomic: false,
        ignorePermissionErrors: true,
        ignored: (path, stats) => stats !== undefined && !this.#matters(resolve(path), stats.isDirectory()),
      })
        .on("all", (event, path) => {
          if (event === "add" || event === "addDir") this.#recheckOnceSettled();
          if (event !== "addDir") this.#note(path);
        })
        // chokidar drops a change that comes within 50 ms of another, but passes every raw event on.
        .on("raw", (event, name, details) =>
          this.#noteRaw(event, name, (details as { watchedPath?: string }).watchedPath),
        )
        .on("error", (error) => this.#onError(error as Error))
    );
  }

  /** Watches the roots and what a build looked at. A file that has changed since that build is noticed too. */
  follow(inputs: ReadonlyMap<string, Finding>): void {
    this.#files = new Map([...inputs].filter(([, finding]) => finding !== "directory"));
    for (const path of [...this.#roots, ...this.#files.keys()]) {
      if (this.#wanted.has(path)) continue;
      for (let part = path; !this.#wanted.has(part); part = dirname(part)) this.#wanted.add(part);
      // Watching the folder, not the file, outlasts a save by rename and sees the file appear.
      let folder = dirname(path);
      while (!isDirectory(folder) && folder !== dirname(folder)) folder = dirname(folder);
      if (this.#watchedFolders.has(folder) || this.#roots.some((root) => isWithin(folder, root))) continue;
      this.#watchedFolders.add(folder);
      this.#watcher.add(folder);
    }
  }

  close(): Promise<void> {
    clearTimeout(this.#timer);
    clearTimeout(this.#settling);
    return this.#watcher.close();
  }

  #reopen(): void {
    this.#needsReopening = false;
    void this.#watcher.close();
    this.#watcher = this.#open();
    this.#wanted.clear();
    this.#watchedFolders.clear();
    this.follow(this.#files);
    for (const path of this.#files.keys()) this.#touched.add(path);
  }

  #recheckOnceSettled(): void {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      for (const path of [...this.#files.keys(), ...sourcesIn(this.#roots)]) this.#touched.add(path);
      this.#schedule(quietMillis, true);
    }, settlingMillis);
  }

  #matters(path: string, isFolder: boolean): boolean {
    if (this.#wanted.has(path)) return true;
    const mayHoldSource = isFolder || isSourceName(path);
    return (
      mayHoldSource && !basename(path).startsWith(".") && this.#roots.some((root) => isWithin(path, root))
    );
  }

  #noteRaw(event: string, name: string | null, watched: string | undefined): void {
    if (!watched || !name) return;
    const path = this.#files.has(resolve(watched)) ? resolve(watched) : resolve(watched, name);
    this.#note(path);
    if (event !== "rename" || !this.#matters(path, true) || !isDirectory(path)) return;
    this.#needsReopening = true;
    this.#schedule(quietMillis, true);
  }

  #note(name: string): void {
    const path = resolve(name);
    if (!this.#files.has(path) && !this.#roots.includes(path) && !this.#matters(path, false)) return;
    this.#touched.add(path);
    this.#schedule(quietMillis, true);
  }

  #schedule(millis: number, mayWait: boolean): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (mayWait && [...this.#touched].some((path) => this.#looksHalfSaved(path))) {
        this.#schedule(unfinishedSaveMillis, false);
        return;
      }
      if (this.#needsReopening) this.#reopen();
      const hasNews = [...this.#touched].some((path) => this.#differs(path));
      this.#touched.clear();
      if (hasNews) this.#onChange();
    }, millis);
  }

  #differs(path: string): boolean {
    const finding = this.#files.get(path);
    if (finding === undefined) return this.#roots.includes(path) || existsSync(path);
    if (typeof finding === "object" && "stamp" in finding) return stampOf(path) !== finding.stamp;
    try {
      return typeof finding === "string" || !readFileSync(path).equals(finding);
    } catch {
      return true;
    }
  }

  #looksHalfSaved(path: string): boolean {
    try {
      return statSync(path).size === 0;
    } catch {
      return this.#files.get(path) !== undefined;
    }
  }
}

/** Nothing when a root cannot be read: the build reports that. */
function sourcesIn(roots: readonly string[]): string[] {
  try {
    return listSources(roots);
  } catch {
    return [];
  }
}

function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
