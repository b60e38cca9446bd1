// Spells the library's top-level forms with macros, which are shorter than the code that they stand for.
import { brackets, call, global, hasItems, isCallTo, keyword, symbol } from "../janet/build.ts";
import type { JanetForm } from "../janet/forms.ts";

/** The parameters and the body, if `value` is a function of that name. */
function functionParts(name: string, value: JanetForm): JanetForm[] | undefined {
  const [, label, ...parts] = isCallTo(value, "fn") ? value.items : [];
  return label?.kind === "symbol" && label.name === name ? parts : undefined;
}

export function valueDeclaration(name: string, value: JanetForm): JanetForm {
  const parts = functionParts(name, value);
  return parts ? call(symbol("defn"), symbol(name), ...parts) : call(symbol("def"), symbol(name), value);
}

export function methodDeclaration(owner: string, selector: string, value: JanetForm): JanetForm {
  const parts = functionParts(`${owner}:${selector}`, value);
  const definer = global(parts ? "kernel/method" : "kernel/add-method");
  return call(definer, global(owner), keyword(selector), ...(parts ?? [value]));
}

/** `code` is what `ClassHierarchy.code` lowers to. */
export function classDeclaration(name: string, code: JanetForm): JanetForm {
  const itemsOf = (form: JanetForm | undefined): readonly JanetForm[] =>
    form && hasItems(form) ? form.items : [];
  const kinds: JanetForm[] = [];
  let made = code;
  while (isCallTo(made, "kernel/claim-host-values")) {
    kinds.unshift(made.items[2] as JanetForm);
    made = made.items[1] as JanetForm;
  }
  const [, , supers, fields, firstSlot] = itemsOf(made) as JanetForm[];
  const named = (key: string, values: readonly JanetForm[]): JanetForm[] =>
    values.length > 0 ? [keyword(key), brackets(values)] : [];
  const isLater = firstSlot?.kind === "number" && firstSlot.value > 1 && itemsOf(fields).length > 0;
  const last = itemsOf(supers).at(-1);
  const isUnderObject = last?.kind === "global" && last.name === "java.lang.Object";
  return call(
    global(isUnderObject ? "kernel/class" : "kernel/interface"),
    symbol(name),
    brackets(itemsOf(supers).slice(0, isUnderObject ? -1 : undefined)),
    ...named("fields", itemsOf(fields)),
    ...(isLater ? [keyword("from"), firstSlot] : []),
    ...named("host", kinds),
  );
}
