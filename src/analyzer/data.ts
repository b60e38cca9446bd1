import {
  type CollectionForm,
  type Form,
  fullName,
  itemsOf,
  keyword,
  type ListForm,
  lookup,
  type MapForm,
  type TaggedForm,
} from "../reader/forms.ts";
import { memoized } from "../system/memoized.ts";
import { analyze } from "./analyze.ts";
import type { Node } from "./ast.ts";
import { analyzeRecordLiteral } from "./interop.ts";
import {
  arrayMapLimit,
  booleanNode,
  callCore,
  constant,
  coreId,
  globalNode,
  isConstant,
  longNode,
  nilNode,
  primitive,
  rawArray,
  stringNode,
} from "./nodes.ts";
import { fail, nonTail, type Scope } from "./scope.ts";

type AnalyzeItem = (item: Form, scope: Scope) => Node;

const positionKeys = new Set(["line", "column"]);

/** For an embedded form that stands for code which is analysed already: gives a copy of that. */
export const embeddedCode: WeakMap<Form, () => Node> = new WeakMap();

export function parseQuote(form: ListForm, scope: Scope): Node {
  const [, quoted, extra] = form.items;
  if (!quoted || extra) return fail(scope, form, "quote takes exactly one form");
  return scope.analysis.inLibrary ? quoteForm(quoted, scope) : quoteWithPlaces(quoted, scope);
}

/** As on the JVM, a list that was written in parentheses has its :line and :column. */
function quoteWithPlaces(form: Form, scope: Scope): Node {
  const { span } = form;
  if (form.kind !== "list" || form.items.length === 0 || span?.source.text[span.start] !== "(")
    return build(form, scope, quoteWithPlaces);
  const place = (["line", "column"] as const).flatMap((key): Form[] => [
    keyword(key),
    lookup(form.meta, key) ?? { kind: "long", value: span[key] },
  ]);
  const list = build({ ...form, meta: undefined }, scope, quoteWithPlaces);
  return withMeta(
    list,
    { kind: "map", items: [...place, ...(writtenMeta(form.meta)?.items ?? [])] },
    scope,
    quoteForm,
  );
}

export function quoteForm(form: Form, scope: Scope): Node {
  return build(form, scope, quoteForm);
}

/** A form that is neither a symbol nor a call. */
export function analyzeData(form: Form, scope: Scope): Node {
  return build(inEvaluationOrder(form, scope), nonTail(scope), analyze);
}

function holdsCall(form: Form): boolean {
  return form.kind === "list" || itemsOf(form).some(holdsCall);
}

/** The JVM reads a set, or a large map, as a hashed collection, and so evaluates its parts in that order. */
function inEvaluationOrder(form: Form, scope: Scope): Form {
  const isHashed = form.kind === "set" || (form.kind === "map" && form.items.length > 2 * arrayMapLimit);
  // What a macro has made is in its own order already.
  if (!isHashed || !form.span || scope.analysis.inLibrary || form.items.filter(holdsCall).length < 2)
    return form;
  const width = form.kind === "map" ? 2 : 1;
  const order = scope.analysis.expander.hashOrder(form.items.filter((_, index) => index % width === 0));
  const items = order.flatMap((position) => form.items.slice(position * width, (position + 1) * width));
  return items.length === form.items.length ? { ...form, items } : form;
}

/** Attaches what is written as metadata on a form, if anything, to its value. */
export function withEvaluatedMeta(node: Node, form: ListForm, scope: Scope): Node {
  const meta = writtenMeta(form.meta);
  return meta ? callCore("with-meta", node, analyzeData(meta, scope)) : node;
}

/** Macros pass source positions along as metadata; they are not part of the program's data. */
function writtenMeta(meta: MapForm | undefined): MapForm | undefined {
  const items = meta?.items.filter((_, index) => {
    const key = meta.items[index - (index % 2)];
    return !(key?.kind === "keyword" && key.ns === undefined && positionKeys.has(key.name));
  });
  return items?.length ? { kind: "map", items } : undefined;
}

