// Tells the expressions whose value may be `reduced`, and so has to be tested by the reduction that gets it.

import { givesPlainValue, type Knowledge } from "../analysis/knowledge.ts";
import type { Binding, Node } from "../analyzer/ast.ts";
import { calledCore, calledId, madeClass } from "../analyzer/nodes.ts";
import { tails } from "../analyzer/walk.ts";

const plainPrimitives = new Set(["apush", "+", "=", "not"]);
const giveLoneArgument = new Set(["max", "min", "merge", "conj", "dissoc", "disj", "into"]);

/** A reduction without an initial value starts from its first item, whatever that is. */
function isFirstStep(test: Node): boolean {
  const marker = test.op === "primitive" && test.name === "=" ? test.args[1] : undefined;
  return marker?.op === "global" && marker.id === "clojure.core/no-default";
}

/** Checks each end of an expression, knowing which of the locals in scope there are surely not reduced. */
export class StopFinder {
  readonly #knowledge: Knowledge;
  readonly #plainLocals = new Set<number>();
  readonly #callers = new Set<Node>();

  constructor(knowledge: Knowledge, ...plain: Node[]) {
    this.#knowledge = knowledge;
    for (const node of plain) if (node.op === "local") this.#plainLocals.add(node.local.id);
  }

  /** Notes the locals that it passes, so that the ends of `node` can then be asked about one by one. */
  mayBeReduced(node: Node): boolean {
    switch (node.op) {
      case "literal":
      case "constant":
      case "vector":
      case "fn":
      case "throw":
      case "recur":
        return false;
      case "local":
        return !this.#plainLocals.has(node.local.id);
      case "do":
        return this.mayBeReduced(node.body.at(-1) as Node);
      case "if":
        if (isFirstStep(node.test)) return this.mayBeReduced(node.alternative);
        return [this.mayBeReduced(node.consequent), this.mayBeReduced(node.alternative)].includes(true);
      case "let":
      case "loop":
        for (const { local, init } of node.bindings)
          if (!this.mayBeReduced(init)) this.#plainLocals.add(local.id);
        return node.op === "let" ? this.mayBeReduced(node.body) : this.#loop(node.bindings, node.body);
      case "primitive":
        return node.name === "make"
          ? madeClass(node) === "clojure.lang.Reduced"
          : !plainPrimitives.has(node.name);
      case "invoke":
        if (node.args.length === 1 && giveLoneArgument.has(calledCore(node) ?? ""))
          return this.mayBeReduced(node.args[0] as Node);
        return !givesPlainValue(calledCore(node), calledId(node)) && this.#call(node.callee);
      default:
        return true;
    }
  }

  #loop(bindings: readonly Binding[], body: Node): boolean {
    const result = this.mayBeReduced(body);
    const spoiled = bindings.filter(
      ({ local }, index) =>
        this.#plainLocals.has(local.id) &&
        tails(body).some((tail) => tail.op === "recur" && this.mayBeReduced(tail.args[index] as Node)),
    );
    if (spoiled.length === 0) return result;
    // What was noted on the way rested on those locals.
    this.#plainLocals.clear();
    return true;
  }

  #call(callee: Node): boolean {
    const fn = this.#knowledge.definition(callee);
    if (fn?.op !== "fn" || this.#callers.has(fn)) return true;
    this.#callers.add(fn);
    const result = fn.arities.some(({ body }) => this.mayBeReduced(body));
    this.#callers.delete(fn);
    return result;
  }
}
