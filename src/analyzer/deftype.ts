import { type Form, hasFlag, itemsOf, type ListForm, type SymbolForm } from "../reader/forms.ts";
import type { Binding, FnNode, Node } from "./ast.ts";
import { bindLocal, typeHint } from "./bindings.ts";
import { withEvaluatedMeta } from "./data.ts";
import { analyzeArity } from "./functions.ts";
import type { Global } from "./globals.ts";
import { analyzeClass } from "./interop.ts";
import { checkMethodsDeclared, typeNameClash } from "./jvm-rejections.ts";
import { memberName, packageOf } from "./munging.ts";
import {
  callCore,
  constant,
  doNode,
  globalNode,
  keywordNode,
  letNode,
  localNode,
  longNode,
  newLocal,
  nilNode,
  primitive,
  rawArray,
  selector,
  stringNode,
} from "./nodes.ts";
import { withHint } from "./primitive-hints.ts";
import { resolveVar } from "./resolve.ts";
import { fail, plainSymbol, type Scope, withName } from "./scope.ts";
import { usesLocal } from "./walk.ts";

export interface Field {
  readonly symbol: SymbolForm;
  readonly slot: number;
  readonly assignable: boolean;
}

export interface Method {
  readonly selector: string;
  readonly fn: FnNode;
}

/** `(name [this args…] body…)`, with the fields in scope. `owner` hints the receiver. */
export function analyzeMethod(
  form: Form,
  fields: readonly Field[],
  owner: string | undefined,
  outer: Scope,
): Method {
  if (form.kind !== "list" || form.items[0]?.kind !== "symbol") {
    return fail(outer, form, "expected a method", "Write (name [this args…] body…).");
  }
  const name = memberName(form.items[0].name);
  const scope = { ...outer, span: form.span ?? outer.span };
  const loads: Binding[] = [];
  const arity = analyzeArity(form.items.slice(1), scope, (inner, symbol, local) => {
    const withFields = fields.reduce((current, field) => {
      const slot = primitive("aget", localNode(local), longNode(field.slot));
      // A field that cannot change is read into a local, so that the output has its name.
      const load = field.assignable ? undefined : { local: newLocal(field.symbol.name), init: slot };
      if (load) loads.push(load);
      return withName(current, {
        ...field,
        node: withHint(load ? localNode(load.local) : slot, typeHint(field.symbol)),
      });
    }, inner);
    return owner
      ? withName(withFields, { symbol, node: localNode(local), hint: owner })
      : bindLocal(withFields, symbol, local);
  });
  const loaded = letNode(
    loads.filter(({ local }) => usesLocal(arity.body, local.id)),
    arity.body,
  );
  if (arity.rest) fail(scope, form, "a method cannot have a rest parameter");
  const returnsInt = !scope.analysis.inLibrary && (name === "hashCode" || name === "hasheq");
  const body = returnsInt && arity.params.length === 1 ? callCore("unchecked-int", loaded) : loaded;
  return {
    selector: selector(name, arity.params.length),
    fn: { op: "fn", label: name, arities: [{ ...arity, body }], span: scope.span },
  };
}

function vectorItems(form: Form | undefined, role: string, scope: Scope): readonly Form[] {
  return form?.kind === "vector" ? form.items : fail(scope, form, `${role} must be in a vector`);
}

function analyzeSupers(form: Form | undefined, scope: Scope): Node[] {
  const supers = vectorItems(form, "supertypes", scope).map((name) => {
    const protocol = name.kind === "symbol" ? resolveVar(scope.analysis, name) : undefined;
    return protocol ? callCore("protocol-interface", globalNode(protocol.id)) : analyzeClass(name, scope);
  });
  const isObject = (node: Node): boolean => node.op === "global" && node.id === "java.lang.Object";
  return [...supers.filter((node) => !isObject(node)), globalNode("java.lang.Object")];
}

export function makeType(
  name: string,
  supers: Node[],
  fields: readonly string[],
  inheritedFields: number,
): Node {
  return primitive(
    "make-type",
    stringNode(name),
    rawArray(supers),
    rawArray(fields.map(keywordNode)),
    longNode(inheritedFields + 1),
  );
}

export function parseDeftype(form: ListForm, scope: Scope): Node {
  const [, nameForm, fieldsForm, supersForm, ...methodForms] = form.items;
  const { env, ns } = scope.analysis;
  const names = vectorItems(fieldsForm, "fields", scope).map((field) => plainSymbol(scope, field, "a field"));
  const supers = analyzeSupers(supersForm, scope);
  const shapes = supers.map((node) => (node.op === "global" ? env.global(node.id)?.class : undefined));
  const inherited = shapes.find((shape) => shape?.fields.length)?.fields ?? [];
  const written = plainSymbol(scope, nameForm, "a type's name").name;
  // Only `gen-interface` gives a package.
  const [, home = ns.name, shortName = written] = /^(.+)\.([^.]+)$/.exec(written) ?? [];
  const type: Global = env.internClass(home === packageOf(ns.name) ? ns.name : home, shortName);
  const own = names.map((name) => name.name);
  const ancestors = [type.id, ...shapes.flatMap((shape) => shape?.ancestors ?? [])];
  type.class = {
    fields: [...inherited, ...own],
    inheritedFields: inherited.length,
    conversions: names.map((name) => /^(long|double|int|short|byte|float)$/.exec(typeHint(name) ?? "")?.[0]),
    basis: fieldsForm as Form,
    methods: methodForms.flatMap((method) => (itemsOf(method)[0] as SymbolForm | undefined)?.name ?? []),
    ancestors,
    extended: own.length === 0,
  };
  const fields = names.map((symbol, index) => ({
    symbol,
    slot: inherited.length + index + 1,
    assignable: hasFlag(symbol.meta, "unsynchronized-mutable") || hasFlag(symbol.meta, "volatile-mutable"),
  }));
  const methods = methodForms.map((method) => analyzeMethod(method, fields, undefined, scope));
  checkMethodsDeclared(supers, methodForms, scope);
  return doNode([
    ...typeNameClash(written, nameForm as Form, scope),
    { op: "def", id: type.id, init: makeType(type.id, supers, own, inherited.length) },
    ...methods.map((method) =>
      primitive("add-method", globalNode(type.id), keywordNode(method.selector), method.fn),
    ),
    globalNode(type.id),
  ]);
}

/** One type for each `reify` in the source. An instance holds its methods, as closures, after its metadata. */
export function parseReify(form: ListForm, scope: Scope): Node {
  const [, supersForm, ...methodForms] = form.items;
  const methods = methodForms.map((method) => analyzeMethod(method, [], undefined, scope));
  const name = stringNode(`${packageOf(scope.analysis.ns.name)}$reify`);
  const selectors = rawArray(methods.map((method) => keywordNode(method.selector)));
  const counts = rawArray(methods.map((method) => longNode(method.fn.arities[0]?.params.length ?? 0)));
  const supers = analyzeSupers(supersForm, scope);
  checkMethodsDeclared(supers, methodForms, scope);
  const type = callCore("reified-type", name, rawArray(supers), selectors, counts);
  return withEvaluatedMeta(
    primitive("make", constant(type), nilNode, ...methods.map((method) => method.fn)),
    form,
    scope,
  );
}
