// The definitions that a library function offers the optimiser, in its metadata.
import type { Template } from "../analyzer/globals.ts";
import { type Form, hasFlag, itemsOf, type ListForm, lookup } from "../reader/forms.ts";
import { type Definition, metaOf } from "./definitions.ts";

export function templateForms({ meta, init, paramLists }: Definition): [Template, Form][] {
  const isFunction = paramLists.length > 0 && !hasFlag(meta, "macro");
  const ownCodeIf = (flag: string): Form | undefined =>
    isFunction && hasFlag(meta, flag) ? init : undefined;
  const [head, ...arities] = itemsOf(init);
  const transducers = arities.filter((_, index) => hasFlag(metaOf(paramLists[index]), "transducer"));
  const forms: Record<Template, Form | undefined> = {
    expands: lookup(meta, "expands") ?? ownCodeIf("template"),
    whenKnown: lookup(meta, "when-known") ?? ownCodeIf("transparent"),
    inline: ownCodeIf("inline"),
    actsAs:
      transducers.length > 0
        ? { ...(init as ListForm), items: [head as Form, ...transducers] }
        : lookup(meta, "acts-as"),
    fold: lookup(meta, "fold"),
  };
  return Object.entries(forms).filter((entry): entry is [Template, Form] => entry[1] !== undefined);
}
