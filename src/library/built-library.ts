import type { Node } from "../analyzer/ast.ts";
import type { Global, Library, Primitive } from "../analyzer/globals.ts";
import type { Unit, UnitSource } from "../janet/runtime-units.ts";
import { memoized } from "../system/memoized.ts";
import { builtLibraryPath } from "../system/package-paths.ts";
import { RecordStore } from "./store.ts";

/** The library as the package's build left it. */
class BuiltLibrary implements Library, UnitSource {
  readonly global: (id: string) => Global | undefined;
  readonly primitive: (name: string) => Primitive | undefined;
  readonly code: (id: string) => Node | undefined;
  readonly unit: (name: string) => Unit | undefined;
  readonly namespace: (name: string) => ReadonlyMap<string, string> | undefined;

  constructor(store: RecordStore) {
    this.global = memoized((id) => store.get<Global>(`global ${id}`));
    this.primitive = memoized((name) => store.get<Primitive>(`primitive ${name}`));
    this.code = memoized((id) => store.get<Node>(`code ${id}`));
    this.unit = memoized((name) => store.get<Unit>(`unit ${name}`));
    this.namespace = memoized((name) => {
      const entries = store.get<[string, string][]>(`namespace ${name}`);
      return entries && new Map(entries);
    });
  }
}

let shared: BuiltLibrary | undefined;

export function standardLibrary(): Library & UnitSource {
  shared ??= new BuiltLibrary(new RecordStore(builtLibraryPath));
  return shared;
}
