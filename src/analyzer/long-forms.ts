// `cond`, `and` and `or` expand one clause at a time, copying the rest, so a long one would take quadratic time.
import { type Form, type ListForm, list, nilForm, symbol } from "../reader/forms.ts";
import type { Global } from "./globals.ts";

const longestStepwise = 32;

/** A form that means the same as a long call to one of those macros. */
export function shortenCall(macro: Global, form: ListForm): Form | undefined {
  if (form.items.length <= longestStepwise || macro.ns !== "clojure.core") return undefined;
  const [head, ...operands] = form.items as [Form, ...Form[]];
  if (macro.name === "and" || macro.name === "or") {
    const half = operands.length >> 1;
    const parts = [operands.slice(0, half), operands.slice(half)];
    return { ...form, items: [head, ...parts.map((part) => ({ ...form, items: [head, ...part] }))] };
  }
  if (macro.name !== "cond" || operands.length % 2 === 1) return undefined;
  let chain: Form = nilForm;
  for (let index = operands.length - 2; index >= 0; index -= 2)
    chain = list(symbol("if"), operands[index] as Form, operands[index + 1] as Form, chain);
  return chain;
}
