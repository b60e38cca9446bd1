// In the runtime, spells the commonest tests so that Janet compiles each to one jump, with no comparison.
import { mapShared } from "../analyzer/walk.ts";
import { block, call, global, hasItems, isCallTo, nil, symbol } from "./build.ts";
import type { JanetForm } from "./forms.ts";

/** What a type has under an ancestor is as good a test as whether that is `true`. */
function ancestorEntry(test: JanetForm): JanetForm | undefined {
  const [, first = nil, second = nil] = hasItems(test) ? test.items : [];
  if (isCallTo(test, "kernel/extends?"))
    return call(global("kernel/tag-entry"), call(global("kernel/tag"), second), first);
  return isCallTo(test, "=") && isCallTo(first, "kernel/tag-entry") ? first : undefined;
}

function quickBranch(test: JanetForm, consequent: JanetForm, alternative: JanetForm): JanetForm | undefined {
  const entry = ancestorEntry(test);
  if (entry) return call(symbol("if"), entry, consequent, alternative);
  if (!isCallTo(test, "=") && !isCallTo(test, "not=")) return undefined;
  const [, left, right] = test.items;
  const subject = left?.kind === "nil" ? right : right?.kind === "nil" ? left : undefined;
  const branches = isCallTo(test, "=") ? [consequent, alternative] : [alternative, consequent];
  return subject && call(global("kernel/if-nil"), subject, ...branches);
}

function chain([test, consequent, ...others]: readonly JanetForm[]): JanetForm {
  if (!test || !consequent) return test ?? nil;
  const alternative = chain(others);
  const clauses = isCallTo(alternative, "cond") ? alternative.items.slice(1) : [alternative];
  return quickBranch(test, consequent, alternative) ?? call(global("cond"), test, consequent, ...clauses);
}

export function useQuickBranches(original: JanetForm): JanetForm {
  if (!hasItems(original)) return original;
  const form = { ...original, items: mapShared(original.items, useQuickBranches) };
  const [, test = nil, ...body] = form.items;
  if (isCallTo(form, "cond")) return chain([test, ...body]);
  if (isCallTo(form, "if")) return quickBranch(test, body[0] ?? nil, body[1] ?? nil) ?? form;
  if (isCallTo(form, "when")) return quickBranch(test, block(body), nil) ?? form;
  return (isCallTo(form, "unless") ? quickBranch(test, nil, block(body)) : undefined) ?? form;
}
