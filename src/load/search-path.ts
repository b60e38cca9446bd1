import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { dependencyRoots } from "../dependencies/dependency-roots.ts";
import { companionOf, mainOptions, type ProjectSources, readProject } from "../dependencies/deps-edn.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import { isDirectory, isFile } from "../system/files.ts";
import { Jar } from "../system/jar.ts";
import { decodeSource, readSource } from "../system/read-source.ts";
import { namespacePath, sourceExtensions } from "./source-files.ts";

interface Origin {
  readonly isDependency: boolean;
  /** A dependency, or in a folder that was given with `--path`. */
  readonly isLibrary: boolean;
}

export type FoundSource = Source & Origin;

export interface SearchPathOptions {
  /** Where deps.edn is looked for, and what relative paths start from. */
  readonly cwd: string;
  /** Folders and jars, searched first. */
  readonly paths?: readonly string[] | undefined;
  /** The paths being compiled. The folders among them are searched after the project's own. */
  readonly files?: readonly string[] | undefined;
  /** The aliases of deps.edn to apply. */
  readonly aliases?: readonly string[] | undefined;
}

/** Plain data, from which another thread can make the same search path. */
export interface Layout {
  /** The folders and jars in the order they are searched, as messages should show them. */
  readonly roots: readonly string[];
  /** Those of the roots that deps.edn's dependencies gave. */
  readonly dependencies: readonly string[];
  /** Those that `--path` gave. */
  readonly given: readonly string[];
  /** What to fetch the libraries that come with Clojure by. */
  readonly project: { readonly cwd: string; readonly sources: ProjectSources };
}

export interface SearchPath extends Layout {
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

export function searchedHint({ roots, dependencies }: SearchPath): string {
  const places = [
    ...roots.filter((root) => !dependencies.includes(root)),
    ...(dependencies.length > 0 ? ["the dependencies"] : []),
  ];
  return `Searched ${places.join(", ")}. Add a folder with --path.`;
}

/** Where the Clojure CLI keeps the user's own deps.edn. */
function userConfigFolder(): string {
  const { CLJ_CONFIG, XDG_CONFIG_HOME } = process.env;
  return CLJ_CONFIG || (XDG_CONFIG_HOME ? join(XDG_CONFIG_HOME, "clojure") : join(homedir(), ".clojure"));
}

function projectSources(cwd: string, aliases: readonly string[] | undefined): ProjectSources {
  const [project, user] = [locate(cwd, "deps.edn"), join(userConfigFolder(), "deps.edn")].map((path) =>
    isFile(path) ? readSource(path) : undefined,
  );
  return { project, user, aliases };
}

export function mainOptionsOf(cwd: string, aliases: readonly string[]): string[] {
  return mainOptions(readProject(projectSources(cwd, aliases)));
}

/** Fetches the dependencies that are not on this machine yet. */
export function createSearchPath({ cwd, paths = [], files = [], aliases }: SearchPathOptions): SearchPath {
  const sources = projectSources(cwd, aliases);
  const declared = readProject(sources);
  const dependencies = declared.deps.size > 0 ? dependencyRoots(cwd, sources) : [];
  const given = paths.map((path) => locate(cwd, path));
  const own = [
    ...given,
    ...declared.paths.map((path) => locate(cwd, path)),
    ...files.map((path) => locate(cwd, path)).filter(isDirectory),
  ];
  return searchPathOf({ roots: [...own, ...dependencies], dependencies, given, project: { cwd, sources } });
}

export function layoutOf({ roots, dependencies, given, project }: Layout): Layout {
  return { roots, dependencies, given, project };
}

export function searchPathOf(layout: Layout): SearchPath {
  const { given, project } = layout;
  const dependencies = [...layout.dependencies];
  const finders = new Map<string, Finder>();
  const roots: string[] = [];

  const add = (root: string): void => {
    if (finders.has(resolve(root))) return;
    const isDependency = dependencies.includes(root);
    const origin = { isDependency, isLibrary: isDependency || given.includes(root) };
    finders.set(resolve(root), isFile(root) ? jarFinder(root) : folderFinder(root, origin));
    roots.push(root);
  };

  const findResource: Finder = (relativePath) => {
    for (const finder of finders.values()) {
      const found = finder(relativePath);
      if (found) return found;
    }
    return undefined;
  };

  const findSource = (namespace: string): FoundSource | undefined => {
    for (const extension of sourceExtensions) {
      const found = findResource(namespacePath(namespace) + extension);
      if (found) return found;
    }
    return undefined;
  };

  const fetchSource = (namespace: string): FoundSource | undefined => {
    const companion = companionOf(namespace);
    if (!companion) return undefined;
    const fetched = dependencyRoots(project.cwd, { ...project.sources, companion });
    dependencies.push(...fetched);
    fetched.forEach(add);
    return findSource(namespace);
  };

  layout.roots.forEach(add);

  return {
    roots,
    dependencies,
    given,
    project,
    findResource,
    findResources: (relativePath) => [...finders.values()].flatMap((finder) => finder(relativePath) ?? []),
    addRoot: add,
    find: (namespace) => findSource(namespace) ?? fetchSource(namespace),
  };
}

function folderFinder(folder: string, origin: Origin): Finder {
  return (relativePath) => {
    const path = join(folder, relativePath);
    return isFile(path) ? { ...readSource(path), name: relativePath, ...origin } : undefined;
  };
}

/** Opens the jar when it is first searched. */
function jarFinder(path: string): Finder {
  let jar: Jar | undefined;
  return (relativePath) => {
    jar ??= new Jar(path);
    const bytes = jar.read(relativePath);
    const origin = { isDependency: true, isLibrary: true };
    return bytes && { ...decodeSource(`${path}!/${relativePath}`, bytes), name: relativePath, ...origin };
  };
}
