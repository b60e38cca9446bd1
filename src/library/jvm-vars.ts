// What the library takes from the list of Clojure's vars: their metadata, and stand-ins for those that it lacks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Source } from "../diagnostics/diagnostic.ts";
import { type Form, itemsOf, type SymbolForm } from "../reader/forms.ts";
import { readForms } from "../reader/reader.ts";
import { packageRoot } from "../system/package-paths.ts";

export interface JvmVar {
  readonly ns: string;
  readonly name: string;
  readonly kind: "fn" | "macro" | "protocol" | "value";
  readonly private: boolean;
  readonly added?: Form | undefined;
  readonly arglists?: Form | undefined;
  /** The least and, if there is a limit, the most arguments of the calls that the compiler writes out. */
  readonly inlined?: readonly number[] | undefined;
}

const nameOf = (form: Form | undefined): string => (form as SymbolForm).name;
const unlessNil = (form: Form | undefined): Form | undefined => (form?.kind === "nil" ? undefined : form);

function varsOfNamespace(listing: Form): JvmVar[] {
  const [space, privates, ...publics] = itemsOf(listing);
  const ns = nameOf(space);
  const described = (name: Form | undefined, kind: Form | undefined, isPrivate: boolean): JvmVar => ({
    ns,
    name: nameOf(name),
    kind: nameOf(kind) as JvmVar["kind"],
    private: isPrivate,
  });
  return [
    ...publics.map(itemsOf).map(([name, kind, added, arglists, inlined]) => ({
      ...described(name, kind, false),
      added: unlessNil(added),
      arglists: unlessNil(arglists),
      inlined: inlined && itemsOf(inlined).flatMap((count) => (count.kind === "long" ? [count.value] : [])),
    })),
    ...itemsOf(privates).flatMap((names, index, entries) =>
      itemsOf(names).map((name) => described(name, entries[index - 1], true)),
    ),
  ];
}

/** By id. */
export function readJvmVars(): Map<string, JvmVar> {
  const path = join(packageRoot, "core", "jvm", "vars.edn");
  const context = {
    currentNamespace: () => "user",
    resolveAlias: () => undefined,
    qualify: (name: SymbolForm) => name,
  };
  const vars = [...readForms({ path, text: readFileSync(path, "utf8") }, context)].flatMap(varsOfNamespace);
  return new Map(vars.map((each) => [`${each.ns}/${each.name}`, each]));
}

/** A function can be passed around and a protocol extended. Only a call fails, or the reading of another value. */
function standIn({ ns, name, kind, private: isPrivate }: JvmVar): string {
  const flagged = `^:absent ${isPrivate ? "^:private " : ""}${name}`;
  const failure = `(clojure.core/unavailable "${ns}/${name}")`;
  switch (kind) {
    case "fn":
      return `(def ${flagged} (clojure.core/absent-function "${ns}/${name}"))`;
    case "macro":
      return `(defmacro ${flagged} [& _] '${failure})`;
    case "protocol":
      return `(def ^:protocol ${flagged} (clojure.core/make-protocol "${ns}" "${name}" "${ns}.${name}" false (k/array)))`;
    case "value":
      return `(def ^:dynamic ${flagged} (clojure.core/absent-value "${ns}/${name}"))`;
  }
}

export function standInSource(absent: readonly JvmVar[]): Source {
  const definitions = absent.map((each) => `(ns ${each.ns})\n${standIn(each)}\n`);
  return { path: "core/jvm/vars.edn", text: definitions.join("") };
}
