// The bits of effects and of kinds, and the shapes that are made from them.
import type { ValueKind } from "../analyzer/globals.ts";
import type { Effects, Shape } from "../analyzer/summary.ts";

/** It may throw, or never end. */
export const fails = 1;
export const reads = 2;
export const writes = 4;
export const anyEffect: Effects = fails | reads | writes;

// These three stand for whatever the program's unknown values do: see `Ambient`.
export const forcesUnknown = 8;
export const callsUnknown = 16;
export const callsMethod = 32;

/** Later parameters count as unknown values. */
export const trackedParams = 12;
const firstParamBit = 6;
export const withoutParams: Effects = (1 << firstParamBit) - 1;
const forcesAnyParam = 0x555555 << firstParamBit;

export function forcesParam(index: number): Effects {
  return 1 << (firstParamBit + 2 * index);
}

export function callsParam(index: number): Effects {
  return forcesParam(index) << 1;
}

/** The same effects, for a reader who does not know the arguments. */
export function forAnyArguments(effects: Effects): Effects {
  return (
    (effects & withoutParams) |
    (effects & forcesAnyParam ? forcesUnknown : 0) |
    (effects & (forcesAnyParam << 1) ? callsUnknown : 0)
  );
}

export const kind = {
  falsy: 1,
  /** Any other value that holds nothing and cannot be called with an effect. */
  scalar: 2,
  /** Its own items are realised. */
  collection: 4,
  seq: 8,
  function: 16,
  /** A function that takes no arguments. */
  thunk: 32,
  atom: 64,
  object: 128,
  reduced: 256,
  /** One of the library's private markers, which no program can get hold of. */
  marker: 512,
} as const;

export const scalarKinds: number = kind.falsy | kind.scalar;
export const functionKinds: number = kind.function | kind.thunk;
export const ordinaryKinds: number = kind.reduced - 1;
export const anyKinds: number = ordinaryKinds | kind.reduced;

export function isOnly(kinds: number, allowed: number): boolean {
  return (kinds & ~allowed) === 0;
}

export function inert(kinds: number): Shape {
  return { kinds, force: 0, call: fails, params: 0 };
}

/** Of code that gives no value. */
export const nothing: Shape = { kinds: 0, force: 0, call: 0, params: 0 };

export const unknown: Shape = { kinds: anyKinds, force: forcesUnknown, call: callsUnknown, params: 0 };

export function parameter(index: number): Shape {
  return index < trackedParams
    ? { kinds: 0, force: forcesParam(index), call: callsParam(index), params: 1 << index }
    : unknown;
}

export function either(a: Shape, b: Shape): Shape {
  if (a === b || b === nothing) return a;
  if (a === nothing) return b;
  return {
    kinds: a.kinds | b.kinds,
    force: a.force | b.force,
    call: a.call | b.call,
    params: a.params | b.params,
  };
}

export function declaredKinds(returns: ValueKind | undefined): number {
  switch (returns) {
    case undefined:
      return anyKinds;
    case "boolean":
    case "scalar":
      return scalarKinds;
    case "seq":
      return kind.falsy | kind.seq | kind.collection;
    case "collection":
      return kind.falsy | kind.collection;
    case "table":
      return kind.collection;
    case "function":
    case "multimethod":
      return kind.function;
    case "atom":
      return kind.atom;
    case "object":
      return kind.object;
    default:
      return kind.scalar;
  }
}

/** What the values that the compiler has lost sight of may do, anywhere in a program. */
export interface Ambient {
  force: Effects;
  call: Effects;
  method: Effects;
}

export const anyAmbient: Readonly<Ambient> = { force: anyEffect, call: anyEffect, method: anyEffect };

export function inProgram(symbolic: Effects, ambient: Readonly<Ambient>): Effects {
  const effects = forAnyArguments(symbolic);
  return (
    (effects & anyEffect) |
    (effects & forcesUnknown ? ambient.force : 0) |
    (effects & callsUnknown ? ambient.call : 0) |
    (effects & callsMethod ? ambient.method : 0)
  );
}

/** True when it does not show which of two pieces of code ran first, other than by which exception is thrown. */
export function commute(a: Effects, b: Effects): boolean {
  return a === 0 || b === 0 || ((a | b) & writes) === 0;
}
