import { readFileSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { declaredPaths } from "./deps-edn.ts";
import { attempt } from "./file-errors.ts";
import { decodeSource, isDirectory, isFile, readSource, sourceExtensions } from "./sources.ts";

export { listSources, readSource } from "./sources.ts";

export type FoundSource = Source & { readonly isDependency: boolean };

export interface SearchPathOptions {
  /** Where deps.edn is looked for, and what relative paths start from. */
  readonly cwd: string;
  /** Folders and jars, searched first. */
  readonly paths?: readonly string[] | undefined;
  /** The paths being compiled. The folders among them are searched last. */
  readonly files?: readonly string[] | undefined;
}

export interface SearchPath {
  /** The folders and jars in the order they are searched, as messages should show them. */
  readonly roots: readonly string[];
  find(namespace: string): FoundSource | undefined;
  findResource(relativePath: string): FoundSource | undefined;
  /** The file of that name in each root that has one. */
  findResources(relativePath: string): FoundSource[];
  /** Adds a folder to the end, unless it is there already. */
  addRoot(directory: string): void;
}

type Finder = (relativePath: string) => FoundSource | undefined;

/** `path`, which starts from `cwd`, named so that this process can open it. */
export function locate(cwd: string, path: string): string {
  return isAbsolute(path) || resolve(cwd) === process.cwd() ? path : join(cwd, path);
}

export function createSearchPath({ cwd, paths = [], files = [] }: SearchPathOptions): SearchPath {
  const configuration = locate(cwd, "deps.edn");
  const declared = isFile(configuration) ? declaredPaths(readSource(configuration)) : undefined;
  return searchPathOf([
    ...[...paths, ...(declared ?? ["src"])].map((path) => locate(cwd, path)),
    ...files.map((path) => locate(cwd, path)).filter(isDirectory),
  ]);
}

export function searchPathOf(initialRoots: readonly string[]): SearchPath {
  const finders = new Map<string, Finder>();
  const roots: string[] = [];

  const add = (root: string): void => {
    if (finders.has(resolve(root))) return;
    finders.set(resolve(root), isFile(root) ? jarFinder(root) : folderFinder(root));
    roots.push(root);
  };

  const findResource: Finder = (relativePath) => {
    for (const finder of finders.values()) {
      const found = finder(relativePath);
      if (found) return found;
    }
    return undefined;
  };

  initialRoots.forEach(add);

  return {
    roots,
    findResource,
    findResources: (relativePath) => [...finders.values()].flatMap((finder) => finder(relativePath) ?? []),
    addRoot: add,
    find(namespace) {
      const stem = namespace.replaceAll("-", "_").replaceAll(".", "/");
      for (const extension of sourceExtensions) {
        const found = findResource(stem + extension);
        if (found) return found;
      }
      return undefined;
    },
  };
}

function folderFinder(folder: string): Finder {
  return (relativePath) => {
    const path = join(folder, relativePath);
    return isFile(path) ? { ...readSource(path), isDependency: false } : undefined;
  };
}

/** Opens the jar when it is first searched, and inflates only the entry that is asked for. */
function jarFinder(jar: string): Finder {
  let archive: Uint8Array | undefined;
  return (relativePath) => {
    archive ??= attempt(`read ${jar}`, () => readFileSync(jar));
    const bytes = extract(jar, archive, relativePath);
    return bytes && { ...decodeSource(`${jar}!/${relativePath}`, bytes), isDependency: true };
  };
}

function extract(jar: string, archive: Uint8Array, entry: string): Uint8Array | undefined {
  // fflate builds its tables as it loads, which a project without jars should not wait for.
  const { unzipSync }: typeof import("fflate") = require("fflate");
  try {
    return Object.values(unzipSync(archive, { filter: ({ name }) => name === entry }))[0];
  } catch {
    throw new CompileError(
      `cannot read ${jar}: it is not a valid jar`,
      undefined,
      "A search path holds folders and jars.",
    );
  }
}
