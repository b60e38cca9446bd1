// The process behind compileOnLargeStack, and its thread.

import { createWriteStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { deserialize, serialize } from "node:v8";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { searchPathOf } from "../load/search-path.ts";
import { type Finding, loggingAccess } from "../system/file-access.ts";
import { writeError } from "../system/streams.ts";
import { holdingOutput } from "./held-output.ts";
import { type Reply, type Request, replyDescriptor } from "./large-stack.ts";
import type { ProgramOptions } from "./options.ts";
import { sourceToJanet } from "./pipeline.ts";

const stackSizeMb = 64;

function answer({ options, layout }: Request<ProgramOptions>): Reply<unknown> {
  const findings = new Map<string, Finding>();
  const result = loggingAccess(findings, () =>
    holdingOutput(() => sourceToJanet({ ...options, searchPath: searchPathOf(layout) })),
  );
  return { result, findings };
}

async function startThread(): Promise<void> {
  const request: unknown = deserialize(await buffer(process.stdin));
  new Worker(__filename, { workerData: request, resourceLimits: { stackSizeMb } })
    .on("message", (reply) => createWriteStream("", { fd: replyDescriptor }).end(serialize(reply)))
    .on("error", (error) => {
      writeError(`error: ${process.env.JOLT_DEBUG ? error.stack : error.message}\n`);
      process.exitCode = 1;
    });
}

if (isMainThread) void startThread();
else parentPort?.postMessage(answer(workerData));
