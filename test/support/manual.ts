import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "./files.ts";
import { janet, joltScript, runProcess } from "./processes.ts";

export const pages: string[] = [
  "README.md",
  ...["guide", "reference", "internals"].flatMap((part) =>
    readdirSync(join(packageRoot, "docs", part)).map((name) => `docs/${part}/${name}`),
  ),
];

export function readPage(page: string): string {
  return readFileSync(join(packageRoot, page), "utf8");
}

export function blocksOf(page: string): string[] {
  return [...readPage(page).matchAll(/^ *```\w*\n([\s\S]*?)^ *```$/gm)].map(([, block = ""]) => block);
}

/** The first piece of code in each cell, for the rows of the table whose header starts with `heading`. */
export function codeInTable(page: string, heading: string): string[][] {
  const [table = ""] = readPage(page).split(`\n| ${heading} |`)[1]?.split("\n\n") ?? [];
  const rows = table.split("\n").slice(2).filter(Boolean);
  if (rows.length === 0) throw new Error(`${page} has no table of ${heading}`);
  return rows.map((row) =>
    row
      .slice(2)
      .split(" | ")
      .map((cell) => /`(.*?)`/.exec(cell)?.[1] ?? ""),
  );
}

/** An environment in which `jolt` and `janet` are the ones under test. */
export function installedEnvironment(): NodeJS.ProcessEnv {
  const bin = join(temporaryFolder(), "bin");
  mkdirSync(bin);
  writeFileSync(join(bin, "jolt"), `#!/bin/sh\nexec "${process.execPath}" "${joltScript}" "$@"\n`, {
    mode: 0o755,
  });
  if (janet) symlinkSync(janet, join(bin, "janet"));
  return { PATH: `${bin}${delimiter}${process.env.PATH}` };
}

/** What the shell prints for the script, every command of which must succeed. */
export function inShell(script: string, cwd: string): string {
  const env = installedEnvironment();
  const { status, stdout, stderr } = runProcess("/bin/sh", ["-ec", script], { cwd, env, input: "" });
  if (status !== 0) throw new Error(`exit status ${status} of ${script}: ${stderr}`);
  return stdout;
}
