import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { host, startServer } from "../nrepl/server.ts";
import { signalStatus } from "../system/signals.ts";
import { writeError, writeOut } from "../system/streams.ts";
import type { EngineOptions } from "./options.ts";
import type { Reporter } from "./reporter.ts";
import { setUp } from "./setup.ts";

const portFile = ".nrepl-port";

export async function nrepl(options: EngineOptions & { port?: number }, reporter: Reporter): Promise<number> {
  const { engine, searchPath } = setUp(options, reporter);
  let onExit: (status: number) => void = () => {};
  const exited = new Promise<number>((resolve) => {
    onExit = resolve;
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => onExit(signalStatus(signal)));
  const { port = 0 } = options;
  const onMalformed = (reason: string): void =>
    writeError(`Closed a connection for a malformed message: ${reason}.\n`);
  const server = await startServer({ engine, searchPath, port, onExit, onMalformed }).catch(
    ({ code, message }: NodeJS.ErrnoException) => {
      const reason = code === "EADDRINUSE" ? "it is in use" : message;
      throw new CompileError(
        `cannot listen on port ${port}: ${reason}`,
        undefined,
        "Leave out --port to get a free one.",
      );
    },
  );
  try {
    writeFileSync(portFile, String(server.port));
  } catch (error) {
    writeError(`warning: cannot write ${portFile}: ${(error as Error).message}\n`);
  }
  // Editors look for this very line.
  writeOut(`nREPL server started on port ${server.port} on host ${host} - nrepl://${host}:${server.port}\n`);
  const status = await exited;
  removePortFile(server.port);
  await server.close();
  return status;
}

/** A server that started later may have taken the file over. */
function removePortFile(port: number): void {
  try {
    if (readFileSync(portFile, "utf8") === String(port)) rmSync(portFile);
  } catch {
    // It is gone already.
  }
}
