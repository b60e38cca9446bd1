// Calls that the compiler carries out itself: `require` and its kin, and `macroexpand` of a literal.
import type { Node } from "../analyzer/ast.ts";
import { quoteForm } from "../analyzer/data.ts";
import { calledId, globalNode, invoke, isConstant, nilNode, stringNode } from "../analyzer/nodes.ts";
import { referencesOf } from "../analyzer/references.ts";
import type { Scope } from "../analyzer/scope.ts";
import { mapChildren } from "../analyzer/walk.ts";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { isCatchable } from "../interpreter/interruptions.ts";
import type { Runtime } from "../interpreter/runtime.ts";
import type { Value } from "../interpreter/values.ts";
import type { Form } from "../reader/forms.ts";

const loaders = new Set(["clojure.core/require", "clojure.core/use"]);
const expanders = new Set([
  "clojure.core/macroexpand",
  "clojure.core/macroexpand-1",
  "clojure.walk/macroexpand-all",
]);

function hasLiteralArguments(node: Node, functions: ReadonlySet<string>): boolean {
  return node.op === "invoke" && functions.has(calledId(node) ?? "") && node.args.every(isConstant);
}

export class CompileTimeCalls {
  /** The namespace that the last failure was about, so that the error can point at its name. */
  culprit: string | undefined;
  readonly #runtime: Runtime;
  #programFailure: unknown;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  isCall(node: Node): boolean {
    return this.#runtime.env.global(calledId(node) ?? "")?.compileTime === true;
  }

  /** Runs the user's own code, whose exceptions are not compile errors even when a `require` is waiting for it. */
  asProgram(action: () => Value): Value {
    try {
      return action();
    } catch (error) {
      this.#programFailure = error;
      throw error;
    }
  }

  run(node: Node, written: Form | undefined): Value {
    this.culprit = undefined;
    try {
      return this.#runtime.evaluate(node);
    } catch (error) {
      const known = error instanceof CompileError ? error.diagnostic : undefined;
      if (known?.span || !isCatchable(error) || error === this.#programFailure) throw error;
      const span = (written && spanOfSymbol(written, this.culprit)) ?? written?.span;
      throw new CompileError(known?.message ?? this.#runtime.describeError(error), span, known?.hint);
    }
  }

  /** Carries out the calls within a statement that standalone output could not. */
  settle(statement: Node, scope: Scope, written: Form | undefined): Node {
    if (calledId(statement) === "clojure.core/intern") this.#declareInterned(statement, written);
    const transform = (node: Node, inTry: boolean): Node => {
      if (hasLiteralArguments(node, expanders))
        return quoteForm(this.#runtime.data.toForm(this.run(node, written)), scope);
      if (!hasLiteralArguments(node, loaders))
        return mapChildren(node, (child) => transform(child, inTry || node.op === "try"));
      try {
        this.run(node, written);
        return nilNode;
      } catch (error) {
        if (!inTry || !(error instanceof CompileError)) throw error;
        const [construct, missing] = [
          globalNode("java.lang.Throwable/construct"),
          globalNode("java.io.FileNotFoundException"),
        ];
        return { op: "throw", exception: invoke(construct, missing, stringNode(error.message)) };
      }
    };
    const needsSettling = referencesOf(statement).some(({ id }) => loaders.has(id) || expanders.has(id));
    return needsSettling ? transform(statement, false) : statement;
  }

  /** Later forms may name a var that a top-level `intern` makes. */
  #declareInterned(call: Node, written: Form | undefined): void {
    if (call.op === "invoke" && call.args[1] && isConstant(call.args[1]))
      this.run({ ...call, args: call.args.slice(0, 2) }, written);
  }
}

function spanOfSymbol(form: Form, name: string | undefined): Span | undefined {
  if (form.kind === "string") return form.value === name ? form.span : undefined;
  if (form.kind === "symbol") return form.name === name ? form.span : undefined;
  return "items" in form ? form.items.map((item) => spanOfSymbol(item, name)).findLast(Boolean) : undefined;
}
