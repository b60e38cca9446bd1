import { readFileSync, statSync } from "node:fs";
import { CompileError, type Source, type Span, startOf } from "../diagnostics/diagnostic.ts";
import { largestSourceBytes } from "../diagnostics/limits.ts";
import { noteAccess } from "./file-access.ts";
import { attempt } from "./file-errors.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export function readSource(path: string): Source {
  noteAccess(path, undefined);
  checkSize(path, attempt(`read ${path}`, () => statSync(path)).size);
  return decodeSource(path, readBytes(path));
}

function checkSize(path: string, size: number): void {
  if (size <= largestSourceBytes) return;
  throw new CompileError(
    `this file is larger than ${largestSourceBytes / 2 ** 20} MiB`,
    startOf({ path, text: "" }),
    "Split it, or have the program read the data when it runs.",
  );
}

export function readBytes(path: string): Uint8Array {
  noteAccess(path, undefined);
  const bytes = attempt(`read ${path}`, () => readFileSync(path));
  noteAccess(path, bytes);
  return bytes;
}

/** Drops a byte order mark. */
export function decodeSource(path: string, bytes: Uint8Array): Source {
  checkSize(path, bytes.length);
  try {
    return { path, text: utf8.decode(bytes) };
  } catch {
    throw new CompileError("this file is not valid UTF-8", firstBadByte(path, bytes), "Save it as UTF-8.");
  }
}

function firstBadByte(path: string, bytes: Uint8Array): Span {
  const text = new TextDecoder().decode(bytes);
  // The file may hold the replacement character itself, so the fault is where encoding the text differs.
  const content = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
  const offset = Buffer.from(text).findIndex((byte, index) => byte !== content[index]);
  const start = new TextDecoder().decode(content.subarray(0, offset), { stream: true }).length;
  const lines = text.slice(0, start).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return { source: { path, text }, start, end: start + 1, line: lines.length, column };
}
