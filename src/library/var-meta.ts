// The metadata that programs see on a var of the library.
import { type Form, itemsOf, keyword, lookup, type MapForm, quote, string } from "../reader/forms.ts";
import type { JvmVar } from "./jvm-vars.ts";

/** Where Clojure has the var too, :arglists and :added are Clojure's. */
export function publicMeta(meta: MapForm, jvm: JvmVar | undefined): MapForm {
  const [doc, own] = [lookup(meta, "doc"), lookup(meta, "arglists")];
  const entries: Record<string, Form | undefined> = {
    doc: doc?.kind === "string" ? string(withParamsRenamed(doc.value, itemsOf(own)[1], jvm?.arglists)) : doc,
    arglists: jvm?.arglists ? quote(jvm.arglists) : own,
    added: jvm?.added,
    ...Object.fromEntries(["macro", "dynamic", "private"].map((key) => [key, lookup(meta, key)])),
  };
  return {
    kind: "map",
    items: Object.entries(entries).flatMap(([key, value]) => (value ? [keyword(key), value] : [])),
  };
}

/** A docstring is written for the parameters of its definition, but shown under Clojure's. */
function withParamsRenamed(doc: string, own: Form | undefined, shown: Form | undefined): string {
  const names = (arglists: Form | undefined): string[][] =>
    itemsOf(arglists).map((params) =>
      itemsOf(params).map((param) => (param.kind === "symbol" ? param.name : "")),
    );
  const kept = new Set(names(shown).flat());
  const renames = new Map<string, string>();
  for (const params of names(own)) {
    const twin = names(shown).find(
      (other) => other.length === params.length && other.indexOf("&") === params.indexOf("&"),
    );
    params.forEach((name, index) => {
      if (twin?.[index] && !kept.has(name) && !renames.has(name)) renames.set(name, twin[index]);
    });
  }
  // A word after an article or a colon is a noun or a keyword, and so is "a" itself before anything but "and".
  return doc.replace(
    /(?<!\b(?:[Aa]n?|[Tt]he|[Ee]ach|its|of) |[\w:*?!-])(?!a (?!and |is |or ))[\w?!-]+/g,
    (word) => renames.get(word) ?? word,
  );
}
