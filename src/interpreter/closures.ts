import type { FnNode, Node } from "../analyzer/ast.ts";
import { Captures, type Code, type Frame, FrameLayout } from "./frames.ts";
import { pollInterrupt } from "./interrupt-flag.ts";
import { Fault, type Fn, type Value } from "./values.ts";

interface CompiledArity {
  readonly count: number;
  readonly layout: FrameLayout;
  readonly body: Code;
}

export interface ClosureMaker {
  /** Makes the function; `capture` must fill `captured` before it is called. */
  instantiate(captured: Value[]): Fn;
  capture(captured: Value[], frame: Frame): void;
}

function arityFault(label: string | undefined, count: number): Fault {
  return new Fault("arity", `Wrong number of args (${count}) passed to: ${label ?? "fn"}`);
}

function newFrame(size: number, captured: Value[]): Frame {
  const frame = new Array<Value>(size);
  frame[0] = captured;
  return frame;
}

export function compileClosure(
  node: FnNode,
  outer: FrameLayout,
  compileBody: (body: Node, layout: FrameLayout) => Code,
  restSeq: (args: Value[]) => Value,
): ClosureMaker {
  const captures = new Captures();
  const fixed: (CompiledArity | undefined)[] = [];
  let variadic: CompiledArity | undefined;
  for (const arity of node.arities) {
    const layout = new FrameLayout(captures);
    for (const param of arity.rest ? [...arity.params, arity.rest] : arity.params) layout.declare(param);
    const compiled = { count: arity.params.length, layout, body: compileBody(arity.body, layout) };
    if (arity.rest) variadic = compiled;
    else fixed[compiled.count] = compiled;
  }
  const selfIndex = captures.locals.findIndex((local) => local.id === node.self?.id);
  const readers = captures.locals.map((local, index) =>
    index === selfIndex ? undefined : outer.reader(local),
  );
  const { label } = node;

  return {
    instantiate(captured) {
      const fn: Fn = (...args) => {
        pollInterrupt();
        const arity = fixed[args.length] ?? variadic;
        if (arity === undefined || args.length < arity.count) throw arityFault(label, args.length);
        const frame = newFrame(arity.layout.size, captured);
        for (let index = 0; index < arity.count; index++) frame[index + 1] = args[index] as Value;
        if (arity === variadic) frame[arity.count + 1] = restSeq(args.slice(arity.count));
        return arity.body(frame);
      };
      fn.label = label;
      fn.requiredCount = variadic?.count;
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
