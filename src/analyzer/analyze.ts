import { CompileError } from "../diagnostics/diagnostic.ts";
import { deepestExpansion, mostExpansions } from "../diagnostics/limits.ts";
import {
  type Form,
  fullName,
  isSymbolNamed,
  type ListForm,
  list,
  lookup,
  type SymbolForm,
  symbol,
} from "../reader/forms.ts";
import { memoized } from "../system/memoized.ts";
import { absenceOf } from "./absent-vars.ts";
import type { Node } from "./ast.ts";
import { isPlainBindingForm, parseLet, parseLetfn, parseLoop, parseRecur } from "./bindings.ts";
import { analyzeCall } from "./calls.ts";
import { parseDo, parseIf, parseMonitor, parseThrow, parseTry } from "./control.ts";
import { analyzeData, parseQuote } from "./data.ts";
import { parseAssignment, parseDef, parseVar } from "./definitions.ts";
import { parseDeftype, parseReify } from "./deftype.ts";
import { isPlainFnForm, parseFn } from "./functions.ts";
import type { Global } from "./globals.ts";
import { analyzeHostSymbol, parseDot, parseNew, unavailable } from "./interop.ts";
import { analyzeJanetSymbol } from "./janet-interop.ts";
import { coreId, nilNode } from "./nodes.ts";
import { isSpecialName, resolveClassName, resolveVar, suggestFor } from "./resolve.ts";
import { atSpan, fail, findName, nonTail, type Scope, type SpecialForm } from "./scope.ts";

let depth = 0;

function specialForm(name: string): SpecialForm | undefined {
  switch (name) {
    case "def":
      return parseDef;
    case "do":
      return parseDo;
    case "if":
      return parseIf;
    case "let*":
      return parseLet;
    case "loop*":
      return parseLoop;
    case "letfn*":
      return parseLetfn;
    case "fn*":
      return parseFn;
    case "recur":
      return parseRecur;
    case "quote":
      return parseQuote;
    case "var":
      return parseVar;
    case "set!":
      return parseAssignment;
    case "monitor-enter":
      return parseMonitor("acquire-monitor");
    case "monitor-exit":
      return parseMonitor("release-monitor");
    case "try":
      return parseTry;
    case "throw":
      return parseThrow;
    case ".":
      return parseDot;
    case "new":
      return parseNew;
    case "deftype*":
      return parseDeftype;
    case "reify*":
      return parseReify;
    default:
      return undefined;
  }
}

export function analyze(source: Form, outer: Scope): Node {
  if (source.kind === "symbol") return analyzeSymbol(source, outer);
  if (source.kind !== "list" || source.items.length === 0) return analyzeData(source, outer);
  const scope = source.span ? atSpan(outer, source.span) : outer;
  try {
    // Unlike other faults, this one abandons the whole top-level form, as a real overflow does.
    if (++depth > deepestExpansion) throw new RangeError("the analyzer's call stack is too deep");
    return analyzeList(source, scope);
  } catch (error) {
    if (!scope.analysis.recovers || !(error instanceof CompileError)) throw error;
    scope.analysis.report({ ...error.diagnostic, span: error.diagnostic.span ?? scope.span });
    return nilNode;
  } finally {
    depth--;
  }
}

function analyzeList(source: ListForm, scope: Scope): Node {
  const form = macroexpand(source, scope);
  if (form.kind !== "list" || form.items.length === 0) return analyze(form, scope);
  const head = form.items[0];
  const special = head?.kind === "symbol" && head.ns === undefined ? specialForm(head.name) : undefined;
  return (special ?? analyzeCall)(form, scope);
}

export function analyzeOperands(forms: readonly Form[], scope: Scope): Node[] {
  const operandScope = nonTail(scope);
  return forms.map((form) => analyze(form, operandScope));
}

export function macroexpand(source: Form, scope: Scope): Form {
  let form = source;
  for (let count = 0; count < mostExpansions; count++) {
    const expanded = macroexpandOnce(form, scope, true);
    if (expanded === form) return withStatedPlace(form, source);
    form = expanded;
  }
  return fail(
    scope,
    source,
    "this macro call never stops expanding",
    "Its expansion is another call to a macro.",
  );
}

