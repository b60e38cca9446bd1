import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { attempt } from "../system/file-errors.ts";
import { writeOut } from "../system/streams.ts";
import { projectFiles, projectName } from "./project-template.ts";

/** `jolt init`: writes the files that are missing, and leaves the others as they are. */
export function init(directory: string): number {
  const name = projectName(basename(resolve(directory)));
  const exists = (path: string): boolean =>
    attempt(`create ${path}`, () => lstatSync(path, { throwIfNoEntry: false }) !== undefined);
  const files = [...projectFiles(name)].map(([file, text]) => {
    const path = join(directory, file);
    return { path, text, isKept: exists(path) };
  });
  // The test is written for the template's own namespace, and would fail beside another.
  const keepsSource = files.some(({ path, isKept }) => isKept && basename(path) === "core.clj");
  for (const { path, text, isKept } of files) {
    if (isKept) writeOut(`kept     ${path}\n`);
    if (isKept || (keepsSource && basename(path) === "core_test.clj")) continue;
    attempt(`create ${path}`, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: "wx" });
    });
    writeOut(`created  ${path}\n`);
  }
  const place = resolve(directory) === process.cwd() ? "Try" : `In ${directory}, try`;
  writeOut(`\n${place}:\n  jolt run -m ${name}.core\n  jolt test\n`);
  return 0;
}
