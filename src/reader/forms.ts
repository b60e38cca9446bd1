import type { Span } from "../diagnostics/diagnostic.ts";

interface Located {
  /** Absent on forms that a macro built. */
  readonly span?: Span | undefined;
}

interface Annotated extends Located {
  readonly meta?: MapForm | undefined;
}

/** A value that stands for itself. Plain data, so it can be stored as JSON. */
export type Literal =
  | { readonly kind: "nil" }
  | { readonly kind: "boolean"; readonly value: boolean }
  /** A long whose magnitude is below 2^53. */
  | { readonly kind: "long"; readonly value: number }
  /** Any other long, in decimal. */
  | { readonly kind: "wide-long"; readonly digits: string }
  /** `text` is what JavaScript's `Number` reads, such as `-0`, `1e+21` or `NaN`. */
  | { readonly kind: "double"; readonly text: string }
  | { readonly kind: "bigint"; readonly digits: string }
  /** In lowest terms, with a denominator above 1. */
  | { readonly kind: "ratio"; readonly numerator: string; readonly denominator: string }
  /** As written, without the `M`. */
  | { readonly kind: "bigdec"; readonly text: string }
  | { readonly kind: "string"; readonly value: string }
  | { readonly kind: "char"; readonly code: number }
  | { readonly kind: "keyword"; readonly ns: string | undefined; readonly name: string }
  | { readonly kind: "regex"; readonly pattern: string };

export interface SymbolForm extends Annotated {
  readonly kind: "symbol";
  readonly ns: string | undefined;
  readonly name: string;
}

export interface ListForm extends Annotated {
  readonly kind: "list";
  readonly items: readonly Form[];
}

export interface VectorForm extends Annotated {
  readonly kind: "vector";
  readonly items: readonly Form[];
}

export interface SetForm extends Annotated {
  readonly kind: "set";
  readonly items: readonly Form[];
}

export interface MapForm extends Annotated {
  readonly kind: "map";
  /** Keys and values, alternating, in source order. */
  readonly items: readonly Form[];
}

/** `#tag form`. The analyzer applies the tag's reader. */
export interface TaggedForm extends Located {
  readonly kind: "tagged";
  readonly tag: SymbolForm;
  readonly form: Form;
  /** For the value that the tag's reader gives. */
  readonly meta?: MapForm | undefined;
}

/** A value with no reader syntax that a macro put into code, and an expression that rebuilds it. */
export interface EmbeddedForm extends Located {
  readonly kind: "embedded";
  readonly expression: Form;
}

export type CollectionForm = ListForm | VectorForm | SetForm | MapForm;

export type Form = (Literal & Located) | SymbolForm | CollectionForm | TaggedForm | EmbeddedForm;

export const nilForm: Form = { kind: "nil" };

export function symbol(name: string, ns?: string): SymbolForm {
  return { kind: "symbol", ns, name };
}

export function coreSymbol(name: string): SymbolForm {
  return symbol(name, "clojure.core");
}

export function keyword(name: string, ns?: string): Form {
  return { kind: "keyword", ns, name };
}

export function string(value: string): Form {
  return { kind: "string", value };
}

export function list(...items: Form[]): ListForm {
  return { kind: "list", items };
}

export function vector(...items: Form[]): VectorForm {
  return { kind: "vector", items };
}

export function quote(form: Form): ListForm {
  return list(symbol("quote"), form);
}

export function double(value: number): Literal {
  return { kind: "double", text: Object.is(value, -0) ? "-0" : String(value) };
}

export function fullName(named: { readonly ns: string | undefined; readonly name: string }): string {
  return named.ns === undefined ? named.name : `${named.ns}/${named.name}`;
}

export function isSymbolNamed(form: Form | undefined, name: string): boolean {
  return form?.kind === "symbol" && form.ns === undefined && form.name === name;
}

/** The value under the unqualified keyword `key`. */
export function lookup(map: MapForm | undefined, key: string): Form | undefined {
  const items = map?.items ?? [];
  for (let index = items.length - 2; index >= 0; index -= 2) {
    const candidate = items[index];
    if (candidate?.kind === "keyword" && candidate.ns === undefined && candidate.name === key) {
      return items[index + 1];
    }
  }
  return undefined;
}

export function isTruthyForm(form: Form | undefined): boolean {
  return form !== undefined && form.kind !== "nil" && !(form.kind === "boolean" && !form.value);
}

export function hasFlag(meta: MapForm | undefined, key: string): boolean {
  return isTruthyForm(lookup(meta, key));
}

export function itemsOf(form: Form | undefined): readonly Form[] {
  return form && "items" in form ? form.items : [];
}
