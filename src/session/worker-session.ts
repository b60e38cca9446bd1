import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { memoryHint } from "../diagnostics/limits.ts";
import { layoutOf } from "../load/search-path.ts";
import { JanetProcess } from "../runner/janet-process.ts";
import { errorCode } from "../system/file-errors.ts";
import { packageRoot } from "../system/package-paths.ts";
import { shutdownMs, signalStatus } from "../system/signals.ts";
import { ProgramError, ProgramExit } from "./program-error.ts";
import type { Evaluation, ProgramStart, Session, SessionOptions, Streams } from "./session.ts";
import type {
  FormOutcome,
  FromWorker,
  RequestOutcome,
  ToWorker,
  WorkerQuery,
  WorkerRequest,
  WorkerSetup,
} from "./worker-protocol.ts";

/** Node's main thread has room for only a few thousand Clojure calls. */
const stackSizeMb = 32;
const youngGenerationMb = 24;

/** Janet ignores an interrupt that finds it between forms, so one is repeated until it is taken. */
const interruptIntervalMs = 50;

/** Running code that has not noticed a signal after this long is in a system call. */
const stuckMs = 500;

const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

export interface WorkerSessionOptions extends SessionOptions {
  /** The streams for an entry that has a listener, and for the tasks that it starts. */
  readonly streamsOf?: ((listener: number) => Streams) | undefined;
}

interface Running {
  readonly settle: (outcome: RequestOutcome | Error | ProgramExit) => void;
  readonly onForm: ((outcome: FormOutcome) => void) | undefined;
}

/**
 * The compiler and the interpreter work on a thread of their own, where they can block for janet's replies
 * and be interrupted. This side relays for them, and keeps Node alive only while something is pending.
 */
export class WorkerSession implements Session {
  /** Why the session can take no more requests. */
  readonly ended: Promise<Error | ProgramExit>;
  readonly #options: WorkerSessionOptions;
  readonly #worker: Worker;
  readonly #janet: JanetProcess | undefined;
  readonly #interruptFlag = sharedNumber();
  readonly #doorbell = sharedNumber();
  readonly #queries: ((answer: unknown) => void)[] = [];
  #announceEnd: (reason: Error | ProgramExit) => void = () => {};
  #end: Error | ProgramExit | undefined;
  #running: Running | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #inputRequests = 0;

