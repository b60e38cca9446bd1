import { basename } from "node:path";
import type { Source } from "../diagnostics/diagnostic.ts";
import type { Runtime } from "../interpreter/runtime.ts";
import { textHash } from "../reader/text-hash.ts";

const rangeSize = 1e7;

/** Gives each file its own numbers for `gensym`, so that its output does not depend on what was expanded before it. */
export class GensymRanges {
  readonly #runtime: Runtime;
  readonly #taken = new Set<number>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get last(): number {
    return this.#counter()[0];
  }

  set last(value: number) {
    this.#counter()[0] = value;
  }

  within(source: Source, action: () => void): void {
    let range = 1 + (textHash(basename(source.path)) % 9000);
    while (this.#taken.has(range)) range++;
    this.#taken.add(range);
    const outer = this.last;
    this.last = range * rangeSize;
    try {
      action();
    } finally {
      this.last = outer;
    }
  }

  #counter(): [number] {
    return this.#runtime.vars.libraryValue("clojure.core/gensym-counter") as [number];
  }
}
