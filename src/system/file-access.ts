// Lets a cache or a watcher learn which files a compilation looked at, those that were not there included.

/** A file's bytes if it was read, and otherwise what was at the path. */
export type Finding = Uint8Array | "file" | "directory" | undefined | Stamped;

/** A file that the resolution of dependencies rests on. `expires` says that a repository may also change it. */
export interface Stamped {
  readonly stamp: string;
  readonly expires: boolean;
}

let findings: Map<string, Finding> | undefined;

export function noteAccess(path: string, finding: Finding): void {
  if (findings && !(findings.get(path) instanceof Uint8Array)) findings.set(path, finding);
}

export const isLoggingAccess = (): boolean => findings !== undefined;

/** Fills `log` while `action` runs. */
export function loggingAccess<Result>(log: Map<string, Finding>, action: () => Result): Result {
  const outer = findings;
  findings = log;
  try {
    return action();
  } finally {
    findings = outer;
  }
}
