import type { Needs } from "./needs.ts";

/** One top-level form of the runtime. */
export interface Unit extends Needs {
  readonly text: string;
  /** For a class: the unit behind each selector that its instances answer to. */
  readonly methods?: Readonly<Record<string, string>>;
}

export interface UnitSource {
  /** Undefined for a name that Janet itself defines. */
  unit(name: string): Unit | undefined;
}

/** Picks the part of the runtime that code reaches. A method is reached when both its class and its selector are. */
export class RuntimeLinker {
  readonly #source: UnitSource;
  readonly #state = new Map<string, "open" | "done">();
  readonly #selectors = new Set<string>();
  readonly #classes = new Map<string, Readonly<Record<string, string>>>();
  #pending: string[] = [];
  #ordered: string[] = [];
  #forward = new Set<string>();

  constructor(source: UnitSource) {
    this.#source = source;
  }

  /** Janet source for whatever these needs add to those linked before. */
  link(needs: Needs): string {
    this.#follow(needs);
    for (const name of this.#pending) this.#add(name);
    const declarations = [...this.#forward].map((name) => `(var ${name} nil)\n`).join("");
    const definitions = this.#ordered.map((name) => {
      const { text } = this.#source.unit(name) as Unit;
      return this.#forward.has(name) ? text.replace("(def ", "(set ") : text;
    });
    [this.#pending, this.#ordered, this.#forward] = [[], [], new Set()];
    return (declarations ? [declarations, ...definitions] : definitions).join("\n");
  }

  #add(name: string): void {
    const state = this.#state.get(name);
    // Janet binds names in order, so the function that closes a cycle is declared first.
    if (state === "open") this.#forward.add(name);
    const unit = state ? undefined : this.#source.unit(name);
    if (!unit) return;
    this.#state.set(name, "open");
    this.#follow(unit);
    this.#state.set(name, "done");
    this.#ordered.push(name);
  }

  #follow({ needs, selectors, instantiates }: Needs): void {
    for (const name of needs) this.#add(name);
    for (const selector of selectors) {
      if (this.#selectors.has(selector)) continue;
      this.#selectors.add(selector);
      for (const methods of this.#classes.values()) this.#queue(methods[selector]);
    }
    for (const name of instantiates) {
      if (this.#classes.has(name)) continue;
      const methods = this.#source.unit(name)?.methods ?? {};
      this.#classes.set(name, methods);
      this.#queue(name);
      for (const selector of this.#selectors) this.#queue(methods[selector]);
    }
  }

  #queue(name: string | undefined): void {
    if (name !== undefined) this.#pending.push(name);
  }
}
