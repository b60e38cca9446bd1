// Finds and removes output whose source is gone.
import { type Dirent, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { sourceExtensions } from "../load/source-files.ts";
import { attempt } from "../system/file-errors.ts";
import { kindOf } from "../system/files.ts";
import { isGenerated } from "./write.ts";

/**
 * The modules in `directory` that an earlier compile of the same project must have left. Other commands may write
 * to the same folder, so these are only the ones under a namespace prefix that `written` has too, with no source
 * in any of `roots` or in a folder beside one.
 */
export function orphanedOutput(
  directory: string,
  written: ReadonlyMap<string, string>,
  roots: readonly string[],
): string[] {
  const prefixes = new Set([...written.keys()].flatMap((name) => name.split("/").slice(0, -1).slice(0, 1)));
  const modules = [...prefixes]
    .flatMap((prefix) => modulesUnder(directory, prefix))
    .filter((name) => !written.has(name));
  if (modules.length === 0) return [];
  const parents = new Set(roots.map((root) => dirname(resolve(root))));
  const places = [
    ...roots,
    ...[...parents].flatMap((parent) => entries(parent).map(({ name }) => join(parent, name))),
  ];
  const hasSource = (name: string): boolean =>
    places.some((place) =>
      sourceExtensions.some(
        (extension) => kindOf(join(place, name.replace(/\.janet$/, extension))) === "file",
      ),
    );
  return modules.filter((name) => !hasSource(name)).flatMap((name) => [name, `${name}.map`]);
}

function entries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Links are not followed: what they lead to is not part of the output. */
function modulesUnder(directory: string, folder: string): string[] {
  return entries(join(directory, folder)).flatMap((entry) => {
    const name = posix.join(folder, entry.name);
    if (entry.isDirectory()) return modulesUnder(directory, name);
    return entry.isFile() && name.endsWith(".janet") ? [name] : [];
  });
}

/** Removes those of the files that Jolt generated, and the folders that this empties. Returns their paths. */
export function removeOutput(directory: string, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    const path = join(directory, name);
    if (kindOf(path) !== "file" || !isGenerated(attempt(`read ${path}`, () => readFileSync(path, "utf8"))))
      return [];
    attempt(`remove ${path}`, () => {
      rmSync(path);
      for (
        let folder = dirname(name);
        folder !== "." && isEmpty(join(directory, folder));
        folder = dirname(folder)
      )
        rmdirSync(join(directory, folder));
    });
    return [path];
  });
}

function isEmpty(folder: string): boolean {
  return lstatSync(folder).isDirectory() && readdirSync(folder).length === 0;
}
