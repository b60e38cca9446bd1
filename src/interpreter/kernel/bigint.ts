import type { Primitives } from "../values.ts";
import { compareIntegers, type Integer, normalInteger } from "./wide.ts";

export const bigintPrimitives = {
  "big-add": (a: Integer, b: Integer): Integer => normalInteger(BigInt(a) + BigInt(b)),
  "big-negate": (a: Integer): Integer => -a,
  "big-multiply": (a: Integer, b: Integer): Integer => normalInteger(BigInt(a) * BigInt(b)),
  "big-divide": (a: Integer, b: Integer): Integer[] => [
    normalInteger(BigInt(a) / BigInt(b)),
    normalInteger(BigInt(a) % BigInt(b)),
  ],
  "big-compare": compareIntegers,
  "big-text": (a: Integer): string => String(a),
  "parse-big": (digits: string): Integer => normalInteger(BigInt(digits)),
} satisfies Primitives;
