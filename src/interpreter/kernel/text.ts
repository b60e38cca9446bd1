import { Char, Keyword, type Primitives } from "../values.ts";

type Text = string | Char;

interface TextBuffer {
  text: string;
}

const surrogate = /[\ud800-\udfff]/;
const nonAscii = /[^\0-\x7f]/;
const shortText = 32;
const cacheSize = 8;
const goldenRatio = 0x9e3779b9;

const recent: { text: string; offsets: number[] | null }[] = [];

function textOf(x: Text | Keyword): string {
  return typeof x === "string" ? x : x.text;
}

function scanOffsets(s: string): number[] | null {
  if (!surrogate.test(s)) return null;
  const offsets = [0];
  let offset = 0;
  for (const character of s) {
    offset += character.length;
    offsets.push(offset);
  }
  return offsets;
}

/** The offset of each character and of the end, or null when offsets and indexes agree. */
function offsetsOf(s: string): number[] | null {
  if (s.length <= shortText) return scanOffsets(s);
  for (const entry of recent) {
    if (entry.text === s) {
      // The entry may hold a copy, which is slow to compare with.
      entry.text = s;
      return entry.offsets;
    }
  }
  const offsets = scanOffsets(s);
  if (recent.unshift({ text: s, offsets }) > cacheSize) recent.pop();
  return offsets;
}

function indexToOffset(s: string, index: number): number {
  const offsets = offsetsOf(s);
  return offsets === null ? index : (offsets[index] ?? -1);
}

function offsetToIndex(s: string, offset: number): number {
  const offsets = offsetsOf(s);
  if (offsets === null) return offset;
  let low = 0;
  let high = offsets.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? 0) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

function offsetChar(s: string, offset: number): Char | null {
  const code = s.codePointAt(offset);
  return code === undefined ? null : Char.of(code);
}

function offsetOf(s: string, part: string, from: number): number | null {
  const offset = s.indexOf(part, from);
  return offset < 0 ? null : offset;
}

/** UTF-8 as one byte to a character. Unlike Buffer's, it encodes a lone surrogate as Janet's kernel does. */
function utf8Bytes(text: string): string {
  return text.replace(/[^\0-\x7f]/gu, (character) => {
    const unit = character.charCodeAt(0);
    return character.length === 1 && surrogate.test(character)
      ? String.fromCharCode(0xed, 0x80 | ((unit >> 6) & 0x3f), 0x80 | (unit & 0x3f))
      : Buffer.from(character).toString("latin1");
  });
}

/** Janet's hash of the text's UTF-8 bytes, so that both engines order hash maps alike. */
function textHash(x: Text | Keyword): number {
  const text = textOf(x);
  const bytes = nonAscii.test(text) ? utf8Bytes(text) : text;
  let hash = 5381;
  if (bytes === "") return hash;
  for (let i = 0; i < bytes.length; i++) hash = (Math.imul(hash, 33) + bytes.charCodeAt(i)) | 0;
  const mixed = (bytes.length + goldenRatio + (hash << 6) + (hash >>> 2)) | 0;
  return hash ^ (goldenRatio + (mixed << 6) + (mixed >>> 2));
}

function precedes(a: number | Text | Keyword, b: number | Text | Keyword): boolean {
  if (typeof a === "number" || typeof b === "number") return a < b;
  const [left, right] = [textOf(a), textOf(b)];
  // JavaScript's own order puts a surrogate pair before U+E000.
  return surrogate.test(left) || surrogate.test(right) ? utf8Bytes(left) < utf8Bytes(right) : left < right;
}

export const textPrimitives = {
  concat: (...parts: Text[]): string => {
    let text = "";
    for (const part of parts) text += textOf(part);
    return text;
  },
  "text?": (x: unknown): boolean => typeof x === "string" || x instanceof Char,
  "text-length": (s: string): number => offsetToIndex(s, s.length),
  "char-at": (s: string, index: number): Char | null =>
    Number.isInteger(index) ? offsetChar(s, indexToOffset(s, index)) : null,
  substring: (s: string, start: number, end: number): string =>
    s.slice(indexToOffset(s, start), indexToOffset(s, end)),
  "index-of": (s: string, part: string, from: number): number | null => {
    const offset = offsetOf(s, part, indexToOffset(s, from));
    return offset === null ? null : offsetToIndex(s, offset);
  },
  "char-code": (c: Char): number => c.code,
  "code-char": (code: number): Char => Char.of(code),
  "integer-text": (n: number | bigint): string => String(n),
  keyword: (s: string): Keyword => Keyword.of(s),
  "keyword-text": (k: Keyword): string => k.text,
  "text-hash": textHash,
  "precedes?": precedes,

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
  "unit-at": (s: string, offset: number): number | null =>
    offset >= 0 && offset < s.length ? s.charCodeAt(offset) : null,
  "offset-char": offsetChar,
  "offset-before": (s: string, offset: number): number =>
    offset - ((s.codePointAt(offset - 2) ?? 0) > 0xffff ? 2 : 1),
  "offset-slice": (s: string, start: number, end: number): string => s.slice(start, end),
  "buffer-push-slice": (buffer: TextBuffer, s: string, start: number, end: number): TextBuffer => {
    buffer.text += s.slice(start, end);
    return buffer;
  },
  "offset-of": offsetOf,
  "index->offset": indexToOffset,
  "offset->index": offsetToIndex,

  "ascii?": (s: string): boolean => !nonAscii.test(s),
  "ascii-upper": (s: string): string => s.replace(/[a-z][ -~]*/g, (ascii) => ascii.toUpperCase()),
  "ascii-lower": (s: string): string => s.replace(/[A-Z][ -~]*/g, (ascii) => ascii.toLowerCase()),
  "ascii-reverse": (s: string): string => s.split("").reverse().join(""),
  "only?": (allowed: string, s: string): boolean => {
    for (const character of s) if (!allowed.includes(character)) return false;
    return true;
  },
  "prefix?": (part: string, s: string): boolean => s.startsWith(part),
  "suffix?": (part: string, s: string): boolean => s.endsWith(part),
  "join-text": (parts: Text[], separator: string): string => parts.map(textOf).join(separator),
  "split-text": (separator: string, s: string): string[] => s.split(separator),
  "replace-text": (part: string, replacement: string, s: string): string => s.split(part).join(replacement),
  "repeat-text": (s: string, times: number): string => s.repeat(times),
  // Adjacent surrogates already are one character in a JavaScript string.
  "pair-surrogates": (s: string): string => s,
} satisfies Primitives;
