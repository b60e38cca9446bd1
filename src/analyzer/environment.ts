import type { Node } from "./ast.ts";
import type { Global, Library } from "./globals.ts";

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

/** Every namespace, var and class that the analyzer and the interpreter know. */
export class Environment {
  readonly library: Library;
  current = "user";
  uncheckedMath = false;
  /** Told of each change, so that a compiled program can repeat them. */
  onChange: (change: NamespaceChange) => void = () => {};
  readonly #namespaces = new Map<string, Namespace>();
  readonly #globals = new Map<string, Global>();

  readonly #sharesLibraryTables: boolean;

  /** `sharesLibraryTables` is for building the library, whose namespaces are still filling up. */
  constructor(library: Library, sharesLibraryTables = false) {
    this.library = library;
    this.#sharesLibraryTables = sharesLibraryTables;
    this.createNamespace("clojure.core");
    this.createNamespace("user");
  }

  global(id: string): Global | undefined {
    return this.#globals.get(id) ?? this.library.global(id);
  }

  namespaceNames(): string[] {
    return [...this.#namespaces.keys()];
  }

  findNamespace(name: string): Namespace | undefined {
    return this.#namespaces.get(name);
  }

  /** Like `findNamespace`, but a library namespace needs no `require`. */
  reachNamespace(name: string): Namespace | undefined {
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
      this.onChange({ kind: "create", ns: name });
    }
    return namespace;
  }

  removeNamespace(name: string): void {
    this.#namespaces.delete(name);
    this.onChange({ kind: "remove", ns: name });
  }

  /** Drops a namespace and its vars, so that another file can define it afresh. Returns their ids. */
  forget(name: string): string[] {
    const ids = [...this.#globals.values()].filter((global) => global.ns === name).map((global) => global.id);
    for (const id of ids) this.#globals.delete(id);
    this.#namespaces.delete(name);
    return ids;
  }

  enter(name: string): void {
    this.createNamespace(name);
    this.current = name;
    this.onChange({ kind: "enter", ns: name });
  }

  put(ns: string, table: NamespaceTable, key: string, value: string | undefined): void {
    const entries = this.createNamespace(ns)[table];
    if (value === undefined) entries.delete(key);
    else entries.set(key, value);
    this.onChange({ kind: "put", ns, table, key, value });
  }

  internVar(ns: string, name: string): Global {
    const id = `${ns}/${name}`;
    this.createNamespace(ns).mappings.set(name, id);
    return this.#intern({ id, ns, name });
  }

  internClass(ns: string, name: string): Global {
    const id = `${ns.replaceAll("-", "_")}.${name}`;
    this.put(ns, "imports", name, id);
    return this.#intern({ id, ns, name });
  }

  #intern(fresh: Global): Global {
    const existing = this.global(fresh.id);
    if (existing) return existing;
    this.#globals.set(fresh.id, fresh);
    return fresh;
  }
}
