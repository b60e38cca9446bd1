import { type Form, type ListForm, lookup, type MapForm, type SymbolForm } from "../reader/forms.ts";
import { analyze, analyzeOperands } from "./analyze.ts";
import type { Binding, Local, Node } from "./ast.ts";
import { countArguments } from "./calls.ts";
import { analyzeBody } from "./control.ts";
import { noteNarrow, widenedForLoop } from "./narrow-numbers.ts";
import { letNode, localNode, newLocal } from "./nodes.ts";
import { noteLocal, withBoxedMismatches } from "./primitive-hints.ts";
import { noteLong, withBoxedLongs } from "./primitive-subtraction.ts";
import { noteSource } from "./remove-overload.ts";
import { resolveClassName } from "./resolve.ts";
import { fail, nonTail, plainSymbol, type Scope, withName, withRecur } from "./scope.ts";
import { recurs, usesLocal } from "./walk.ts";

/** A local named after a symbol, less the number that makes a gensym unique. */
export function localFor(name: SymbolForm): Local {
  if (name.span && !name.name.includes("__")) return newLocal(name.name);
  const position = /^p(\d+)__\d+#$/.exec(name.name)?.[1];
  if (position) return newLocal(["x", "y", "z"][Number(position) - 1] ?? `x${position}`);
  return newLocal(name.name.replace(name.span ? /(?<=.)__\d+(#|__auto__)$/ : /(?<=.)(__\w*#?|\d+)$/, ""));
}

export function typeHint(form: Form): string | undefined {
  const { meta } = form as { readonly meta?: MapForm };
  const tag = meta && lookup(meta, "tag");
  return tag?.kind === "symbol" ? tag.name : undefined;
}

export function bindLocal(scope: Scope, name: SymbolForm, local: Local, init?: Node): Scope {
  const { inLibrary } = scope.analysis;
  const tag = typeHint(name);
  const hint = inLibrary && tag ? resolveClassName(scope.analysis, tag) : undefined;
  const numberHint = init && !inLibrary ? tag : undefined;
  return withName(scope, { symbol: name, node: localNode(local), hint, numberHint, init });
}

export function isPlainBindingForm(form: ListForm): boolean {
  const bindings = form.items[1];
  return (
    bindings?.kind !== "vector" ||
    bindings.items.every((item, index) => index % 2 === 1 || item.kind === "symbol")
  );
}

interface BindingPair {
  readonly name: SymbolForm;
  readonly value: Form;
}

function bindingPairs(form: ListForm, scope: Scope, construct: string): BindingPair[] {
  const vector = form.items[1];
  if (vector?.kind !== "vector") {
    return fail(
      scope,
      vector ?? form,
      `${construct} needs a vector of bindings`,
      `Write (${construct} [name value] …).`,
    );
  }
  if (vector.items.length % 2 !== 0) {
    fail(
      scope,
      vector,
      `${construct} needs an even number of forms in its bindings`,
      "Give each name a value.",
    );
  }
  const pairs: BindingPair[] = [];
  for (let index = 0; index < vector.items.length; index += 2) {
    const name = plainSymbol(scope, vector.items[index], "a local's name");
    pairs.push({ name, value: vector.items[index + 1] as Form });
  }
  return pairs;
}

function bindInOrder(form: ListForm, outer: Scope, construct: string): { bindings: Binding[]; scope: Scope } {
  let scope = outer;
  const bindings = bindingPairs(form, outer, construct).map(({ name, value }) => {
    const init = analyze(value, nonTail(scope));
    const local = localFor(name);
    const hint = scope.analysis.inLibrary ? undefined : typeHint(name);
    noteLocal(local, hint, init, scope);
    noteLong(local, init, scope);
    noteSource(local, value);
    if (construct === "let") noteNarrow(local, init, scope.analysis.env.library);
    scope = bindLocal(scope, name, local, init);
    return { local, init };
  });
  return { bindings, scope };
}

export function parseLet(form: ListForm, outer: Scope): Node {
  const { bindings, scope } = bindInOrder(form, outer, "let");
  const body = analyzeBody(form.items.slice(2), scope);
  return (bindings.length === 1 && asLogic(bindings[0] as Binding, body)) || letNode(bindings, body);
}

/** Recognises what `and` and `or` expand to, so that passes and readers of the output see them. */
function asLogic({ local, init }: Binding, body: Node): Node | undefined {
  const isBound = (node: Node): boolean => node.op === "local" && node.local.id === local.id;
  if (body.op !== "if" || !isBound(body.test)) return undefined;
  const op = isBound(body.consequent) ? "or" : isBound(body.alternative) ? "and" : undefined;
  const right = op === "or" ? body.alternative : body.consequent;
  return op && !recurs(right) && !usesLocal(right, local.id) ? { op, left: init, right } : undefined;
}

export function parseLoop(form: ListForm, outer: Scope): Node {
  const { bindings, scope } = bindInOrder(form, outer, "loop");
  const body = analyzeBody(form.items.slice(2), withRecur(scope, bindings.length));
  if (!recurs(body))
    return letNode(
      bindings.map((binding) => widenedForLoop(binding, scope.analysis.env.library)),
      body,
    );
  return {
    op: "loop",
    bindings,
    body: withBoxedLongs(bindings, withBoxedMismatches(bindings, body, scope), scope),
  };
}

export function parseLetfn(form: ListForm, outer: Scope): Node {
  const pairs = bindingPairs(form, outer, "letfn").map(({ name, value }) => ({
    name,
    value,
    local: localFor(name),
  }));
  const scope = pairs.reduce((inner, { name, local }) => bindLocal(inner, name, local), outer);
  const bindings = pairs.map(({ value, local }) => {
    const init = analyze(value, nonTail(scope));
    return init.op === "fn" ? { local, init } : fail(scope, value, "letfn binds only functions");
  });
  return { op: "letfn", bindings, body: analyzeBody(form.items.slice(2), scope) };
}

export function parseRecur(form: ListForm, scope: Scope): Node {
  if (scope.recur === "across-try") {
    fail(
      scope,
      form,
      "cannot recur across try",
      "Put the try inside the loop's arguments, or the loop inside the try.",
    );
  }
  if (scope.recur === "not-tail") {
    fail(
      scope,
      form,
      "recur must be in tail position",
      "It has to be the last thing that a loop or fn does.",
    );
  }
  const args = analyzeOperands(form.items.slice(1), scope);
  if (args.length !== scope.recur) {
    fail(scope, form, `recur is given ${countArguments(args.length)}, but its target takes ${scope.recur}`);
  }
  return { op: "recur", args };
}
