import { unusedName } from "../janet/names.ts";
import type { Module } from "../load/module-recorder.ts";

/** Prefixes that the runtime or Janet's own library uses. */
const reservedPrefixes =
  /^(clj|rt|jolt|kernel|array|buffer|string|table|tuple|math|os|int|fiber|file|[A-Z].*|clojure\..*)$/;

/** The names under which one module imports the others. */
export class ImportPrefixes {
  readonly #module: Module;
  readonly #prefixes = new Map<Module, string>();

  constructor(importer: Module) {
    this.#module = importer;
  }

  /** Those that have been given a prefix so far. */
  get modules(): Module[] {
    return [...this.#prefixes.keys()];
  }

  of(module: Module): string {
    let prefix = this.#prefixes.get(module);
    if (prefix === undefined) {
      const wanted = this.#module.aliases.get(module.ns ?? "") ?? module.ns?.split(".").at(-1) ?? module.path;
      const taken = new Set(this.#prefixes.values());
      prefix = unusedName(
        reservedPrefixes.test(wanted) ? `my-${wanted}` : wanted,
        (name) => taken.has(name) || /^(nil|true|false)$/.test(name),
      );
      this.#prefixes.set(module, prefix);
    }
    return prefix;
  }
}
