import * as fs from "node:fs";
import { release, userInfo } from "node:os";
import { StringDecoder } from "node:string_decoder";
import { isatty } from "node:tty";
import { whenReady } from "../../system/descriptors.ts";
import { errorCode } from "../../system/file-errors.ts";
import { pause } from "../../system/interrupt-flag.ts";
import { host, ProgramExit } from "../host.ts";
import { type Fn, Keyword, type Primitives } from "../values.ts";
import { encodeUtf8, Octets } from "./bytes.ts";
import { attempt, filePrimitives } from "./files.ts";
import { Processes } from "./processes.ts";
import { Tasks } from "./tasks.ts";
import { writable } from "./text.ts";

const stdin = 0;
const inputChunkBytes = 65_536;
const architectures: Partial<Record<NodeJS.Architecture, string>> = { arm64: "aarch64", ia32: "x86" };
const osNames: Partial<Record<NodeJS.Platform, string>> = { darwin: "macos", win32: "windows" };

/** Null at the end, and where standard input cannot be opened again so as not to block, as a socket cannot. */
function readWithoutWaiting(bytes: Buffer): number | null {
  if (fs.fstatSync(stdin).isFile()) return null;
  const descriptor = attempt(() =>
    fs.openSync("/dev/stdin", fs.constants.O_RDONLY | fs.constants.O_NONBLOCK),
  );
  if (descriptor === null) return null;
  try {
    return fs.readSync(descriptor, bytes) || null;
  } catch (error) {
    return errorCode(error) === "EAGAIN" ? 0 : null;
  } finally {
    fs.closeSync(descriptor);
  }
}

function readInput(waits: boolean, hasShutdownHooks: boolean): Octets | null {
  host.current.permit("read standard input");
  host.current.flush();
  if (host.current.readInput) {
    const text = waits ? host.current.readInput() : null;
    return text === null ? null : new Octets(encodeUtf8(text));
  }
  const bytes = Buffer.allocUnsafe(inputChunkBytes);
  // A signal cannot end a blocked read, and then no shutdown hook would run.
  let count = waits && !hasShutdownHooks ? null : readWithoutWaiting(bytes);
  while (waits && count === 0) {
    pause(5);
    count = readWithoutWaiting(bytes);
  }
  count ??= attempt(() => whenReady(() => fs.readSync(stdin, bytes)));
  return count ? new Octets(bytes.subarray(0, count)) : null;
}

function accountName({ text: kind }: Keyword, id: number | null): string | null {
  const isUser = kind === "user";
  if (isUser && (id === null || id === process.getuid?.())) return attempt(() => userInfo().username);
  const accounts = attempt(() => fs.readFileSync(isUser ? "/etc/passwd" : "/etc/group", "utf8")) ?? "";
  const rows = accounts.split("\n").map((line) => line.split(":"));
  return rows.find((row) => row[2] === String(id ?? process.getgid?.()))?.[0] ?? null;
}

/** What one interpreter has of the world outside it: streams, files, processes, tasks and the clock. */
export class System {
  readonly tasks: Tasks = new Tasks(() => this.#processes.attend());
  readonly #processes = new Processes(this.tasks);
  /** For a host that takes only text. A character may come in two writes. */
  readonly #decoders = { out: new StringDecoder("utf8"), error: new StringDecoder("utf8") };
  readonly #heldOut: string[] = [];
  readonly #heldError: string[] = [];
  #shutdownAction: Fn | undefined;

  shutDown(): null {
    const action = this.#shutdownAction;
    this.#shutdownAction = undefined;
    action?.();
    return null;
  }

  exit(status: number): never {
    host.current.flush();
    this.shutDown();
    throw new ProgramExit(status);
  }

  readonly primitives = {
    "write-out": (text: string): null => {
      host.current.writeOut(writable(this.#heldOut, text));
      return null;
    },
    "write-out-octets": ({ view }: Octets): null => {
      if (host.current.writeOutBytes) host.current.writeOutBytes(view);
      else host.current.writeOut(this.#decoders.out.write(view));
      return null;
    },
    "flush-out": (): null => {
      host.current.flush();
      return null;
    },
    "write-error": (text: string): null => {
      host.current.writeError(writable(this.#heldError, text));
      return null;
    },
    "write-error-octets": ({ view }: Octets): null => {
      if (host.current.writeErrorBytes) host.current.writeErrorBytes(view);
      else host.current.writeError(this.#decoders.error.write(view));
      return null;
    },
    "read-input": (waits: boolean): Octets | null => readInput(waits, this.#shutdownAction !== undefined),
    "terminal?": (): boolean => !host.current.readInput && isatty(stdin) && isatty(1),
    "on-shutdown": (action: Fn): null => {
      this.#shutdownAction = action;
      return null;
    },
    "shut-down": (): null => {
      this.#processes.finishWrites();
      return this.shutDown();
    },
    exit: (status: number): never => {
      host.current.permit("exit");
      this.#processes.finishWrites();
      return this.exit(status);
    },

    environment: (): Map<string, string | undefined> => new Map(Object.entries(process.env)),
    "working-directory": (): string => process.cwd(),
    "os-name": (): Keyword => Keyword.of(osNames[process.platform] ?? process.platform),
    "os-version": (): string => release(),
    architecture: (): Keyword => Keyword.of(architectures[process.arch] ?? process.arch),
    "account-name": accountName,
    "epoch-millis": (): number => Math.floor(Date.now() + this.tasks.clockLead()),
    "note-growth": (): null => null,
    "clock-nanos": (): number => Math.floor((performance.now() + this.tasks.clockLead()) * 1e6),

    ...filePrimitives,
    ...this.#processes.primitives,
  } satisfies Primitives;
}
