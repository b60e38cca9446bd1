import type { Primitives } from "../values.ts";

/** An integer is a number while it is below 2^53 in magnitude, and a bigint beyond that. */
export type Integer = number | bigint;

const narrowLimit = 2n ** 53n;

export function normalInteger(n: bigint): Integer {
  return n < narrowLimit && n > -narrowLimit ? Number(n) : n;
}

export function compareIntegers(a: Integer, b: Integer): number {
  return Number(a > b) - Number(a < b);
}

function wrapping(operate: (a: bigint, b: bigint) => bigint): (a: Integer, b: Integer) => Integer {
  return (a, b) => normalInteger(BigInt.asIntN(64, operate(BigInt(a), BigInt(b))));
}

export const widePrimitives = {
  "wide?": (x: unknown): boolean => typeof x === "bigint",
  "wide-add": wrapping((a, b) => a + b),
  "wide-subtract": wrapping((a, b) => a - b),
  "wide-multiply": wrapping((a, b) => a * b),
  "wide-quot": wrapping((a, b) => a / b),
  "wide-rem": wrapping((a, b) => a % b),
  "wide-mod": wrapping((a, b) => ((a % b) + b) % b),
  "wide-compare": compareIntegers,
  "wide-and": wrapping((a, b) => a & b),
  "wide-or": wrapping((a, b) => a | b),
  "wide-xor": wrapping((a, b) => a ^ b),
  "wide-shift-left": wrapping((a, bits) => a << bits),
  "wide-shift-right": wrapping((a, bits) => a >> bits),
  "wide-shift-unsigned": wrapping((a, bits) => BigInt.asUintN(64, a) >> bits),
  "wide->double": (a: Integer): number => Number(a),
  "double->wide": (x: number): Integer => normalInteger(BigInt(x)),
  "parse-wide": (text: string): Integer => normalInteger(BigInt(text)),
} satisfies Primitives;
