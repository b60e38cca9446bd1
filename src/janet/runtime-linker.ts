import { brackets, call, global, symbol } from "./build.ts";
import type { Needs } from "./needs.ts";
import { emitText } from "./text-emitter.ts";

/** One top-level form of the runtime. */
export interface Unit extends Needs {
  readonly text: string;
  /** For a class: the unit behind each selector that its instances answer to. */
  readonly methods?: Readonly<Record<string, string>>;
  /** A function that Janet may compile when it is first called. */
  readonly canWait?: boolean;
}

export interface UnitSource {
  /** Undefined for a name that Janet itself defines. */
  unit(name: string): Unit | undefined;
}

const takesNothing = /^\((def \S+\s+\(fn|defn) [^[]*\[\]/;

const loaderNeeds: Needs = { needs: ["jolt/on-demand", "jolt/later"], selectors: [], instantiates: [] };

const onDemandMarker = `# The rest is methods, functions declared as later, and what only they use. Each is compiled when it is first needed.
(jolt/on-demand)
`;

/** Adds forms to a runtime, among those that run when it is loaded. */
export function extendRuntime(runtime: string, forms: readonly string[]): string {
  const end = runtime.includes(onDemandMarker) ? runtime.indexOf(onDemandMarker) : runtime.length;
  return [runtime.slice(0, end).trimEnd(), "", ...forms, runtime.slice(end)].join("\n");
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
  /** While it is set, the functions that can wait are listed here and not followed. */
  #waiting: Set<string> | undefined;
  /** What the program itself mentions. It may keep such a function as a value. */
  #named = new Set<string>();

  constructor(source: UnitSource) {
    this.#source = source;
  }

  /** Janet source for whatever these needs add to those linked before. */
  link(needs: Needs): string {
    this.#follow(needs);
    this.#addPending();
    return this.#takeSource();
  }

  /** Like `link`, for a whole program: its source loads faster, but only its needs can be named from outside. */
  linkLazily(needs: Needs): string {
    const loader = this.link(loaderNeeds);
    const waiting = new Set<string>();
    this.#waiting = waiting;
    this.#named = new Set(needs.needs);
    this.#follow(needs);
    const eager = this.#takeSource();
    this.#addPending();
    // The set grows while it is walked.
    for (const name of waiting) {
      this.#follow(this.#unit(name));
      this.#addPending();
    }
    this.#ordered.push(...waiting);
    const declared = [...waiting].map((name) =>
      takesNothing.test(this.#unit(name).text) ? brackets([symbol(name)]) : symbol(name),
    );
    const standIns = emitText([call(global("jolt/later"), ...declared)]);
    return [loader, standIns, eager, onDemandMarker, this.#takeSource()].join("\n");
  }

  #unit(name: string): Unit {
    return this.#source.unit(name) as Unit;
  }

  #takeSource(): string {
    const declarations = [...this.#forward].map((name) => `(var ${name} nil)\n`).join("");
    const definitions = this.#ordered.map((name) => {
      const { text } = this.#unit(name);
      return this.#forward.has(name) ? text.replace("(def ", "(set ") : text;
    });
    [this.#ordered, this.#forward] = [[], new Set()];
    return (declarations ? [declarations, ...definitions] : definitions).join("\n");
  }

  #addPending(): void {
    for (const name of this.#pending) this.#add(name);
    this.#pending = [];
  }

  #add(name: string): void {
    const state = this.#state.get(name);
    // Janet binds names in order, so the function that closes a cycle is declared first.
    if (state === "open") this.#forward.add(name);
    const unit = state ? undefined : this.#source.unit(name);
    if (!unit) return;
    if (unit.canWait && this.#waiting && !this.#named.has(name)) {
      this.#waiting.add(name);
    } else {
      this.#state.set(name, "open");
      this.#follow(unit);
      this.#ordered.push(name);
    }
    this.#state.set(name, "done");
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
