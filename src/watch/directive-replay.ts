// `require` and its kin know the program only through a few primitives. While those give the answers that they
// gave last time, calling them in the same order does all that the directive would, without interpreting it.
import type { Node } from "../analyzer/ast.ts";
import { isConstant } from "../analyzer/nodes.ts";
import { calledTraits } from "../analyzer/traits.ts";
import type { Runtime } from "../interpreter/runtime.ts";
import type { Fn, Value } from "../interpreter/values.ts";
import { isSame } from "../system/same.ts";

interface Call {
  readonly name: string;
  readonly args: Value[];
  readonly result: Value;
}

/** It lasts from one build to the next. */
export type DirectiveTraces = WeakMap<Node, readonly Call[]>;

const primitives = `current-ns set-current-ns ns-exists? ns-create ns-get ns-put ns-keys var-private?
  load-namespace load-janet-module`.split(/\s+/);

interface Running {
  readonly calls: Call[];
  /** The outcomes of its first calls, which a replay has made already. */
  readonly made: (() => Value)[];
}

export class DirectiveReplay {
  readonly #runtime: Runtime;
  readonly #traces: DirectiveTraces;
  #running: Running | undefined;

  constructor(runtime: Runtime, traces: DirectiveTraces) {
    this.#runtime = runtime;
    this.#traces = traces;
    for (const name of primitives) {
      const implementation = runtime.primitive(name);
      const traced: Fn = (...args) => {
        const running = this.#running;
        if (!running) return implementation(...args);
        const result = this.#as(undefined, running.made.shift() ?? (() => implementation(...args)));
        running.calls.push({ name, args, result });
        return result;
      };
      Object.assign(runtime.primitives, { [name]: traced });
    }
  }

  run(node: Node, evaluate: () => Value): Value {
    if (
      node.op !== "invoke" ||
      !calledTraits(node, this.#runtime.env.library).replayable ||
      !node.args.every(isConstant)
    )
      return evaluate();
    const running: Running = { calls: [], made: [] };
    if (this.#traces.get(node)?.every((call) => this.#repeats(call, running))) return null;
    const value = this.#as(running, evaluate);
    this.#traces.set(node, running.calls);
    return value;
  }

  #repeats({ name, args, result }: Call, { made }: Running): boolean {
    try {
      const actual = this.#runtime.primitive(name)(...args);
      made.push(() => actual);
      return isSame(actual, result);
    } catch (error) {
      made.push(() => {
        throw error;
      });
      return false;
    }
  }

  #as(running: Running | undefined, action: () => Value): Value {
    const outer = this.#running;
    this.#running = running;
    try {
      return action();
    } finally {
      this.#running = outer;
    }
  }
}
