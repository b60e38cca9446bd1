import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "./files.ts";
import { janet, joltScript, runProcess } from "./processes.ts";

export const pages: string[] = [
  "README.md",
  "CONTRIBUTING.md",
  ...["guide", "reference", "internals"].flatMap((part) =>
    readdirSync(join(packageRoot, "docs", part)).map((name) => `docs/${part}/${name}`),
  ),
];

export function readPage(page: string): string {
  return readFileSync(join(packageRoot, page), "utf8");
}

export function fencedBlocks(text: string): { language: string; code: string }[] {
  return [...text.matchAll(/^ *```(\w*)\n([\s\S]*?)^ *```$/gm)].map(([, language = "", code = ""]) => ({
    language,
    code,
  }));
}

export function blocksOf(page: string): string[] {
  return fencedBlocks(readPage(page)).map(({ code }) => code);
}

/** What is typed at the REPL's prompts, and all the other lines. */
export function splitReplTranscript(lines: readonly string[]): { input: string; answers: string } {
  const prompt = /^(?:user| {2}#_)=> /;
  const typed = lines.filter((line) => prompt.test(line)).map((line) => `${line.replace(prompt, "")}\n`);
  return { input: typed.join(""), answers: lines.filter((line) => !prompt.test(line)).join("\n") };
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

/** An environment in which `jolt` and `janet` are the ones under test. `JOLT_TEST_INSTALLED` names an installed `jolt`. */
export function installedEnvironment(): NodeJS.ProcessEnv {
  const bin = join(temporaryFolder(), "bin");
  mkdirSync(bin);
  const installed = process.env.JOLT_TEST_INSTALLED;
  if (installed) symlinkSync(installed, join(bin, "jolt"));
  else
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
