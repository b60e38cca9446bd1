// What an editor asks about names. The compiler knows the answers, so none of the program runs.
import { resolve } from "node:path";
import type { Environment, Namespace } from "../analyzer/environment.ts";
import { classIndex, type Global } from "../analyzer/globals.ts";
import { isSpecialName, resolveClassName, resolveVar } from "../analyzer/resolve.ts";
import type { Loader } from "../project/loader.ts";
import { symbol } from "../reader/forms.ts";
import { isFile } from "../system/files.ts";

export interface Completion {
  readonly candidate: string;
  readonly type: "function" | "macro" | "var" | "special-form" | "namespace" | "class";
  readonly ns?: string;
}

export interface SymbolInfo {
  readonly name: string;
  readonly type: Completion["type"];
  readonly ns?: string | undefined;
  readonly doc?: string | undefined;
  /** As printed, and as the printed parameters of each list. */
  readonly arglists?: string | undefined;
  readonly parameters: readonly (readonly string[])[];
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

type Summary = [doc: string | null, arglists: string | null, parameters: string[][]];

const specialForms = "catch def do finally if new quote recur set! throw try var".split(" ");

function typeOf(global: Global): Completion["type"] {
  if (global.macro) return "macro";
  return global.signature ? "function" : "var";
}

function placeIn(env: Environment, name: string): { env: Environment; ns: Namespace; inLibrary: false } {
  return { env, ns: env.findNamespace(name) ?? env.createNamespace("user"), inLibrary: false };
}

export function complete({ env }: Loader, prefix: string, nsName: string): Completion[] {
  const place = placeIn(env, nsName);
  const { ns } = place;
  const matching = (names: Iterable<string>): string[] =>
    [...names].filter((name) => name.startsWith(prefix));
  const vars = (names: Iterable<string>, find: (name: string) => Global | undefined): Completion[] =>
    matching(names).flatMap((candidate) => {
      const global = find(candidate);
      if (!global || (global.private && global.ns !== ns.name)) return [];
      return [{ candidate, type: typeOf(global), ns: global.ns }];
    });
  const others = (type: Completion["type"], names: Iterable<string>): Completion[] =>
    matching(names).map((candidate) => ({ candidate, type }));

  const slash = prefix.indexOf("/");
  let found: Completion[];
  if (slash > 0) {
    const qualifier = prefix.slice(0, slash);
    const owner = ns.aliases.get(qualifier) ?? qualifier;
    const names = (env.findNamespace(owner)?.mappings ?? env.library.namespace(owner))?.keys() ?? [];
    found = vars(
      [...names].map((name) => `${qualifier}/${name}`),
      (name) => env.global(owner + name.slice(slash)),
    );
  } else {
    const core = env.library.namespace("clojure.core")?.keys() ?? [];
    const classes = [...(env.library.namespace(classIndex)?.keys() ?? [])];
    found = [
      ...others("class", [...ns.imports.keys(), ...classes.filter((name) => resolveClassName(place, name))]),
      ...others("namespace", [...env.namespaceNames(), ...ns.aliases.keys()]),
      ...others("special-form", specialForms),
      ...vars([...ns.mappings.keys(), ...core], (name) => resolveVar(place, symbol(name))),
    ];
  }
  const distinct = new Map(found.map((completion) => [completion.candidate, completion]));
  return [...distinct.values()].sort((a, b) => (a.candidate < b.candidate ? -1 : 1));
}

export function lookUp(
  { env, runtime, definitions }: Loader,
  text: string,
  nsName: string,
): SymbolInfo | undefined {
  const place = placeIn(env, nsName);
  if (isSpecialName(text)) {
    const docs = runtime.vars.libraryValue("clojure.repl/special-forms");
    const [doc, arglists, parameters] = runtime.callCore(
      "summarize-meta",
      runtime.callCore("get", docs, text),
    ) as Summary;
    return {
      name: text,
      type: "special-form",
      doc: doc ?? undefined,
      arglists: arglists ?? undefined,
      parameters,
    };
  }
  const [, qualifier, name = text] = /^([^/]+)\/(.+)$/.exec(text) ?? [];
  const global = resolveVar(place, symbol(name, qualifier));
  if (!global || global.class) {
    const namespace = env.findNamespace(place.ns.aliases.get(text) ?? text);
    return namespace && { name: namespace.name, ns: namespace.name, type: "namespace", parameters: [] };
  }
  const meta = runtime.callCore("meta", runtime.vars.object(global.id));
  const [doc, arglists, parameters] = runtime.callCore("summarize-meta", meta) as Summary;
  const span = definitions.find(global);
  const path = span?.source.path;
  return {
    name: global.name,
    ns: global.ns,
    type: typeOf(global),
    doc: doc ?? undefined,
    arglists: arglists ?? undefined,
    parameters,
    file: path && isFile(path) ? resolve(path) : path,
    line: span?.line,
    column: span?.column,
  };
}
