// An error collects its trace as it unwinds through the program's calls, so a call that returns pays nothing.
import { basename } from "node:path";
import type { Span } from "../diagnostics/diagnostic.ts";
import type { Code, Frame } from "./frames.ts";
import type { Fn, Primitives, Value } from "./values.ts";

interface Trace {
  readonly sites: Span[];
  /** The frame of the last site: the calls around that one belong to the same frame. */
  frame: Frame | undefined;
  /** A handler has dealt with the error, so throwing it again leaves the trace alone. */
  isComplete: boolean;
}

const traces = new WeakMap<object, Trace>();

function traceOf(error: object): Trace {
  let trace = traces.get(error);
  if (!trace) {
    trace = { sites: [], frame: undefined, isComplete: false };
    traces.set(error, trace);
  }
  return trace;
}

/** Notes that the error is leaving a site, and returns it. */
export function passing(error: unknown, site: Span | undefined, frame: Frame): unknown {
  if (!site) return error;
  const trace = traceOf(error as object);
  if (trace.frame !== frame && !trace.isComplete) {
    trace.sites.push(site);
    trace.frame = frame;
  }
  return error;
}

export function innermostSite(error: object): Span | undefined {
  return traces.get(error)?.sites[0];
}

export function endTrace(error: unknown): void {
  Object.assign(traceOf(error as object), { frame: undefined, isComplete: true });
}

export function traced(code: Code, site: Span | undefined): Code {
  if (!site) return code;
  return (frame) => {
    try {
      return code(frame);
    } catch (error) {
      throw passing(error, site, frame);
    }
  };
}

/** The commonest calls as one closure each, where `traced` would add a second. */
export function tracedCall(
  callee: Code,
  asFunction: (value: Value) => Fn,
  args: readonly Code[],
  site: Span | undefined,
): Code | undefined {
  const [a, b, c] = args as [Code, Code, Code];
  if (args.length === 1) {
    return (frame) => {
      try {
        return asFunction(callee(frame))(a(frame));
      } catch (error) {
        throw passing(error, site, frame);
      }
    };
  }
  if (args.length === 3) {
    return (frame) => {
      try {
        return asFunction(callee(frame))(a(frame), b(frame), c(frame));
      } catch (error) {
        throw passing(error, site, frame);
      }
    };
  }
  if (args.length !== 2) return undefined;
  return (frame) => {
    try {
      return asFunction(callee(frame))(a(frame), b(frame));
    } catch (error) {
      throw passing(error, site, frame);
    }
  };
}

export const tracePrimitives = {
  "caught-trace": (error: object, exception: object): Value => {
    const trace = traceOf(error);
    if (exception !== error) traces.set(exception, trace);
    return trace;
  },
  "current-frames": (): Value[] => [],
  "trace-frames": ({ sites }: Trace): Value[] =>
    sites.map(({ owner, source, line }) => [owner ?? "fn", basename(source.path), line]),
} satisfies Primitives;
