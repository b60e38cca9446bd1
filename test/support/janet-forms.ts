import type { JanetForm } from "../../src/janet/forms.ts";

/** A string stands for a symbol, and a number for itself. */
type Shorthand = JanetForm | string | number;

function expand(form: Shorthand): JanetForm {
  if (typeof form === "string") return { kind: "symbol", name: form };
  return typeof form === "number" ? { kind: "number", value: form } : form;
}

export const call = (...items: Shorthand[]): JanetForm => ({ kind: "call", items: items.map(expand) });
export const brackets = (...items: Shorthand[]): JanetForm => ({
  kind: "brackets",
  items: items.map(expand),
});
export const text = (value: string): JanetForm => ({ kind: "string", value });
export const root = (name: string, ...items: Shorthand[]): JanetForm =>
  call({ kind: "global", name }, ...items);
