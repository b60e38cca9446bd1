// What an editor asks about names. The compiler knows the answers, so none of the program runs.
import { resolve } from "node:path";
import type { Environment, Namespace } from "../analyzer/environment.ts";
import { classIndex, type Global, partId, type Signature } from "../analyzer/globals.ts";
import { bindingIn } from "../analyzer/janet-interop.ts";
import { janetValueNames } from "../analyzer/janet-root.ts";
import { methodsOf } from "../analyzer/library-members.ts";
import { selector } from "../analyzer/nodes.ts";
import { isSpecialName, resolveClassName, resolveVar } from "../analyzer/resolve.ts";
import type { Value } from "../interpreter/values.ts";
import type { ProgramState } from "../load/program-state.ts";
import { symbol } from "../reader/forms.ts";
import { isFile } from "../system/files.ts";

export type NameType =
  | "function"
  | "macro"
  | "var"
  | "special-form"
  | "namespace"
  | "class"
  | "keyword"
  | "method"
  | "static-method"
  | "static-field";

export interface SymbolInfo {
  readonly name: string;
  readonly type: NameType;
  readonly ns?: string | undefined;
  readonly doc?: string | undefined;
  /** As printed, and as the printed parameters of each list. */
  readonly arglists?: string | undefined;
  readonly parameters: readonly (readonly string[])[];
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  /** Its name in Janet's root, where its docstring is. */
  readonly janetName?: string;
}

export interface VarSearch {
  readonly pattern: RegExp;
  readonly namespaces: readonly string[];
  readonly searchesDocs?: boolean;
  readonly includesPrivate?: boolean;
}

export interface Place {
  readonly env: Environment;
  readonly ns: Namespace;
  readonly inLibrary: false;
}

type Summary = [doc: string | null, arglists: string | null, parameters: string[][]];

/** Counting the receiver. */
const widestMethod = 8;

export function typeOf(global: Global): NameType {
  if (global.macro) return "macro";
  return global.signature ? "function" : "var";
}

export function placeIn(env: Environment, name: string): Place {
  return { env, ns: env.findNamespace(name) ?? env.createNamespace("user"), inLibrary: false };
}

function summarize(
  { runtime }: ProgramState,
  meta: Value,
): Pick<SymbolInfo, "doc" | "arglists" | "parameters"> {
  const [doc, arglists, parameters] = runtime.callCore("summarize-meta", meta) as Summary;
  return { doc: doc ?? undefined, arglists: arglists ?? undefined, parameters };
}

function describeVar(state: ProgramState, global: Global): SymbolInfo {
  const meta = state.runtime.callCore("meta", state.runtime.vars.object(global.id));
  return { name: global.name, ns: global.ns, type: typeOf(global), ...summarize(state, meta) };
}

/** The built library keeps how many parameters a member has, but not their names. */
function withArities(
  { fixed, variadic }: Signature,
  receiver: string[] = [],
): Pick<SymbolInfo, "arglists" | "parameters"> {
  const names = (count: number): string[] => [...receiver, ..."abcdefghijklmnopqrst"].slice(0, count);
  const parameters = [
    ...fixed.map(names),
    ...(variadic === undefined ? [] : [[...names(variadic), "&", "more"]]),
  ];
  return { parameters, arglists: `(${parameters.map((list) => `[${list.join(" ")}]`).join(" ")})` };
}

function describeMethod(
  { library }: Environment,
  name: string,
  among: readonly string[],
): SymbolInfo | undefined {
  const owners = among.filter((id) => methodsOf(library, [id]).includes(name));
  if (owners.length === 0) return undefined;
  const fixed = Array.from({ length: widestMethod }, (_, index) => index + 1).filter((count) =>
    owners.some((id) => library.code(partId(id, selector(name, count)))),
  );
  const shown = owners.filter((id) => !id.startsWith("jolt."));
  const doc = shown.length > 0 ? `A method of ${shown.join(", ")}.` : "A method.";
  return {
    name: `.${name}`,
    ns: shown[0] ?? "java.lang.Object",
    type: "method",
    doc,
    ...withArities({ fixed }, ["this"]),
  };
}

/** A method, a static member, or one of Janet's names. */
function describeHostName(place: Place, qualifier: string | undefined, name: string): SymbolInfo | undefined {
  const { env } = place;
  if (qualifier === undefined) {
    const classes = [...(env.library.namespace(classIndex)?.values() ?? [])];
    return name.startsWith(".") ? describeMethod(env, name.slice(1), classes) : undefined;
  }
  const ns = place.ns.aliases.get(qualifier) ?? qualifier;
  const janetName = bindingIn(ns, name);
  if (janetName && janetValueNames().includes(janetName))
    return { name, ns, type: "function", parameters: [], janetName };
  const owner = resolveClassName(place, qualifier) ?? "";
  if (name.startsWith("."))
    return describeMethod(env, name.slice(1), env.global(owner)?.class?.ancestors ?? []);
  const member = env.global(`${owner}/${name}`);
  if (!member) return undefined;
  const doc = member.doc ?? `A static ${member.signature ? "method" : "field"} of ${owner}.`;
  if (!member.signature) return { name, ns: owner, type: "static-field", doc, parameters: [] };
  return { name, ns: owner, type: "static-method", doc, ...withArities(member.signature) };
}

export function lookUp(state: ProgramState, text: string, nsName: string): SymbolInfo | undefined {
  const { env, runtime, definitions } = state;
  const place = placeIn(env, nsName);
  if (isSpecialName(text)) {
    const docs = runtime.vars.libraryValue("clojure.repl/special-forms");
    return { name: text, type: "special-form", ...summarize(state, runtime.callCore("get", docs, text)) };
  }
  const [, qualifier, name = text] = /^([^/]+)\/(.+)$/.exec(text) ?? [];
  const global = resolveVar(place, symbol(name, qualifier));
  if (!global || global.class) {
    const namespace = env.findNamespace(place.ns.aliases.get(text) ?? text);
    if (!namespace) return describeHostName(place, qualifier, name);
    return { name: namespace.name, ns: namespace.name, type: "namespace", parameters: [] };
  }
  const span = definitions.find(global);
  const path = span?.source.path;
  const file = path && isFile(path) ? resolve(path) : path;
  return { ...describeVar(state, global), file, line: span?.line, column: span?.column };
}

/** The library's private vars are never among them. */
export function apropos(
  state: ProgramState,
  { pattern, namespaces, searchesDocs, includesPrivate }: VarSearch,
): SymbolInfo[] {
  const { env } = state;
  return namespaces.flatMap((ns) => {
    const names = new Set([
      ...(env.findNamespace(ns)?.mappings.keys() ?? []),
      ...(env.library.namespace(ns)?.keys() ?? []),
    ]);
    return [...names].sort().flatMap((name) => {
      const isOwn = (env.findNamespace(ns)?.mappings.get(name) ?? `${ns}/${name}`) === `${ns}/${name}`;
      const global = isOwn && (searchesDocs || pattern.test(`${ns}/${name}`)) && env.global(`${ns}/${name}`);
      if (!global || global.class || (global.private && (global.library || !includesPrivate))) return [];
      const info = describeVar(state, global);
      return !searchesDocs || pattern.test(info.doc ?? "") ? [info] : [];
    });
  });
}
