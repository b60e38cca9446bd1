import { mostParameters } from "../diagnostics/limits.ts";
import { type Form, isSymbolNamed, type ListForm, lookup, type SymbolForm } from "../reader/forms.ts";
import type { Arity, Binding, FnNode, Local, Node } from "./ast.ts";
import { bindLocal, localFor, typeHint } from "./bindings.ts";
import { analyzeBody } from "./control.ts";
import { withEvaluatedMeta } from "./data.ts";
import { letNode, localNode, newLocal } from "./nodes.ts";
import { converted, noteLocal } from "./primitive-hints.ts";
import { fail, plainSymbol, type Scope, withRecur } from "./scope.ts";
import { recurs, usesLocal } from "./walk.ts";

/** Each arity as its parameter vector followed by its body. */
export function arityForms(tail: readonly Form[]): (readonly Form[])[] {
  return tail[0]?.kind === "vector"
    ? [tail]
    : tail.map((arity) => (arity.kind === "list" ? arity.items : [{ kind: "nil", span: arity.span }]));
}

function afterName(form: ListForm): readonly Form[] {
  return form.items.slice(form.items[1]?.kind === "symbol" ? 2 : 1);
}

/** The hint on the parameter vector of each arity of a `fn` form. */
export function resultHints(form: ListForm): (string | undefined)[] {
  return arityForms(afterName(form)).map(([params]) => params && typeHint(params));
}

export function isPlainFnForm(form: ListForm): boolean {
  return arityForms(afterName(form)).every(
    ([params, first, second]) =>
      params?.kind !== "vector" ||
      (params.items.every((param) => param.kind === "symbol") &&
        !(first?.kind === "map" && second) &&
        !lookup(params.meta, "pre") &&
        !lookup(params.meta, "post")),
  );
}

export function parseFn(form: ListForm, outer: Scope): Node {
  const name = form.items[1]?.kind === "symbol" ? form.items[1] : undefined;
  const self = name && localFor(name);
  const scope = name && self ? bindLocal(outer, { ...name, ns: undefined }, self) : outer;
  const arities = arityForms(afterName(form)).map((arity) => analyzeArity(arity, scope));
  if (arities.length === 0) fail(scope, form, "fn needs a vector of parameters", "Write (fn [x] …).");
  checkOverloads(arities, form, scope);
  const callsItself = self && arities.some((arity) => usesLocal(arity.body, self.id));
  const fn: FnNode = {
    op: "fn",
    label: self?.name,
    self: callsItself ? self : undefined,
    arities,
    span: outer.span,
  };
  return withEvaluatedMeta(fn, form, outer);
}

function checkOverloads(arities: readonly Arity[], form: ListForm, scope: Scope): void {
  if (arities.length === 1) return;
  const variadic = arities.filter((arity) => arity.rest);
  const counts = arities.filter((arity) => !arity.rest).map((arity) => arity.params.length);
  if (variadic.length > 1) fail(scope, form, "a function can have only one variadic arity");
  if (new Set(counts).size < counts.length)
    fail(scope, form, "two arities take the same number of arguments");
  if (variadic[0] && Math.max(...counts) > variadic[0].params.length) {
    fail(scope, form, "a fixed arity cannot have more parameters than the variadic one");
  }
}

function parameterNames(
  params: Form | undefined,
  scope: Scope,
  isMethod: boolean,
): { names: SymbolForm[]; variadic: boolean } {
  if (params?.kind !== "vector")
    return fail(scope, params, "parameters must be in a vector", "Write (fn [x] …).");
  const ampersand = params.items.findIndex((param) => isSymbolNamed(param, "&"));
  if (ampersand >= 0 && ampersand !== params.items.length - 2)
    fail(scope, params, "& must be followed by one name");
  if (
    (ampersand < 0 ? params.items.length : ampersand) > mostParameters &&
    !scope.analysis.inLibrary &&
    !isMethod
  ) {
    fail(
      scope,
      params,
      `a function can have at most ${mostParameters} parameters`,
      "Collect the others with &.",
    );
  }
  const names = params.items.filter((_, index) => index !== ampersand);
  return { names: names.map((name) => plainSymbol(scope, name, "a parameter")), variadic: ampersand >= 0 };
}

/** `bindReceiver` makes it a method: it binds the first parameter, which `recur` then leaves alone. */
export function analyzeArity(
  [params, ...bodyForms]: readonly Form[],
  outer: Scope,
  bindReceiver?: (scope: Scope, name: SymbolForm, local: Local) => Scope,
): Arity {
  const { names, variadic } = parameterNames(params, outer, bindReceiver !== undefined);
  if (bindReceiver && names.length === 0)
    fail(outer, params, "a method needs a parameter for the object itself");
  const firstRebound = bindReceiver ? 1 : 0;
  const locals = names.map((name, index) =>
    index < firstRebound && name.name === "_" ? newLocal("this") : localFor(name),
  );
  let scope = withRecur(outer, names.length - firstRebound);
  names.forEach((name, index) => {
    const local = locals[index] as Local;
    noteLocal(local, typeHint(name), undefined, scope);
    scope = (index < firstRebound && bindReceiver ? bindReceiver : bindLocal)(scope, name, local);
  });
  const inner = analyzeBody(bodyForms, scope);
  const loops = recurs(inner);
  const bindings: Binding[] = [];
  const received = locals.map((local, index) => {
    const param = newLocal(local.name);
    const init = converted(localNode(param), typeHint(names[index] as SymbolForm));
    if (index < firstRebound || (!loops && init.op === "local")) return local;
    bindings.push({ local, init });
    return param;
  });
  const body = converted(
    loops ? { op: "loop", bindings, body: inner } : letNode(bindings, inner),
    typeHint(params as Form),
  );
  return variadic
    ? { params: received.slice(0, -1), rest: received.at(-1), body }
    : { params: received, body };
}
