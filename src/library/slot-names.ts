// The library writes the index of a field as `:Owner/field`. The build puts the number there before it analyses
// anything, so a name costs nothing, and works in macros and Janet files too.
import { CompileError, type Source, type Span } from "../diagnostics/diagnostic.ts";
import { type Form, hasFlag, itemsOf, type ListForm, type SymbolForm } from "../reader/forms.ts";
import { Locator } from "../reader/locator.ts";
import { janetTokens } from "./janet-sources.ts";

const isOwnerName = (ns: string | undefined): ns is string => /^[A-Z]/.test(ns ?? "");

export class SlotNames {
  readonly #fieldsOfClass: (name: string) => readonly string[] | undefined;
  readonly #declared = new Map<string, readonly string[]>();

  /** Each declaration is `(defslots Owner [names…])` for a raw array, or with `^:extra` for slots after a class's fields. */
  constructor(
    declarations: readonly ListForm[],
    fieldsOfClass: (name: string) => readonly string[] | undefined,
  ) {
    this.#fieldsOfClass = fieldsOfClass;
    for (const { items, span } of declarations) {
      const { name, meta } = items[1] as SymbolForm;
      const isClass = fieldsOfClass(name) !== undefined;
      if (isClass !== hasFlag(meta, "extra"))
        throw new CompileError(
          isClass ? `${name} is the name of a class` : `there is no class ${name}`,
          span,
        );
      if (this.#declared.has(name)) throw new CompileError(`the slots of ${name} are declared twice`, span);
      this.#declared.set(
        name,
        itemsOf(items[2]).map((slot) => (slot as SymbolForm).name),
      );
    }
  }

  inForm<Given extends Form>(form: Given): Given;
  inForm(form: Form): Form {
    if (form.kind === "keyword" && isOwnerName(form.ns))
      return { kind: "long", value: this.#index(form.ns, form.name, form.span), span: form.span };
    if (!("items" in form)) return form;
    const items = form.items.map((item) => this.inForm(item));
    return items.every((item, index) => item === form.items[index]) ? form : { ...form, items };
  }

  inJanet(source: Source): Source {
    const locator = new Locator(source);
    let [text, copied] = ["", 0];
    for (const { 0: token, index } of janetTokens(source.text)) {
      const [, owner, field = ""] = /^:([^/]+)\/(.+)$/.exec(token) ?? [];
      if (!isOwnerName(owner)) continue;
      text += source.text.slice(copied, index);
      copied = index + token.length;
      text += this.#index(owner, field, locator.span(index, copied));
    }
    return { ...source, text: text + source.text.slice(copied) };
  }

  #index(owner: string, field: string, span: Span | undefined): number {
    const fields = this.#fieldsOfClass(owner);
    const slots = [...(fields ? ["class", ...fields] : []), ...(this.#declared.get(owner) ?? [])];
    if (slots.includes(field)) return slots.indexOf(field);
    const hint = slots.length > 0 ? `It has ${slots.join(", ")}.` : "Name a class, or add a defslots form.";
    throw new CompileError(`${owner} has no slot ${field}`, span, hint);
  }
}
