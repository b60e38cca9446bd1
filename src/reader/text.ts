import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import type { Locator } from "./locator.ts";

export const characterNames: ReadonlyMap<string, number> = new Map([
  ["newline", 10],
  ["space", 32],
  ["tab", 9],
  ["backspace", 8],
  ["formfeed", 12],
  ["return", 13],
]);

export const stringEscapes: ReadonlyMap<string, string> = new Map([
  ["n", "\n"],
  ["t", "\t"],
  ["r", "\r"],
  ["b", "\b"],
  ["f", "\f"],
  ['"', '"'],
  ["\\", "\\"],
]);

export function normalizeLineBreaks(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** An octal escape has three digits, unless a space, a macro character or the end cuts it short. */
const escapeOrLineBreak =
  /\r\n?|\\(?:u([\da-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2}(?![^\s,;'@^`~()[\]{}\\%#]))|.)/gsu;

/** The value of the string literal `image`, which starts at offset `start`. */
export function stringValue(image: string, start: number, locator: Locator): string {
  const decode = (
    text: string,
    hex: string | undefined,
    octal: string | undefined,
    index: number,
  ): string => {
    if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
    if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
    const character = text.startsWith("\r") ? "\n" : stringEscapes.get(text.slice(1));
    if (character !== undefined) return character;
    const span = locator.span(start + 1 + index, start + 1 + index + text.length);
    throw new CompileError(`unsupported escape ${text.trim()} in a string`, span, escapeHint(text.slice(1)));
  };
  return image.slice(1, -1).replace(escapeOrLineBreak, decode);
}

function escapeHint(code: string): string {
  if (code === "u") return "\\u takes four hexadecimal digits.";
  return /\d/.test(code) ? "An octal escape is from \\000 to \\377." : "Write \\\\ for a backslash.";
}

/** The code of the character literal `image`. */
export function characterCode(image: string, span: Span): number {
  const name = normalizeLineBreaks(image.slice(1));
  if (name.length === 1) return name.charCodeAt(0);
  const named = characterNames.get(name);
  if (named !== undefined) return named;
  if (/^u(?![dD][89a-fA-F])[\da-fA-F]{4}$/.test(name)) return Number.parseInt(name.slice(1), 16);
  if (/^o[0-3]?[0-7]{1,2}$/.test(name)) return Number.parseInt(name.slice(1), 8);
  const names = [...characterNames.keys()].map((known) => `\\${known}`).join(" ");
  throw new CompileError(
    `unsupported character ${image}`,
    span,
    [...name].length === 1
      ? `Above U+FFFF a character is two chars. Write the string "${name}".`
      : `Write one character, \\uXXXX, or one of ${names}.`,
  );
}