  constructor(options: WorkerSessionOptions) {
    const { engine, searchPath, onOutput, onError, readInput } = options;
    this.#options = options;
    this.ended = new Promise((resolve) => {
      this.#announceEnd = resolve;
    });
    const workerData: WorkerSetup = {
      engine: engine.kind,
      layout: layoutOf(searchPath),
      forwardsOutput: Boolean(onOutput),
      forwardsErrors: Boolean(onError),
      forwardsInput: Boolean(readInput),
      interruptFlag: this.#interruptFlag,
      doorbell: this.#doorbell,
    };
    this.#worker = new Worker(join(packageRoot, "dist", "jolt.cjs"), {
      workerData,
      execArgv: [],
      // With the usual 48 MB for young objects, a program that only streams lines would pass 100 MB.
      resourceLimits: { stackSizeMb, maxYoungGenerationSizeMb: youngGenerationMb },
    });
    this.#worker.on("message", (message: FromWorker) => this.#receive(message));
    this.#worker.on("error", (error) => {
      const isFull = errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY";
      this.abandon(isFull ? new CompileError("the program ran out of memory", undefined, memoryHint) : error);
    });
    this.#worker.on("exit", () => this.abandon(new Error("The session is closed")));
    this.#worker.unref();
    if (engine.kind !== "janet") return;
    this.#janet = new JanetProcess({
      executable: engine.executable,
      janetFlags: engine.flags,
      onOutput: onOutput && ((text, listener) => this.#streams(listener).onOutput?.(text)),
      onError: onError && ((text, listener) => this.#streams(listener).onError?.(text)),
      hasListeners: Boolean(options.streamsOf),
      isInteractive: Boolean(readInput),
      onMessage: (envelope) => this.#post({ kind: "janet", envelope }),
    });
    void this.#janet.ended.then((exit) =>
      this.abandon(exit.status === undefined ? exit : new ProgramExit(exit.status)),
    );
  }

  async evaluate(source: Source): Promise<Evaluation> {
    return { printed: String(await this.request({ kind: "evaluate", source })) };
  }

  async runProgram(start: ProgramStart): Promise<number> {
    try {
      return Number(await this.request({ kind: "run", start }));
    } catch (error) {
      if (error instanceof ProgramExit) return error.status;
      throw error;
    }
  }

  request(request: WorkerRequest, onForm?: (outcome: FormOutcome) => void): Promise<unknown> {
    const carryOut = async (): Promise<unknown> => {
      if (this.#end) throw this.#end;
      this.#interruptFlag[0] = 0;
      const outcome = await new Promise<RequestOutcome | Error | ProgramExit>((settle) => {
        this.#running = { settle, onForm };
        this.#post({ kind: "request", request });
      });
      this.#running = undefined;
      this.#interruptFlag[0] = 0;
      this.#updateReference();
      return resultOf(outcome);
    };
    const result = this.#queue.then(carryOut, carryOut);
    this.#queue = result;
    return result;
  }

  /** Gives undefined if the session has ended. */
  query(query: WorkerQuery): Promise<unknown> {
    return new Promise((resolve) => {
      if (this.#end) return resolve(undefined);
      this.#queries.push(resolve);
      this.#post({ kind: "query", query });
    });
  }

  /** True from an interrupt until the running code has taken it. */
  get isInterrupting(): boolean {
    return this.#interruptFlag[0] !== 0;
  }

  interrupt(): void {
    if (!this.#running || this.isInterrupting) return;
    this.#interruptFlag[0] = 1;
    Atomics.notify(this.#interruptFlag, 0);
    this.#ring();
    const signalJanet = (): void => {
      if (!this.isInterrupting || this.#end) return;
      this.#janet?.interrupt();
      setTimeout(signalJanet, interruptIntervalMs).unref();
    };
    signalJanet();
  }

  /** Ends the program as the signal would. False if it is stuck in a system call, and so cannot be told. */
  async stop(signal: NodeJS.Signals): Promise<boolean> {
    if (this.#janet?.signal(signal)) return true;
    if (!this.#janet && this.#running) {
      this.#interruptFlag[0] = signalStatus(signal);
      Atomics.notify(this.#interruptFlag, 0);
      this.#ring();
      await Promise.race([this.#queue.catch(() => {}), delay(stuckMs, undefined, { ref: false })]);
      return !this.isInterrupting;
    }
    return false;
  }

  /** Ends the session at once, and fails what is pending with `reason`. */
  abandon(reason: Error | ProgramExit): void {
    if (this.#end) return;
    this.#finish(reason);
    void this.#worker.terminate();
    void this.#janet?.close();
  }

  async close(): Promise<void> {
    const closed = new Error("The session is closed");
    if (this.#running && !this.#janet && !this.#end && (await this.stop("SIGTERM")))
      await Promise.race([this.#queue.catch(() => {}), delay(shutdownMs, undefined, { ref: false })]);
    if (this.#running) this.abandon(closed);
    if (this.#end) return this.#janet?.close();
    this.#finish(closed);
    // A worker that ends by itself saves its bytecode. One that a background task keeps busy does not end.
    const exited = once(this.#worker, "exit");
    this.#post({ kind: "close" });
    const patience = setTimeout(() => void this.#worker.terminate(), this.#janet ? 1000 : shutdownMs);
    await Promise.all([exited, this.#janet?.close()]);
    clearTimeout(patience);
  }

  #finish(reason: Error | ProgramExit): void {
    this.#end = reason;
    this.#announceEnd(reason);
    this.#running?.settle(reason);
    for (const answer of this.#queries.splice(0)) answer(undefined);
  }

  #post(message: ToWorker): void {
    this.#updateReference();
    this.#worker.postMessage(message);
    this.#ring();
  }

  #ring(): void {
    Atomics.add(this.#doorbell, 0, 1);
    Atomics.notify(this.#doorbell, 0);
  }

  #updateReference(): void {
    if (this.#running || this.#queries.length > 0) this.#worker.ref();
    else this.#worker.unref();
  }

  #streams(listener: number): Streams {
    return listener && this.#options.streamsOf ? this.#options.streamsOf(listener) : this.#options;
  }

  #receive(message: FromWorker): void {
    const { onOutput, onError, onWarning, readInput } = this.#streams(
      "listener" in message ? message.listener : 0,
    );
    if (message.kind === "janet") this.#janet?.send(message.text);
    else if ("text" in message) (message.kind === "output" ? onOutput : onError)?.(message.text);
    else if (message.kind === "warning" || message.kind === "form-outcome") {
      if (message.kind === "warning") onWarning?.(message.diagnostic);
      else this.#running?.onForm?.(message.outcome);
      this.#post({ kind: "shown" });
    } else if (message.kind === "outcome") this.#running?.settle(message.outcome);
    else if (message.kind === "answer") {
      this.#queries.shift()?.(message.value);
      this.#updateReference();
    } else {
      // After an interrupt, nothing waits for an earlier request's text.
      const number = ++this.#inputRequests;
      void readInput?.().then(
        (text) => number === this.#inputRequests && this.#post({ kind: "input", text }),
      );
    }
  }
}

function resultOf(outcome: RequestOutcome | Error | ProgramExit): unknown {
  if (outcome instanceof Error || outcome instanceof ProgramExit) throw outcome;
  switch (outcome.kind) {
    case "value":
      return outcome.value;
    case "compile-error":
      throw new CompileError(outcome.diagnostic.message, outcome.diagnostic.span, outcome.diagnostic.hint);
    case "exception":
      throw new ProgramError(...outcome.details);
    case "exit":
      throw new ProgramExit(outcome.status);
  }
}
