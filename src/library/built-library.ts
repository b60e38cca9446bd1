import { readFileSync } from "node:fs";
import type { Node } from "../analyzer/ast.ts";
import type { Global, Library, Primitive } from "../analyzer/globals.ts";
import type { Unit, UnitSource } from "../janet/runtime-linker.ts";
import { builtLibraryPath } from "./location.ts";
import { RecordStore } from "./store.ts";

/** The library as the package's build left it. */
export class BuiltLibrary implements Library, UnitSource {
  readonly #store: RecordStore;
  readonly #namespaces = new Map<string, ReadonlyMap<string, string>>();

  constructor(store: RecordStore) {
    this.#store = store;
  }

  global(id: string): Global | undefined {
    return this.#store.get(`global ${id}`);
  }

  namespace(name: string): ReadonlyMap<string, string> | undefined {
    const entries = this.#store.get<[string, string][]>(`namespace ${name}`);
    if (entries && !this.#namespaces.has(name)) this.#namespaces.set(name, new Map(entries));
    return this.#namespaces.get(name);
  }

  primitive(name: string): Primitive | undefined {
    return this.#store.get(`primitive ${name}`);
  }

  code(id: string): Node | undefined {
    return this.#store.get(`code ${id}`);
  }

  unit(name: string): Unit | undefined {
    return this.#store.get(`unit ${name}`);
  }
}

let shared: BuiltLibrary | undefined;

export function standardLibrary(): BuiltLibrary {
  shared ??= new BuiltLibrary(new RecordStore(readFileSync(builtLibraryPath)));
  return shared;
}
