// Turns a compiled program into one file: a script, an image or a native executable.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { attempt } from "../system/file-errors.ts";
import { inScratchFolder } from "../system/folders.ts";
import { installWhole } from "../system/staging.ts";
import {
  buildSource,
  bundleFolder,
  bytesLiteral,
  imageWriterText,
  type Program,
  scriptText,
} from "./bundle.ts";
import { findToolchain, runTool } from "./toolchain.ts";

export type ArtefactKind = "script" | "image" | "executable";

export function kindOf(output: string): ArtefactKind {
  if (output.endsWith(".janet")) return "script";
  return output.endsWith(".jimage") ? "image" : "executable";
}

function makeImage(program: Program, janet: string): Buffer {
  return inScratchFolder((folder) => {
    writeFileSync(join(folder, "main.janet"), imageWriterText(program, "image"));
    runTool("make the image", [janet, "main.janet"], folder);
    return readFileSync(join(folder, "image"));
  });
}

function makeExecutable(program: Program, janet: string): Buffer {
  const { compiler, header, library } = findToolchain(janet);
  const bytes = makeImage(program, janet)
    .join(",")
    .replace(/(?:\d+,){32}/g, "$&\n");
  // With -rdynamic, the native modules that the program requires can call Janet.
  const flags = [
    "-rdynamic",
    "-lm",
    "-lpthread",
    ...(process.platform === "linux" ? ["-ldl", "-lrt", "-s"] : []),
  ];
  const { natives } = program;
  const modules = natives.map(
    ({ place, entry }) => `NATIVE_MODULE(${bytesLiteral(`${bundleFolder}/${place}`)}, ${entry})`,
  );
  const text = `#include <janet.h>
#define NATIVE_MODULES ${modules.join(" ")}
static const unsigned char image[] = {${bytes}};
${buildSource("main.c")}`;
  const libraries = [
    ...natives.map(({ archive }) => archive),
    library,
    ...natives.flatMap(({ linkerFlags }) => linkerFlags),
  ];
  return inScratchFolder((folder) => {
    writeFileSync(join(folder, "main.c"), text);
    runTool(
      "compile the executable",
      [...compiler, "-I", dirname(header), "-o", "program", "main.c", ...libraries, ...flags],
      folder,
    );
    return readFileSync(join(folder, "program"));
  });
}

/** An earlier build may be replaced, and nothing else. */
export function checkReplaceable(output: string): void {
  const stats = attempt(`write ${output}`, () => statSync(output, { throwIfNoEntry: false }));
  if (stats?.isDirectory() || /[/\\]$/.test(output))
    throw new CompileError(`cannot write ${output}: it is a folder`);
  if (!stats) return;
  const current = stats.isFile() && attempt(`read ${output}`, () => readFileSync(output));
  if (current && (current.length === 0 || current.includes(`${bundleFolder}/`))) return;
  throw new CompileError(
    `refusing to overwrite ${output}, which jolt build did not write`,
    undefined,
    "Move the file, or choose another name with -o.",
  );
}

/** `janet` gives the executable, which a script does not need. */
export function writeArtefact(program: Program, output: string, janet: () => string): void {
  const kind = kindOf(output);
  const contents =
    kind === "script"
      ? scriptText(program)
      : (kind === "image" ? makeImage : makeExecutable)(program, janet());
  const mode = kind === "executable" ? 0o777 : 0o666;
  installWhole(output, (staged) => writeFileSync(staged, contents, { mode }));
}
