import { CompileError } from "../../diagnostics/diagnostic.ts";
import { isStackOverflow } from "../../diagnostics/limits.ts";
import { Interrupted } from "../../system/interrupt-flag.ts";
import { exceptionMakers } from "../compiler-exception.ts";
import { FailedOutput } from "../host.ts";
import { Fault, type Fn, Keyword, type Primitives, Type, type Value } from "../values.ts";
import { failureWords } from "./files.ts";

function asFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof CompileError) return new Fault("other", error.message);
  const message = error instanceof Error ? error.message : String(error);
  if (isStackOverflow(error)) return new Fault("stack-overflow", "stack overflow");
  if (error instanceof FailedOutput) return new Fault("io", failureWords(error.code));
  if (error instanceof TypeError) return new Fault(/\bnull\b/.test(message) ? "null" : "cast", message);
  return new Fault("other", message);
}

function isFunction(x: Value): boolean {
  return typeof x === "function";
}

function descend(depth: number): number {
  return depth === 0 ? 0 : descend(depth - 1) + 1;
}

export const functionPrimitives = {
  "reserve-stack": (): null => {
    descend(24);
    return null;
  },
  "fn?": isFunction,
  "callable?": isFunction,
  call: (f: Fn, ...args: Value[]): Value => f(...args),
  apply: (f: Fn, args: Value[]): Value => f(...args),
  "with-arity": (f: Value): Value => f,
  arity: (f: Value): Value => f,
  forward: (x: Value): Value => x,
  opening: (f: Value): Value => f,
  relay: (f: Value): Value => f,
  peek: (x: Value): Value =>
    Array.isArray(x) && x[0] instanceof Type && x[0].name === "jolt.Handoff" ? (x[1] as Value) : x,
  "required-count": (f: Fn): Value => f.requiredCount ?? null,
  "fn-name": (f: Fn): Value => f.label ?? null,
  "describe-fault": (error: object): Value[] => {
    if (error instanceof Interrupted) throw error;
    const exception = exceptionMakers.get(error)?.();
    if (exception) return [Keyword.of("exception"), exception];
    const fault = asFault(error);
    return [Keyword.of(fault.kind), fault.message];
  },
} satisfies Primitives;
