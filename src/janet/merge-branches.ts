// Each way through a loop's body sets the variables. What both ways of a choice set alike is set once.
import { conditional, hasItems, isBinder, isCallTo } from "./build.ts";
import type { JanetForm } from "./forms.ts";

function isSameForm(a: JanetForm, b: JanetForm | undefined): boolean {
  if (a.kind !== b?.kind) return false;
  if (!hasItems(a) || !hasItems(b)) return Object.is(Object.values(a)[1], Object.values(b)[1]);
  // A trace tells the lines of two calls apart.
  if (a.kind === "call" && b.kind === "call" && a.span?.line !== b.span?.line) return false;
  return (
    a.items.length === b.items.length && a.items.every((item, index) => isSameForm(item, b.items[index]))
  );
}

function mentions(form: JanetForm, name: JanetForm): boolean {
  if (hasItems(name)) return name.items.some((part) => mentions(form, part));
  return hasItems(form) ? form.items.some((item) => mentions(item, name)) : isSameForm(form, name);
}

function isSet(form: JanetForm | undefined): form is JanetForm & { kind: "call" } {
  return form !== undefined && isCallTo(form, "set");
}

/** Joins some bindings to what follows. A last name that only carries its value to a variable is left out. */
export function withoutCarrier(bindings: JanetForm[], body: JanetForm[]): JanetForm[] {
  const [last, [first, ...later]] = [bindings.at(-1), body];
  const [, name, value] = last && isCallTo(last, "def") ? last.items : [];
  const isCarrier =
    name?.kind === "symbol" &&
    /^(acc|value|result)(-\d+)?$/.test(name.name) &&
    isSet(first) &&
    isSameForm(name, first.items[2]) &&
    !later.some((form) => mentions(form, name));
  return isCarrier && value
    ? [...bindings.slice(0, -1), { ...first, items: first.items.with(2, value) }, ...later]
    : [...bindings, ...body];
}

export function mergedConditional(
  test: JanetForm,
  consequent: JanetForm[],
  alternative: JanetForm[],
): JanetForm[] {
  const [first, last] = [consequent[0], consequent.at(-1)];
  const isDefinedWithin = (form: JanetForm): boolean =>
    [...consequent, ...alternative].some(
      (other) => isBinder(other) && hasItems(other) && mentions(form, other.items[1] as JanetForm),
    );
  if (isSet(last) && isSameForm(last, alternative.at(-1)) && !isDefinedWithin(last))
    return [...mergedConditional(test, consequent.slice(0, -1), alternative.slice(0, -1)), last];
  const leaves = [consequent, alternative].some(
    (way) => way.length > 1 && isCallTo(way.at(-1) as JanetForm, "break"),
  );
  const isMove = leaves && isSet(first) && !first.items.some(hasItems);
  if (isMove && isSameForm(first, alternative[0]) && !mentions(test, first.items[1] as JanetForm))
    return [first, ...mergedConditional(test, consequent.slice(1), alternative.slice(1))];
  return [conditional(test, consequent, alternative)];
}
