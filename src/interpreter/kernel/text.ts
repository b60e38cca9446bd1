import { Char, Keyword, type Primitives } from "../values.ts";

type Text = string | Char;

interface TextBuffer {
  text: string;
}

const nonAscii = /[^\0-\x7f]/;
const loneSurrogate = /\p{Cs}/u;

function textOf(x: Text | Keyword): string {
  return typeof x === "string" ? x : x.text;
}

function offsetUnit(s: string, offset: number): Char | null {
  return offset >= 0 && offset < s.length ? Char.of(s.charCodeAt(offset)) : null;
}

function isWithinPair(s: string, offset: number): boolean {
  return (s.codePointAt(offset - 1) ?? 0) > 0xffff;
}

function slice(s: string, start: number, end: number): string {
  return s.slice(start, end);
}

function unitAt(x: string | Keyword, offset: number): number | null {
  const s = textOf(x);
  return offset >= 0 && offset < s.length ? s.charCodeAt(offset) : null;
}

function isAscii(x: string | Keyword): boolean {
  return !nonAscii.test(textOf(x));
}

export function writable(held: string[], piece: string): string {
  const s = (held.pop() ?? "") + piece;
  if (!loneSurrogate.test(s)) return s;
  const waits = /[\ud800-\udbff]/.test(s.slice(-1));
  if (waits) held.push(s.slice(-1));
  return (waits ? s.slice(0, -1) : s).replace(/\p{Cs}/gu, "?");
}

let lastTested = { text: "", isAscii: true };

function offsetChar(s: string, offset: number): Char | null {
  const code = s.codePointAt(offset);
  return code === undefined ? null : Char.of(code);
}

function offsetOf(s: string, part: Text, from: number): number | null {
  const offset = s.indexOf(textOf(part), from);
  return offset < 0 ? null : offset;
}

function precedes(a: number | Text | Keyword, b: number | Text | Keyword): boolean {
  if (typeof a === "number" || typeof b === "number") return a < b;
  return textOf(a) < textOf(b);
}

function stringHash(s: string): number {
  let hash = 0;
  for (let i = 0; i < s.length; i++) hash = (Math.imul(hash, 31) + s.charCodeAt(i)) | 0;
  return hash;
}

export const textPrimitives = {
  concat: (...parts: Text[]): string => {
    let text = "";
    for (const part of parts) text += textOf(part);
    return text;
  },
  "text?": (x: unknown): boolean => typeof x === "string" || x instanceof Char,
  "text-length": (s: string): number => s.length,
  "char-at": (s: string, index: number): Char | null =>
    Number.isInteger(index) ? offsetUnit(s, index) : null,
  substring: (s: string, start: number, end: number | null): string | null => {
    const stop = end ?? s.length;
    const isRange = Number.isInteger(start) && Number.isInteger(stop) && start >= 0 && start <= stop;
    return isRange && stop <= s.length ? s.slice(start, stop) : null;
  },
  "index-of": offsetOf,
  "char-code": (c: Char): number => c.code,
  "code-char": (code: number): Char => Char.of(code),
  "integer-text": (n: number | bigint): string => String(n),
  keyword: (s: string): Keyword => Keyword.of(s),
  "keyword-text": (k: Keyword): string => k.text,
  "string-hash": stringHash,
  "precedes?": precedes,
  "host-ordered?": (): boolean => true,

  buffer: (): TextBuffer => ({ text: "" }),
  "buffer-push": (buffer: TextBuffer, ...texts: (Text | Keyword)[]): TextBuffer => {
    for (const text of texts) buffer.text += textOf(text);
    return buffer;
  },
  "buffer-push-integer": (buffer: TextBuffer, n: number): TextBuffer => {
    buffer.text += n;
    return buffer;
  },
  "buffer-clear": (buffer: TextBuffer): TextBuffer => {
    buffer.text = "";
    return buffer;
  },
  "buffer-text": (buffer: TextBuffer): string => buffer.text,

  "text-size": (x: Text): number => textOf(x).length,
  "unit-at": unitAt,
  "ascii-char": (s: string, offset: number): Char | null =>
    s.charCodeAt(offset) < 128 ? Char.of(s.charCodeAt(offset)) : null,
  "offset-char": offsetChar,
  "offset-after": (s: string, offset: number): number => offset + (isWithinPair(s, offset + 1) ? 2 : 1),
  "offset-before": (s: string, offset: number): number => offset - (isWithinPair(s, offset - 1) ? 2 : 1),
  "offset-slice": slice,
  "buffer-push-slice": (buffer: TextBuffer, s: string, start: number, end: number): TextBuffer => {
    buffer.text += s.slice(start, end);
    return buffer;
  },
  "offset-of": offsetOf,
  "index->offset": (_s: string, index: number): number => index,
  "offset->index": (_s: string, offset: number): number => offset,

  "offset-unit": offsetUnit,
  "unit-after": (_s: string, offset: number): number => offset + 1,
  "unit-before": (_s: string, offset: number): number => offset - 1,
  "unit-slice": slice,
  "within-pair?": isWithinPair,
  "unpaired?": (x: Text): boolean => loneSurrogate.test(textOf(x)),
  writable,

  "ascii?": isAscii,
  "known-ascii?": (s: string): boolean => {
    lastTested = { text: s, isAscii: s === lastTested.text ? lastTested.isAscii : isAscii(s) };
    return lastTested.isAscii;
  },
  "ascii-upper": (s: string): string => s.replace(/[a-z][ -~]*/g, (ascii) => ascii.toUpperCase()),
  "ascii-lower": (s: string): string => s.replace(/[A-Z][ -~]*/g, (ascii) => ascii.toLowerCase()),
  "ascii-reverse": (s: string): string => s.split("").reverse().join(""),
  "only?": (allowed: string, s: string): boolean => {
    for (const character of s) if (!allowed.includes(character)) return false;
    return true;
  },
  "trim-among": (s: string, dropped: string): string => {
    let [start, end] = [0, s.length];
    while (start < end && dropped.includes(s.charAt(start))) start++;
    while (start < end && dropped.includes(s.charAt(end - 1))) end--;
    return s.slice(start, end);
  },
  "prefix?": (part: string, s: string): boolean => s.startsWith(part),
  "suffix?": (part: string, s: string): boolean => s.endsWith(part),
  "join-text": (parts: Text[], separator: string): string => parts.map(textOf).join(separator),
  "split-text": (separator: string, s: string): string[] => s.split(separator),
  "replace-text": (part: string, replacement: string, s: string): string => s.split(part).join(replacement),
  "repeat-text": (s: string, times: number): string => s.repeat(times),
} satisfies Primitives;
