import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { constants } from "node:os";
import { StringDecoder } from "node:string_decoder";
import { errorCode, host, ProgramExit, whenReady } from "../host.ts";
import { Keyword, type Primitives } from "../values.ts";
import { clockLead } from "./tasks.ts";
import { writable } from "./text.ts";

const stdin = 0;
const inputChunkBytes = 65_536;
const signalStatusBase = 128;
const osNames: Partial<Record<NodeJS.Platform, string>> = { darwin: "macos", win32: "windows" };

const inputDecoder = new StringDecoder("utf8");

function readInput(): string | null {
  host.current.permit("read standard input");
  host.current.flush();
  if (host.current.readInput) return host.current.readInput();
  const bytes = Buffer.allocUnsafe(inputChunkBytes);
  for (;;) {
    const count = attempt(() => whenReady(() => fs.readSync(stdin, bytes)));
    if (!count) return inputDecoder.end() || null;
    const text = inputDecoder.write(bytes.subarray(0, count));
    if (text !== "") return text;
  }
}

/** The result of a system call, or null if it fails. */
function attempt<Result>(call: () => Result): Result | null {
  try {
    return call();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return null;
  }
}

function changeFiles(effect: string, change: () => void): boolean {
  host.current.permit(effect);
  return attempt(change) !== null;
}

function fileStatus(path: string): [Keyword, number, number] {
  const status = fs.statSync(path);
  const kind = status.isFile() ? "file" : status.isDirectory() ? "directory" : "other";
  return [Keyword.of(kind), status.size, Math.floor(status.mtimeMs)];
}

function runProcess(
  [program = "", ...args]: string[],
  input: string,
  directory: string | null,
  environment: Map<string, string> | null,
): [number, string, string] | null {
  host.current.permit("start a process");
  host.current.flush();
  const result = spawnSync(program, args, {
    input,
    cwd: directory ?? undefined,
    env: environment ? Object.fromEntries(environment) : process.env,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const status = result.signal ? signalStatusBase + constants.signals[result.signal] : result.status;
  return status === null ? null : [status, result.stdout, result.stderr];
}

const heldOut: string[] = [];
const heldError: string[] = [];

export const systemPrimitives = {
  "write-out": (text: string): null => {
    host.current.writeOut(writable(heldOut, text));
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
  "read-input": readInput,
  exit: (status: number): never => {
    host.current.permit("exit");
    host.current.flush();
    throw new ProgramExit(status);
  },

  environment: (): Map<string, string | undefined> => new Map(Object.entries(process.env)),
  "working-directory": (): string => process.cwd(),
  "os-name": (): Keyword => Keyword.of(osNames[process.platform] ?? process.platform),
  "epoch-millis": (): number => Math.floor(Date.now() + clockLead()),
  "clock-nanos": (): number => Math.floor((performance.now() + clockLead()) * 1e6),

  "read-file": (path: string): string | null => attempt(() => fs.readFileSync(path, "utf8")),
  "write-file": (path: string, text: string, append: boolean): boolean =>
    changeFiles("write a file", () => fs.writeFileSync(path, text, { flag: append ? "a" : "w" })),
  "read-octets": (path: string): number[] | null => attempt(() => [...fs.readFileSync(path)]),
  "write-octets": (path: string, octets: number[], append: boolean): boolean =>
    changeFiles("write a file", () =>
      fs.writeFileSync(path, Uint8Array.from(octets), { flag: append ? "a" : "w" }),
    ),
  "file-status": (path: string): [Keyword, number, number] | null => attempt(() => fileStatus(path)),
  "list-directory": (path: string): string[] | null => attempt(() => fs.readdirSync(path).sort()),
  "make-directory": (path: string): boolean => changeFiles("create a directory", () => fs.mkdirSync(path)),
  "delete-file": (path: string): boolean =>
    changeFiles("delete a file", () =>
      fs.lstatSync(path).isDirectory() ? fs.rmdirSync(path) : fs.unlinkSync(path),
    ),
  "rename-file": (from: string, to: string): boolean =>
    changeFiles("rename a file", () => fs.renameSync(from, to)),
  "real-path": (path: string): string | null => attempt(() => fs.realpathSync(path)),
  "run-process": runProcess,
} satisfies Primitives;
