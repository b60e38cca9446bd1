import type { HostLiteral } from "../analyzer/ast.ts";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { longestSequence } from "../diagnostics/limits.ts";
import {
  type CollectionForm,
  coreSymbol,
  double,
  type Form,
  fullName,
  list,
  type MapForm,
  quote,
  string,
  symbol,
} from "../reader/forms.ts";
import { tagOf } from "./kernel/objects.ts";
import type { Runtime } from "./runtime.ts";
import { Char, isNarrow, Keyword, Type, type Value } from "./values.ts";

const line = Keyword.of("line");
const column = Keyword.of("column");

/** Turns forms into the values that macros work on, and back. A form that comes back unchanged keeps its span. */
export class DataBridge {
  /** Gives the value of a tagged or embedded form. */
  evaluateForm: (form: Form) => Value = () => null;
  /** Where code runs in this interpreter: an expression that gives the very value. */
  hold: ((value: Value) => Form) | undefined;
  readonly #runtime: Runtime;
  readonly #embedded = new WeakMap<Form, Value>();
  // Weak maps of this many keys would keep the garbage collector busy, so `forgetForms` replaces these.
  #values = new Map<Form, Value>();
  #forms = new Map<object, Form>();
  #spansOfMeta = new Map<object, Span>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Call between top-level forms. */
  forgetForms(): void {
    if (this.#forms.size === 0) return;
    // A cleared map would keep its next contents alive through the young generation's collections.
    this.#values = new Map();
    this.#forms = new Map();
    this.#spansOfMeta = new Map();
  }

  literal(literal: HostLiteral): Value {
    switch (literal.kind) {
      case "nil":
        return null;
      case "char":
        return Char.of(literal.code);
      case "keyword":
        return Keyword.of(fullName(literal));
      case "double": {
        const value = Number(literal.text);
        return isNarrow(value) ? [this.#class("java.lang.Double"), value] : value;
      }
      default:
        return literal.value;
    }
  }

  vector(items: Value[], meta: Value = null): Value {
    if (items.length <= 32)
      return [this.#class("clojure.lang.PersistentVector"), meta, items.length, 5, null, items];
    return this.#runtime.callCore("with-meta", this.#runtime.callCore("array->vector", items), meta);
  }

  /** From keys and values, alternating. */
  map(items: readonly Value[], meta: Value = null): Value[] {
    const keys: Value[] = [];
    const map: Value[] = [this.#class("clojure.lang.PersistentArrayMap"), meta, [keys, null, null]];
    for (let index = 0; index < items.length; index += 2) {
      keys.push(items[index] as Value);
      map.push(items[index + 1] as Value);
    }
    return map;
  }

  toValue(form: Form): Value {
    switch (form.kind) {
      case "wide-long":
        return BigInt(form.digits);
      case "bigint":
        return this.#runtime.callCore("bigint", form.digits);
      case "bigdec":
        return this.#runtime.callCore("bigdec", form.text);
      case "ratio":
        return this.#runtime.callCore(
          "/",
          this.#runtime.callCore("bigint", form.numerator),
          this.#runtime.callCore("bigint", form.denominator),
        );
      case "regex":
        return this.#runtime.callCore("re-pattern", form.pattern);
      case "symbol":
        return this.#remember(form, [
          this.#class("clojure.lang.Symbol"),
          this.#meta(form.meta),
          form.ns ?? null,
          form.name,
        ]);
      case "tagged":
      case "embedded":
        return this.#embedded.get(form) ?? this.evaluateForm(form);
      case "list":
      case "vector":
      case "map":
      case "set":
        return this.#values.get(form) ?? this.#remember(form, this.#collection(form) as Value[]);
      default:
        return this.literal(form);
    }
  }

  toForm(value: Value): Form {
    switch (typeof value) {
      case "boolean":
        return { kind: "boolean", value };
      case "number":
        return isNarrow(value) ? { kind: "long", value: value + 0 } : double(value);
      case "bigint":
        return { kind: "wide-long", digits: String(value) };
      case "string":
        return string(value);
      default:
        if (value === null) return { kind: "nil" };
        if (value instanceof Char) return { kind: "char", code: value.code };
        if (value instanceof Keyword) return keywordForm(value.text);
        if (value instanceof Type) return this.#embed(value, classForm(value.name));
        return (
          this.#forms.get(value) ??
          (tagOf(value) ? this.#objectForm(value as Value[]) : this.#held(value, "a function"))
        );
    }
  }

  /** Lets `value` stand for an embedded form while macros work on it. */
  standIn(form: Form, value: Value): Value {
    return this.#remember(form, value as Value[]);
  }

  #held(value: Value, description: string): Form {
    if (this.hold) return this.#embed(value, this.hold(value));
    // A macro may put a function in its expansion where it could have put the function's name.
    const holder = typeof value === "function" ? this.#runtime.vars.holderOf(value) : undefined;
    const global = this.#runtime.env.global(holder ?? "");
    if (!global) throw cannotEmbed(description);
    const name = symbol(global.name, global.ns);
    return this.#embed(value, global.private ? list(coreSymbol("deref"), list(symbol("var"), name)) : name);
  }

  #class(id: string): Value {
    return this.#runtime.vars.libraryValue(id);
  }

