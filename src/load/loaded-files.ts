// Which files and namespaces have been loaded, and which are being loaded now.
import { resolve } from "node:path";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Reload } from "../interpreter/kernel/compiler.ts";

export interface OpenFile {
  readonly source: Source;
  ns?: string | undefined;
  /** Its `ns` form has run, after which, as on the JVM, the namespace counts as loaded. */
  isDeclared?: boolean;
}

export class LoadedFiles {
  readonly #loaded = new Set<string>();
  /** The file in which each namespace was first entered. */
  readonly #homes = new Map<string, Source | undefined>();
  readonly #open: OpenFile[] = [];
  /** During a `:reload-all`, the namespaces that it has reached. */
  #reloaded: Set<string> | undefined;

  get current(): OpenFile | undefined {
    return this.#open.at(-1);
  }

  openNamespaces(): (string | undefined)[] {
    return this.#open.map(({ ns }) => ns);
  }

  isLoaded(source: Source): boolean {
    return this.#loaded.has(resolve(source.path));
  }

  markLoaded(source: Source): void {
    this.#loaded.add(resolve(source.path));
  }

  wasEntered(ns: string): boolean {
    return this.#homes.has(ns);
  }

  homeOf(ns: string): Source | undefined {
    return this.#homes.get(ns);
  }

  noteEntered(ns: string): void {
    if (this.#homes.has(ns) || ns === "user") return;
    this.#homes.set(ns, this.current?.source);
    if (this.current) this.current.ns ??= ns;
  }

  forget(ns: string): void {
    this.#homes.delete(ns);
  }

  /** A file whose loading throws counts as not loaded. */
  whileOpen(source: Source, ns: string | undefined, load: () => void): void {
    this.#open.push({ source, ns });
    try {
      load();
    } catch (error) {
      this.#loaded.delete(resolve(source.path));
      if (ns !== undefined) this.forget(ns);
      throw error;
    } finally {
      this.#open.pop();
    }
  }

  /** Tells `load` whether the namespace must be loaded even if it has been. */
  requiring(ns: string, reload: Reload, load: (again: boolean) => boolean): boolean {
    const outer = this.#reloaded;
    const reloaded = outer ?? (reload === "all" ? new Set<string>() : undefined);
    const again = reloaded ? !reloaded.has(ns) : reload !== false;
    this.#reloaded = reloaded?.add(ns);
    try {
      return load(again);
    } finally {
      this.#reloaded = outer;
    }
  }

  /** The chain of requires that leads from the namespace back to itself, if requiring it now would close one. */
  cycleThrough(name: string): string[] | undefined {
    const start = this.#open.findIndex(({ ns, isDeclared }) => ns === name && !isDeclared);
    if (start < 0 || start === this.#open.length - 1) return undefined;
    return [...this.#open.slice(start).map(({ ns, source }) => ns ?? source.path), name];
  }
}
