import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { findExecutable } from "../../src/runner/engine.ts";

function findCider(): string[] | undefined {
  const folders = process.env.JOLT_TEST_CIDER?.split(delimiter) ?? [];
  const args = ["--batch", "-f", "package-initialize", ...folders.flatMap((folder) => ["-L", folder])];
  const probe = '(kill-emacs (if (locate-library "cider") 0 1))';
  return spawnSync("emacs", [...args, "--eval", probe]).status === 0 ? args : undefined;
}

/** The arguments that start an Emacs which has CIDER. */
export const cider: string[] | undefined = findCider();

export const conjure: boolean = Boolean(process.env.JOLT_TEST_CONJURE && findExecutable("nvim"));