  #remember(form: Form, value: Value[]): Value {
    this.#forms.set(value, form);
    if (form.kind !== "symbol") this.#values.set(form, value);
    return value;
  }

  #meta(meta: MapForm | undefined): Value {
    return meta ? this.toValue(meta) : null;
  }

  #collection(form: CollectionForm): Value {
    const items = form.items.map((item) => this.toValue(item));
    if (form.kind === "vector") return this.vector(items, this.#meta(form.meta));
    if (form.kind === "map") return this.map(items, this.#meta(form.meta));
    if (form.kind === "set") {
      return this.#runtime.callCore(
        "with-meta",
        this.#runtime.callCore("set", this.vector(items)),
        this.#meta(form.meta),
      );
    }
    const meta = form.span ? this.#positionMeta(form.span, form.meta) : this.#meta(form.meta);
    const type = this.#class("clojure.lang.PersistentList");
    let cell: Value = null;
    for (let index = items.length - 1; index >= 0; index--) {
      cell = [type, index === 0 ? meta : null, items[index] as Value, cell, items.length - index];
    }
    return cell ?? [this.#class("clojure.lang.PersistentList$EmptyList"), meta];
  }

  #positionMeta(span: Span, written: MapForm | undefined): Value {
    const items = written?.items.map((item) => this.toValue(item)) ?? [];
    const meta = this.map(items.includes(line) ? items : [line, span.line, column, span.column, ...items]);
    this.#spansOfMeta.set(meta, span);
    return meta;
  }

  #items(collection: Value): Form[] {
    const forms: Form[] = [];
    let rest = collection as Value[] | null;
    // Cells are read directly: it is quicker, and the first macros run before the collections exist.
    while (rest && isCell(rest[0] as Type)) {
      forms.push(this.toForm(rest[2] as Value));
      rest = rest[3] as Value[] | null;
    }
    if (!rest || (rest[0] as Type).name === "clojure.lang.PersistentList$EmptyList") return forms;
    const { name } = rest[0] as Type;
    // Versions of a vector share a tail, which may run past the size.
    const remaining =
      name === "clojure.lang.PersistentVector" && (rest[2] as number) <= 32
        ? (rest[5] as Value[]).slice(0, rest[2] as number)
        : name === "clojure.lang.ArraySeq"
          ? (rest[2] as Value[]).slice(rest[3] as number)
          : this.#boundedItems(rest);
    for (let index = 0; index < remaining.length; index++) forms.push(this.toForm(remaining[index] as Value));
    return forms;
  }

  #boundedItems(collection: Value): Value[] {
    const items = this.#runtime.callCore("seq->bounded-array", collection, longestSequence + 1) as Value[];
    if (items.length <= longestSequence) return items;
    throw new CompileError(`a sequence in this expansion is endless, or has over ${longestSequence} items`);
  }

  #entries(map: Value): Form[] {
    const slots = map as Value[];
    if ((slots[0] as Type).name === "clojure.lang.PersistentArrayMap") {
      const keys = (slots[2] as Value[])[0] as Value[];
      const forms: Form[] = [];
      for (let slot = 3; slot < slots.length; slot++)
        forms.push(this.toForm(keys[slot - 3] as Value), this.toForm(slots[slot] as Value));
      return forms;
    }
    return this.#items(map).flatMap((entry) => (entry as CollectionForm).items);
  }

  #metaForm(meta: Value): MapForm | undefined {
    return meta === null ? undefined : { kind: "map", items: this.#entries(meta) };
  }

  #objectForm(object: Value[]): Form {
    const type = object[0] as Type;
    if (isCell(type) || type.name === "clojure.lang.ArraySeq")
      return this.#listForm(object, object[1] as Value);
    if (type.name !== "clojure.lang.Symbol") return this.#otherForm(object, type);
    const name = symbol(object[3] as string, (object[2] ?? undefined) as string);
    return object[1] === null ? name : { ...name, meta: this.#metaForm(object[1] as Value) };
  }

  #listForm(object: Value[], meta: Value): Form {
    const span = meta === null ? undefined : this.#spansOfMeta.get(meta as object);
    const isPositionOnly = span && (meta as Value[]).length === 5;
    const items = this.#items(object);
    return { kind: "list", items, span, meta: isPositionOnly ? undefined : this.#metaForm(meta) };
  }

  #otherForm(object: Value[], type: Type): Form {
    const is = (name: string): boolean => type.ancestorSet.has(this.#class(name) as Type);
    const meta = (): Value =>
      type.ancestors.some(keepsMetaFirst) ? (object[1] as Value) : this.#runtime.callCore("meta", object);
    if (
      is("clojure.lang.ISeq") ||
      (is("clojure.lang.IPersistentList") && type.name !== "clojure.lang.PersistentQueue")
    )
      return this.#listForm(object, meta());
    if (is("clojure.lang.IPersistentVector"))
      return { kind: "vector", items: this.#items(object), meta: this.#metaForm(meta()) };
    if (is("clojure.lang.IRecord")) {
      const fields = quote({ kind: "map", items: this.#entries(object) });
      return this.#embed(object, list(coreSymbol("map->record"), symbol(type.name), fields));
    }
    if (is("clojure.lang.IPersistentMap"))
      return { kind: "map", items: this.#entries(object), meta: this.#metaForm(meta()) };
    if (is("clojure.lang.IPersistentSet"))
      return { kind: "set", items: this.#items(object), meta: this.#metaForm(meta()) };
    return this.#scalarForm(object, type);
  }

  #scalarForm(object: Value[], type: Type): Form {
    const text = (): string => this.#runtime.callCore("str", object) as string;
    const rebuilt = (maker: string, argument: Form): Form =>
      this.#embed(object, list(coreSymbol(maker), argument));
    switch (type.name) {
      case "java.lang.Double":
        return double(object[1] as number);
      case "clojure.lang.BigInt":
        return { kind: "bigint", digits: text() };
      case "java.math.BigInteger":
        return rebuilt("biginteger", string(text()));
      case "java.math.BigDecimal":
        return { kind: "bigdec", text: text() };
      case "clojure.lang.Ratio": {
        const [numerator = "", denominator = ""] = text().split("/");
        return { kind: "ratio", numerator, denominator };
      }
      case "java.util.regex.Pattern":
        return { kind: "regex", pattern: text() };
      case "java.util.UUID":
        return rebuilt("read-uuid", string(text()));
      case "java.util.Date":
        return this.#embed(
          object,
          list(symbol("new"), symbol(type.name), this.toForm(this.#runtime.callCore("inst-ms", object))),
        );
      case "clojure.lang.Namespace":
        return rebuilt("create-ns", quote(symbol(text())));
      case "clojure.lang.PersistentQueue":
        return this.#embed(
          object,
          list(coreSymbol("into"), symbol("EMPTY", type.name), quote(list(...this.#items(object)))),
        );
      case "clojure.lang.Var":
        return this.#embed(
          object,
          list(symbol("var"), this.toForm(this.#runtime.callCore("symbol", object))),
        );
      default: {
        const global = this.#runtime.env.global(type.name);
        if (!global || global.library || this.hold) return this.#held(object, `a ${type.name}`);
        const fields = object.slice(1).map((field) => quote(this.toForm(field)));
        return this.#embed(object, list(symbol("new"), symbol(type.name), ...fields));
      }
    }
  }

  #embed(value: Value, expression: Form): Form {
    const form: Form = { kind: "embedded", expression };
    this.#embedded.set(form, value);
    return form;
  }
}

function isCell({ name }: Type): boolean {
  return name === "clojure.lang.PersistentList" || name === "clojure.lang.Cons";
}

const classesWithMetaFirst = new Set(
  ["ASeq", "PersistentList$EmptyList", "PersistentVector", "PersistentArrayMap"].map(
    (name) => `clojure.lang.${name}`,
  ),
);

/** An array class has a name that no symbol can spell. */
function classForm(name: string): Form {
  return name.startsWith("[") ? list(symbol("forName", "java.lang.Class"), string(name)) : symbol(name);
}

function keepsMetaFirst(type: Type): boolean {
  return classesWithMetaFirst.has(type.name);
}

function keywordForm(text: string): Form {
  const slash = text === "/" ? -1 : text.indexOf("/");
  return { kind: "keyword", ns: slash < 0 ? undefined : text.slice(0, slash), name: text.slice(slash + 1) };
}

function cannotEmbed(what: string): CompileError {
  return new CompileError(
    `${what} cannot be part of code`,
    undefined,
    "Have the macro emit an expression that makes it.",
  );
}
