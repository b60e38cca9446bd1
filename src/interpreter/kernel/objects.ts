import { Char, Fault, type Fn, isNarrow, Keyword, type Primitives, Type, type Value } from "../values.ts";

export function tagOf(x: Value): Type | null {
  return Array.isArray(x) && x[0] instanceof Type ? x[0] : null;
}

function hostKind(x: Value): string {
  switch (typeof x) {
    case "number":
      return isNarrow(x) ? "long" : "double";
    case "bigint":
      return "long";
    case "string":
      return "string";
    case "boolean":
      return "boolean";
    case "function":
      return "fn";
    default:
      if (x === null) return "nil";
      if (x instanceof Keyword) return "keyword";
      if (x instanceof Char) return "char";
      return x instanceof Type ? "type" : "other";
  }
}

function selectorParts({ text }: Keyword): [name: string, count: number] {
  const colon = text.lastIndexOf(":");
  return [text.slice(0, colon), Number(text.slice(colon + 1))];
}

/** Types and method dispatch, for one interpreter. */
export class ObjectSystem {
  /** Changes whenever a method is added, which makes every call site look again. */
  version = 0;
  readonly #hostTypes: Record<string, Type> = {};
  readonly #caching = new Set<Type>();

  typeOf(x: Value): Type {
    return tagOf(x) ?? (this.#hostTypes[hostKind(x)] as Type);
  }

  findMethod(type: Type, selector: Keyword): Fn | null {
    let method = type.inherited.get(selector);
    if (method === undefined) {
      for (const ancestor of type.ancestors) {
        method = ancestor.methods.get(selector) ?? ancestor.loadMethod?.(selector);
        if (method) break;
      }
      method ??= null;
      type.inherited.set(selector, method);
      this.#caching.add(type);
    }
    return method;
  }

  /** For a call in a program. Without arguments it may name a field. */
  reflectedMethod(receiver: Value, selector: Keyword): Fn | null {
    const type = this.typeOf(receiver);
    const [name, count] = selectorParts(selector);
    if (receiver === null || name === "invoke") return this.requireMethod(receiver, selector);
    const method = this.findMethod(type, selector) ?? this.#respelledMethod(type, selector.text);
    if (method || count > 1 || !this.#slot(type, Keyword.of(name))) return method;
    return (object) => this.primitives.field(object, Keyword.of(name));
  }

  requireMethod(receiver: Value, selector: Keyword): Fn {
    const type = this.typeOf(receiver);
    const method = this.findMethod(type, selector);
    if (method) return method;
    const [name, count] = selectorParts(selector);
    if (receiver === null)
      throw new Fault("null", name === "invoke" ? "cannot call nil" : `cannot call ${name} on nil`);
    if (name !== "invoke") throw new Fault("cast", `${type.name} has no method ${selector.text}`);
    const spread = this.findMethod(type, Keyword.of("invokeSpread:2"));
    if (spread) return (callee, ...args) => spread(callee, args);
    if (!type.ancestors.some((ancestor) => ancestor.name === "clojure.lang.IFn")) {
      throw new Fault("cast", `${type.name} cannot be called as a function`);
    }
    throw new Fault("arity", `Wrong number of args (${count - 1}) passed to: ${type.name}`);
  }

  /** The JVM spells a member's hyphens as underscores, and accepts both. */
  #respelledMethod(type: Type, selector: string): Fn | null {
    const find = (from: string, to: string) =>
      this.findMethod(type, Keyword.of(selector.replaceAll(from, to)));
    return find("_", "-") ?? find("-", "_");
  }

  #slot(type: Type, field: Keyword): number | undefined {
    return (type.slots.get(field) ?? type.slots.get(Keyword.of(field.text.replaceAll("_", "-")))) as
      | number
      | undefined;
  }

  #requireSlot(object: Value, field: Keyword): number {
    if (object === null) throw new Fault("null", `cannot read the field ${field.text} of nil`);
    const slot = this.#slot(this.typeOf(object), field);
    if (slot === undefined)
      throw new Fault("argument", `${this.typeOf(object).name} has no field ${field.text}`);
    return slot;
  }

  readonly primitives = {
    make: (...slots: Value[]): Value[] => slots,
    tag: tagOf,
    "type-of": (x: Value): Type => this.typeOf(x),
    "type?": (x: Value): boolean => x instanceof Type,
    "instance?": (type: Type, x: Value): boolean => this.typeOf(x).ancestorSet.has(type),
    "make-type": (name: string, supers: Type[], fields: Keyword[], firstSlot: number): Type =>
      new Type(name, supers, fields, firstSlot),
    "claim-host-values": (type: Type, kind: Keyword): Type => {
      this.#hostTypes[kind.text] = type;
      return type;
    },
    "add-ancestor": (ancestor: Type, descendant: Type): Type => {
      if (!descendant.ancestorSet.has(ancestor)) descendant.ancestors.splice(1, 0, ancestor);
      descendant.ancestorSet.add(ancestor);
      return ancestor;
    },
    "type-name": (type: Type): string => type.name,
    "type-supers": (type: Type): Value[] => type.supers,
    "type-ancestors": (type: Type): Value[] => type.ancestors,
    "type-fields": (type: Type): Value[] => type.fields,
    "type-slots": (type: Type): object => type.slots,
    field: (object: Value, field: Keyword): Value => {
      const slot = this.#requireSlot(object, field);
      return (object as Value[])[slot] as Value;
    },
    "set-field": (object: Value, field: Keyword, value: Value): Value => {
      const slot = this.#requireSlot(object, field);
      (object as Value[])[slot] = value;
      return value;
    },
    "add-method": (type: Type, selector: Keyword, method: Fn): null => {
      type.methods.set(selector, method);
      for (const cached of this.#caching) cached.inherited.delete(selector);
      this.version++;
      return null;
    },
    "find-method": (x: Value, selector: Keyword): Value => this.findMethod(this.typeOf(x), selector),
    "cached-method": (x: Value, key: Keyword): Value => {
      const type = tagOf(x);
      return type?.inherited.get(key) ?? type?.get(key) ?? null;
    },
  } satisfies Primitives;
}
