import { type Form, isSymbolNamed, type ListForm, nilForm, type SymbolForm } from "../reader/forms.ts";
import { analyze, analyzeOperands } from "./analyze.ts";
import type { Node } from "./ast.ts";
import { bindLocal } from "./bindings.ts";
import { analyzeClass } from "./interop.ts";
import { callCore, doNode, ifNode, letNode, localNode, newLocal, primitive } from "./nodes.ts";
import { fail, nonTail, plainSymbol, type Scope, type SpecialForm, withRecur } from "./scope.ts";
import { calledTraits } from "./traits.ts";

export function analyzeBody(forms: readonly Form[], scope: Scope): Node {
  if (forms.length === 1) return analyze(forms[0] as Form, scope);
  const statements = analyzeOperands(forms.slice(0, -1), scope);
  return doNode([...statements, analyze(forms.at(-1) ?? nilForm, scope)]);
}

export function parseDo(form: ListForm, scope: Scope): Node {
  return analyzeBody(form.items.slice(1), scope);
}

export function parseIf(form: ListForm, scope: Scope): Node {
  const { 1: test, 2: consequent, 3: alternative = nilForm, 4: extra } = form.items;
  if (!test || !consequent)
    return fail(scope, form, "too few arguments to if", "Write (if test then else?).");
  if (extra) fail(scope, extra, "too many arguments to if", "Wrap several forms in do.");
  const testNode = analyze(test, nonTail(scope));
  const whenTrue = analyze(consequent, scope);
  const whenFalse = analyze(alternative, scope);
  return testNode.op === "literal" && testNode.value.kind === "keyword"
    ? whenTrue
    : ifNode(testNode, whenTrue, whenFalse);
}

export function parseThrow(form: ListForm, scope: Scope): Node {
  const [value, extra] = analyzeOperands(form.items.slice(1), scope);
  if (!value || extra) return fail(scope, form, "throw takes exactly one exception");
  const { inLibrary, env } = scope.analysis;
  const isSurelyThrowable = inLibrary || calledTraits(value, env.library).makes === "exception";
  return {
    op: "throw",
    exception: isSurelyThrowable ? value : callCore("throwable", value),
    span: scope.span,
  };
}

export function parseTry(form: ListForm, outer: Scope): Node {
  const scope: Scope = withRecur(outer, "across-try");
  const body: Form[] = [];
  const catches: ListForm[] = [];
  let cleanup: ListForm | undefined;
  for (const item of form.items.slice(1)) {
    if (cleanup) fail(scope, item, "finally must be the last clause of try");
    if (item.kind === "list" && isSymbolNamed(item.items[0], "catch")) catches.push(item);
    else if (item.kind === "list" && isSymbolNamed(item.items[0], "finally")) cleanup = item;
    else if (catches.length > 0) fail(scope, item, "only catch or finally can follow catch");
    else body.push(item);
  }
  const bodyNode = analyzeBody(body, scope);
  if (catches.length === 0 && !cleanup) return bodyNode;
  const error = newLocal("thrown");
  return {
    op: "try",
    body: bodyNode,
    handler:
      catches.length > 0 ? { error, body: analyzeCatches(catches, localNode(error), scope) } : undefined,
    cleanup: cleanup && analyzeBody(cleanup.items.slice(1), scope),
  };
}

function analyzeCatches(clauses: readonly ListForm[], error: Node, scope: Scope): Node {
  const names = clauses.map((clause) =>
    plainSymbol(scope, clause.items[2] ?? clause, "the name in a catch clause"),
  );
  const exception = newLocal(names[0]?.name ?? "exception");
  const [first] = clauses;
  if (scope.analysis.inLibrary && first?.items[1]?.kind === "keyword") {
    // (catch :host error …) takes whatever the host caught.
    const body = analyzeBody(first.items.slice(3), bindLocal(scope, names[0] as SymbolForm, exception));
    return letNode([{ local: exception, init: error }], body);
  }
  const branches = clauses.map((clause, index) => {
    const type = analyzeClass(clause.items[1] as Form, scope);
    const inner = bindLocal(scope, names[index] as SymbolForm, exception);
    return {
      test: primitive("instance?", type, localNode(exception)),
      body: analyzeBody(clause.items.slice(3), inner),
    };
  });
  const rethrow: Node = { op: "throw", exception: localNode(exception) };
  const dispatch = branches.reduceRight<Node>((rest, { test, body }) => ifNode(test, body, rest), rethrow);
  return letNode([{ local: exception, init: callCore("caught", error) }], dispatch);
}

/** `monitor-enter` or `monitor-exit`, as a call of the library's function. */
export function parseMonitor(operation: string): SpecialForm {
  return (form, scope) => {
    const [, lock, extra] = form.items;
    if (!lock || extra) return fail(scope, form, "a monitor form takes exactly one object");
    return callCore(operation, analyze(lock, nonTail(scope)));
  };
}
