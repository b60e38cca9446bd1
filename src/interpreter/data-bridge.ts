import type { HostLiteral, Node } from "../analyzer/ast.ts";
import { arrayMapLimit, longestDirectVector, nilNode } from "../analyzer/nodes.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { type CollectionForm, type Form, fullName, type MapForm } from "../reader/forms.ts";
import { FormMaker } from "./form-maker.ts";
import type { Runtime } from "./runtime.ts";
import { Char, isNarrow, Keyword, type Value } from "./values.ts";

const line = Keyword.of("line");
const column = Keyword.of("column");

/** Turns forms into the values that macros work on, and back. A form that comes back unchanged keeps its span. */
export class DataBridge {
  /** Gives the value of a tagged or embedded form. */
  evaluateForm: (form: Form) => Value = (form) => this.#runtime.evaluate(this.quoteForm(form));
  /** Where code runs in this interpreter: an expression that gives the very value. */
  hold: ((value: Value) => Form) | undefined;
  /** Where code runs elsewhere: an expression that gives the value's counterpart there, if there is one. */
  codeFor: ((value: Value) => Node | undefined) | undefined;
  onForm: ((form: Form) => void) | undefined;
  quoteForm: (form: Form) => Node = () => nilNode;
  readonly #runtime: Runtime;
  readonly #maker: FormMaker;
  // Weak maps of this many keys would keep the garbage collector busy, so `forgetForms` replaces this and the maker's.
  #values = new Map<Form, Value>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#maker = new FormMaker(runtime);
  }

  /** Call between top-level forms. */
  forgetForms(): void {
    if (this.#maker.forms.size === 0) return;
    // A cleared map would keep its next contents alive through the young generation's collections.
    this.#values = new Map();
    this.#maker.forms = new Map();
    this.#maker.spansOfMeta = new Map();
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
    if (meta === null && items.length <= longestDirectVector)
      return [this.#class("jolt.ShortVector"), ...items];
    return [this.#class("jolt.LongVector"), meta, items, items.length, null, 0, null, null];
  }

  list(items: readonly Value[], meta: Value = null): Value {
    const type = this.#class("clojure.lang.PersistentList");
    let cell: Value = null;
    for (let index = items.length - 1; index >= 0; index--) {
      cell = [type, index === 0 ? meta : null, items[index] as Value, cell, items.length - index];
    }
    return cell ?? [this.#class("clojure.lang.PersistentList$EmptyList"), meta];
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
        return this.#maker.embedded.get(form) ?? this.evaluateForm(form);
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
    const form = this.#maker.toForm(value);
    this.onForm?.(form);
    return form;
  }

  /** Lets `value` stand for an embedded form while macros work on it. */
  standIn(form: Form, value: Value): Value {
    return this.#remember(form, value as Value[]);
  }

  #class(id: string): Value {
    return this.#runtime.vars.libraryValue(id);
  }

  #remember(form: Form, value: Value[]): Value {
    this.#maker.forms.set(value, form);
    if (form.kind !== "symbol") this.#values.set(form, value);
    return value;
  }

  #meta(meta: MapForm | undefined): Value {
    return meta ? this.toValue(meta) : null;
  }

  #collection(form: CollectionForm): Value {
    const items = form.items.map((item) => this.toValue(item));
    if (form.kind === "vector") return this.vector(items, this.#meta(form.meta));
    if (form.kind === "map" && items.length <= 2 * arrayMapLimit)
      return this.map(items, this.#meta(form.meta));
    if (form.kind !== "list") {
      const hashed = this.#runtime.callCore(
        form.kind === "set" ? "set" : "alternating->hash-map",
        this.vector(items),
      );
      return this.#runtime.callCore("with-meta", hashed, this.#meta(form.meta));
    }
    return this.list(items, form.span ? this.#positionMeta(form.span, form.meta) : this.#meta(form.meta));
  }

  #positionMeta(span: Span, written: MapForm | undefined): Value {
    const items = written?.items.map((item) => this.toValue(item)) ?? [];
    const meta = this.map(items.includes(line) ? items : [line, span.line, column, span.column, ...items]);
    this.#maker.spansOfMeta.set(meta, span);
    return meta;
  }
}
