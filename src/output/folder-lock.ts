// Makes compiles take turns in one output folder. Each leaves a claim there and goes ahead only if it then finds no
// other, so a claim is never taken over, and that of a dead process is simply removed. The locks on npm wait out a
// dead owner instead, or need a native module.
import { mkdirSync, readdirSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { errorCode } from "../system/file-errors.ts";
import { pause } from "../system/interrupt-flag.ts";

const claimName = /^\.jolt\.(\d+)\.\d+\.lock$/;
/** Writing never takes this long, so the owner of an older claim is stuck, or another process now has its id. */
const oldestClaimMs = 30_000;
const longestRetryMs = 40;

export function withFolderLock<Result>(folder: string, action: () => Result): Result {
  let created: string | undefined;
  let claim: string;
  try {
    created = mkdirSync(folder, { recursive: true });
    claim = acquire(folder);
  } catch {
    // The folder cannot be written. The action says why, if it has anything to write.
    return action();
  }
  try {
    return action();
  } finally {
    rmSync(claim, { force: true });
    if (created !== undefined) removeIfEmpty(resolve(folder), resolve(created));
  }
}

function acquire(folder: string): string {
  for (;;) {
    // A name is used once, as another process may be about to remove the last one.
    const claim = join(folder, `.jolt.${process.pid}.${process.hrtime.bigint()}.lock`);
    writeFileSync(claim, "");
    if (liveClaims(folder).every((path) => path === claim)) return claim;
    rmSync(claim, { force: true });
    pause(Math.random() * longestRetryMs);
  }
}

/** Removes the others. */
function liveClaims(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => {
    const [path, owner] = [join(folder, name), claimName.exec(name)?.[1]];
    if (owner === undefined) return [];
    if (isLive(path, Number(owner))) return [path];
    rmSync(path, { force: true });
    return [];
  });
}

function isLive(claim: string, owner: number): boolean {
  try {
    if (Math.abs(Date.now() - statSync(claim).mtimeMs) > oldestClaimMs) return false;
    return process.kill(owner, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

function removeIfEmpty(folder: string, outermost: string): void {
  try {
    rmdirSync(folder);
  } catch {
    return;
  }
  if (folder !== outermost) removeIfEmpty(dirname(folder), outermost);
}
