import type { DataBridge } from "../interpreter/data-bridge.ts";
import { coreSymbol, double, type Form, keyword, list, type MapForm, symbol } from "../reader/forms.ts";

type Meta = Description | null;

/** A form as `describe-form` in the library writes it. */
export type Description =
  | null
  | boolean
  | number
  | string
  | [kind: "char", code: number]
  | [kind: "long" | "double" | "bigint" | "ratio" | "bigdec", text: string]
  | [kind: "keyword", ns: string | null, name: string]
  | [kind: "symbol", meta: Meta, ns: string | null, name: string]
  | [kind: "list" | "vector" | "set" | "map", meta: Meta, items: Description[]]
  | [kind: "made", expression: Description]
  | [kind: "held", number: number, likeness: Description];

export function heldValue(number: number): Form {
  return list(coreSymbol("held-value"), { kind: "long", value: number });
}

/** Reads the forms that janet sends. A macro sees a likeness of each value that stayed there. */
export class FormsFromJanet {
  readonly #likenesses = new WeakMap<Form, Form>();

  constructor(data: DataBridge) {
    const { evaluateForm } = data;
    data.evaluateForm = (form) => {
      const likeness = this.#likenesses.get(form);
      return likeness ? data.standIn(form, evaluateForm(likeness)) : evaluateForm(form);
    };
  }

  read(description: Description): Form {
    if (description === null) return { kind: "nil" };
    if (typeof description === "boolean") return { kind: "boolean", value: description };
    if (typeof description === "number") return { kind: "long", value: description + 0 };
    if (typeof description === "string") return { kind: "string", value: description };
    switch (description[0]) {
      case "char":
        return { kind: "char", code: description[1] };
      case "long": {
        const value = Number(description[1]);
        return Number.isSafeInteger(value)
          ? { kind: "long", value }
          : { kind: "wide-long", digits: description[1] };
      }
      case "double":
        return double(Number(description[1]));
      case "bigint":
        return { kind: "bigint", digits: description[1] };
      case "bigdec":
        return { kind: "bigdec", text: description[1] };
      case "ratio": {
        const [numerator = "", denominator = ""] = description[1].split("/");
        return { kind: "ratio", numerator, denominator };
      }
      case "keyword":
        return keyword(description[2], description[1] ?? undefined);
      case "symbol":
        return { ...symbol(description[3], description[2] ?? undefined), meta: this.#meta(description[1]) };
      case "made":
        return { kind: "embedded", expression: this.read(description[1]) };
      case "held": {
        const form: Form = { kind: "embedded", expression: heldValue(description[1]) };
        this.#likenesses.set(form, { kind: "embedded", expression: this.read(description[2]) });
        return form;
      }
      default: {
        const [kind, meta, items] = description;
        return { kind, meta: this.#meta(meta), items: items.map((item) => this.read(item)) };
      }
    }
  }

  #meta(description: Meta): MapForm | undefined {
    const form = this.read(description);
    return form.kind === "map" ? form : undefined;
  }
}
