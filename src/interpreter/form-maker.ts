import { embeddedCode } from "../analyzer/data.ts";
import { shortClassName } from "../analyzer/globals.ts";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { longestSequence } from "../diagnostics/limits.ts";
import { withFreshLocals } from "../ir/fresh-locals.ts";
import {
  type CollectionForm,
  coreSymbol,
  double,
  type Form,
  list,
  type MapForm,
  quote,
  string,
  symbol,
} from "../reader/forms.ts";
import { tagOf } from "./kernel/objects.ts";
import type { Runtime } from "./runtime.ts";
import { Char, isNarrow, Keyword, Type, type Value } from "./values.ts";

/** Turns the values that macros give into forms. */
export class FormMaker {
  /** The forms that values were made from. */
  forms = new Map<object, Form>();
  /** The places of lists, by their metadata, which a macro may have moved to a new list. */
  spansOfMeta = new Map<object, Span>();
  /** The values that the embedded forms stand for. */
  readonly embedded = new WeakMap<Form, Value>();
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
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
          this.forms.get(value) ??
          (tagOf(value) ? this.#objectForm(value as Value[]) : this.#held(value, "a function"))
        );
    }
  }

  #held(value: Value, description: string): Form {
    const { hold, codeFor } = this.#runtime.data;
    if (hold) return this.#embed(value, hold(value));
    const code = codeFor?.(value);
    if (!code) throw cannotEmbed(description);
    const form = this.#embed(value, symbol(description));
    embeddedCode.set(form, () => withFreshLocals(code));
    return form;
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
    const remaining =
      name === "jolt.ShortVector"
        ? rest.slice(1)
        : name === "jolt.LongVector" && rest[2]
          ? (rest[2] as Value[]).slice(0, rest[3] as number)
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
    return object[1] === null
      ? name
      : {
          kind: "symbol",
          ns: name.ns,
          name: name.name,
          span: undefined,
          meta: this.#metaForm(object[1] as Value),
        };
  }

  #listForm(object: Value[], meta: Value): Form {
    const span = meta === null ? undefined : this.spansOfMeta.get(meta as object);
    const isPositionOnly = span && (meta as Value[]).length === 5;
    const items = this.#items(object);
    return { kind: "list", items, span, meta: isPositionOnly ? undefined : this.#metaForm(meta) };
  }

  #otherForm(object: Value[], type: Type): Form {
    const is = (name: string): boolean => type.ancestorSet.has(this.#runtime.vars.libraryValue(name) as Type);
    if (type.name === "jolt.ShortVector") return { kind: "vector", items: this.#items(object) };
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
      case "java.lang.Integer":
        return this.toForm(object[1] as Value);
      case "java.lang.Short":
      case "java.lang.Byte":
      case "java.lang.Float":
        return rebuilt(
          `unchecked-${shortClassName(type.name).toLowerCase()}`,
          this.toForm(object[1] as Value),
        );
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
      case "java.time.ZoneRegion":
      case "java.time.ZoneOffset":
        return this.#embed(object, list(symbol("of", "java.time.ZoneId"), string(text())));
      default: {
        if (parsedFromText.test(type.name))
          return this.#embed(object, list(symbol("parse", type.name), string(text())));
        if (type.ancestors.some(({ name }) => name === "java.lang.Enum"))
          return this.#embed(object, symbol(object[1] as string, type.name));
        const global = this.#runtime.env.global(type.name);
        if (!global || global.library || this.#runtime.data.hold) return this.#held(object, `a ${type.name}`);
        const fields = object.slice(1).map((field) => quote(this.toForm(field)));
        return this.#embed(object, list(symbol("new"), symbol(type.name), ...fields));
      }
    }
  }

  #embed(value: Value, expression: Form): Form {
    const form: Form = { kind: "embedded", expression };
    this.embedded.set(form, value);
    return form;
  }
}

const parsedFromText = /^java\.time\.(Instant|Duration|Period|Year(Month)?|MonthDay|\w+Date|\w+Time)$/;

function isCell({ name }: Type): boolean {
  return name === "clojure.lang.PersistentList" || name === "clojure.lang.Cons";
}

const classesWithMetaFirst = new Set([
  "clojure.lang.ASeq",
  "clojure.lang.PersistentList$EmptyList",
  "clojure.lang.PersistentArrayMap",
  "jolt.Versioned",
]);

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

export function cannotEmbed(what: string): CompileError {
  return new CompileError(
    `${what} cannot be part of code`,
    undefined,
    "Have the macro emit an expression that makes it.",
  );
}
