import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";

export type Engine =
  | { readonly kind: "interpreter" }
  | { readonly kind: "janet"; readonly executable: string; readonly flags?: readonly string[] };

export const howToGetJanet = "Get Janet from Homebrew, conda-forge, Arch, Alpine or https://janet-lang.org.";

/** The janet that `JOLT_JANET` names if it is not empty, or else the one on `PATH`. */
export function findJanet(environment: Record<string, string | undefined> = process.env): string | undefined {
  return findExecutable(environment.JOLT_JANET || "janet", environment);
}

export function findExecutable(
  name: string,
  environment: Record<string, string | undefined> = process.env,
): string | undefined {
  const folders = basename(name) === name ? (environment.PATH ?? "").split(delimiter).filter(Boolean) : ["."];
  const suffixes = process.platform === "win32" ? ["", ".exe"] : [""];
  return folders
    .flatMap((folder) => suffixes.map((suffix) => resolve(folder, name + suffix)))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function missingJanet(): string {
  const named = process.env.JOLT_JANET;
  return named ? `no janet was found at ${named} (JOLT_JANET)` : "no janet was found on PATH";
}

export function requireJanet(): string {
  const executable = findJanet();
  if (executable === undefined) throw new CompileError(missingJanet(), undefined, howToGetJanet);
  return executable;
}

/** Defaults to janet. Without one it falls back to the interpreter, and gives `onFallback` a line that says so. */
export function chooseEngine(requested?: Engine["kind"], onFallback?: (notice: string) => void): Engine {
  if (requested === "interpreter") return { kind: "interpreter" };
  const executable = requested === "janet" ? requireJanet() : findJanet();
  if (executable !== undefined) return { kind: "janet", executable };
  onFallback?.(`note: ${missingJanet()}, so the interpreter is used. ${howToGetJanet}`);
  return { kind: "interpreter" };
}
