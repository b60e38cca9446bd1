// The files on the search path that a program asks for by name.
import { join, posix, resolve } from "node:path";
import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { isLoggingAccess } from "../system/file-access.ts";
import { isFile } from "../system/files.ts";
import { readBytes } from "../system/read-source.ts";
import type { SearchPath } from "./search-path.ts";
import { sourceExtensions } from "./source-files.ts";

export function resourceRoots(searchPath: SearchPath, path: string): string {
  const roots = searchPath.roots.map((root) => resolve(root));
  // A macro is about to read the resource, so what it makes rests on that file.
  const read = isLoggingAccess() ? roots.flatMap((root) => [root, join(root, path)]) : [];
  for (const file of read.filter(isFile)) readBytes(file);
  return roots.join("\n");
}

export function resourceText(searchPath: SearchPath, path: string): string | undefined {
  // As on the JVM, a name never leads out of its root.
  const isOutside =
    path.startsWith("/") || posix.normalize(path.replaceAll("\\", "/")).split("/")[0] === "..";
  return isOutside ? undefined : searchPath.findResource(path)?.text;
}

/** The file that `load` means by a path without an extension. */
export function findSourceResource(searchPath: SearchPath, path: string): Source {
  const source = sourceExtensions.map((extension) => searchPath.findResource(path + extension)).find(Boolean);
  if (!source) throw new CompileError(`there is no ${path}.clj on the search path`);
  return source;
}
