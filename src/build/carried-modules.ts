// Finds the installed Janet modules that a program imports, so that its build needs none of them.
import { extname, posix } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { isRelative, janetImports } from "../load/janet-imports.ts";
import { carriedFolder, type PlacedImport } from "../load/janet-modules.ts";
import { isFile } from "../system/files.ts";
import { readBytes, readSource } from "../system/read-source.ts";
import { runTool } from "./toolchain.ts";

/** A module's place in the bundle is this and the name that it is imported by. */
export const installedFolder: string = `${carriedFolder}/@installed`;

export interface NativeModule {
  readonly place: string;
  readonly archive: string;
  /** The C function that fills its environment. */
  readonly entry: string;
  readonly linkerFlags: readonly string[];
}

export interface CarriedModules {
  /** By place: source, or the bytes of an image. */
  readonly files: Map<string, string | Uint8Array>;
  readonly natives: NativeModule[];
}

const findScript = `(let [[spec from] (slice (dyn :args) -3)]
  (setdyn :current-file from)
  (def [file kind] (module/find spec))
  (if file (prin kind "\\0" (if (= kind :preload) file (os/realpath file))) (prin "\\0" kind))
  (flush)
  (os/exit 0))`;

/** jpm and spork write a struct, in which a list of flags may be quoted. */
const metaScript = `(let [meta (parse (slurp (last (dyn :args))))]
  (defn flags [key] (filter string? (flatten [(meta key)])))
  (prin (string/join [(meta :static-entry) ;(flags :lflags) ;(flags :ldflags) ;(if (meta :cpp) ["-lstdc++"] [])] "\\0"))
  (flush)
  (os/exit 0))`;

function ask(janet: string, task: string, script: string, ...args: string[]): string[] {
  return runTool(task, [janet, "-e", script, "--", ...args]).split("\0");
}

function placeOf({ spec, importerPlace }: PlacedImport, file: string, kind: string): string {
  const base = posix.join(isRelative(spec) ? posix.dirname(importerPlace) : installedFolder, spec);
  if (kind === "native") return `${base}.native`;
  if (base.endsWith(extname(file))) return base;
  return /[\\/]init\.janet$/.test(file) && !base.endsWith("/init")
    ? posix.join(base, "init.janet")
    : base + extname(file);
}

/** `canLink` is true for an executable. `janet` is called only if some module has to be looked for. */
export function carryModules(
  imports: readonly PlacedImport[],
  canLink: boolean,
  janet: () => string,
): CarriedModules {
  const carried: CarriedModules = { files: new Map(), natives: [] };
  const pending = [...imports];
  // The list grows while it is walked.
  for (const wanted of pending) {
    const { spec, span, isOptional } = wanted;
    const refuse = (reason: string, hint: string): void => {
      if (!isOptional)
        throw new CompileError(`cannot carry the Janet module "${spec}": ${reason}`, span, hint);
    };
    const [kind = "", file = ""] = ask(
      janet(),
      `look for ${spec}`,
      findScript,
      spec,
      span?.source.path ?? ".",
    );
    const place = placeOf(wanted, file, kind);
    const stem = file.slice(0, -extname(file).length);
    const [archive, meta] = [`${stem}.a`, `${stem}.meta.janet`];
    if (carried.files.has(place) || carried.natives.some((native) => native.place === place)) continue;
    if (kind === "source") {
      const source = readSource(file);
      carried.files.set(place, source.text);
      pending.push(...janetImports(source).map((found) => ({ ...found, importerPlace: place })));
    } else if (kind === "image") carried.files.set(place, readBytes(file));
    else if (kind !== "native") {
      const searched = file
        .split("\n")
        .slice(1)
        .map((path) => path.trim());
      refuse(
        "it is not installed",
        `Looked for ${searched.join(", ")}. JANET_PATH names the folder of modules.`,
      );
    } else if (!canLink) {
      refuse(
        "it is native",
        "Build an executable, or use jolt compile, whose output looks for it when it runs.",
      );
    } else if (!isFile(archive) || !isFile(meta)) {
      refuse(
        `there is no ${isFile(archive) ? meta : archive}`,
        "Install it with jpm, which writes that file.",
      );
    } else {
      const [entry = "", ...linkerFlags] = ask(janet(), `read ${meta}`, metaScript, meta);
      carried.natives.push({ place, archive, entry, linkerFlags });
    }
  }
  return carried;
}
