import { compileProject } from "../project/compile-project.ts";
import type { CommonOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";

/** `jolt compile`, or without an output folder, `jolt check`. */
export function compile(
  paths: readonly string[],
  options: CommonOptions & { readonly output?: string; readonly sourceMap?: boolean },
  reporter: Reporter,
): number {
  const { diagnostics } = compileProject({
    paths,
    outDir: options.output,
    searchPaths: options.path,
    sourceMap: options.sourceMap,
    aliases: options.alias,
  });
  return reporter.report(diagnostics) ? 1 : 0;
}
