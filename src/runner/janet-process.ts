import { mkdtempSync, rmSync } from "node:fs";
import { createServer, Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseEDNString } from "edn-data";
import { encodeData, type JanetData } from "../janet/data-emitter.ts";
import { stringLiteral } from "../janet/literals.ts";
import { packageRoot } from "../library/location.ts";
import { MarkedStream } from "./marked-stream.ts";
import { signalStatus } from "./signals.ts";

export interface JanetProcessOptions {
  readonly executable: string;
  /** Without a callback, janet writes to this process's own stream. */
  readonly onOutput?: ((text: string) => void) | undefined;
  readonly onError?: ((text: string) => void) | undefined;
}

export type Evaluation =
  { readonly ok: true; readonly text: string | undefined } | { readonly ok: false; readonly error: string };

/** Janet has ended, so the request cannot be answered. */
export class JanetExited extends Error {
  /** Set when janet exited by itself, as it does for `System/exit` or a closed pipe. */
  readonly status: number | undefined;

  constructor(reason: string, status?: number) {
    super(`the janet process ${reason}`);
    this.name = "JanetExited";
    this.status = status;
  }
}

interface Connection {
  readonly socket: Socket;
  readonly replies: AsyncIterator<string>;
  readonly streams: readonly MarkedStream[];
}

const serverScript = join(packageRoot, "src", "runner", "server.janet");

/** One long-lived janet. It answers requests in order, and keeps Node alive only while one is pending. */
export class JanetProcess {
  private readonly stop = new AbortController();
  private readonly connection: Promise<Connection>;
  private readonly ended: Promise<void>;
  private exit: JanetExited | undefined;
  private failRequest: ((exit: JanetExited) => void) | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(options: JanetProcessOptions) {
    let onConnected: (connection: Connection) => void = () => {};
    this.connection = new Promise((resolve) => {
      onConnected = resolve;
    });
    this.ended = runServer(options, this.stop.signal, onConnected)
      .catch((error: Error) => new JanetExited(`could not be started: ${error.message}`))
      .then((exit) => {
        this.exit = exit;
        this.failRequest?.(exit);
      });
  }

  /** Evaluates Janet source in the environment where `global` nodes are looked up. */
  async load(runtimeText: string): Promise<void> {
    const result = await this.request(`[:load ${stringLiteral(runtimeText)}]`);
    if (!result.ok) throw new Error(`Janet could not load the runtime: ${result.error}`);
  }

  /** Evaluates the forms in order. `text` is the last one's value, if that is a string. */
  evaluate(forms: readonly JanetData[]): Promise<Evaluation> {
    return this.request(`[:evaluate ${encodeData({ brackets: forms })}]`);
  }

  /** Ends janet at once, even in the middle of a request. */
  close(): Promise<void> {
    this.stop.abort();
    return keepingNodeAlive(this.ended);
  }

  private request(message: string): Promise<Evaluation> {
    const send = (): Promise<Evaluation> =>
      new Promise((resolve, reject) => {
        if (this.exit) return reject(this.exit);
        this.failRequest = reject;
        // Without a reply janet is ending, and its exit fails the request.
        this.exchange(message).then((reply) => reply !== undefined && resolve(parseReply(reply)), reject);
      });
    const result = this.queue.then(send, send);
    this.queue = result;
    return keepingNodeAlive(result);
  }

  private async exchange(message: string): Promise<string | undefined> {
    const { socket, replies, streams } = await this.connection;
    const output = streams.map((stream) => stream.nextMarker());
    socket.write(`${message}\n`);
    const reply = await replies.next().catch(() => undefined);
    await Promise.all(output);
    return reply?.value;
  }
}

function keepingNodeAlive<Result>(work: Promise<Result>): Promise<Result> {
  const timer = setInterval(() => {}, 2 ** 30);
  return work.finally(() => clearInterval(timer));
}

function parseReply(line: string): Evaluation {
  const reply = parseEDNString(line, { mapAs: "object", keywordAs: "string" }) as {
    text?: string;
    error?: string;
  };
  return reply.error === undefined ? { ok: true, text: reply.text } : { ok: false, error: reply.error };
}

/** A socket's path is limited to about 100 bytes. */
function socketFolder(): string {
  return Buffer.byteLength(tmpdir()) < 80 ? tmpdir() : "/tmp";
}

/**
 * Runs janet until it ends. Janet cannot open the extra descriptors that Node passes to a child, so
 * it connects to a socket in a private folder: first for requests, then to watch for Node's end.
 */
async function runServer(
  { executable, onOutput, onError }: JanetProcessOptions,
  cancelSignal: AbortSignal,
  onConnected: (connection: Connection) => void,
): Promise<JanetExited> {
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
    const janet = execa(executable, [serverScript, address, marker, ...piped], {
      stdin: "inherit",
      stdout: onOutput ? "pipe" : "inherit",
      stderr: onError ? "pipe" : "inherit",
      buffer: false,
      reject: false,
      cancelSignal,
      killSignal: "SIGKILL",
    });
    janet.unref();
    const streams = piped.flatMap((name) => {
      const [stream, onText] = [janet[name], callbacks[name]];
      return stream instanceof Socket && onText ? [new MarkedStream(stream.unref(), marker, onText)] : [];
    });

    // A broken connection means that janet is ending, which its exit reports.
    server.on("connection", (socket) => socket.unref().on("error", () => {}));
    server.once("connection", (socket) => {
      const lines = createInterface({ input: socket }).on("error", () => {});
      onConnected({ socket, streams, replies: lines[Symbol.asyncIterator]() });
      server.once("connection", stopListening);
    });

    const { isCanceled, signal, exitCode, originalMessage } = await janet;
    if (isCanceled) return new JanetExited("was closed");
    if (signal === "SIGPIPE") return new JanetExited("wrote to a closed pipe", signalStatus(signal));
    if (signal) return new JanetExited(`was ended by ${signal}`);
    if (exitCode !== undefined) return new JanetExited(`exited with status ${exitCode}`, exitCode);
    throw new Error(originalMessage);
  } finally {
    stopListening();
  }
}
