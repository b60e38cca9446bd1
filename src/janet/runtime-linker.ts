import { brackets, call, global, symbol } from "./build.ts";
import type { Needs } from "./needs.ts";
import {
  type Branch,
  type Methods,
  type Reach,
  textWith,
  type Unit,
  type UnitSource,
} from "./runtime-units.ts";
import { emitText } from "./text-emitter.ts";

const takesNothing = /^\((def \S+\s+\(fn|defn) [^[]*\[\]/;

const loaderNeeds: Needs = { needs: ["jolt/on-demand", "jolt/later"], selectors: [], instantiates: [] };

/** A type that this makes may mix the methods of any of the library's. */
const typeMaker = "kernel/make-type";

/** Any program has strings, numbers and the like. */
const hostValues: Needs = { needs: ["kernel/host-classes"], selectors: [], instantiates: [] };

const onDemandMarker = `# The rest is methods, functions declared as later, and what only they use. Each is compiled when it is first needed.
(jolt/on-demand)
`;

function asAssignment(definition: string): string {
  return definition
    .replace(/^\(def /, "(set ")
    .replace(/^\(defn (\S+)(.*)/s, (_, name, rest) => `(set ${name} (fn ${name}${rest.trimEnd()})\n`);
}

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
  readonly #classes = new Map<string, Methods>();
  /** What the linked methods send to their own receivers. */
  readonly #ownSelectors = new Set<string>();
  #pending: string[] = [];
  #ordered: string[] = [];
  #forward = new Set<string>();
  /** While it is set, the functions that can wait are listed here and not followed. */
  #waiting: Set<string> | undefined;
  /** What the program itself mentions. It may keep such a function as a value. */
  #named = new Set<string>();

  /** The classes that have instances, with their ancestors. Without it, code that comes later may make any. */
  readonly #inhabited: Set<string> | undefined;
  /** For each class that has no instances so far, the branches that one would take. */
  readonly #untaken = new Map<string, Branch[]>();

  constructor(source: UnitSource, inhabited?: Set<string>) {
    this.#source = source;
    this.#inhabited = inhabited;
  }

  /** A linker for a program with just these needs. It leaves out the branches for classes that the program never makes. */
  static closed(source: UnitSource, needs: Needs): RuntimeLinker {
    // A branch may open after its unit has been placed, so a first linker only finds the classes.
    const inhabited = new Set<string>();
    const scout = new RuntimeLinker(source, inhabited);
    scout.#follow(hostValues);
    scout.#follow(needs);
    scout.#addPending();
    return new RuntimeLinker(source, inhabited);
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
      const text = textWith(this.#unit(name), (branch) => this.#canBeTaken(branch));
      return this.#forward.has(name) ? asAssignment(text) : text;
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
    if (name === typeMaker) for (const selector of this.#ownSelectors) this.#send(selector);
  }

  #canBeTaken({ classes }: Branch): boolean {
    return classes.some((name) => this.#inhabited?.has(name) !== false);
  }

  #follow({ needs, selectors, instantiates, branches = [] }: Reach): void {
    for (const name of needs) this.#add(name);
    for (const branch of branches) {
      if (this.#canBeTaken(branch)) this.#follow(branch);
      else
        for (const name of branch.classes)
          this.#untaken.set(name, [...(this.#untaken.get(name) ?? []), branch]);
    }
    for (const selector of selectors) this.#send(selector);
    for (const name of instantiates) {
      if (this.#classes.has(name)) continue;
      const { methods = {}, ancestors = [] } = this.#source.unit(name) ?? {};
      this.#classes.set(name, methods);
      this.#pending.push(name);
      for (const selector of this.#selectors) this.#answer(methods, selector);
      for (const ancestor of ancestors) this.#inhabit(ancestor);
    }
  }

  #inhabit(name: string): void {
    if (this.#inhabited?.has(name) !== false) return;
    this.#inhabited.add(name);
    for (const branch of this.#untaken.get(name) ?? []) this.#follow(branch);
  }

  #send(selector: string): void {
    if (this.#selectors.has(selector)) return;
    this.#selectors.add(selector);
    for (const methods of this.#classes.values()) this.#answer(methods, selector);
  }

  /** Links a class's method, and those that it calls on the same object. `callers` are on the way here. */
  #answer(methods: Methods, selector: string, callers: readonly string[] = []): void {
    const name = methods[selector];
    if (name === undefined || callers.includes(selector)) return;
    this.#pending.push(name);
    for (const own of this.#unit(name).ownSelectors ?? []) {
      this.#ownSelectors.add(own);
      if (this.#state.has(typeMaker)) this.#send(own);
      else this.#answer(methods, own, [...callers, selector]);
    }
  }
}
