// Collects a program as modules, one for each source file.
import { basename, extname, resolve } from "node:path";
import type { Node } from "../analyzer/ast.ts";
import type { Environment, NamespaceChange } from "../analyzer/environment.ts";
import type { Global } from "../analyzer/globals.ts";
import { callCore, doNode, keywordNode, nilNode, primitive, stringNode } from "../analyzer/nodes.ts";
import { referencesOf, resolveAll } from "../analyzer/references.ts";
import type { Source } from "../diagnostics/diagnostic.ts";
import { declaredNamespace, impliedRoot } from "./declared-namespace.ts";
import type { Recorder } from "./recorder.ts";
import { namespacePath } from "./source-files.ts";

export type Item =
  | { readonly kind: "statement"; readonly node: Node }
  | { readonly kind: "change"; readonly change: NamespaceChange; readonly deferredBy?: string | undefined }
  /** A lazy one makes the module's names known, and leaves its loading to a later call. */
  | { readonly kind: "import"; readonly module: Module; readonly isLazy?: boolean };

export interface Module {
  readonly source: Source;
  readonly ns: string | undefined;
  /** Within the output folder, without the extension. */
  readonly path: string;
  items: Item[];
  /** What its ids meant when it was read: a later script may have its own `user/x`. */
  readonly globals: Map<string, Global>;
  /** The short names that its source has for other namespaces. */
  readonly aliases: Map<string, string>;
  /** Some `require` loads it again. */
  isReloaded?: boolean;
}

/** The name under which the running program keeps the steps of a deferred module. */
export function stepsName({ ns, path }: Module): string {
  return ns ?? path;
}

/** These modules and all that loading them loads, each after those that it requires. */
export function importsOf(modules: readonly Module[]): Set<Module> {
  const [entered, ordered] = [new Set<Module>(), new Set<Module>()];
  const enter = (module: Module): void => {
    if (entered.has(module)) return;
    entered.add(module);
    for (const item of module.items) if (item.kind === "import" && !item.isLazy) enter(item.module);
    ordered.add(module);
  };
  modules.forEach(enter);
  return ordered;
}

export function resolverFor(module: Module, env: Environment): (id: string) => Global {
  return (id) => module.globals.get(id) ?? (env.global(id) as Global);
}

export interface Recording {
  readonly modules: readonly Module[];
  readonly timeline: readonly { readonly module: Module; readonly item: Item }[];
  readonly deferredNamespaces?: readonly string[] | undefined;
}

export class ModuleRecorder implements Recorder, Recording {
  /** Each after those that it requires. */
  readonly modules: Module[] = [];
  /** Every item, in the order in which the program runs them. */
  timeline: { module: Module; item: Item }[] = [];
  readonly #env: () => Environment;
  readonly #onModule: () => void;
  readonly #finished = new Map<string, Module>();
  readonly #open: Module[] = [];
  /** While a module's form is searched for what it may require: the calls that load that. */
  #lazy: { readonly module: Module | undefined; readonly loads: Node[] } | undefined;

  constructor(env: () => Environment, onModule: () => void) {
    this.#env = env;
    this.#onModule = onModule;
  }

  find(source: Source): Module | undefined {
    return this.#finished.get(resolve(source.path));
  }

  file(source: Source, load: () => void): void {
    if (this.find(source)) {
      this.reuse(source);
      return;
    }
    const ns = declaredNamespace(source);
    const path =
      ns && impliedRoot(source, ns) !== undefined
        ? namespacePath(ns)
        : basename(source.path, extname(source.path));
    const module: Module = { source, ns, path, items: [], globals: new Map(), aliases: new Map() };
    this.#import(module);
    this.#open.push(module);
    try {
      load();
    } finally {
      this.#open.pop();
      this.modules.push(module);
      this.#finished.set(resolve(source.path), module);
      this.#onModule();
    }
  }

  reuse(source: Source): void {
    const module = this.find(source);
    if (module) this.#import(module);
  }

  reload(source: Source, isDeep: boolean): void {
    const finished = this.find(source);
    const module = finished ?? this.#open.find((open) => resolve(open.source.path) === resolve(source.path));
    if (!module) return;
    if (finished) this.#add({ kind: "import", module, isLazy: true });
    for (const reloaded of isDeep ? importsOf([module]) : [module]) {
      reloaded.isReloaded = true;
      const call = callCore("reload-deferred", stringNode(stepsName(reloaded)));
      if (this.#loads) this.#loads.push(call);
      else this.statement(call);
    }
  }

  loadsEachTime(source: Source, isDeep: boolean): void {
    if (this.#loads?.pop()) this.reload(source, isDeep);
  }

  lazily(require: () => void): Node {
    const outer = this.#lazy;
    const loads: Node[] = [];
    this.#lazy = { module: this.#open.at(-1), loads };
    try {
      require();
    } finally {
      this.#lazy = outer;
    }
    return doNode([...loads, nilNode]);
  }

  get #loads(): Node[] | undefined {
    return this.#lazy?.module === this.#open.at(-1) ? this.#lazy?.loads : undefined;
  }

  #import(module: Module): void {
    this.#loads?.push(callCore("load-deferred", stringNode(stepsName(module))));
    this.#add({ kind: "import", module, isLazy: this.#loads !== undefined });
  }

  statement(node: Node): void {
    const { globals } = this.#open.at(-1) as Module;
    const env = this.#env();
    for (const global of resolveAll(referencesOf(node), ({ id }) => env.global(id) as Global))
      if (global && !global.library) globals.set(global.id, global);
    this.#add({ kind: "statement", node });
  }

  change(change: NamespaceChange): void {
    if (change.kind === "put" && change.table === "aliases" && change.value)
      this.#open.at(-1)?.aliases.set(change.value, change.key);
    // The names that a `require` gives are there only once it is reached.
    if (change.kind === "put" && this.#loads && change.ns === this.#env().current) {
      const { ns, table, key, value } = change;
      this.#loads.push(
        primitive("ns-put", stringNode(ns), keywordNode(table), stringNode(key), stringNode(value)),
      );
    } else this.#add({ kind: "change", change });
  }

  remove(statements: ReadonlySet<Node>): void {
    if (statements.size === 0) return;
    const stays = (item: Item): boolean => item.kind !== "statement" || !statements.has(item.node);
    this.timeline = this.timeline.filter(({ item }) => stays(item));
    for (const module of this.modules) module.items = module.items.filter(stays);
  }

  #add(item: Item): void {
    const module = this.#open.at(-1);
    if (!module) return;
    module.items.push(item);
    this.timeline.push({ module, item });
  }
}
