import { compileProject, type ProjectOptions } from "../compile/project.ts";
import type { CommonOptions } from "./options.ts";
import { withProgress } from "./progress.ts";
import type { Reporter } from "./reporter.ts";

export interface CompileOptions extends CommonOptions {
  readonly output?: string;
  readonly sourceMap?: boolean;
  readonly optimize?: boolean;
}

export function projectOptions(paths: readonly string[], options: CompileOptions): ProjectOptions {
  return {
    paths,
    outDir: options.output,
    searchPaths: options.path,
    sourceMap: options.sourceMap,
    optimize: options.optimize,
    aliases: options.alias,
  };
}

/** `jolt compile`, or without an output folder, `jolt check`. */
export function compile(paths: readonly string[], options: CompileOptions, reporter: Reporter): number {
  const { diagnostics } = withProgress((onProgress) =>
    compileProject({ ...projectOptions(paths, options), onProgress }),
  );
  return reporter.report(diagnostics) ? 1 : 0;
}
