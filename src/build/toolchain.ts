// What a native executable is made with: a C compiler, and the header and static library of the installed Janet.
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { execaSync } from "execa";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { findExecutable } from "../runner/engine.ts";
import { isFile } from "../system/files.ts";

export interface Toolchain {
  readonly compiler: readonly [executable: string, ...args: string[]];
  readonly header: string;
  readonly library: string;
}

const otherKinds = "A script (-o NAME.janet) or an image (-o NAME.jimage) does not need it.";

/** Runs a tool, and gives its output. `task` completes "could not …". */
export function runTool(task: string, [tool, ...args]: Toolchain["compiler"], cwd?: string): string {
  const { failed, stdout, stderr, shortMessage } = execaSync(tool, args, {
    cwd: cwd ?? ".",
    reject: false,
    stdin: "ignore",
  });
  if (failed) throw new CompileError(`could not ${task}:\n${stderr || shortMessage}`);
  return stdout;
}

function findCompiler(): Toolchain["compiler"] {
  const named = process.env.CC?.trim();
  for (const command of named ? [[named], named.split(/\s+/)] : [["cc"], ["gcc"], ["clang"]]) {
    const executable = findExecutable(command[0] as string);
    if (executable) return [executable, ...command.slice(1)];
  }
  throw new CompileError(
    named
      ? `no C compiler was found at ${named} (CC)`
      : "no C compiler was found: cc, gcc and clang are not on PATH",
    undefined,
    `Install one, or name it in CC. ${otherKinds}`,
  );
}

function findPart(what: string, file: string, variable: string, usualFolders: readonly string[]): string {
  const named = process.env[variable];
  const folders = named ? [resolve(named)] : [...new Set(usualFolders)];
  const found = folders.map((folder) => join(folder, file)).find(isFile);
  if (found) return found;
  throw new CompileError(
    `Janet's ${what} ${file} was not found in ${folders.join(", ")}`,
    undefined,
    `Install Janet's development files, or name their folder in ${variable}. ${otherKinds}`,
  );
}

export function findToolchain(janet: string): Toolchain {
  const compiler = findCompiler();
  const question = "(print janet/version) (print (dyn :syspath))";
  const [version, modules = ""] = runTool("start janet", [janet, "-e", question]).split("\n");
  // The module folder is PREFIX/lib/janet, which also finds an installation behind a wrapper script.
  const prefixes = [resolve(realpathSync(janet), "../.."), resolve(modules, "../..")];
  const under = (...folders: string[]): string[] =>
    prefixes.flatMap((prefix) => folders.map((folder) => join(prefix, folder)));
  const header = findPart("header", "janet.h", "JANET_HEADERPATH", under("include", "include/janet"));
  const library = findPart("static library", "libjanet.a", "JANET_LIBPATH", [
    ...under("lib", "lib64"),
    dirname(resolve(modules)),
  ]);
  const declared = /^#define JANET_VERSION "(.*)"/m.exec(readFileSync(header, "utf8"))?.[1] ?? version;
  if (declared !== version) {
    throw new CompileError(
      `${header} is from Janet ${declared}, but ${janet} is ${version}`,
      undefined,
      "Name the matching folders in JANET_HEADERPATH and JANET_LIBPATH.",
    );
  }
  return { compiler, header, library };
}
