import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { noteAccess } from "../system/file-access.ts";
import { stampOf } from "../system/files.ts";
import { userCacheFolder } from "../system/folders.ts";
import { packageRoot } from "../system/package-paths.ts";
import { installWhole } from "../system/staging.ts";
import type { ProjectSources } from "./deps-edn.ts";
import type { Reply, Request, Resolution } from "./protocol.ts";

/**
 * The folders and jars of a project's dependencies, fetched if need be. The resolver is a process of its own,
 * so that it can download in parallel while its caller waits, and so that no command has to load it.
 */
export function dependencyRoots(cwd: string, sources: ProjectSources): readonly string[] {
  const home = homedir();
  const gitLibraries = resolve(process.env.GITLIBS || join(home, ".gitlibs"));
  const request = JSON.stringify({ ...sources, folder: resolve(cwd), home, gitLibraries } satisfies Request);
  const cacheFolder = join(userCacheFolder(), "dependencies");
  const cacheFile = join(
    cacheFolder,
    `${shortHash(`${resolve(cwd)}\n${sources.aliases ?? ""}${sources.companion ?? ""}`)}.json`,
  );
  const resolver = join(packageRoot, "dist", "resolver.cjs");
  const key = `${stampOf(resolver)}\n${request}`;
  const remembered = recall(cacheFile, key);
  if (remembered) return rootsOf(remembered);
  const resolution = runResolver(resolver, request);
  try {
    installWhole(cacheFile, (staged) => writeFileSync(staged, JSON.stringify({ key, resolution })));
  } catch {
    // Without a cache, the next command only starts more slowly.
  }
  return rootsOf(resolution);
}

function rootsOf({ roots, stamps, expires }: Resolution): readonly string[] {
  for (const [path, stamp] of Object.entries(stamps))
    noteAccess(path, { stamp, expires: expires !== undefined });
  return roots;
}

/** A collision costs one more resolution, since the file holds its whole key. node:crypto is slow to load. */
function shortHash(text: string): string {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return (hash >>> 0).toString(16);
}

function recall(cacheFile: string, key: string): Resolution | undefined {
  try {
    const entry: { key: string; resolution: Resolution } = JSON.parse(readFileSync(cacheFile, "utf8"));
    const { stamps, expires = Infinity } = entry.resolution;
    const isCurrent =
      entry.key === key &&
      Date.now() < expires &&
      Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);
    return isCurrent ? entry.resolution : undefined;
  } catch {
    return undefined;
  }
}

function runResolver(resolver: string, request: string): Resolution {
  const { status, signal, stdout, error } = spawnSync(process.execPath, [resolver], {
    input: request,
    stdio: ["pipe", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0) {
    throw new CompileError(
      `resolving dependencies failed: ${error?.message ?? signal ?? `status ${status}`}`,
    );
  }
  const reply: Reply = JSON.parse(stdout);
  if ("roots" in reply) return reply;
  throw new CompileError(reply.diagnostic.message, reply.diagnostic.span, reply.diagnostic.hint);
}
