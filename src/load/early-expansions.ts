// Standalone output has no compiler, so `macroexpand` of a literal is done while compiling. That holds only if the
// call would give the same when it runs.
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import { quotedSymbol } from "../analyzer/nodes.ts";
import { visit } from "../analyzer/walk.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { unsure } from "./macro-state/doubts.ts";
import type { PendingForms } from "./macro-state/pending.ts";

export class EarlyExpansions {
  readonly #pending: PendingForms;
  /** By the vars that they name: the expansions within functions, which may run after any later form. */
  readonly #named = new Map<string, Span | undefined>();

  constructor(pending: PendingForms) {
    this.#pending = pending;
  }

  /** The result of `expand`, or else the call itself if state that it reads may change before it runs. */
  settle(
    call: InvokeNode,
    place: { ns: string; statement: Node; inFunction: boolean },
    expand: () => Node,
  ): Node {
    const { result, readsState } = this.#pending.watchingState(expand);
    if (readsState && (place.inFunction || this.#pending.graph.mayWrite(place.statement))) return call;
    if (place.inFunction)
      visit(call, (node) => {
        const name = quotedSymbol(node);
        if (name) this.#named.set(`${name.ns ?? place.ns}/${name.name}`, call.span);
      });
    return result;
  }

  /** Call for each later statement. */
  check(statement: Node): void {
    if (statement.op !== "def" || !statement.macro || !this.#named.has(statement.id)) return;
    const span = this.#named.get(statement.id);
    this.#named.delete(statement.id);
    throw unsure(
      `this form is expanded while compiling, but the macro ${statement.id} is defined later`,
      span,
    );
  }
}
