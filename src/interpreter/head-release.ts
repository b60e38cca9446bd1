// Lets the program's own functions take over a lazy sequence from their callers, as the library's do.

import { calleesOf, type SeqHandling } from "../analysis/callees.ts";
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import { calledId, selector } from "../analyzer/nodes.ts";
import { releaseDefinition, releaseHeads } from "../optimize/ownership/release-heads.ts";
import { evaluateAll } from "./calls.ts";
import type { Code } from "./frames.ts";
import type { Runtime } from "./runtime.ts";
import { type Fn, Keyword, Type, type Value } from "./values.ts";

interface KnownFunction {
  readonly value: Value | undefined;
  readonly handling: SeqHandling | undefined;
}

export class HeadRelease {
  readonly #runtime: Runtime;
  readonly #known = new Map<string, KnownFunction>();
  #growingSeq: Type | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Runs a top-level form in a shape that holds no head. */
  run<Result>(node: Node, evaluate: (released: Node) => Result): Result {
    const callees = calleesOf(this.#runtime.env.library, (id) => this.#known.get(id)?.handling);
    if (node.op !== "def" || node.init?.op !== "fn" || node.macro || node.once)
      return evaluate(releaseHeads(node, callees).node);
    const { node: init, handling } = releaseDefinition(node.id, node.init, callees, false);
    const result = evaluate({ ...node, init });
    this.#known.set(node.id, { value: this.#runtime.vars.peek(node.id), handling });
    return result;
  }

  /** A call whose sequences are in boxes just where the callee takes them so. */
  openingCall(callee: Code, args: readonly Code[]): Code {
    const { objects } = this.#runtime;
    const invoke = Keyword.of(selector("invoke", args.length + 1));
    const fitBoxes = (target: Value, values: Value[]): Fn => {
      if (typeof target !== "function") values.unshift(target);
      const fn = typeof target === "function" ? (target as Fn) : objects.requireMethod(target, invoke);
      this.fitBoxes(fn, values);
      return fn;
    };
    return (frame) => {
      const target = callee(frame);
      const values = evaluateAll(args, frame);
      return fitBoxes(target, values)(...values);
    };
  }

  /** Puts each sequence among the arguments in a box if `fn` takes one there, and otherwise takes it out. */
  fitBoxes(fn: Fn, args: Value[]): Value[] {
    for (let index = 0; index < args.length; index++) {
      const value = args[index] as Value;
      if (!this.#mayBeBoxed(value)) continue;
      const isTaken = fn.takes?.(args.length)?.includes(index);
      args[index] = this.#runtime.callCore(isTaken ? "hand-off" : "take-over", value);
    }
    return args;
  }

  #mayBeBoxed(value: Value): boolean {
    const type = Array.isArray(value) ? value[0] : undefined;
    if (!(type instanceof Type)) return false;
    this.#growingSeq ??= this.#runtime.vars.libraryValue("jolt.GrowingSeq") as Type;
    return type.name === "jolt.Handoff" || type.ancestorSet.has(this.#growingSeq);
  }

  /** The var may hold something else by the time of the call, and that knows nothing of boxes. */
  guard(call: InvokeNode, callee: Code): Code {
    const known = this.#known.get(calledId(call) ?? "");
    if (!known?.handling?.consumes[call.args.length]) return callee;
    return (frame) => {
      const target = callee(frame);
      return target === known.value ? target : this.unboxing(target);
    };
  }

  /** Calls `target` with each sequence taken out of the box that its caller handed it off in. */
  unboxing(target: Value): Fn {
    const runtime = this.#runtime;
    return (...args) =>
      runtime.callCore(
        "apply",
        target,
        runtime.data.vector(args.map((arg) => runtime.callCore("take-over", arg))),
      );
  }
}
