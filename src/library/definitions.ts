// Takes the library's top-level forms apart without running a macro, since the macros are among them.
import { arityForms } from "../analyzer/functions.ts";
import type { Global, ReturnKind, Signature } from "../analyzer/globals.ts";
import {
  coreSymbol,
  type Form,
  fullName,
  hasFlag,
  isSymbolNamed,
  itemsOf,
  keyword,
  type ListForm,
  list,
  lookup,
  type MapForm,
  quote,
  type SymbolForm,
  symbol,
  vector,
} from "../reader/forms.ts";

export interface Definition {
  readonly name: SymbolForm;
  readonly meta: MapForm;
  readonly init: Form | undefined;
  readonly signature: Signature | undefined;
  /** Of each arity, with their metadata. */
  readonly paramLists: readonly Form[];
}

export function signatureOfParams(paramLists: readonly (Form | undefined)[]): Signature {
  const lists = paramLists.map(itemsOf);
  const ampersand = (params: readonly Form[]): number =>
    params.findIndex((param) => isSymbolNamed(param, "&"));
  return {
    fixed: lists.filter((params) => ampersand(params) < 0).map((params) => params.length),
    variadic: lists.map(ampersand).find((position) => position >= 0),
  };
}

/** `def`, `defn`, `defn-` or `defmacro`. */
export function parseDefinition(head: string, form: ListForm): Definition {
  const name = form.items[1] as SymbolForm;
  const rest = form.items.slice(2);
  const entries = [...(name.meta?.items ?? [])];
  const flag = (key: string): number => entries.push(keyword(key), { kind: "boolean", value: true });
  if (rest.length > 1 && rest[0]?.kind === "string") entries.push(keyword("doc"), rest.shift() as Form);
  if (head === "def")
    return {
      name,
      meta: { kind: "map", items: entries },
      init: rest[0],
      signature: undefined,
      paramLists: [],
    };

  if (rest[0]?.kind === "map") entries.push(...itemsOf(rest.shift()));
  if (head === "defn-") flag("private");
  if (head === "defmacro") flag("macro");
  const written = arityForms(rest);
  entries.unshift(
    keyword("arglists"),
    quote(list(...written.map(([params]) => withoutMeta(params as Form)))),
  );
  const implicit = head === "defmacro" ? [symbol("&form"), symbol("&env")] : [];
  const arities = written.map(([params, ...body]) => [
    { ...params, ...vector(...implicit, ...itemsOf(params)) },
    ...body,
  ]);
  return {
    name,
    meta: { kind: "map", items: entries },
    init: { ...list(coreSymbol("fn"), ...arities.map((arity) => list(...arity))), span: form.span },
    signature: signatureOfParams(arities.map(([params]) => params)),
    paramLists: written.map(([params]) => params as Form),
  };
}

function withoutMeta(form: Form): Form {
  if (form.kind === "symbol") return symbol(form.name, form.ns);
  return "items" in form ? { kind: form.kind, items: form.items.map(withoutMeta) } : form;
}

export function metaOf(form: Form | undefined): MapForm | undefined {
  return form && "meta" in form ? form.meta : undefined;
}

export function keywordAt(meta: MapForm | undefined, key: string): string | undefined {
  const value = lookup(meta, key);
  return value?.kind === "keyword" ? value.name : undefined;
}

export function returnKind(meta: MapForm | undefined): ReturnKind | undefined {
  return keywordAt(meta, "returns") as ReturnKind | undefined;
}

/** `^{:operation :+}`, or `^{:operation [:+ 1]}` with a constant second operand. */
function operationIn(meta: MapForm): Global["operation"] {
  const written = lookup(meta, "operation");
  const [name, constant] = written?.kind === "vector" ? written.items : [written];
  return name?.kind === "keyword"
    ? { name: fullName(name), constant: constant?.kind === "long" ? constant.value : undefined }
    : undefined;
}

function functionAt(meta: MapForm | undefined, key: string, ns: string): string | undefined {
  const name = lookup(meta, key);
  return name?.kind === "symbol" ? `${ns}/${name.name}` : undefined;
}

const literalKinds = new Set(["long", "double", "boolean", "char", "keyword"]);

export function describeGlobal(id: string, ns: string, { name, meta, init, signature }: Definition): Global {
  const has = (key: string): true | undefined => hasFlag(meta, key) || undefined;
  const isLiteral = literalKinds.has(init?.kind ?? "") && !has("dynamic");
  return {
    id,
    ns,
    name: name.name,
    library: true,
    signature: has("dynamic") ? undefined : signature,
    macro: has("macro"),
    dynamic: has("dynamic"),
    private: has("private"),
    protocol: has("protocol"),
    absent: has("absent"),
    rare: has("rare"),
    inline: has("inline") ?? (isLiteral || undefined),
    returns: returnKind(meta),
    isTemplate: has("template"),
    givesTable: keywordAt(meta, "pure") === "table" || undefined,
    operation: operationIn(meta),
    arrayOf: keywordAt(meta, "array-of"),
    forScalars: functionAt(meta, "for-scalars", ns),
    ownership: (["borrows", "wraps", "folds"] as const).find(has) ?? (has("takes-owner") && "in-place"),
    inPlace: functionAt(meta, "in-place", ns),
    isCheap: has("cheap"),
    marker: has("marker"),
    isHook: has("hook"),
    reducible: has("reducible"),
    declaration: has("declaration"),
    compileTime: has("compile-time"),
    reflects: has("reflects-core") ? "library" : has("reflects") && "program",
    readsNames: has("reads-names"),
    seesIdentity: has("sees-identity"),
  };
}

/** One form for each arity, with plain parameters. */
export function methodArities(method: Form): ListForm[] {
  const [name, ...tail] = itemsOf(method) as [Form, ...Form[]];
  return arityForms(tail).map(([params, ...body]) => {
    const patterns: Form[] = [];
    const plain = itemsOf(params).map((param, index) => {
      if (param.kind === "symbol") return param;
      patterns.push(param, symbol(`arg__${index}`));
      return symbol(`arg__${index}`);
    });
    const inner = patterns.length > 0 ? [list(coreSymbol("let"), vector(...patterns), ...body)] : body;
    return { ...list(name, vector(...plain), ...inner), span: method.span };
  });
}
