import {
  type CollectionForm,
  type Form,
  fullName,
  type ListForm,
  type MapForm,
  type TaggedForm,
} from "../reader/forms.ts";
import { analyze } from "./analyze.ts";
import type { Node } from "./ast.ts";
import { analyzeRecordLiteral } from "./interop.ts";
import {
  callCore,
  constant,
  globalNode,
  isConstant,
  isKeyword,
  nilNode,
  primitive,
  rawArray,
  stringNode,
} from "./nodes.ts";
import { fail, nonTail, type Scope } from "./scope.ts";

const arrayMapLimit = 8;
const positionKeys = new Set(["line", "column"]);

export function parseQuote(form: ListForm, scope: Scope): Node {
  const [, quoted, extra] = form.items;
  return quoted && !extra ? quoteForm(quoted, scope) : fail(scope, form, "quote takes exactly one form");
}

export function quoteForm(form: Form, scope: Scope): Node {
  return build(form, scope, quoteForm);
}

/** A form that is neither a symbol nor a call. */
export function analyzeData(form: Form, scope: Scope): Node {
  return build(form, nonTail(scope), analyze);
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

function build(form: Form, scope: Scope, analyzeItem: (item: Form, scope: Scope) => Node): Node {
  const parsed = (parser: string, text: string): Node => callCore(parser, stringNode(text));
  const withMeta = (node: Node, meta: MapForm | undefined): Node => {
    if (!meta) return node;
    const metaNode = analyzeItem(meta, scope);
    return constantIf([node, metaNode], callCore("with-meta", node, metaNode));
  };
  switch (form.kind) {
    case "nil":
    case "boolean":
    case "long":
    case "double":
    case "string":
    case "char":
    case "keyword": {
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
    case "symbol": {
      const name = primitive(
        "make",
        globalNode("clojure.lang.Symbol"),
        nilNode,
        stringNode(form.ns),
        stringNode(form.name),
      );
      return withMeta(constant(name), form.meta);
    }
    case "tagged":
      return buildTagged(form, scope, analyzeItem);
    case "embedded":
      return constant(analyze(form.expression, { ...scope, names: undefined, recur: "not-tail" }));
    default: {
      const items = form.items.map((item) => analyzeItem(item, scope));
      return withMeta(
        constantIf(items, collection(form.kind, items)),
        form.kind === "list" ? writtenMeta(form.meta) : form.meta,
      );
    }
  }
}

function constantIf(parts: readonly Node[], node: Node): Node {
  return parts.every(isConstant) ? constant(node) : node;
}

function integerNode(digits: string): Node {
  const value = Number(digits);
  return Number.isSafeInteger(value)
    ? { op: "literal", value: { kind: "long", value } }
    : callCore("bigint", stringNode(digits));
}

function collection(kind: CollectionForm["kind"], items: Node[]): Node {
  if (kind === "vector") return { op: "vector", items };
  if (kind !== "map") return callCore(`array->${kind}`, rawArray(items));
  const keys = items.filter((_, index) => index % 2 === 0);
  const hasPlainKeys = keys.length <= arrayMapLimit && keys.every(isKeyword);
  if (!hasPlainKeys || new Set(keys.map((key) => JSON.stringify(key))).size < keys.length) {
    return callCore("array->map", rawArray(items));
  }
  const layout = constant(callCore("keyword-layout", rawArray(keys)));
  const values = items.filter((_, index) => index % 2 === 1);
  return primitive("make", globalNode("clojure.lang.PersistentArrayMap"), nilNode, layout, ...values);
}

function buildTagged(form: TaggedForm, scope: Scope, analyzeItem: (item: Form, scope: Scope) => Node): Node {
  const tag = fullName(form.tag);
  if (form.tag.ns === undefined && tag.includes(".")) {
    const record = analyzeRecordLiteral(form, scope);
    return form.meta ? constant(callCore("with-meta", record, quoteForm(form.meta, scope))) : record;
  }
  const value = scope.analysis.expander.readTagged(form);
  return value ? analyzeItem(value, scope) : fail(scope, form, `there is no reader for the tag #${tag}`);
}
