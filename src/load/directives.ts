// Calls that the compiler carries out itself: `require` and its kin, and `macroexpand` or `resource` of a literal.
import { analyze } from "../analyzer/analyze.ts";
import type { DefNode, InvokeNode, Node } from "../analyzer/ast.ts";
import { quoteForm } from "../analyzer/data.ts";
import type { Library } from "../analyzer/globals.ts";
import {
  callCore,
  calledId,
  coreId,
  globalNode,
  invoke,
  isConstant,
  isKeyword,
  nilNode,
  primitive,
  stringNode,
} from "../analyzer/nodes.ts";
import { referenceTest, traitTest } from "../analyzer/references.ts";
import type { Scope } from "../analyzer/scope.ts";
import { calledTraits, type Traits } from "../analyzer/traits.ts";
import { contains, mapChildren } from "../analyzer/walk.ts";
import { CompileError, type Diagnostic, type Span } from "../diagnostics/diagnostic.ts";
import { nearestName } from "../diagnostics/suggest.ts";
import type { Runtime } from "../interpreter/runtime.ts";
import { isCatchable } from "../interpreter/uncatchable.ts";
import type { Value } from "../interpreter/values.ts";
import type { Form } from "../reader/forms.ts";
import type { EarlyExpansions } from "./early-expansions.ts";
import type { Recovery } from "./recovery.ts";
import type { FormShortcuts } from "./shortcuts.ts";

/** The compiler can carry out such a call itself, if its arguments are literals. */
function canSettle({ compiler }: Traits): boolean {
  return compiler === "requires" || compiler === "expands" || compiler === "finds-resource";
}

function isSettled(node: Node, traits: Traits): boolean {
  if (node.op !== "invoke" || !canSettle(traits) || !node.args.every(isConstant)) return false;
  const [argument] = node.args;
  return (
    traits.compiler !== "finds-resource" || (argument?.op === "literal" && argument.value.kind === "string")
  );
}

/** True for a compile-time call whose arguments or result only the running program has. */
export function isLeftToProgram(call: Node): boolean {
  const id = calledId(call);
  if (call.op !== "invoke" || id === "clojure.core/describe-namespace") return false;
  return id === "clojure.core/remove-ns" || !call.args.every(isConstant);
}

/** False for a statement that `settle` would leave as it is. */
export const maySettle = (statement: Node, library: Library): boolean =>
  hasSettledCall(statement, library) || hasEval(statement);

const hasSettledCall = traitTest((traits) => canSettle(traits) || traits.changes === "namespace");
const hasEval = referenceTest(({ id }) => id === coreId("eval"));
const usesCurrentNamespace = referenceTest(({ id }) => id === coreId("*ns*") || id === coreId("in-ns"));

function evaluatesLiteral(node: Node): node is InvokeNode & { args: [Node] } {
  return (
    node.op === "invoke" &&
    calledId(node) === coreId("eval") &&
    node.args.length === 1 &&
    node.args.every(isConstant)
  );
}

export class Directives {
  /** The namespace that the last failure was about, so that the error can point at its name. */
  culprit: string | undefined;
  /** For the last failure, if its message has none. */
  hint: string | undefined;
  readonly #runtime: Runtime;
  readonly #shortcuts: FormShortcuts;
  readonly #isStandalone: boolean;
  #programFailure: unknown;