function build(form: Form, scope: Scope, analyzeItem: AnalyzeItem): Node {
  switch (form.kind) {
    case "nil":
      return { op: "literal", value: { kind: "nil" } };
    case "boolean":
      return booleanNode(form.value);
    case "long":
      return longNode(form.value);
    case "string":
      return stringNode(form.value);
    case "keyword":
      return { op: "literal", value: { kind: "keyword", ns: form.ns, name: form.name } };
    case "double":
    case "char": {
      const { span: _, ...value } = form;
      return { op: "literal", value };
    }
    case "wide-long":
      return constant(parsed("wide-long", form.digits));
    case "bigint":
      return constant(parsed("bigint", form.digits));
    case "bigdec":
      return constant(parsed("bigdec", form.text));
    case "ratio":
      return constant(callCore("/", integerNode(form.numerator), integerNode(form.denominator)));
    case "regex": {
      const problem = scope.analysis.inLibrary
        ? undefined
        : scope.analysis.expander.regexProblem(form.pattern);
      if (problem) fail(scope, form, `malformed regular expression: ${problem}`);
      return constant(parsed("re-pattern", form.pattern));
    }
    case "symbol":
      return withMeta(
        form.ns === undefined ? simpleSymbol(form.name) : symbolNode(form.name, form.ns),
        form.meta,
        scope,
        analyzeItem,
      );
    case "tagged":
      return buildTagged(form, scope, analyzeItem);
    case "embedded":
      return (
        embeddedCode.get(form)?.() ??
        constant(analyze(form.expression, { ...scope, names: undefined, recur: "not-tail" }))
      );
    default: {
      const items = form.items.map((item) => analyzeItem(item, scope));
      const meta = form.kind === "list" ? writtenMeta(form.meta) : form.meta;
      return withMeta(constantIf(items, collection(form.kind, items)), meta, scope, analyzeItem);
    }
  }
}

function symbolNode(name: string, ns?: string): Node {
  return constant(
    primitive("make", globalNode("clojure.lang.Symbol"), nilNode, stringNode(ns), stringNode(name)),
  );
}

/** Shared, as every function's metadata quotes its parameters. */
const simpleSymbol = memoized((name) => symbolNode(name));

function parsed(parser: string, text: string): Node {
  return callCore(parser, stringNode(text));
}

function withMeta(node: Node, meta: MapForm | undefined, scope: Scope, analyzeItem: AnalyzeItem): Node {
  if (!meta) return node;
  const metaNode = analyzeItem(meta, scope);
  return constantIf([node, metaNode], callCore("with-meta", node, metaNode));
}

function constantIf(parts: readonly Node[], node: Node): Node {
  return parts.every(isConstant) ? constant(node) : node;
}

function integerNode(digits: string): Node {
  const value = Number(digits);
  return Number.isSafeInteger(value) ? longNode(value) : callCore("bigint", stringNode(digits));
}

function keywordText(node: Node): string | undefined {
  return node.op === "literal" && node.value.kind === "keyword" ? fullName(node.value) : undefined;
}

function collection(kind: CollectionForm["kind"], items: Node[]): Node {
  if (kind === "vector") return { op: "vector", items };
  if (kind === "map" && items.length === 0) return globalNode(coreId("empty-map"));
  if (kind !== "map") return callCore(`array->${kind}`, rawArray(items));
  const keys = items.filter((_, index) => index % 2 === 0);
  const names = keys.map(keywordText);
  const hasPlainKeys =
    keys.length <= arrayMapLimit &&
    names.every((name, index) => name !== undefined && names.indexOf(name) === index);
  if (!hasPlainKeys) return callCore("array->map", rawArray(items));
  const layout = constant(callCore("keyword-layout", rawArray(keys)));
  const values = items.filter((_, index) => index % 2 === 1);
  return primitive("make", globalNode("clojure.lang.PersistentArrayMap"), nilNode, layout, ...values);
}

function buildTagged(form: TaggedForm, scope: Scope, analyzeItem: AnalyzeItem): Node {
  const tag = fullName(form.tag);
  if (form.tag.ns === undefined && tag.includes(".")) {
    const record = analyzeRecordLiteral(form, scope);
    return form.meta ? constant(callCore("with-meta", record, quoteForm(form.meta, scope))) : record;
  }
  const value = scope.analysis.expander.readTagged(form);
  return value ? analyzeItem(value, scope) : fail(scope, form, `there is no reader for the tag #${tag}`);
}
