import { isFile } from "../system/files.ts";

const commandNames = ["compile", "run", "build", "eval", "repl", "nrepl", "check", "test", "init"] as const;

export type CommandName = (typeof commandNames)[number];

/** `jolt FILE`, `jolt -e EXPR` and their kin are short for `jolt run …`. Any other word may be a misspelt command. */
export function withCommand(words: readonly string[]): string[] {
  const [first = "help"] = words;
  const isOwn = [...commandNames, "help", "-h", "--help", "-V", "--version"].includes(first);
  return isOwn || (/^\w*$/.test(first) && !isFile(first)) ? [...words] : ["run", ...words];
}
