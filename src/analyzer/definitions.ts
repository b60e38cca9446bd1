import { fileNameOf } from "../diagnostics/diagnostic.ts";
import {
  type Form,
  fullName,
  hasFlag,
  isSymbolNamed,
  isTruthyForm,
  keyword,
  type ListForm,
  list,
  lookup,
  type MapForm,
  quote,
  type SymbolForm,
  string,
  symbol,
} from "../reader/forms.ts";
import { absentVar, analyze, macroexpandOnce, unresolved } from "./analyze.ts";
import type { Node } from "./ast.ts";
import { typeHint } from "./bindings.ts";
import { analyzeData } from "./data.ts";
import { certainFailure, failureOfCalls } from "./deferred-failures.ts";
import { resultHints } from "./functions.ts";
import { type Global, signatureOf } from "./globals.ts";
import { analyzeFieldAssignment } from "./interop.ts";
import { protocolSelectors } from "./jvm-rejections.ts";
import { callCore, calledCore, doNode, isConstant, primitive, withOperands } from "./nodes.ts";
import { converted, isPrimitiveDouble } from "./primitive-hints.ts";
import { resolveClassName, resolveVar } from "./resolve.ts";
import { fail, findName, nonTail, type Scope } from "./scope.ts";
import { calledTraits } from "./traits.ts";
import { children } from "./walk.ts";

/** Flags that steer the compiler, and that a var's metadata does not have on the JVM. */
const compilerFlags = new Set(["once", "multimethod", "protocol"]);

export function parseDef(form: ListForm, scope: Scope): Node {
  const [, name, ...rest] = form.items;
  const { env, ns } = scope.analysis;
  if (name?.kind !== "symbol")
    return fail(scope, name ?? form, "def needs a symbol to define", "Write (def name value).");
  if (name.ns !== undefined && name.ns !== ns.name)
    fail(scope, name, `cannot define ${fullName(name)} from ${ns.name}`);
  const written = rest.length === 2 && rest[0]?.kind === "string" ? rest.shift() : lookup(name.meta, "doc");
  if (rest.length > 1) fail(scope, form, "too many arguments to def", "Write (def name docstring? value).");
  const referred = env.global(ns.mappings.get(name.name) ?? "");
  if (referred && referred.ns !== ns.name && referred.ns !== "clojure.core") {
    scope.analysis.report({
      severity: "warning",
      message: `${name.name} already refers to ${referred.id}, and is being replaced`,
      span: name.span ?? scope.span,
      hint: "Rename one, or leave it out of :refer.",
    });
  }
  const global = env.internVar(ns.name, name.name);
  if (global.library) fail(scope, name, `cannot redefine ${global.id}`, "Use with-redefs or alter-var-root.");
  const keepsFlags = rest.length === 0 && !name.meta;
  if (!keepsFlags) {
    global.dynamic = hasFlag(name.meta, "dynamic") || global.dynamic === true;
    global.private = hasFlag(name.meta, "private");
    global.protocol = hasFlag(name.meta, "protocol");
    global.exported = hasFlag(name.meta, "export");
    global.doc = written?.kind === "string" ? written.value : undefined;
    global.macro = false;
    global.signature = undefined;
  }
  const value = rest[0] && analyze(rest[0], nonTail(scope));
  if (value) {
    const defers = scope.analysis.defersFailures && !global.dynamic;
    global.failure = defers ? certainFailure(value, env) : undefined;
    global.callFailure = defers ? failureOfCalls(value, env) : undefined;
  }
  const init = value?.op === "fn" ? { ...value, label: global.id } : global.failure ? undefined : value;
  if (!keepsFlags) global.macro = hasFlag(name.meta, "macro");
  if (init) global.signature = init.op === "fn" && init.self ? undefined : signatureOf(init);
  if (init) noteHints(global, name, rest[0] as Form, init, scope);
  const doc = written?.kind === "string" ? written : undefined;
  const meta = keepsFlags ? undefined : analyzeData(varMeta(name.meta, doc, form.meta, scope), scope);
  // defmulti keeps an existing multimethod, but replaces any other value.
  const isMultimethod = hasFlag(name.meta, "multimethod");
  const once = hasFlag(name.meta, "once") || (isMultimethod && !global.plainValue);
  if (init) global.selectors = protocolSelectors(init);
  if (init) global.plainValue = !isMultimethod;
  const computesMeta = meta && !isWrittenOut(meta, scope);
  const span = scope.analysis.inLibrary ? undefined : (form.span ?? scope.span);
  return {
    op: "def",
    id: global.id,
    span,
    init,
    meta,
    computesMeta,
    doc: doc?.value,
    macro: global.macro,
    once,
  };
}

/** True for data, functions and classes, which are the same whenever they are evaluated. */
function isWrittenOut(node: Node, scope: Scope): boolean {
  if (node.op === "fn" || node.op === "var" || isConstant(node)) return true;
  if (calledCore(node) === "protocol-var") return true;
  if (node.op === "global") {
    const global = scope.analysis.env.global(node.id);
    return global?.class !== undefined || (global?.library === true && !global.dynamic);
  }
  const parts = node.op === "invoke" ? node.args : children(node);
  const isData =
    node.op === "invoke"
      ? calledTraits(node, scope.analysis.env.library).makes === "literal"
      : node.op === "primitive" || node.op === "vector" || node.op === "local";
  return isData && parts.every((part) => isWrittenOut(part, scope));
}

