import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { nearestName } from "../diagnostics/suggest.ts";
import { type Form, fullName, lookup, type MapForm, string } from "../reader/forms.ts";
import { readAll } from "../reader/reader.ts";

/** A library's name and its coordinate, as a deps.edn has them. */
export interface Declared {
  readonly name: Form;
  readonly coordinate: Form;
}

/** By qualified library name. */
export type Declarations = ReadonlyMap<string, Declared>;

/** Some deps.edn files merged, with aliases applied. */
export interface Project {
  readonly paths: readonly string[];
  readonly deps: Declarations;
  readonly overrideDeps: Declarations;
  readonly defaultDeps: Declarations;
  readonly classpathOverrides: Declarations;
  /** Of the last alias that has them. */
  readonly mainOpts: Form | undefined;
  /** The files' own maps, the most specific last. */
  readonly configs: readonly MapForm[];
}

/** The libraries that Clojure 1.12 depends on, and so that programs use without naming them. */
const companions = [
  { name: "spec.alpha", version: "0.5.238", namespaces: /^clojure\.spec\.(gen\.|test\.)?alpha$/ },
  { name: "core.specs.alpha", version: "0.4.74", namespaces: /^clojure\.core\.specs\.alpha$/ },
];

const providedLibraries = new Set([
  ...["clojure", "core.async", ...companions.map(({ name }) => name)].map((name) => `org.clojure/${name}`),
  "cheshire/cheshire",
  "http-kit/http-kit",
  "org.babashka/http-client",
]);

/** Whether Jolt itself stands for the library, or fetches it only when it is required. */
export function isProvided(library: string): boolean {
  return providedLibraries.has(library);
}

export function companionOf(namespace: string): string | undefined {
  return companions.find(({ namespaces }) => namespaces.test(namespace))?.name;
}

/** The project's own declaration, or else Clojure's. */
function companionDeps(name: string, declared: Declarations): Declarations {
  const library = `org.clojure/${name}`;
  const version = string(companions.find((each) => each.name === name)?.version ?? "");
  const coordinate: Form = { kind: "map", items: [{ kind: "keyword", ns: "mvn", name: "version" }, version] };
  const implied: Declared = { name: { kind: "symbol", ns: "org.clojure", name }, coordinate };
  return new Map([[library, declared.get(library) ?? implied]]);
}

const example = 'For example: {:paths ["src"] :deps {medley/medley {:mvn/version "1.4.0"}}}';

/** The entries of a map, or none for nil. `what` names it in an error. */
export function entriesOf(form: Form | undefined, what: string): [Form, Form][] {
  if (form === undefined || form.kind === "nil") return [];
  if (form.kind !== "map") throw new CompileError(`${what} must be a map`, form.span, example);
  return form.items.flatMap((key, index): [Form, Form][] =>
    index % 2 === 0 ? [[key, form.items[index + 1] as Form]] : [],
  );
}

/** The value under a keyword, which may be qualified. Nil counts as absent. */
export function setting(map: Form | undefined, name: string, what: string): Form | undefined {
  const value = entriesOf(map, what).find(([key]) => key.kind === "keyword" && fullName(key) === name)?.[1];
  return value?.kind === "nil" ? undefined : value;
}

/** An unqualified `a` stands for `a/a`. */
export function libraryName(form: Form): string {
  if (form.kind !== "symbol") throw new CompileError("a library's name must be a symbol", form.span, example);
  return `${form.ns ?? form.name}/${form.name}`;
}

function readConfig(source: Source | undefined): MapForm | undefined {
  const [config, extra] = source ? readAll(source.text, source.path) : [];
  if (config === undefined) return undefined;
  if (config.kind !== "map" || extra !== undefined) {
    throw new CompileError("deps.edn must hold one map", (extra ?? config).span, example);
  }
  return config;
}

/** What the maps declare under the keys. A later declaration replaces an earlier one. */
function declarations(maps: readonly Form[], ...keys: string[]): Map<string, Declared> {
  const entries = keys.flatMap((key) =>
    maps.flatMap((map) => entriesOf(setting(map, key, "an alias"), `:${key}`)),
  );
  return new Map(entries.map(([name, coordinate]) => [libraryName(name), { name, coordinate }]));
}

