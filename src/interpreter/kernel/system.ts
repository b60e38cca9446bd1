import * as fs from "node:fs";
import { release, userInfo } from "node:os";
import { StringDecoder } from "node:string_decoder";
import { isatty } from "node:tty";
import { errorCode, host, ProgramExit, whenReady } from "../host.ts";
import { endProgramWith, pause } from "../interrupt-flag.ts";
import { type Fn, Keyword, type Primitives } from "../values.ts";
import { encodeUtf8, Octets } from "./bytes.ts";
import { attempt, filePrimitives } from "./files.ts";
import { finishWrites, processPrimitives } from "./processes.ts";
import { clockLead } from "./tasks.ts";
import { writable } from "./text.ts";

const stdin = 0;
const inputChunkBytes = 65_536;
const architectures: Partial<Record<NodeJS.Architecture, string>> = { arm64: "aarch64", ia32: "x86" };
const osNames: Partial<Record<NodeJS.Platform, string>> = { darwin: "macos", win32: "windows" };

/** For a host that takes only text. A character may come in two writes. */
const decoders = { out: new StringDecoder("utf8"), error: new StringDecoder("utf8") };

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

function readInput(waits: boolean): Octets | null {
  host.current.permit("read standard input");
  host.current.flush();
  if (host.current.readInput) {
    const text = waits ? host.current.readInput() : null;
    return text === null ? null : new Octets(encodeUtf8(text));
  }
  const bytes = Buffer.allocUnsafe(inputChunkBytes);
  // A signal cannot end a blocked read, and then no shutdown hook would run.
  let count = waits && !shutdownAction ? null : readWithoutWaiting(bytes);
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

let shutdownAction: Fn | undefined;

export function shutDown(): null {
  const action = shutdownAction;
  shutdownAction = undefined;
  action?.();
  return null;
}

function exit(status: number): never {
  host.current.flush();
  shutDown();
  throw new ProgramExit(status);
}

endProgramWith(exit);

const heldOut: string[] = [];
const heldError: string[] = [];

export const systemPrimitives = {
  "write-out": (text: string): null => {
    host.current.writeOut(writable(heldOut, text));
    return null;
  },
  "write-out-octets": ({ view }: Octets): null => {
    if (host.current.writeOutBytes) host.current.writeOutBytes(view);
    else host.current.writeOut(decoders.out.write(view));
    return null;
  },
  "flush-out": (): null => {
    host.current.flush();
    return null;
  },
  "write-error": (text: string): null => {
    host.current.writeError(writable(heldError, text));
    return null;
  },
  "write-error-octets": ({ view }: Octets): null => {
    if (host.current.writeErrorBytes) host.current.writeErrorBytes(view);
    else host.current.writeError(decoders.error.write(view));
    return null;
  },
  "read-input": readInput,
  "terminal?": (): boolean => !host.current.readInput && isatty(stdin) && isatty(1),
  "on-shutdown": (action: Fn): null => {
    shutdownAction = action;
    return null;
  },
  "shut-down": (): null => {
    finishWrites();
    return shutDown();
  },
  exit: (status: number): never => {
    host.current.permit("exit");
    finishWrites();
    return exit(status);
  },

  environment: (): Map<string, string | undefined> => new Map(Object.entries(process.env)),
  "working-directory": (): string => process.cwd(),
  "os-name": (): Keyword => Keyword.of(osNames[process.platform] ?? process.platform),
  "os-version": (): string => release(),
  architecture: (): Keyword => Keyword.of(architectures[process.arch] ?? process.arch),
  "account-name": accountName,
  "epoch-millis": (): number => Math.floor(Date.now() + clockLead()),
  "clock-nanos": (): number => Math.floor((performance.now() + clockLead()) * 1e6),

  ...filePrimitives,
  ...processPrimitives,
} satisfies Primitives;
