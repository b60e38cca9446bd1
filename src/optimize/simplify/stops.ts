// A result that may be `reduced` travels as a flag and an item, so that an early exit makes no object.
import { kind, scalarKinds } from "../../analysis/shapes.ts";
import type { Node } from "../../analyzer/ast.ts";
import { callCore, ifNode } from "../../analyzer/nodes.ts";
import type { Attempt } from "./attempt.ts";
import { boolean, type Data, type Value } from "./values.ts";

export const flagKinds: number = scalarKinds;

/** A value, and whether each of the wrappers that may be around it is there. The outermost comes first. */
export interface Unwrapped {
  readonly flags: readonly Value[];
  readonly item: Value;
}

/** The flag and the item of a value that is, or may be, reduced in plain sight. */
export function stopOf({ known }: Value): readonly [flag: Value, item: Value] | undefined {
  if (known?.is !== "data") return undefined;
  if (known.type === "reduced") return [boolean(true), known.items[0] as Value];
  return known.type === "stoppable" ? (known.items as [Value, Value]) : undefined;
}

export function wrappersOf(value: Value): number {
  const stop = stopOf(value);
  return stop ? 1 + wrappersOf(stop[1]) : 0;
}

/** Undefined if only run time can tell whether one of so many wrappers is there. */
export function unwrapped(value: Value, wrappers: number): Unwrapped | undefined {
  const flags: Value[] = [];
  let item = value;
  while (flags.length < wrappers) {
    const stop = stopOf(item);
    if (!stop && item.kinds & kind.reduced) return undefined;
    flags.push(stop?.[0] ?? boolean(false));
    item = stop?.[1] ?? item;
  }
  return { flags, item };
}

/** A value that is put together wherever it is needed. */
export function wrapped({ flags, item }: Unwrapped): Value {
  const build = ([flag, inner]: readonly Node[]): Node =>
    ifNode(flag as Node, callCore("reduced", inner as Node), inner as Node);
  return flags.reduceRight((inner, flag): Value => {
    const known: Data = { is: "data", type: "stoppable", items: [flag, inner], layout: "stoppable", build };
    return { is: "value", kinds: inner.kinds | kind.reduced, known };
  }, item);
}

/** What a value is when it is not reduced. */
export function ordinary(value: Value): Value {
  if (value.known?.is === "data" && value.known.type === "stoppable")
    return ordinary(value.known.items[1] as Value);
  return value.kinds === kind.reduced ? value : { ...value, kinds: value.kinds & ~kind.reduced };
}

/** The flag as a literal, where the tests that led here have decided it. */
export function flagHere(flag: Value, run: Attempt): Value {
  const truth = run.truthHere(flag);
  return truth === undefined ? flag : boolean(truth);
}
