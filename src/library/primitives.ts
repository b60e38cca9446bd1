import type { Primitive } from "../analyzer/globals.ts";
import { fullName, hasFlag, type ListForm, lookup, type MapForm } from "../reader/forms.ts";
import { keywordAt, returnKind, signatureOfParams } from "./definitions.ts";

export function parsePrimitive(name: string, form: ListForm): Primitive {
  const params = form.items.find((item) => item.kind === "vector");
  const options = form.items.find((item): item is MapForm => item.kind === "map");
  const builtIn = lookup(options, "janet");
  const janet = builtIn?.kind === "symbol" ? fullName(builtIn) : `kernel/${name}`;
  return {
    signature: signatureOfParams([params]),
    janet,
    returns: returnKind(options),
    effects: keywordAt(options, "effects") as Primitive["effects"],
    isCompileTime: hasFlag(options, "compile-time") || undefined,
  };
}