type Aliases = ReadonlyMap<string, Form>;

function definedAliases(configs: readonly MapForm[]): Aliases {
  const entries = configs.flatMap((config) => entriesOf(lookup(config, "aliases"), ":aliases"));
  return new Map(entries.flatMap(([key, value]) => (key.kind === "keyword" ? [[fullName(key), value]] : [])));
}

function selectAlias(name: string, aliases: Aliases): Form[] {
  // The Clojure CLI defines :test for every project.
  const alias = aliases.get(name) ?? (name === "test" ? readAll('{:extra-paths ["test"]}')[0] : undefined);
  if (alias) return [alias];
  const nearest = nearestName(name, aliases.keys());
  const known = [...aliases.keys()].map((other) => `:${other}`).join(" ");
  const hint = nearest ? `Did you mean :${nearest}?` : known ? `It has ${known}.` : undefined;
  throw new CompileError(`deps.edn has no alias :${name}`, undefined, hint);
}

/** A keyword in the list names an alias that holds more paths. */
function pathList(form: Form, aliases: Aliases): string[] {
  if (form.kind !== "vector" && form.kind !== "list") {
    throw new CompileError(":paths must be a vector of strings", form.span, example);
  }
  return form.items.flatMap((item) => {
    if (item.kind === "string") return [item.value];
    const name = item.kind === "keyword" ? fullName(item) : "";
    const aliased = aliases.get(name);
    if (aliased) return pathList(aliased, new Map([...aliases].filter(([other]) => other !== name)));
    throw new CompileError("an entry of :paths must be a string or a known alias", item.span, example);
  });
}

export interface ProjectSources {
  readonly project?: Source | undefined;
  /** The user's own deps.edn, which the project's takes precedence over. */
  readonly user?: Source | undefined;
  /** Each is a name, or several run together as in `:dev:test`. */
  readonly aliases?: readonly string[] | undefined;
  /** One of Clojure's own dependencies, to resolve in place of the project's. */
  readonly companion?: string | undefined;
}

export function readProject({ project, user, aliases: requested = [], companion }: ProjectSources): Project {
  const [own, users] = [readConfig(project), readConfig(user)];
  const configs = [users, own].filter((config) => config !== undefined);
  const aliases = definedAliases(configs);
  const selected = requested
    .flatMap((names) => names.split(":").filter(Boolean))
    .flatMap((name) => selectAlias(name, aliases));
  const values = (maps: readonly Form[], ...keys: string[]): Form[] =>
    keys.flatMap((key) => maps.flatMap((map) => setting(map, key, "an alias") ?? []));

  const replacedPaths = values(selected, "paths", "replace-paths");
  const mainPaths = replacedPaths.length > 0 ? replacedPaths : values(configs, "paths").slice(-1);
  const paths = [...values(selected, "extra-paths"), ...mainPaths].flatMap((form) => pathList(form, aliases));

  const replacesDeps = values(selected, "deps", "replace-deps").length > 0;
  const deps = [
    ...declarations(replacesDeps ? configs.filter((config) => config !== own) : configs, "deps"),
    ...declarations(selected, "deps", "replace-deps", "extra-deps"),
  ];
  return {
    paths: mainPaths.length > 0 ? paths : [...paths, "src"],
    deps: companion
      ? companionDeps(companion, new Map(deps))
      : new Map(deps.filter(([library]) => !isProvided(library))),
    overrideDeps: declarations(selected, "override-deps"),
    defaultDeps: declarations(selected, "default-deps"),
    classpathOverrides: declarations(selected, "classpath-overrides"),
    mainOpts: values(selected, "main-opts").at(-1),
    configs,
  };
}

export function mainOptions({ mainOpts }: Project): string[] {
  const refuse = (form: Form): never => {
    throw new CompileError(
      ":main-opts must be a vector of strings",
      form.span,
      'For example: ["-m" "app.main"]',
    );
  };
  if (mainOpts === undefined) return [];
  if (mainOpts.kind !== "vector" && mainOpts.kind !== "list") return refuse(mainOpts);
  return mainOpts.items.map((item) => (item.kind === "string" ? item.value : refuse(item)));
}
