import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { packageRoot } from "../library/location.ts";
import { ProgramError, ProgramExit } from "./errors.ts";
import type { Evaluation, ProgramStart, Session, SessionOptions } from "./session.ts";
import type { WorkerMessage, WorkerOutcome, WorkerRequest, WorkerSetup } from "./worker-protocol.ts";

/** Node's main thread has room for only a few thousand Clojure calls. */
const stackSizeMb = 32;

/** The interpreter, on a thread of its own. It keeps Node alive only while a request is pending. */
export class WorkerSession implements Session {
  readonly #worker: Worker;
  readonly #waiting: ((outcome: WorkerOutcome | Error) => void)[] = [];
  #failure: Error | undefined;

  constructor({ searchPath, onOutput, onError, onWarning }: SessionOptions) {
    const workerData: WorkerSetup = {
      roots: searchPath.roots,
      dependencies: searchPath.dependencies,
      forwardsOutput: Boolean(onOutput),
      forwardsErrors: Boolean(onError),
    };
    this.#worker = new Worker(join(packageRoot, "dist", "jolt.cjs"), {
      workerData,
      execArgv: [],
      resourceLimits: { stackSizeMb },
    });
    this.#worker.on("message", (message: WorkerMessage) => {
      if (message.kind === "warning") onWarning?.(message.diagnostic);
      else if ("text" in message) (message.kind === "output" ? onOutput : onError)?.(message.text);
      else this.#waiting.shift()?.(message);
    });
    this.#worker.on("error", (error) => this.#fail(error));
    this.#worker.on("exit", () => this.#fail(new Error("The session is closed")));
    this.#worker.unref();
  }

  async evaluate(source: Source): Promise<Evaluation> {
    return { printed: String(await this.#request({ kind: "evaluate", source })) };
  }

  /** Loads a file or namespace, calls its `-main`, and gives the exit status. */
  async runProgram(start: ProgramStart): Promise<number> {
    return Number(await this.#request({ kind: "run", start }));
  }

  async close(): Promise<void> {
    if (this.#failure) return;
    this.#worker.ref();
    const ended = once(this.#worker, "exit");
    if (this.#waiting.length > 0) void this.#worker.terminate();
    else this.#worker.postMessage("close");
    await ended;
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    for (const settle of this.#waiting.splice(0)) settle(this.#failure);
  }

  async #request(request: WorkerRequest): Promise<string | number> {
    if (this.#failure) throw this.#failure;
    this.#worker.ref();
    this.#worker.postMessage(request);
    const outcome = await new Promise<WorkerOutcome | Error>((settle) => this.#waiting.push(settle));
    if (this.#waiting.length === 0) this.#worker.unref();
    if (outcome instanceof Error) throw outcome;
    switch (outcome.kind) {
      case "value":
        return outcome.value;
      case "compile-error":
        throw new CompileError(outcome.diagnostic.message, outcome.diagnostic.span, outcome.diagnostic.hint);
      case "exception":
        throw new ProgramError(outcome.message);
      case "exit":
        throw new ProgramExit(outcome.status);
    }
  }
}
