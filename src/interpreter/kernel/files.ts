import * as fs from "node:fs";
import { getSystemErrorMap } from "node:util";
import { whenReady } from "../../system/descriptors.ts";
import { errorCode } from "../../system/file-errors.ts";
import { host } from "../host.ts";
import { Keyword, type Primitives } from "../values.ts";
import type { Octets } from "./bytes.ts";

/** Node cannot seek, so the position is kept here. It is null for what has none, such as a pipe. */
export interface Handle {
  readonly descriptor: number;
  readonly appends: boolean;
  position: number | null;
}

/** Where libuv's words are not the C library's. */
const reasons: Readonly<Record<string, string>> = {
  EEXIST: "File exists",
  EISDIR: "Is a directory",
  ELOOP: "Too many levels of symbolic links",
  ENAMETOOLONG: "File name too long",
  EXDEV: "Invalid cross-device link",
  ERR_INVALID_ARG_VALUE: "Invalid file path",
};

let failureReason = "";

export function failureWords(code: string): string {
  const words =
    reasons[code] ?? [...getSystemErrorMap().values()].find(([name]) => name === code)?.[1] ?? code;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Notes why a system call failed. Any other error is thrown. */
export function fail(error: unknown): null {
  const code = errorCode(error);
  if (code === undefined) throw error;
  failureReason = failureWords(code);
  return null;
}

/** The result of a system call, or null if it fails. */
export function attempt<Result>(call: () => Result): Result | null {
  try {
    return call();
  } catch (error) {
    return fail(error);
  }
}

function changeFiles(effect: string, change: () => void): boolean {
  host.current.permit(effect);
  // Whoever sees the change must also see what was printed before it.
  host.current.flush();
  return attempt(change) !== null;
}

function openFile(path: string, mode: Keyword): Handle | null {
  const flags = mode.text.replace("b", "");
  if (flags !== "r") host.current.permit("write a file");
  host.current.flush();
  const descriptor = attempt(() => fs.openSync(path, flags));
  if (descriptor === null) return null;
  const status = fs.fstatSync(descriptor);
  if (!status.isDirectory())
    return { descriptor, appends: flags === "a", position: status.isFile() ? 0 : null };
  fs.closeSync(descriptor);
  return fail({ code: "EISDIR" });
}

function advance(handle: Handle, count: number): number {
  if (handle.position !== null) handle.position += count;
  return count;
}

function readHandle(handle: Handle, { storage }: Octets, index: number, length: number): number {
  const { descriptor, position } = handle;
  return advance(
    handle,
    whenReady(() => fs.readSync(descriptor, storage, index, length, position)),
  );
}

function writeHandle(handle: Handle, { storage }: Octets, start: number, end: number): void {
  for (let at = start; at < end; ) {
    const position = handle.appends ? null : handle.position;
    at += advance(
      handle,
      whenReady(() => fs.writeSync(handle.descriptor, storage, at, end - at, position)),
    );
  }
}

function seekHandle(handle: Handle, { text: origin }: Keyword, offset: number): number | null {
  if (handle.position === null) return fail({ code: "ESPIPE" });
  const base =
    origin === "set" ? 0 : origin === "cur" ? handle.position : fs.fstatSync(handle.descriptor).size;
  if (base + offset < 0) return fail({ code: "EINVAL" });
  handle.position = base + offset;
  return handle.position;
}

function statusOf(path: string, followsLinks: boolean): fs.Stats | null {
  return attempt(() => (followsLinks ? fs.statSync(path) : fs.lstatSync(path)));
}

function kindOf(status: fs.Stats): string {
  if (status.isFile()) return "file";
  if (status.isDirectory()) return "directory";
  return status.isSymbolicLink() ? "link" : "other";
}

/** Half a microsecond keeps rounding from taking one off. */
const seconds = (micros: number): string => String((micros + 0.5) / 1e6);

export const filePrimitives = {
  "failure-reason": (): string => failureReason,

  "open-file": openFile,
  "read-handle": (handle: Handle, octets: Octets, index: number, length: number): number | null =>
    attempt(() => readHandle(handle, octets, index, length)),
  "write-handle": (handle: Handle, octets: Octets, start: number, end: number): boolean =>
    changeFiles("write a file", () => writeHandle(handle, octets, start, end)),
  "seek-handle": seekHandle,
  "resize-handle": ({ descriptor }: Handle, size: number): boolean =>
    changeFiles("write a file", () => fs.ftruncateSync(descriptor, size)),
  "sync-handle": ({ descriptor }: Handle): boolean => attempt(() => fs.fsyncSync(descriptor)) !== null,
  "close-handle": ({ descriptor }: Handle): boolean => attempt(() => fs.closeSync(descriptor)) !== null,

  "file-status": (path: string, followsLinks: boolean): (Keyword | number)[] | null => {
    const status = statusOf(path, followsLinks);
    if (!status) return null;
    const { size, mode, dev, ino, nlink, uid, gid } = status;
    return [Keyword.of(kindOf(status)), size, mode & 0o777, dev, ino, nlink, uid, gid];
  },
  "file-times": (path: string, followsLinks: boolean): number[] | null => {
    const status = attempt(() => (followsLinks ? fs.statSync : fs.lstatSync)(path, { bigint: true }));
    if (!status) return null;
    const { atimeNs, mtimeNs, birthtimeNs, ctimeNs } = status;
    return [atimeNs, mtimeNs, birthtimeNs || mtimeNs, ctimeNs].map((nanos) => Number(nanos / 1000n));
  },
  "file-mode": (path: string, followsLinks: boolean): number | null =>
    statusOf(path, followsLinks)?.mode ?? null,
  "accessible?": (path: string, bit: number): boolean => attempt(() => fs.accessSync(path, bit)) !== null,
  "set-permissions": (path: string, bits: number): boolean =>
    changeFiles("change a file", () => fs.chmodSync(path, bits)),
  "set-file-times": (path: string, accessed: number, modified: number, followsLinks: boolean): boolean =>
    changeFiles("change a file", () =>
      (followsLinks ? fs.utimesSync : fs.lutimesSync)(path, seconds(accessed), seconds(modified)),
    ),
  "set-owners": (path: string, user: number, group: number, followsLinks: boolean): boolean =>
    changeFiles("change a file", () => (followsLinks ? fs.chownSync : fs.lchownSync)(path, user, group)),
  "list-directory": (path: string): string[] | null => attempt(() => fs.readdirSync(path).sort()),
  "create-file": (path: string, bits: number): boolean =>
    changeFiles("write a file", () => fs.closeSync(fs.openSync(path, "wx", bits))),
  "make-directory": (path: string, bits: number): boolean =>
    changeFiles("create a directory", () => fs.mkdirSync(path, bits)),
  "make-link": (path: string, target: string, isSymbolic: boolean): boolean =>
    changeFiles("create a link", () => (isSymbolic ? fs.symlinkSync : fs.linkSync)(target, path)),
  "read-link": (path: string): string | null => attempt(() => fs.readlinkSync(path)),
  "delete-file": (path: string): boolean =>
    changeFiles("delete a file", () =>
      fs.lstatSync(path).isDirectory() ? fs.rmdirSync(path) : fs.unlinkSync(path),
    ),
  "rename-file": (from: string, to: string): boolean =>
    changeFiles("rename a file", () => fs.renameSync(from, to)),
  "real-path": (path: string): string | null => attempt(() => fs.realpathSync.native(path)),
} satisfies Primitives;
