// Keeps what `jolt run` compiled, so that running an unchanged program loads no compiler.
// The cache is only a shortcut: whatever goes wrong with it counts as a miss.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Finding } from "../system/file-access.ts";
import { kindOf, stampOf } from "../system/files.ts";
import { userCacheFolder } from "../system/folders.ts";
import { builtLibraryPath, packageRoot } from "../system/package-paths.ts";
import { installWhole } from "../system/staging.ts";

export interface CachedProgram {
  readonly script: string;
  readonly warnings: readonly Diagnostic[];
}

export interface ProgramToCache {
  readonly files: ReadonlyMap<string, string>;
  readonly entry: string;
  readonly diagnostics: readonly Diagnostic[];
}

interface Manifest {
  /** Named after its contents, so a program that is starting never sees it change. */
  readonly folder: string;
  readonly entry: string;
  readonly warnings: readonly Diagnostic[];
  /** Paths, each with a digest of its bytes, or the kind of thing that was there. */
  readonly inputs: readonly [string, string][];
  readonly outputs: readonly [string, string][];
}

const mostEntries = 400;
/** They decide where deps.edn files and dependencies are looked for. */
const searchVariables = ["CLJ_CONFIG", "XDG_CONFIG_HOME", "GITLIBS"];

function digest(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex").slice(0, 32);
}

function describe(finding: Finding): string {
  if (finding instanceof Uint8Array) return digest(finding);
  if (typeof finding !== "object") return finding ?? "nothing";
  return finding.expires ? "unknown" : `stamp ${finding.stamp}`;
}

function isAsDescribed(path: string, description: string): boolean {
  if (description === (kindOf(path) ?? "nothing")) return true;
  if (description.startsWith("stamp ")) return description === `stamp ${stampOf(path)}`;
  // Reading a pipe would take its text from the compiler.
  return fs.statSync(path).isFile() && digest(fs.readFileSync(path)) === description;
}

/** Code in a folder that another user can write to is not to be run. */
function isPrivate(folder: string): boolean {
  const { uid, mode } = fs.statSync(folder);
  return process.getuid === undefined || (uid === process.getuid() && (mode & 0o022) === 0);
}

function manifestPath(request: unknown): string {
  const compiler = [join(packageRoot, "dist", "cli.cjs"), builtLibraryPath].map((path) => {
    const { size, ctimeMs } = fs.statSync(path);
    return [path, size, ctimeMs];
  });
  const settings = [homedir(), ...searchVariables.map((name) => process.env[name])];
  return join(
    process.env.JOLT_CACHE || userCacheFolder(),
    "run",
    `${digest(JSON.stringify([compiler, process.version, process.cwd(), settings, request]))}.json`,
  );
}

/** The parts of a command line that bear on what is compiled. */
export function runRequest(
  entry: object,
  { path, alias }: { readonly path?: unknown; readonly alias?: unknown },
): unknown {
  return [entry, path, alias];
}

export function findCached(request: unknown): CachedProgram | undefined {
  try {
    const path = manifestPath(request);
    const [checksum, text = ""] = fs.readFileSync(path, "utf8").split("\n");
    if (checksum !== digest(text) || !isPrivate(dirname(path))) return undefined;
    const manifest: Manifest = JSON.parse(text);
    const folder = join(dirname(path), manifest.folder);
    const isCurrent =
      manifest.inputs.every(([input, description]) => isAsDescribed(input, description)) &&
      manifest.outputs.every(([name, description]) => isAsDescribed(join(folder, name), description));
    return isCurrent ? { script: join(folder, manifest.entry), warnings: manifest.warnings } : undefined;
  } catch {
    return undefined;
  }
}

/** Gives the script to run, or undefined if the cache cannot be written. */
export function storeCached(
  request: unknown,
  program: ProgramToCache,
  inputs: ReadonlyMap<string, Finding>,
): string | undefined {
  try {
    const path = manifestPath(request);
    const root = dirname(path);
    fs.mkdirSync(root, { recursive: true, mode: 0o700 });
    if (!isPrivate(root)) return undefined;
    prune(root);
    const outputs = [...program.files].map(([name, text]): [string, string] => [name, digest(text)]);
    const manifest: Manifest = {
      folder: digest(JSON.stringify(outputs)),
      entry: program.entry,
      warnings: program.diagnostics,
      inputs: [...inputs].map(([input, finding]) => [input, describe(finding)]),
      outputs,
    };
    for (const [name, text] of program.files) replaceFile(join(root, manifest.folder, name), text);
    const now = new Date();
    fs.utimesSync(join(root, manifest.folder), now, now);
    const text = JSON.stringify(manifest);
    replaceFile(path, `${digest(text)}\n${text}`);
    return join(root, manifest.folder, program.entry);
  } catch {
    return undefined;
  }
}

function replaceFile(path: string, text: string): void {
  installWhole(path, (staged) => fs.writeFileSync(staged, text));
}

/** When the cache is full, drops the older half. */
function prune(root: string): void {
  const names = fs.readdirSync(root).filter((name) => /^[0-9a-f]{32}(\.json)?$/.test(name));
  if (names.length <= mostEntries) return;
  const dated = names.map((name) => ({
    path: join(root, name),
    time: fs.statSync(join(root, name)).mtimeMs,
  }));
  for (const { path } of dated.sort((a, b) => b.time - a.time).slice(mostEntries / 2))
    fs.rmSync(path, { recursive: true, force: true });
}