/** A `def` takes its :line from the metadata of the call that expanded to it. */
function withStatedPlace(expansion: Form, source: Form): Form {
  const meta = source.kind === "list" ? source.meta : undefined;
  return lookup(meta, "line") && expansion.kind === "list" && isSymbolNamed(expansion.items[0], "def")
    ? { ...expansion, meta }
    : expansion;
}

/** The same form when it is not a macro call. */
export function macroexpandOnce(form: Form, scope: Scope, takeShortcuts = false): Form {
  if (form.kind !== "list") return form;
  const head = form.items[0];
  if (head?.kind !== "symbol") return form;
  if ((head.ns === undefined && isSpecialName(head.name)) || findName(scope, head)) return form;
  const macro = resolveVar(scope.analysis, head);
  if (!macro?.macro) return expandInteropSugar(form, head, scope);
  checkVisible(macro, head, scope);
  if (macro.absent) absentVar(macro, head, scope);
  if (takeShortcuts && needsNoExpansion(macro, form)) {
    const items = form.items.with(0, symbol(starred(macro.name)));
    return { kind: "list", items, span: form.span, meta: form.meta };
  }
  const twin = takeShortcuts ? macro.traits?.atOnce : undefined;
  return scope.analysis.expander.expandMacro(macro, form, scope, twin && coreId(twin));
}

const starred = memoized((name) => `${name}*`);

function needsNoExpansion(macro: Global, form: ListForm): boolean {
  if (macro.id === "clojure.core/fn") return isPlainFnForm(form);
  return (macro.id === "clojure.core/let" || macro.id === "clojure.core/loop") && isPlainBindingForm(form);
}

function expandInteropSugar(form: ListForm, head: SymbolForm, scope: Scope): Form {
  const { name } = head;
  const isMember = name[0] === ".";
  if (!(isMember || name[name.length - 1] === ".") || name.length < 2 || name === "..") return form;
  // The JVM ignores the namespace of `alias/Type.`
  if (head.ns !== undefined && isMember) return form;
  const [, target, ...args] = form.items;
  if (isMember) {
    if (!target) return fail(scope, form, `${name} needs an object to be called on`);
    // The receiver is a value even when it names a class, as in (.getName String).
    const isClass = target.kind === "symbol" && resolveClassName(scope.analysis, target.name) !== undefined;
    const receiver = isClass && !findName(scope, target) ? list(symbol("do"), target) : target;
    return { ...form, items: [symbol("."), receiver, { ...head, name: name.slice(1) }, ...args] };
  }
  const className = { ...head, ns: undefined, name: name.slice(0, -1) };
  return { ...form, items: [symbol("new"), className, ...form.items.slice(1)] };
}

function checkVisible(global: Global, name: SymbolForm, scope: Scope): void {
  const { ns } = scope.analysis;
  // The library's macros expand to its private functions.
  if (global.private && global.ns !== ns.name && !global.library) {
    fail(scope, name, `${global.id} is private`, `Make it public, or reach it as #'${global.id}.`);
  }
}

function analyzeSymbol(name: SymbolForm, scope: Scope): Node {
  const lexical = findName(scope, name);
  if (lexical) return lexical.node;
  const global = resolveVar(scope.analysis, name);
  if (!global) {
    const foreign = analyzeJanetSymbol(name, scope) ?? analyzeHostSymbol(name, scope);
    return foreign ?? unresolved(name, scope);
  }
  checkVisible(global, name, scope);
  if (global.macro)
    fail(scope, name, `cannot take the value of the macro ${global.id}`, "Wrap it in a function.");
  const absence = global.absent && absentVar(global, name, scope);
  if (absence && global.dynamic) return absence;
  return global.failure ?? { op: "global", id: global.id, span: name.span ?? scope.span };
}

/** Warns of a var that the library has only a stand-in for, and gives what reaching it does. */
export function absentVar(
  { id, ns, name, private: isPrivate }: Global,
  written: SymbolForm,
  scope: Scope,
): Node {
  const reason = isPrivate ? "It is private to Clojure's own implementation." : absenceOf(ns, name)?.reason;
  return unavailable(id, written, scope, reason);
}

export function unresolved(name: SymbolForm, scope: Scope): Node {
  scope.analysis.report({
    severity: "error",
    message: `unable to resolve symbol: ${fullName(name)}`,
    span: name.span ?? scope.span,
    hint: suggestFor(scope, name),
  });
  return nilNode;
}
