// Compiles a program, with a second attempt on a larger stack if it needs one.
import { mayNeedMoreStack } from "../diagnostics/limits.ts";
import { holdingOutput, releaseOutput } from "./held-output.ts";
import { compileOnLargeStack } from "./large-stack.ts";
import type { ProgramOptions } from "./options.ts";
import { type CompiledProgram, sourceToJanet } from "./pipeline.ts";

export function compileProgram(options: ProgramOptions): CompiledProgram {
  let hasEffects = false;
  let compiled = holdingOutput(
    () => sourceToJanet(options),
    () => {
      hasEffects = true;
    },
  );
  // A second attempt would have a macro's effects again.
  if (!hasEffects && compiled.result.diagnostics.some(mayNeedMoreStack)) {
    const { searchPath, memory, onProgress, ...plainOptions } = options;
    compiled = compileOnLargeStack(plainOptions, searchPath);
  }
  // The macros run again in a live session, and a program that runs at once prints what they have printed.
  const { needsCompiler, files } = compiled.result;
  if (!options.runsAtOnce) releaseOutput(compiled.output);
  else if (!needsCompiler)
    releaseOutput(compiled.output.filter(([to]) => to === "writeError" || files.size === 0));
  return compiled.result;
}
