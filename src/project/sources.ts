import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { CompileError, type Source, type Span } from "../diagnostics/diagnostic.ts";
import { largestSourceBytes } from "../diagnostics/limits.ts";
import { type Finding, noteAccess } from "./file-access.ts";
import { attempt } from "./file-errors.ts";

/** In order of preference. */
export const sourceExtensions: readonly string[] = [".clj", ".cljc"];

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function readSource(path: string): Source {
  noteAccess(path, undefined);
  checkSize(path, attempt(`read ${path}`, () => statSync(path)).size);
  return decodeSource(path, readBytes(path));
}

function checkSize(path: string, size: number): void {
  if (size <= largestSourceBytes) return;
  throw new CompileError(
    `this file is larger than ${largestSourceBytes / 2 ** 20} MiB`,
    { source: { path, text: "" }, start: 0, end: 0, line: 1, column: 1 },
    "Split it, or have the program read the data when it runs.",
  );
}

export function readBytes(path: string): Uint8Array {
  noteAccess(path, undefined);
  const bytes = attempt(`read ${path}`, () => readFileSync(path));
  noteAccess(path, bytes);
  return bytes;
}

/** Drops a byte order mark. */
export function decodeSource(path: string, bytes: Uint8Array): Source {
  checkSize(path, bytes.length);
  try {
    return { path, text: utf8.decode(bytes) };
  } catch {
    throw new CompileError("this file is not valid UTF-8", firstBadByte(path, bytes), "Save it as UTF-8.");
  }
}

function firstBadByte(path: string, bytes: Uint8Array): Span {
  const text = new TextDecoder().decode(bytes);
  // The file may hold the replacement character itself, so the fault is where encoding the text differs.
  const content = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
  const offset = Buffer.from(text).findIndex((byte, index) => byte !== content[index]);
  const start = new TextDecoder().decode(content.subarray(0, offset), { stream: true }).length;
  const lines = text.slice(0, start).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return { source: { path, text }, start, end: start + 1, line: lines.length, column };
}

/** The given files, and the Clojure files under the given folders in sorted order, each once. */
export function listSources(paths: readonly string[]): string[] {
  const seen = new Set<string>();
  const visit = (path: string): string[] => {
    const identity = attempt(`read ${path}`, () => realpathSync.native(path));
    if (seen.has(identity)) return [];
    seen.add(identity);
    if (!statSync(path).isDirectory()) return [path];
    return attempt(`read ${path}`, () => readdirSync(path))
      .filter((name) => !name.startsWith("."))
      .sort()
      .map((name) => join(path, name))
      .filter((child) => isSourceName(child) || kindOf(child) === "directory")
      .flatMap(visit);
  };
  return paths.flatMap(visit);
}

function isSourceName(path: string): boolean {
  return sourceExtensions.some((extension) => path.endsWith(extension));
}

export function kindOf(path: string): "file" | "directory" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "directory" : "file");
  } catch {
    // A path through a file, a loop of links or an overlong name: nothing is there.
    return undefined;
  }
}

function probe(path: string): Finding {
  const kind = kindOf(path);
  noteAccess(path, kind);
  return kind;
}

export function isDirectory(path: string): boolean {
  return probe(path) === "directory";
}

export function isFile(path: string): boolean {
  return probe(path) === "file";
}
