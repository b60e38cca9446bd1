import { checkReplaceable, kindOf, writeArtefact } from "../build/artefacts.ts";
import { carryModules } from "../build/carried-modules.ts";
import { compileProgram } from "../compile/program.ts";
import { createSearchPath } from "../load/search-path.ts";
import { requireJanet } from "../runner/engine.ts";
import type { Entry } from "./launch.ts";
import type { CommonOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { checkMain } from "./run.ts";

export function build(
  entry: Entry,
  options: CommonOptions & { readonly output: string },
  reporter: Reporter,
): number {
  checkReplaceable(options.output);
  const program = compileProgram({
    ...("file" in entry ? { files: [entry.file] } : entry),
    searchPath: createSearchPath({ cwd: ".", paths: options.path, aliases: options.alias }),
    isClosed: true,
    shipsAs: kindOf(options.output) === "script" ? "source" : "bytecode",
  });
  if (reporter.report(program.diagnostics) || program.entry === undefined) return 1;
  checkMain(entry, program);
  const canLink = kindOf(options.output) === "executable";
  const { files, natives } = carryModules(program.janetImports, canLink, requireJanet);
  const whole = { files: new Map([...program.files, ...files]), entry: program.entry, natives };
  writeArtefact(whole, options.output, requireJanet);
  return 0;
}
