import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt } from "../system/file-errors.ts";
import { kindOf } from "../system/files.ts";

/** In order of preference. */
export const sourceExtensions: readonly string[] = [".clj", ".cljc"];

/** These hold a map of tags, and no code. */
export const dataReaderFiles: readonly string[] = ["data_readers.clj", "data_readers.cljc"];

/** Where a root holds the namespace, without the extension. */
export function namespacePath(ns: string): string {
  return ns.replaceAll("-", "_").replaceAll(".", "/");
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

/** Like `listSources`, without the files of data readers that a folder holds. */
export function listCode(paths: readonly string[]): string[] {
  return listSources(paths).filter(
    (path) => paths.includes(path) || !dataReaderFiles.includes(basename(path)),
  );
}

export function isSourceName(path: string): boolean {
  return sourceExtensions.some((extension) => path.endsWith(extension));
}
