import { jvmOwners } from "../analyzer/jvm-index.ts";
import { selector } from "../analyzer/nodes.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import type { Code, Frame, Operand } from "./frames.ts";
import type { ObjectSystem } from "./kernel/objects.ts";
import type { Runtime } from "./runtime.ts";
import { traced, tracedCall } from "./traces.ts";
import { type Fn, Keyword, type Value } from "./values.ts";

export function evaluateAll(codes: readonly Code[], frame: Frame): Value[] {
  const values: Value[] = [];
  for (let index = 0; index < codes.length; index++) values.push((codes[index] as Code)(frame));
  return values;
}

/** Short argument lists are spelled out, since spreading an array costs more than the call. */
export function callCode(callee: (frame: Frame) => Fn, args: readonly Code[]): Code {
  const [a, b, c, d] = args as [Code, Code, Code, Code];
  switch (args.length) {
    case 0:
      return (frame) => callee(frame)();
    case 1:
      return (frame) => callee(frame)(a(frame));
    case 2:
      return (frame) => callee(frame)(a(frame), b(frame));
    case 3:
      return (frame) => callee(frame)(a(frame), b(frame), c(frame));
    case 4:
      return (frame) => callee(frame)(a(frame), b(frame), c(frame), d(frame));
    default:
      return (frame) => callee(frame)(...evaluateAll(args, frame));
  }
}

export function invokeCode(
  objects: ObjectSystem,
  callee: Code,
  args: readonly Code[],
  site: Span | undefined,
): Code {
  const invoke = Keyword.of(selector("invoke", args.length + 1));
  const asMethod =
    (value: Value): Fn =>
    (...values) =>
      objects.requireMethod(value, invoke)(value, ...values);
  const asFunction = (value: Value): Fn => (typeof value === "function" ? (value as Fn) : asMethod(value));
  return (
    tracedCall(callee, asFunction, args, site) ??
    traced(
      callCode((frame) => asFunction(callee(frame)), args),
      site,
    )
  );
}

export function methodCode(runtime: Runtime, name: string, args: readonly Code[], reflective: boolean): Code {
  const { objects, env } = runtime;
  const key = Keyword.of(selector(name, args.length));
  const throwMissing = (receiver: Value): never =>
    runtime.callCore(
      "throw-missing-member",
      receiver,
      name,
      args.length - 1,
      jvmOwners(env.library, key.text) ?? null,
    ) as never;
  /** By the id of the receiver's type. */
  let methods: (Fn | undefined)[] = [];
  let cachedVersion = -1;
  const methodOf = (receiver: Value): Fn => {
    if (cachedVersion !== objects.version) {
      methods = [];
      cachedVersion = objects.version;
    }
    const { id } = objects.typeOf(receiver);
    let method = methods[id];
    if (method === undefined) {
      method = reflective
        ? (objects.reflectedMethod(receiver, key) ?? throwMissing(receiver))
        : objects.requireMethod(receiver, key);
      methods[id] = method;
    }
    return method;
  };
  const [target, argument] = args as [Code, Code];
  if (args.length === 1) {
    return (frame) => {
      const receiver = target(frame);
      return methodOf(receiver)(receiver);
    };
  }
  if (args.length === 2) {
    return (frame) => {
      const receiver = target(frame);
      const value = argument(frame);
      return methodOf(receiver)(receiver, value);
    };
  }
  if (args.length === 3) {
    const last = args[2] as Code;
    return (frame) => {
      const receiver = target(frame);
      const value = argument(frame);
      const lastValue = last(frame);
      return methodOf(receiver)(receiver, value, lastValue);
    };
  }
  return (frame) => {
    const values = evaluateAll(args, frame);
    return methodOf(values[0] as Value)(...values);
  };
}

export function primitiveCode(implementation: Fn, operands: readonly Operand[]): Code {
  const args = operands.map(({ code }) => code);
  const [a, b, c] = args as [Code, Code, Code];
  const slot = operands[0]?.slot ?? 0;
  switch (args.length) {
    case 1:
      return slot > 0 ? (frame) => implementation(frame[slot] as Value) : (frame) => implementation(a(frame));
    case 2:
      return (frame) => implementation(slot > 0 ? (frame[slot] as Value) : a(frame), b(frame));
    case 3:
      return (frame) => implementation(slot > 0 ? (frame[slot] as Value) : a(frame), b(frame), c(frame));
    default:
      return callCode(() => implementation, args);
  }
}
