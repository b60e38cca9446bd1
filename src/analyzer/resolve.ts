import { nearestName } from "../diagnostics/suggest.ts";
import { type SymbolForm, symbol } from "../reader/forms.ts";
import type { Environment, Namespace } from "./environment.ts";
import { classIndex, type Global } from "./globals.ts";
import { coreId } from "./nodes.ts";
import type { Analysis, Scope } from "./scope.ts";

type Place = Pick<Analysis, "env" | "ns" | "inLibrary">;

const specialNames = new Set(
  "def do if let* loop* letfn* fn* recur quote var set! try catch finally throw . new deftype* reify* monitor-enter monitor-exit &".split(
    " ",
  ),
);

export function isSpecialName(name: string): boolean {
  return specialNames.has(name);
}

function namespaceNamed(place: Place, name: string): Namespace | undefined {
  const fullName = place.ns.aliases.get(name) ?? name;
  return fullName === place.ns.name ? place.ns : place.env.reachNamespace(fullName);
}

/** As on the JVM, no namespace can hide these. */
const alwaysCore = new Set(["ns", "in-ns"]);

export function resolveVar(place: Place, name: SymbolForm): Global | undefined {
  const { env } = place;
  if (name.ns !== undefined) {
    const namespace = namespaceNamed(place, name.ns);
    const id = namespace?.name === "clojure.core" ? coreId(name.name) : `${namespace?.name}/${name.name}`;
    const global = namespace && env.global(id);
    return global && namespace.mappings.get(name.name) === global.id ? global : undefined;
  }
  const mapped = alwaysCore.has(name.name) ? undefined : place.ns.mappings.get(name.name);
  if (mapped !== undefined) return env.global(mapped);
  const core = env.global(coreId(name.name));
  return core && (!core.private || place.inLibrary) ? core : undefined;
}

const importedByDefault =
  /^(java\.(lang\.[^.]+|math\.Big(Integer|Decimal)|util\.concurrent\.Callable)|clojure\.lang\.Compiler)$/;

/** The full name of the class that a name means, whether or not Jolt provides it. */
export function resolveClassName(place: Place, name: string): string | undefined {
  const imported = place.ns.imports.get(name);
  if (imported !== undefined) return imported;
  if (/^[^.]+(\.[^.]+)+$/.test(name)) return name;
  const provided = place.env.library.namespace(classIndex)?.get(name);
  if (provided !== undefined && (place.inLibrary || importedByDefault.test(provided))) {
    return provided;
  }
  return absentJavaLang.has(name) ? `java.lang.${name}` : undefined;
}

/** The classes that every namespace sees on the JVM and that the library lacks. They are inert. */
const absentJavaLang = new Set(
  `ClassCircularityError ClassFormatError ClassLoader Cloneable Deprecated Enum ExceptionInInitializerError
  IllegalAccessException InheritableThreadLocal InstantiationError InstantiationException
  NoClassDefFoundError NoSuchFieldError NoSuchMethodError Override Package Process ProcessBuilder
  SecurityManager SuppressWarnings ThreadDeath ThreadGroup TypeNotPresentException UnknownError
  UnsatisfiedLinkError UnsupportedClassVersionError VerifyError Void`.split(/\s+/),
);

/** The protocol whose interface has this class name. */
export function protocolOfInterface(env: Environment, className: string): Global | undefined {
  const dot = className.lastIndexOf(".");
  const [ns, name] = [className.slice(0, dot), className.slice(dot + 1)];
  const protocol = env.global(`${ns}/${name}`) ?? env.global(`${ns.replaceAll("_", "-")}/${name}`);
  return protocol?.protocol ? protocol : undefined;
}

/** What syntax-quote makes of a symbol. */
export function qualify(place: Place, name: SymbolForm): SymbolForm {
  if (name.ns !== undefined) {
    const owner = place.ns.aliases.get(name.ns) ?? resolveClassName(place, name.ns);
    return symbol(name.name, owner ?? name.ns);
  }
  if (isSpecialName(name.name) || name.name.startsWith(".")) return symbol(name.name);
  if (name.name.endsWith(".")) {
    const className = name.name.slice(0, -1);
    return symbol(`${resolveClassName(place, className) ?? className}.`);
  }
  const global = resolveVar(place, name);
  if (global) return symbol(global.name, global.ns);
  const className = resolveClassName(place, name.name);
  return className === undefined ? symbol(name.name, place.ns.name) : symbol(className);
}

export function suggestFor(scope: Scope, name: SymbolForm): string | undefined {
  const { env, ns } = scope.analysis;
  const publicNames = (namespace: Namespace | undefined): string[] =>
    [...(namespace?.mappings ?? [])].filter(([, id]) => !env.global(id)?.private).map(([key]) => key);
  if (name.ns !== undefined) {
    const namespace = namespaceNamed(scope.analysis, name.ns);
    if (!namespace) {
      const alias = nearestName(name.ns, ns.aliases.keys());
      return alias ? `Did you mean ${alias}/${name.name}?` : `Nothing named ${name.ns} is required here.`;
    }
    const near = nearestName(name.name, publicNames(namespace));
    return near ? `Did you mean ${name.ns}/${near}?` : `${namespace.name} has no public var of that name.`;
  }
  const locals: string[] = [];
  for (let local = scope.names; local; local = local.outer) locals.push(local.symbol.name);
  const candidates = [...locals, ...ns.mappings.keys(), ...publicNames(env.findNamespace("clojure.core"))];
  const near = nearestName(name.name, candidates);
  return near
    ? `Did you mean ${near}?`
    : "Define it before this point, or require the namespace that has it.";
}
