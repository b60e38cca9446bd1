import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { versionCheck } from "../janet/version-check.ts";
import { packageRoot } from "../system/package-paths.ts";
import { endingSignals, shutdownMs, signalStatus } from "../system/signals.ts";
import { MarkedStream, type TextReceiver } from "./marked-stream.ts";
import type { Envelope } from "./messages.ts";

export interface JanetProcessOptions {
  readonly executable: string;
  /** For janet itself. */
  readonly janetFlags?: readonly string[] | undefined;
  /** Each message comes after the output that preceded it. */
  readonly onMessage: (message: Envelope) => void;
  /** Without a callback, janet writes to this process's own stream. */
  readonly onOutput?: TextReceiver | undefined;
  readonly onError?: TextReceiver | undefined;
  /** It can be interrupted, flushes each line of output, and asks for its input. */
  readonly isInteractive?: boolean | undefined;
  /** It says which listener each piece of output is for. */
  readonly hasListeners?: boolean | undefined;
}

/** Janet has ended, so the request cannot be answered. */
export class JanetExited extends Error {
  /** Set when the program ended it, as it does by `System/exit` or by writing to a closed pipe. */
  readonly status: number | undefined;

  constructor(reason: string, status?: number) {
    super(`the janet process ${reason}`);
    this.name = "JanetExited";
    this.status = status;
  }
}

const startSeconds = 15;
const serverScript = join(packageRoot, "src", "runner", "server.janet");

/** One long-lived janet. It does not keep Node alive, and does not outlive it. */
export class JanetProcess {
  readonly ended: Promise<JanetExited>;
  readonly #options: JanetProcessOptions;
  readonly #stop = new AbortController();
  readonly #unsent: string[] = [];
  #socket: Socket | undefined;
  #signal: ((signal: NodeJS.Signals) => void) | undefined;
  #state: "starting" | "ready" | "exiting" = "starting";

  constructor(options: JanetProcessOptions) {
    this.#options = options;
    this.ended = this.#run().catch(
      (error: Error) => new JanetExited(`could not be started: ${error.message}`),
    );
  }

  send(order: string): void {
    if (this.#socket) this.#socket.write(`${order}\n`);
    else this.#unsent.push(order);
  }

  /** Janet answers `interrupted` if it was running the program's code. */
  interrupt(): void {
    if (this.#state === "ready" && this.#options.isInteractive) this.#signal?.("SIGUSR1");
  }

  signal(signal: NodeJS.Signals): boolean {
    if (this.#state !== "starting") this.#signal?.(signal);
    return this.#state !== "starting";
  }

  /** Ends janet after its shutdown hooks, even in the middle of an order. */
  async close(): Promise<void> {
    this.#stop.abort();
    const keepingNodeAlive = setInterval(() => {}, 2 ** 30);
    await this.ended;
    clearInterval(keepingNodeAlive);
  }

  /** Passes messages on until the connection closes. */
  async #converse(socket: Socket, streams: readonly MarkedStream[]): Promise<void> {
    this.#socket = socket;
    for (const order of this.#unsent.splice(0)) this.send(order);
    let delivered = Promise.resolve();
    const deliver = async (line: string): Promise<void> => {
      await Promise.all(streams.map((stream) => stream.nextMarker()));
      // Janet can die in the middle of a line.
      const message = line.endsWith("]") ? (JSON.parse(line) as Envelope) : undefined;
      if (message?.[1] === "ready" || message?.[1] === "exiting") this.#state = message[1];
      else if (message) this.#options.onMessage(message);
    };
    createInterface({ input: socket })
      .on("error", () => {})
      .on("line", (line) => {
        delivered = delivered.then(() => deliver(line));
      });
    await once(socket, "close").catch(() => {});
    await delivered;
  }

  /**
   * Runs janet until it ends. Janet cannot open the extra descriptors that Node passes to a child, so
   * it connects to a socket in a private folder: first for orders, then to watch for Node's end.
   */
  async #run(): Promise<JanetExited> {
    const { executable, janetFlags = [], onOutput, onError, isInteractive, hasListeners } = this.#options;
    const { execa } = await import("execa");
    const folder = mkdtempSync(join(socketFolder(), "jolt-"));
    const address = join(folder, "socket");
    const server = createServer().unref();
    const stopListening = (): void => {
      server.close();
      rmSync(folder, { recursive: true, force: true });
      process.off("exit", stopListening);
    };
    process.on("exit", stopListening);
    try {
      await new Promise<void>((resolve, reject) => server.on("error", reject).listen(address, resolve));
      const marker = Math.random().toString(36).slice(2).padEnd(12, "#");
      const callbacks = { stdout: onOutput, stderr: onError };
      const piped = (["stdout", "stderr"] as const).filter((name) => callbacks[name]);
      const flags = [
        ...piped,
        ...(isInteractive ? ["interactive"] : []),
        ...(hasListeners ? ["listeners"] : []),
      ];
      const args = ["-e", versionCheck, ...janetFlags, serverScript, address, marker, ...flags];
      const janet = execa(executable, args, {
        stdin: isInteractive ? "ignore" : "inherit",
        stdout: onOutput ? "pipe" : "inherit",
        stderr: onError ? "pipe" : "inherit",
        buffer: false,
        reject: false,
        cancelSignal: this.#stop.signal,
        forceKillAfterDelay: shutdownMs,
      });
      janet.unref();
      this.#signal = (signal) => void janet.kill(signal);
      const streams = piped.flatMap((name) => {
        const [stream, onText] = [janet[name], callbacks[name]];
        return stream instanceof Socket && onText ? [new MarkedStream(stream.unref(), marker, onText)] : [];
      });

      let conversation: Promise<void> | undefined;
      // A broken connection means that janet is ending, which its exit reports.
      server.on("connection", (socket) => socket.unref().on("error", () => {}));
      server.once("connection", (socket) => {
        conversation = this.#converse(socket, streams);
        server.once("connection", stopListening);
      });

      let isSilent = false;
      const giveUp = (): void => {
        isSilent = this.#state === "starting";
        if (isSilent) this.#stop.abort();
      };
      // If this thread was busy, an answer that is waiting is read first.
      const deadline = setTimeout(() => setTimeout(giveUp, 200).unref(), startSeconds * 1000).unref();

      const { isCanceled, signal, exitCode, originalMessage } = await janet;
      clearTimeout(deadline);
      if (isSilent) return new JanetExited(`(${executable}) did not answer within ${startSeconds} seconds`);
      if (isCanceled) return new JanetExited("was closed");
      await conversation;
      if (signal === "SIGPIPE") return new JanetExited("wrote to a closed pipe", signalStatus(signal));
      if (signal) return new JanetExited(`was ended by ${signal}`);
      if (exitCode === undefined) throw new Error(originalMessage);
      const isOrderly =
        this.#state === "exiting" || (!isInteractive && endingSignals.map(signalStatus).includes(exitCode));
      return new JanetExited(`exited with status ${exitCode}`, isOrderly ? exitCode : undefined);
    } finally {
      stopListening();
    }
  }
}

/** A socket's path is limited to about 100 bytes. */
function socketFolder(): string {
  return Buffer.byteLength(tmpdir()) < 80 ? tmpdir() : "/tmp";
}
