import type { Node } from "./ast.ts";
import type { Global, Library } from "./globals.ts";
import { packageOf } from "./munging.ts";

export type NamespaceTable = "mappings" | "aliases" | "imports";

export interface Namespace {
  readonly name: string;
  /** From name to var id. An empty id hides the core var of that name. */
  readonly mappings: Map<string, string>;
  readonly aliases: Map<string, string>;
  /** From short to full class name. */
  readonly imports: Map<string, string>;
}

export type NamespaceChange =
  | { readonly kind: "describe"; readonly ns: string; readonly call: Node }
  | { readonly kind: "create" | "remove" | "enter"; readonly ns: string }
  | {
      readonly kind: "put";
      readonly ns: string;
      readonly table: NamespaceTable;
      readonly key: string;
      readonly value: string | undefined;
    };

/** Lets a watching build learn what the analysis of a form depends on. */
export interface EnvironmentObserver {
  global(id: string): void;
  namespace(name: string): void;
  interned(global: Global, isClass: boolean): void;
  changed(change: NamespaceChange): void;
}

export interface EnvironmentOptions {
  /** Told of each change, so that a compiled program can repeat them. */
  readonly onChange?: (change: NamespaceChange) => void;
  /** For building the library, whose namespaces are still filling up. */
  readonly sharesLibraryTables?: boolean;
}

/** Every namespace, var and class that the analyzer and the interpreter know. */
export class Environment {
  readonly library: Library;
  current = "user";
  uncheckedMath = false;
  observer: EnvironmentObserver | undefined;
  readonly #namespaces = new Map<string, Namespace>();
  readonly #globals = new Map<string, Global>();
  #originals: Map<Global, Global> | undefined;
  readonly #idsByNamespace = new Map<string, string[]>();
  readonly #sharesLibraryTables: boolean;
  readonly #onChange: EnvironmentOptions["onChange"];

  constructor(library: Library, { onChange, sharesLibraryTables = false }: EnvironmentOptions = {}) {
    this.library = library;
    this.#sharesLibraryTables = sharesLibraryTables;
    this.createNamespace("clojure.core");
    this.createNamespace("user");
    // Every program starts with those two, so they are no change.
    this.#onChange = onChange;
  }

  announce(change: NamespaceChange): void {
    this.#onChange?.(change);
    this.observer?.changed(change);
  }

  global(id: string): Global | undefined {
    this.observer?.global(id);
    return this.library.global(id) ?? this.#globals.get(id);
  }

  namespaceNames(): string[] {
    return [...this.#namespaces.keys()];
  }

  findNamespace(name: string): Namespace | undefined {
    return this.#namespaces.get(name);
  }

  /** Like `findNamespace`, but a library namespace needs no `require`. */
  reachNamespace(name: string): Namespace | undefined {
    this.observer?.namespace(name);
    return this.#namespaces.get(name) ?? (this.library.namespace(name) && this.createNamespace(name));
  }

  createNamespace(name: string): Namespace {
    let namespace = this.#namespaces.get(name);
    if (!namespace) {
      const provided = this.library.namespace(name);
      const mappings =
        this.#sharesLibraryTables && provided ? (provided as Map<string, string>) : new Map(provided);
      namespace = { name, mappings, aliases: new Map(), imports: new Map() };
      this.#namespaces.set(name, namespace);
      this.announce({ kind: "create", ns: name });
    }
    return namespace;
  }

  removeNamespace(name: string): void {
    this.#namespaces.delete(name);
    this.announce({ kind: "remove", ns: name });
  }

  /** Drops a namespace and its vars, so that another file can define it afresh. Returns their ids. */
  forget(name: string): string[] {
    const ids = this.#idsByNamespace.get(name) ?? [];
    this.#idsByNamespace.delete(name);
    for (const id of ids) this.#globals.delete(id);
    this.#namespaces.delete(name);
    return ids;
  }

  enter(name: string): void {
    this.createNamespace(name);
    this.current = name;
    this.announce({ kind: "enter", ns: name });
  }

  put(ns: string, table: NamespaceTable, key: string, value: string | undefined): void {
    const entries = this.createNamespace(ns)[table];
    if (value === undefined) entries.delete(key);
    else entries.set(key, value);
    this.announce({ kind: "put", ns, table, key, value });
  }

  /** If `action` throws, the vars and classes that it defined again are described as they were before. */
  undoingOnFailure<Result>(action: () => Result): Result {
    const [outer, originals] = [this.#originals, new Map<Global, Global>()];
    this.#originals = originals;
    try {
      return action();
    } catch (error) {
      for (const [global, original] of originals) {
        for (const key of Object.keys(global)) Reflect.deleteProperty(global, key);
        Object.assign(global, original);
      }
      throw error;
    } finally {
      this.#originals = outer;
    }
  }

  internVar(ns: string, name: string): Global {
    const id = `${ns}/${name}`;
    const { mappings } = this.createNamespace(ns);
    const global = this.#intern({ id, ns, name });
    mappings.set(name, id);
    this.observer?.interned(global, false);
    return global;
  }

  internClass(ns: string, name: string): Global {
    const id = `${packageOf(ns)}.${name}`;
    const global = this.#intern({ id, ns, name });
    this.observer?.interned(global, true);
    this.put(ns, "imports", name, id);
    return global;
  }

  #intern(fresh: Global): Global {
    const existing = this.global(fresh.id);
    if (existing && !this.#originals?.has(existing)) this.#originals?.set(existing, { ...existing });
    if (existing) return existing;
    this.#globals.set(fresh.id, fresh);
    const siblings = this.#idsByNamespace.get(fresh.ns) ?? [];
    this.#idsByNamespace.set(fresh.ns, siblings);
    siblings.push(fresh.id);
    return fresh;
  }
}
