// The thread that starts processes for the interpreter, which never returns to its event loop to hear of their end.
import { spawn } from "node:child_process";
import { constants } from "node:os";
import { type MessagePort, workerData } from "node:worker_threads";

export interface StartOrder {
  readonly file: string;
  readonly command: readonly string[];
  readonly cwd: string | undefined;
  readonly env: NodeJS.ProcessEnv;
  readonly descriptors: number[];
}

export type KeeperReport =
  | { readonly kind: "started"; readonly id: number }
  | { readonly kind: "failed"; readonly code: string | undefined }
  | { readonly kind: "ended"; readonly id: number; readonly status: number };

const port = workerData as MessagePort;
const report = (message: KeeperReport): void => port.postMessage(message);
const reportFailure = (error: unknown): void =>
  report({ kind: "failed", code: (error as NodeJS.ErrnoException).code });

port.on("message", ({ file, command: [argv0, ...args], cwd, env, descriptors }: StartOrder) => {
  try {
    const child = spawn(file, args, { argv0, cwd, env, stdio: descriptors });
    const id = child.pid;
    if (id === undefined) return void child.on("error", reportFailure);
    report({ kind: "started", id });
    child.on("exit", (status, signal) =>
      report({ kind: "ended", id, status: signal ? 128 + constants.signals[signal] : (status ?? 1) }),
    );
  } catch (error) {
    reportFailure(error);
  }
});
