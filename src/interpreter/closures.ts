import type { FnNode, Local, Node } from "../analyzer/ast.ts";
import { arityFor } from "../analyzer/nodes.ts";
import { pollInterrupt } from "../system/interrupt-flag.ts";
import { Captures, type Code, type Entry, type Frame, FrameLayout } from "./frames.ts";
import { Fault, type Fn, type Value } from "./values.ts";

/** Up to this many arguments reach a frame without an array in between. */
const shortCall = 4;

export interface ClosureMaker {
  /** Those that it captures. */
  readonly locals: readonly Local[];
  /** Makes the function; `capture` must fill `captured` before it is called. */
  instantiate(captured: Value[]): Fn;
  capture(captured: Value[], frame: Frame): void;
}

function arityFault(label: string | undefined, count: number): Fault {
  return new Fault("arity", `Wrong number of args (${count}) passed to: ${label ?? "fn"}`);
}

export function compileClosure(
  node: FnNode,
  outer: FrameLayout,
  compileBody: (body: Node, layout: FrameLayout) => Code,
  restSeq: (args: Value[]) => Value,
): ClosureMaker {
  const captures = new Captures();
  const entries: (Entry | undefined)[] = [];
  let variadic: Entry | undefined;
  let requiredCount: number | undefined;
  for (const arity of node.arities) {
    const layout = new FrameLayout(captures);
    for (const param of arity.rest ? [...arity.params, arity.rest] : arity.params) layout.declare(param);
    const body = compileBody(arity.body, layout);
    const entry = { size: Math.max(layout.size, shortCall + 1), body };
    if (arity.rest) [variadic, requiredCount] = [entry, arity.params.length];
    else entries[arity.params.length] = entry;
  }
  const selfIndex = captures.locals.findIndex((local) => local.id === node.self?.id);
  const readers = captures.locals.map((local, index) =>
    index === selfIndex ? undefined : outer.reader(local),
  );
  const { label } = node;
  const takes = (count: number): readonly number[] | undefined => {
    const arity = arityFor(node, count);
    return arity?.takes ?? arity?.relays;
  };

  const callWith = (captured: Value[], ...args: Value[]): Value => {
    const entry = entries[args.length] ?? variadic;
    const count = entry === variadic ? (requiredCount as number) : args.length;
    if (entry === undefined || args.length < count) throw arityFault(label, args.length);
    const frame = new Array<Value>(entry.size);
    frame[0] = captured;
    for (let index = 0; index < count; index++) frame[index + 1] = args[index] as Value;
    if (entry === variadic) frame[count + 1] = restSeq(count === 0 ? args : args.slice(count));
    return entry.body(frame);
  };

  return {
    locals: captures.locals,
    instantiate(captured) {
      // biome-ignore-start lint/complexity/noArguments: V8 builds a rest array for every call, and this for none.
      const fn: Fn = function (a, b, c, d) {
        pollInterrupt();
        const count = arguments.length;
        const entry = count <= shortCall && count < entries.length ? entries[count] : undefined;
        if (entry === undefined) return callWith(captured, ...arguments);
        const frame = new Array<Value>(entry.size);
        frame[0] = captured;
        frame[1] = a as Value;
        frame[2] = b as Value;
        frame[3] = c as Value;
        frame[4] = d as Value;
        return entry.body(frame);
      };
      // biome-ignore-end lint/complexity/noArguments: as above
      fn.label = label;
      fn.requiredCount = requiredCount;
      fn.takes = takes;
      fn.entries = readers.length === 0 ? entries : undefined;
      if (selfIndex >= 0) captured[selfIndex] = fn;
      return fn;
    },
    capture(captured, frame) {
      for (let index = 0; index < readers.length; index++) {
        const reader = readers[index];
        if (reader) captured[index] = reader(frame);
      }
    },
  };
}
