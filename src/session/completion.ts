// The names that may follow what has been typed.
import { classIndex, type Global } from "../analyzer/globals.ts";
import { clojureSpelling, isJanetNamespace } from "../analyzer/janet-interop.ts";
import { janetValueNames } from "../analyzer/janet-root.ts";
import { methodsOf, staticMembersOf } from "../analyzer/library-members.ts";
import { resolveClassName, resolveVar } from "../analyzer/resolve.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import { declaredNamespace } from "../load/declared-namespace.ts";
import type { ProgramState } from "../load/program-state.ts";
import { symbol } from "../reader/forms.ts";
import { type NameType, type Place, placeIn, typeOf } from "./name-lookup.ts";

export interface Completion {
  readonly candidate: string;
  readonly type: NameType;
  readonly ns?: string;
}

const specialForms = "catch def do finally if new quote recur set! throw try var".split(" ");

function allOf(type: NameType, names: Iterable<string>): Completion[] {
  return [...names].map((candidate) => ({ candidate, type }));
}

const keywordPattern = /(?<=^|[\s,()[\]{}^'`])(::?)([^\s,()[\]{}"`;@^~\\]+)/g;

/** The keywords in the sources, in each way that they can be written in `ns`. */
function keywords({ env, ns }: Place, sources: readonly Source[]): string[] {
  const names = sources.flatMap((source) => {
    const home = declaredNamespace(source) ?? ns.name;
    return [...source.text.matchAll(keywordPattern)].map(([, colons, text = ""]) => {
      if (colons === ":") return text;
      const [, alias, name = text] = /^([^/]+)\/(.+)$/.exec(text) ?? [];
      return `${alias ? (env.findNamespace(home)?.aliases.get(alias) ?? alias) : home}/${name}`;
    });
  });
  const shorthands = [
    [`${ns.name}/`, "::"],
    ...[...ns.aliases].map(([alias, full]) => [`${full}/`, `::${alias}/`]),
  ];
  return [...new Set(names)].flatMap((name) => [
    `:${name}`,
    ...shorthands.flatMap(([full = "", short]) =>
      name.startsWith(full) ? short + name.slice(full.length) : [],
    ),
  ]);
}

function qualified(place: Place, qualifier: string, prefix: string): Completion[] {
  const { env, ns } = place;
  const owner = ns.aliases.get(qualifier) ?? qualifier;
  const className = resolveClassName(place, qualifier);
  const ancestors = (className && env.global(className)?.class?.ancestors) || [];
  const spelled = (name: string): string => `${qualifier}/${name}`;
  const names = (env.findNamespace(owner)?.mappings ?? env.library.namespace(owner))?.keys() ?? [];
  const janetNames = isJanetNamespace(owner) ? janetValueNames().map(clojureSpelling) : [];
  return [
    ...allOf(
      "function",
      janetNames.flatMap((name) =>
        name.startsWith(`${owner}/`) ? qualifier + name.slice(owner.length) : [],
      ),
    ),
    ...allOf(
      "method",
      methodsOf(env.library, ancestors).map((name) => spelled(`.${name}`)),
    ),
    ...(className ? staticMembersOf(env.library, className) : []).map(
      (name): Completion => ({
        candidate: spelled(name),
        type: env.global(`${className}/${name}`)?.signature ? "static-method" : "static-field",
      }),
    ),
    ...vars(place, [...names].map(spelled), prefix, (name) =>
      env.global(owner + name.slice(qualifier.length)),
    ),
  ];
}

function unqualified(place: Place, prefix: string): Completion[] {
  const { env, ns } = place;
  const core = env.library.namespace("clojure.core")?.keys() ?? [];
  const classes = [...(env.library.namespace(classIndex)?.keys() ?? [])];
  const janetNamespaces = janetValueNames().map((name) => clojureSpelling(name).replace(/\/.*/, ""));
  return [
    ...allOf("class", [...ns.imports.keys(), ...classes.filter((name) => resolveClassName(place, name))]),
    ...allOf("namespace", [...env.namespaceNames(), ...ns.aliases.keys(), ...janetNamespaces]),
    ...allOf("special-form", specialForms),
    ...vars(place, [...ns.mappings.keys(), ...core], prefix, (name) => resolveVar(place, symbol(name))),
  ];
}

function vars(
  { ns }: Place,
  names: string[],
  prefix: string,
  find: (name: string) => Global | undefined,
): Completion[] {
  return names.flatMap((candidate) => {
    const global = candidate.startsWith(prefix) && find(candidate);
    if (!global || (global.private && global.ns !== ns.name)) return [];
    return [{ candidate, type: typeOf(global), ns: global.ns }];
  });
}

function candidates(place: Place, prefix: string, sources: readonly Source[]): Completion[] {
  const { library } = place.env;
  if (prefix.startsWith(":")) return allOf("keyword", keywords(place, sources));
  const slash = prefix.indexOf("/");
  if (slash > 0) return qualified(place, prefix.slice(0, slash), prefix);
  const classes = prefix.startsWith(".") ? [...(library.namespace(classIndex)?.values() ?? [])] : [];
  const methods = methodsOf(
    library,
    classes.filter((id) => !id.startsWith("jolt.")),
  );
  return [
    ...allOf(
      "method",
      methods.map((name) => `.${name}`),
    ),
    ...unqualified(place, prefix),
  ];
}

/** `entered` is what has been evaluated lately. */
export function complete(
  { env, definitions }: ProgramState,
  prefix: string,
  nsName: string,
  entered: readonly Source[],
): Completion[] {
  const found = candidates(placeIn(env, nsName), prefix, [...definitions.sources(), ...entered]).filter(
    ({ candidate }) => candidate.startsWith(prefix),
  );
  const distinct = new Map(found.map((completion) => [completion.candidate, completion]));
  return [...distinct.values()].sort((a, b) => (a.candidate < b.candidate ? -1 : 1));
}
