import { CompileError, type Diagnostic } from "../diagnostics/diagnostic.ts";
import { compileProgram } from "./compile.ts";
import { writeOutput } from "./output.ts";
import { createSearchPath, locate } from "./search-path.ts";
import { withSourceMaps } from "./source-map.ts";
import { listSources } from "./sources.ts";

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

/** What `jolt compile` and `jolt check` do. A fault in the project is a diagnostic, and is never thrown. */
export function compileProject({
  paths,
  outDir,
  searchPaths,
  aliases,
  cwd = ".",
  sourceMap,
}: ProjectOptions): ProjectResult {
  let diagnostics: readonly Diagnostic[] = [];
  try {
    const sources = listSources(paths.map((path) => locate(cwd, path)));
    if (sources.length === 0) throw new CompileError(`there is no .clj or .cljc file in ${paths.join(", ")}`);
    const searchPath = createSearchPath({ cwd, paths: searchPaths, files: paths, aliases });
    const program = compileProgram({ files: sources, searchPath });
    diagnostics = program.diagnostics;
    const ok = diagnostics.every(({ severity }) => severity !== "error");
    const folder = locate(cwd, outDir ?? "out");
    const files = sourceMap ? withSourceMaps(program.files, program.positions, folder) : program.files;
    if (ok && outDir !== undefined) writeOutput(folder, files);
    return { ok, files, entry: program.entry, diagnostics };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return { ok: false, files: new Map(), entry: undefined, diagnostics: [...diagnostics, error.diagnostic] };
  }
}
