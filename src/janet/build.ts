import type { Span } from "../diagnostics/diagnostic.ts";
import type { JanetForm } from "./forms.ts";

// With the shape of the other atoms, forms have four, which is as many as V8 reads quickly.
export const nil = { kind: "nil", value: undefined } as JanetForm;

export function number(value: number): JanetForm {
  return { kind: "number", value };
}

export function string(value: string): JanetForm {
  return { kind: "string", value };
}

export function keyword(name: string): JanetForm {
  return { kind: "keyword", name };
}

export function symbol(name: string): JanetForm {
  return { kind: "symbol", name };
}

export function global(name: string): JanetForm {
  return { kind: "global", name };
}

export function call(...items: JanetForm[]): JanetForm {
  return { kind: "call", items, span: undefined };
}

/** Says where in the source a call comes from, unless it knows already. */
export function located(form: JanetForm, span: Span | undefined): JanetForm {
  return span && form.kind === "call" && !form.span ? { kind: "call", items: form.items, span } : form;
}

export function quoted(name: string): JanetForm {
  return call(symbol("quote"), symbol(name));
}

export function brackets(items: readonly JanetForm[]): JanetForm {
  return { kind: "brackets", items };
}

export function array(items: readonly JanetForm[]): JanetForm {
  return { kind: "array", items };
}

/** One form that runs the statements in a scope of their own. */
export function block(statements: readonly JanetForm[]): JanetForm {
  const first = statements[0] ?? nil;
  return statements.length > 1 || isBinder(first) ? call(symbol("do"), ...statements) : first;
}

/** Nothing, if the value is in its place already. */
export function assignment(place: JanetForm, value: JanetForm): JanetForm[] {
  const isThere = value.kind === "symbol" && place.kind === "symbol" && value.name === place.name;
  return isThere ? [] : [call(symbol("set"), place, value)];
}

export function hasItems(form: JanetForm): form is Extract<JanetForm, { items: unknown }> {
  const { kind } = form;
  return kind === "call" || kind === "brackets" || kind === "array";
}

export function isBinder(form: JanetForm): boolean {
  return isCallTo(form, "def") || isCallTo(form, "var") || isCallTo(form, "jolt/cursor");
}

export function isCallTo(
  form: JanetForm,
  name: string,
): form is JanetForm & { kind: "call"; isCallTo: true } {
  const head = form.kind === "call" ? form.items[0] : undefined;
  return (head?.kind === "symbol" || head?.kind === "global") && head.name === name;
}

export function negate(test: JanetForm): JanetForm {
  if (isCallTo(test, "=")) return call(global("not="), ...test.items.slice(1));
  if (isCallTo(test, "not=")) return call(global("="), ...test.items.slice(1));
  return call(global("jolt/not"), test);
}

/** As a test, `(not x)` and its negation `x` are interchangeable; as values they are not. */
export function negateTest(test: JanetForm): JanetForm {
  return isCallTo(test, "jolt/not") ? (test.items[1] as JanetForm) : negate(test);
}

/** Picks `when`, `unless`, `cond` or `if`, as a person would. An empty branch gives nil. */
export function conditional(
  test: JanetForm,
  consequent: readonly JanetForm[],
  alternative: readonly JanetForm[],
): JanetForm {
  if (isCallTo(test, "jolt/not")) return conditional(negateTest(test), alternative, consequent);
  const isEmpty = (branch: readonly JanetForm[]): boolean => branch.every((form) => form.kind === "nil");
  if (isEmpty(alternative)) return call(global("when"), test, ...consequent);
  if (isEmpty(consequent)) return call(global("unless"), test, ...alternative);
  const otherwise = block(alternative);
  if (isCallTo(otherwise, "if") || isCallTo(otherwise, "cond")) {
    return call(global("cond"), test, block(consequent), ...otherwise.items.slice(1));
  }
  return call(symbol("if"), test, block(consequent), otherwise);
}
