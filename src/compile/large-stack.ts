// The compiler recurses over the program, and the stack of Node's main thread holds only about a thousand levels.
// Starting a thread is slow, so a program is compiled on one only after it has overflowed that stack.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { type Layout, layoutOf, type SearchPath } from "../load/search-path.ts";
import { type Finding, noteAccess } from "../system/file-access.ts";
import { packageRoot } from "../system/package-paths.ts";

export interface Request<Options> {
  readonly layout: Layout;
  readonly options: Options;
}

export interface Reply<Result> {
  readonly result: Result;
  readonly findings: ReadonlyMap<string, Finding>;
}

export const replyDescriptor = 3;

/** The thread is in a process of its own, so that the caller can wait for it and still learn of a crash. */
export function compileOnLargeStack<Options, Result>(options: Options, searchPath: SearchPath): Result {
  const request: Request<Options> = { options, layout: layoutOf(searchPath) };
  const script = join(packageRoot, "dist", "large-stack.cjs");
  const { status, signal, output, error } = spawnSync(process.execPath, [script], {
    input: serialize(request),
    stdio: ["pipe", "inherit", "inherit", "pipe"],
    maxBuffer: Infinity,
  });
  if (status !== 0)
    throw new CompileError(
      `compiling a deeply nested form failed: ${error?.message ?? signal ?? `status ${status}`}`,
    );
  const { result, findings }: Reply<Result> = deserialize(output[replyDescriptor] as Buffer);
  for (const [path, finding] of findings) noteAccess(path, finding);
  return result;
}
