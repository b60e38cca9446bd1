import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { stringLiteral } from "../janet/literals.ts";
import { type Engine, howToGetJanet } from "../runner/engine.ts";
import { attempt } from "../system/file-errors.ts";
import { inScratchFolder } from "../system/folders.ts";
import { packageRoot } from "../system/package-paths.ts";
import { installWhole } from "../system/staging.ts";
import { writeError } from "../system/streams.ts";
import { reportText } from "./report.ts";
import { readSamples } from "./samples.ts";
import { speedscopeSchema, speedscopeText } from "./speedscope.ts";

const sampler = join(packageRoot, "src", "profile", "sampler.janet");

/** A forgotten operand would make the program's own source the output. */
function checkReplaceable(output: string): void {
  const current = existsSync(output) && attempt(`write ${output}`, () => readFileSync(output));
  if (!current || current.length === 0 || current.includes(`{"$schema":"${speedscopeSchema}"`)) return;
  throw new CompileError(
    `refusing to overwrite ${output}, which is not a profile`,
    undefined,
    "Give --profile-output another name.",
  );
}

/** Has `run` start a program on a janet that samples it, and reports however the program ends. */
export function profiled(
  engine: Engine,
  output: string | undefined,
  run: (engine: Engine) => Promise<number>,
): Promise<number> {
  if (engine.kind !== "janet") throw new CompileError("--profile needs janet", undefined, howToGetJanet);
  if (output !== undefined) checkReplaceable(output);
  return inScratchFolder(async (folder) => {
    const log = join(folder, "samples");
    const start = `((module/value (dofile ${stringLiteral(sampler)}) 'start) ${stringLiteral(log)})`;
    const status = await run({ ...engine, flags: ["-e", start] });
    // The program did not compile.
    if (!existsSync(log)) return status;
    const profile = readSamples(readFileSync(log, "utf8"));
    writeError(reportText(profile));
    if (output !== undefined)
      installWhole(output, (staged) => writeFileSync(staged, speedscopeText(profile)));
    return status;
  });
}
