import type { Primitives } from "../values.ts";

const minExponent = -1022;
const maxExponent = 1023;
const precision = 53;
const bits = new DataView(new ArrayBuffer(8));

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + maxExponent) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

function binaryExponent(x: number): number {
  bits.setFloat64(0, x);
  const biased = (bits.getUint16(0) >> 4) & 0x7ff;
  return biased === 0 ? binaryExponent(x * powerOfTwo(precision)) - precision : biased - maxExponent;
}

function scale(x: number, exponent: number): number {
  if (x === 0 || !Number.isFinite(x)) return x;
  if (exponent > maxExponent) return scale(x * powerOfTwo(maxExponent), exponent - maxExponent);
  if (exponent >= minExponent) return x * powerOfTwo(exponent);
  // Stopping short of the subnormal range leaves all the rounding to the last step.
  const step = minExponent + precision;
  return scale(x * powerOfTwo(step), exponent - step);
}

function shortestDecimal(x: number): [digits: string, exponent: number] {
  const shortest = x.toExponential();
  const [mantissa = "", exponent] = (shortest.includes(".") ? shortest : x.toExponential(1)).split("e");
  return [mantissa.replace(".", "").replace(/0+$/, ""), Number(exponent)];
}

/** V8 can be a unit off even where the power is exact, as with powers of ten. */
function pow(x: number, y: number): number {
  const estimate = x ** y;
  if (!Number.isInteger(x) || !Number.isInteger(y) || Math.abs(x) < 2) return estimate;
  if (x === 10 && Math.abs(y) < 400) return Number(`1e${y}`);
  return y > 0 && Number.isFinite(estimate) ? Number(BigInt(x) ** BigInt(y)) : estimate;
}

/** Math.hypot scales its arguments, which costs it the last digit even for small ones. */
function hypot(x: number, y: number): number {
  const squares = x * x + y * y;
  return squares > 1e-290 && squares < 1e290 ? Math.sqrt(squares) : Math.hypot(x, y);
}

export const floatPrimitives = {
  "below?": (x: unknown, limit: number): boolean => typeof x === "number" && x < limit,
  "binary-exponent": binaryExponent,
  scale,
  "shortest-decimal": shortestDecimal,
  "fraction-text": (x: number): string => String(x),
  "scan-short-number": (text: string): number | null => (Number.isNaN(Number(text)) ? null : Number(text)),
  "decimal->double": (digits: string, exponent: number): number => Number(`0${digits}e${exponent}`),
  pow,
  hypot,
  random: Math.random,
  cbrt: Math.cbrt,
  atan2: Math.atan2,
  abs: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  sqrt: Math.sqrt,
  exp: Math.exp,
  expm1: Math.expm1,
  log: Math.log,
  log10: Math.log10,
  log1p: Math.log1p,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
} satisfies Primitives;
