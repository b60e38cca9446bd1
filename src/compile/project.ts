import { CompileError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import type { RuntimeClient } from "../link/runtime-file.ts";
import { createSearchPath, locate } from "../load/search-path.ts";
import { listCode } from "../load/source-files.ts";
import type { Inspector } from "../optimize/schedule.ts";
import { withFolderLock } from "../output/folder-lock.ts";
import { withSharedRuntime } from "../output/shared-runtime.ts";
import { withSourceMaps } from "../output/source-map.ts";
import { orphanedOutput, removeOutput } from "../output/stale-output.ts";
import { writeOutput } from "../output/write.ts";
import { isDirectory } from "../system/files.ts";
import type { EarlierBuilds } from "./options.ts";
import { compileProgram } from "./program.ts";
import type { Progress } from "./progress.ts";

export interface ProjectOptions {
  /** Clojure files, and folders of them. */
  readonly paths: readonly string[];
  /** The folder to write to. Without one, nothing is written. */
  readonly outDir?: string | undefined;
  /** More folders and jars to search for namespaces. */
  readonly searchPaths?: readonly string[] | undefined;
  /** The aliases of deps.edn to apply, such as `["dev", "test"]`. */
  readonly aliases?: readonly string[] | undefined;
  /** Where deps.edn is looked for, and what relative paths start from. */
  readonly cwd?: string | undefined;
  /** Adds a source map beside each module. */
  readonly sourceMap?: boolean | undefined;
  /** False for the plain translation, form for form. */
  readonly optimize?: boolean | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface ProjectResult {
  /** False when a diagnostic is an error. Nothing is written then. */
  readonly ok: boolean;
  /** Janet source by its path under the output folder, the runtime included. */
  readonly files: ReadonlyMap<string, string>;
  /** The key in `files` of the first source's module. */
  readonly entry: string | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Build extends ProjectResult {
  /** The paths that were written or removed. */
  readonly changed: readonly string[];
  /** It succeeded, and no macro had an effect or looked outside the sources. */
  readonly isReproducible?: boolean;
}

/** What `jolt compile` and `jolt check` do. A fault in the project is a diagnostic, and is never thrown. */
export function compileProject(options: ProjectOptions): ProjectResult {
  const { ok, files, entry, diagnostics } = buildProject(options);
  return { ok, files, entry, diagnostics };
}

/**
 * Removes those of `lastWritten` that this build does not write, unless a source has an error.
 * @internal
 */
export function buildProject(
  options: ProjectOptions & { readonly inspect?: Inspector },
  memory?: EarlierBuilds,
  lastWritten: readonly string[] = [],
): Build {
  const { paths, outDir, searchPaths, aliases, cwd = ".", sourceMap, onProgress } = options;
  const folder = locate(cwd, outDir ?? "out");
  let diagnostics: readonly Diagnostic[] = [];
  try {
    const located = paths.map((path) => locate(cwd, path));
    const sources = listCode(located);
    if (sources.length === 0) {
      if (lastWritten.length > 0) publish(folder, new Map(), [], lastWritten);
      throw new CompileError(`there is no .clj or .cljc file in ${paths.join(", ")}`);
    }
    const searchPath = createSearchPath({ cwd, paths: searchPaths, files: paths, aliases });
    const program = compileProgram({
      files: sources,
      searchPath,
      memory,
      optimize: options.optimize,
      inspect: options.inspect,
      onProgress,
      omitsRuntime: outDir !== undefined,
    });
    diagnostics = program.diagnostics;
    const ok = diagnostics.every(({ severity }) => severity !== "error");
    const files = sourceMap
      ? withSourceMaps(program.files, program.positions, program.sources, folder)
      : program.files;
    const result = { ok, entry: program.entry, diagnostics, isReproducible: ok && program.isReproducible };
    if (!ok || outDir === undefined) return { ...result, files, changed: [] };
    const orphans = located.every(isDirectory) ? orphanedOutput(folder, files, searchPath.roots) : [];
    return { ...result, ...publish(folder, files, program.clients, [...orphans, ...lastWritten]) };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const failure = [...diagnostics, error.diagnostic];
    return { ok: false, files: new Map(), entry: undefined, diagnostics: failure, changed: [] };
  }
}

/** Writes a program into a folder that others may share, and removes what it does not replace of `outdated`. */
function publish(
  folder: string,
  program: ReadonlyMap<string, string>,
  clients: readonly RuntimeClient[],
  outdated: readonly string[],
): Pick<Build, "files" | "changed"> {
  return withFolderLock(folder, () => {
    const files = withSharedRuntime(program, clients, folder, outdated);
    const gone = outdated.filter((name) => !files.has(name));
    return { files, changed: [...writeOutput(folder, files), ...removeOutput(folder, gone)] };
  });
}
