// In the runtime, has each branch on whether a value is nil use `kernel/if-nil`, which Janet compiles to one jump.
import { mapShared } from "../analyzer/walk.ts";
import { block, call, global, isCallTo, nil } from "./build.ts";
import type { JanetForm } from "./forms.ts";

function nilJump(test: JanetForm, consequent: JanetForm, alternative: JanetForm): JanetForm | undefined {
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
  return nilJump(test, consequent, alternative) ?? call(global("cond"), test, consequent, ...clauses);
}

export function useNilJumps(original: JanetForm): JanetForm {
  if (!("items" in original)) return original;
  const form = { ...original, items: mapShared(original.items, useNilJumps) };
  const [, test = nil, ...body] = form.items;
  if (isCallTo(form, "cond")) return chain([test, ...body]);
  if (isCallTo(form, "if")) return nilJump(test, body[0] ?? nil, body[1] ?? nil) ?? form;
  if (isCallTo(form, "when")) return nilJump(test, block(body), nil) ?? form;
  return (isCallTo(form, "unless") ? nilJump(test, nil, block(body)) : undefined) ?? form;
}
