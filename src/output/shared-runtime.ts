// An output folder has one runtime, so it must go on serving the modules that other commands compiled there.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { needsOfText } from "../janet/needs.ts";
import { extendRuntime } from "../janet/runtime-linker.ts";
import { sourceLinesIn } from "../janet/sites.ts";
import { standardLibrary } from "../library/built-library.ts";
import { linkRuntime, type RuntimeClient, runtimeFile } from "../link/runtime-file.ts";
import { carriedEntriesIn } from "../load/janet-modules.ts";
import { attempt } from "../system/file-errors.ts";
import { kindOf } from "../system/files.ts";

/** `files`, with a runtime for `clients` and also for the modules in `directory` that are not replaced or `leaving`. */
export function withSharedRuntime(
  files: ReadonlyMap<string, string>,
  clients: readonly RuntimeClient[],
  directory: string,
  leaving: readonly string[],
): ReadonlyMap<string, string> {
  const earlier = textAt(join(directory, runtimeFile)) ?? "";
  const staying = [...sourceLinesIn(earlier)].flatMap(([module, lineTable]): RuntimeClient[] => {
    const name = `${module}.janet`;
    const text = files.has(name) || leaving.includes(name) ? undefined : textAt(join(directory, name));
    return text === undefined
      ? []
      : [{ needs: needsOfText(text, standardLibrary()), lineTable, offersVars: true }];
  });
  if (clients.length + staying.length === 0) return files;
  const runtime = linkRuntime([...clients, ...staying]);
  const carriers = [staying.length > 0 ? earlier : "", files.get(runtimeFile) ?? ""];
  const carried = [...new Set(carriers.flatMap(carriedEntriesIn))];
  return new Map(files).set(runtimeFile, carried.length > 0 ? extendRuntime(runtime, carried) : runtime);
}

function textAt(path: string): string | undefined {
  return kindOf(path) === "file" ? attempt(`read ${path}`, () => readFileSync(path, "utf8")) : undefined;
}
