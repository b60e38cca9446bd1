// Lets the program's own functions take over a lazy sequence from their callers, as the library's do.
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import { calledId } from "../analyzer/nodes.ts";
import { type Callees, libraryCallees, releaseHeads, returnsSeq } from "../passes/release-heads.ts";
import type { Code } from "./frames.ts";
import type { Runtime } from "./runtime.ts";
import type { Fn, Value } from "./values.ts";

interface KnownFunction {
  readonly value: Value | undefined;
  readonly consumes: Record<number, number[]>;
  readonly returnsSeq: boolean;
}

export class HeadRelease {
  readonly #runtime: Runtime;
  readonly #known = new Map<string, KnownFunction>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Runs a top-level form in a shape that holds no head. */
  run<Result>(node: Node, evaluate: (released: Node) => Result): Result {
    const library = libraryCallees(this.#runtime.env.library);
    const callees: Callees = {
      consumes: (id, count) => this.#known.get(id)?.consumes[count] ?? library.consumes(id, count),
      returnsSeq: (id) => this.#known.get(id)?.returnsSeq ?? library.returnsSeq(id),
    };
    if (node.op !== "def" || node.init?.op !== "fn" || node.macro || node.once)
      return evaluate(releaseHeads(node, callees, false).node);
    const { node: init, consumes } = releaseHeads(node.init, callees, true);
    const result = evaluate({ ...node, init });
    this.#known.set(node.id, {
      value: this.#runtime.vars.peek(node.id),
      consumes,
      returnsSeq: node.init.arities.some(({ body }) => returnsSeq(body, callees)),
    });
    return result;
  }

  /** The var may hold something else by the time of the call, and that knows nothing of boxes. */
  guard(call: InvokeNode, callee: Code): Code {
    const known = this.#known.get(calledId(call) ?? "");
    if (!known?.consumes[call.args.length]) return callee;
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