function noteHints(global: Global, name: SymbolForm, written: Form, init: Node, scope: Scope): void {
  // A var's metadata is evaluated, so only a quoted tag names a primitive.
  const tag = lookup(name.meta, "tag");
  const quoted = tag?.kind === "list" && isSymbolNamed(tag.items[0], "quote") ? tag.items[1] : undefined;
  global.valueHint = quoted?.kind === "symbol" ? quoted.name : undefined;
  global.classHint = tag?.kind === "symbol" ? resolveClassName(scope.analysis, tag.name) : undefined;
  const results = init.op === "fn" && written.kind === "list" ? resultHints(written) : [];
  global.resultHint = new Set(results).size === 1 ? results[0] : undefined;
  global.isConstant = hasFlag(name.meta, "const");
  global.isConstantDouble = global.isConstant && isPrimitiveDouble(init, scope);
}

function varMeta(
  written: MapForm | undefined,
  doc: Form | undefined,
  formMeta: MapForm | undefined,
  scope: Scope,
): MapForm {
  const entries: Form[] = [];
  const positions = new Map<string | Form, number>();
  const add = (key: Form, value: Form): void => {
    const name = key.kind === "keyword" ? fullName(key) : key;
    const position = positions.get(name) ?? entries.length;
    positions.set(name, position);
    entries[position] = key;
    entries[position + 1] = value;
  };
  const items = written?.items ?? [];
  for (let index = 0; index < items.length; index += 2) {
    const [key, value] = [items[index] as Form, items[index + 1] as Form];
    const isTag = key.kind === "keyword" && key.name === "tag" && value.kind === "symbol";
    // A hint such as ^long or ^bytes names no class.
    if (isTag && /^[a-z]+$/.test(value.name)) add(key, quote(value));
    else if (key.kind === "keyword" && fullName(key) === "jolt/method-of") add(keyword("protocol"), value);
    else if (!(key.kind === "keyword" && compilerFlags.has(key.name))) add(key, value);
  }
  if (doc) add(keyword("doc"), doc);
  // On the JVM, a protocol's function has no place of its own.
  if (positions.has("protocol")) return { kind: "map", items: entries };
  const { span } = scope;
  for (const key of ["line", "column"] as const) {
    const value = lookup(formMeta, key) ?? (span && { kind: "long", value: span[key] });
    if (value) add(keyword(key), value);
  }
  if (span) add(keyword("file"), string(fileNameOf(span.source)));
  return { kind: "map", items: entries };
}

export function parseVar(form: ListForm, scope: Scope): Node {
  const [, name, extra] = form.items;
  if (name?.kind !== "symbol" || extra) return fail(scope, form, "var takes exactly one symbol");
  const global = resolveVar(scope.analysis, name);
  if (global?.absent) absentVar(global, name, scope);
  return global ? { op: "var", id: global.id } : unresolved(name, scope);
}

export function parseAssignment(form: ListForm, outer: Scope): Node {
  const [, place, valueForm, extra] = form.items;
  if (!place || !valueForm || extra) return fail(outer, form, "set! takes a target and a value");
  const scope = nonTail(outer);
  const value = analyze(valueForm, scope);
  if (place.kind !== "symbol") {
    const access = macroexpandOnce(place, scope);
    if (access.kind !== "list" || !isSymbolNamed(access.items[0], "."))
      fail(scope, place, "this cannot be assigned to");
    return analyzeFieldAssignment(access, value, scope);
  }
  const lexical = findName(scope, place);
  if (lexical) {
    if (!lexical.assignable || lexical.node.op !== "primitive") {
      fail(
        scope,
        place,
        `${place.name} is not mutable`,
        "Only a field marked ^:unsynchronized-mutable can be assigned.",
      );
    }
    return assignSlot(lexical.node.args, converted(value, typeHint(lexical.symbol)));
  }
  const global = resolveVar(scope.analysis, place);
  if (!global && place.ns !== undefined && resolveClassName(scope.analysis, place.ns))
    return analyzeFieldAssignment(list(symbol("."), symbol(place.ns), symbol(place.name)), value, scope);
  if (!global) return unresolved(place, scope);
  if (global.id === "clojure.core/*unchecked-math*") {
    scope.analysis.env.uncheckedMath = isTruthyForm(valueForm);
  }
  if (global.id === "clojure.core/*assert*") return callCore("set-assert!", value);
  return callCore("var-set", { op: "var", id: global.id }, value);
}

/** Stores into `[object, slot]`, and gives the value. */
export function assignSlot(place: readonly Node[], value: Node): Node {
  return withOperands([...place, value], (operands) =>
    doNode([primitive("aset", ...operands), operands[2] as Node]),
  );
}