  constructor(runtime: Runtime, shortcuts: FormShortcuts, isStandalone: boolean) {
    this.#isStandalone = isStandalone;
    this.#runtime = runtime;
    this.#shortcuts = shortcuts;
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
    this.culprit = this.hint = undefined;
    try {
      return this.#shortcuts.aroundDirective(node, () =>
        this.#runtime.callCore("as-directive", () => this.#runtime.evaluate(node)),
      );
    } catch (error) {
      const known = error instanceof CompileError ? error.diagnostic : undefined;
      if (known?.span || !isCatchable(error) || error === this.#programFailure) throw error;
      const message = known?.message ?? this.#runtime.describeError(error);
      const [, name, ns = ""] = /^(\S+) (?:does not exist|is not public) in (\S+)$/.exec(message) ?? [];
      const span = (written && spanOfSymbol(written, name ?? this.culprit)) ?? written?.span;
      const near = name && nearestName(name, this.#runtime.env.findNamespace(ns)?.mappings.keys() ?? []);
      throw new CompileError(message, span, known?.hint ?? (near ? `Did you mean ${near}?` : this.hint));
    }
  }

  /** Like `run`, but a fault in one argument of `require` or its kin is reported, and the others still take effect. */
  runEach(
    node: Node,
    written: Form | undefined,
    recovery: Recovery,
    reporting: (action: () => void) => void,
  ): Value {
    const id = calledId(node) ?? "";
    const takesSpecs = this.#traits(node).compiler === "requires" || id === "clojure.core/import-classes";
    if (node.op !== "invoke" || !takesSpecs || !node.args.every(isConstant)) return this.run(node, written);
    try {
      this.run(node, written);
      if (!recovery.hasIncompleteNamespaces) return null;
    } catch (error) {
      // What is wrong with the call as a whole shows again with each argument.
      if (!(error instanceof CompileError) || node.args.every(isKeyword)) throw error;
    }
    const flags = node.args.filter(isKeyword);
    for (const arg of node.args.filter((spec) => !isKeyword(spec))) {
      const spec = this.#runtime.data.toForm(this.#runtime.evaluate(arg));
      const refersAll = id === "clojure.core/use";
      reporting(() => {
        try {
          this.run({ ...node, args: [arg, ...flags] }, written);
          recovery.noteSpec(spec, refersAll);
        } catch (error) {
          recovery.noteFailedSpec(spec, refersAll);
          throw error;
        }
      });
    }
    return null;
  }

  /** Carries out the calls within a statement that standalone output could not. */
  settle(
    statement: Node,
    scope: Scope,
    written: Form | undefined,
    lazily: (require: () => void) => Node,
    expansions: EarlyExpansions,
  ): Node {
    if (calledId(statement) === "clojure.core/intern") this.#declareInterned(statement, written);
    const transform = (node: Node, inTry: boolean, inFunction: boolean): Node => {
      if (node.op === "def" && node.meta) {
        // `deftest` keeps its body there.
        const meta = transform(node.meta, inTry, inFunction);
        return { ...(mapChildren(node, (child) => transform(child, inTry, inFunction)) as DefNode), meta };
      }
      const place = { ns: scope.analysis.ns.name, statement, inFunction };
      if (this.#isStandalone && !inFunction && !usesCurrentNamespace(statement) && evaluatesLiteral(node))
        return expansions.settle(node, place, () => this.#inPlace(node.args[0], scope, written) ?? node);
      const traits = this.#traits(node);
      if (!isSettled(node, traits))
        return mapChildren(node, (child) =>
          transform(child, inTry || node.op === "try", inFunction || node.op === "fn"),
        );
      try {
        if (traits.compiler === "requires") return lazily(() => this.run(node, written));
        const outcome = (): Node => this.#outcome(node as InvokeNode, scope, written);
        return traits.compiler === "expands"
          ? expansions.settle(node as InvokeNode, place, outcome)
          : outcome();
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        if (!inTry) {
          if (!error.message.includes("Could not find namespace")) throw error;
          scope.analysis.report({ ...error.diagnostic, severity: "warning" });
        }
        const type =
          traits.compiler === "expands" ? "java.lang.RuntimeException" : "java.io.FileNotFoundException";
        const construct = globalNode("java.lang.Throwable/construct");
        return { op: "throw", exception: invoke(construct, globalNode(type), stringNode(error.message)) };
      }
    };
    return transform(statement, false, false);
  }

  #traits(call: Node): Traits {
    return calledTraits(call, this.#runtime.env.library);
  }

  /** The code that `eval` of a literal would run, unless it has faults or needs the compiler. */
  #inPlace(argument: Node, scope: Scope, written: Form | undefined): Node | undefined {
    let isSound = true;
    const analysis = {
      ...scope.analysis,
      report: ({ severity }: Diagnostic): void => {
        isSound &&= severity !== "error";
      },
    };
    try {
      const code = analyze(this.#runtime.data.toForm(this.run(argument, written)), { ...scope, analysis });
      return isSound && !contains(code, (node) => node.op === "def" || this.isCall(node)) ? code : undefined;
    } catch (error) {
      if (error instanceof CompileError) return undefined;
      throw error;
    }
  }

  #outcome(call: InvokeNode, scope: Scope, written: Form | undefined): Node {
    const [argument = nilNode] = call.args;
    if (this.#traits(call).compiler === "expands")
      return quoteForm(this.#runtime.data.toForm(this.run(call, written)), scope);
    if (!this.#isStandalone) {
      const location = this.run(callCore("resource-location", argument), written) as string | null;
      return location === null ? nilNode : callCore("located-resource", stringNode(location));
    }
    const text = this.run(primitive("resource-text", argument), written) as string | null;
    return text === null ? nilNode : callCore("resource-url", argument, stringNode(text));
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
