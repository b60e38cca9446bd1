// What is at a path. The questions that a build asks are noted, for caches and watchers.
import { statSync } from "node:fs";
import { sep } from "node:path";
import { type Finding, noteAccess } from "./file-access.ts";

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

/** Changes when a file does, and when a folder comes or goes. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats === undefined) return "absent";
    return stats.isDirectory() ? "folder" : `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
  } catch {
    return "unreadable";
  }
}

export function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}
