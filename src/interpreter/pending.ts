// Lets macros see the program so far without running it: a form runs only once a macro depends on it.
import type { Node } from "../analyzer/ast.ts";
import type { Global } from "../analyzer/globals.ts";
import { calledId, coreId, fnNode } from "../analyzer/nodes.ts";
import { referencesOf, referenceTest } from "../analyzer/references.ts";
import { children, visit } from "../analyzer/walk.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { host } from "./host.ts";
import { Interrupted } from "./interrupt-flag.ts";
import { tagOf } from "./kernel/objects.ts";
import type { Runtime } from "./runtime.ts";
import { FatalCompileError } from "./uncatchable.ts";
import type { Fn, Value } from "./values.ts";

interface Pending {
  readonly index: number;
  readonly node: Node;
  readonly span: Span | undefined;
  done: boolean;
}

/** Lets a watching build learn what a macro call depends on. */
export interface PendingObserver {
  /** The macro itself reads a var, as opposed to a form that runs for its sake. */
  read(id: string): void;
  macro(): void;
}

const alteringCalls = new Set(["alter-var-root", "alter-meta!", "reset-meta!"].map(coreId));
const mutableMakers = /^clojure\.core\/(atom|volatile!|ref|agent)$/;

export class PendingForms {
  observer: PendingObserver | undefined;
  /** Throws for a var whose definition had an error. */
  checkUsable: ((id: string) => void) | undefined;
  /** Told of each form, with the globals that it builds or alters. */
  onAdd: ((node: Node, changed: readonly string[], isDeclaration: boolean) => void) | undefined;
  readonly #runtime: Runtime;
  readonly #forms: Pending[] = [];
  /** By var: the forms that define it, or that extend it as a multimethod or protocol. */
  readonly #builders = new Map<string, Pending[]>();
  /** By var: the forms that take it as an object or redefine it from inside a function, and so may alter it. */
  readonly #alterers = new Map<string, Pending[]>();
  /** By var, for the first `#indexed` forms. */
  readonly #mentioners = new Map<string, Pending[]>();
  #indexed = 0;
  #declarations: Pending[] = [];
  #running: Pending | undefined;
  #macro: Global | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    runtime.vars.beforeRead = (id) => this.#update(id);
  }

  add(node: Node, span: Span | undefined): void {
    const form: Pending = { index: this.#forms.length, node, span, done: false };
    this.#forms.push(form);
    this.#runtime.vars.expire();
    if (this.#isDeclaration(node)) this.#declarations.push(form);
    const built: string[] = [];
    const register = (inner: Node): void => {
      if (inner.op === "def") built.push(inner.id);
      else if ("args" in inner && this.#isDeclaration(inner))
        for (const arg of inner.args) if (arg.op === "global") built.push(arg.id);
      if (inner.op !== "fn") children(inner).forEach(register);
    };
    register(node);
    const altered = alteredVars(node);
    for (const id of built) append(this.#builders, id, form);
    for (const id of altered) append(this.#alterers, id, form);
    this.onAdd?.(node, [...built, ...altered], this.#isDeclaration(node));
    if (node.op === "def" && node.meta) {
      const meta = fnNode([], node.meta);
      this.#runtime.vars.describe(node.id, () => (this.#runtime.evaluate(meta) as Fn)());
    }
  }

  /** A form that failed where the program runs is never replayed. */
  retract(node: Node): void {
    const form = this.#forms.findLast((candidate) => candidate.node === node);
    if (form) form.done = true;
  }

  get isReplaying(): boolean {
    return this.#running !== undefined;
  }

  forget(id: string): void {
    this.#builders.delete(id);
  }

  /** The forms so far that define, extend or alter a global. */
  formsBehind(id: string): Node[] {
    return [...(this.#builders.get(id) ?? []), ...(this.#alterers.get(id) ?? [])].map(({ node }) => node);
  }

  /** Runs a macro with every declaration so far in force. */
  forMacro<Result>(macro: Global, expand: () => Result): Result {
    const outer = this.#macro;
    this.#macro = macro;
    this.observer?.macro();
    try {
      const declarations = this.#declarations;
      this.#declarations = [];
      for (const form of declarations) {
        try {
          this.#run(form);
        } catch (error) {
          // It fails again, and is reported, if the macro reads what it extends.
          form.done = false;
          if (!(error instanceof Interrupted)) continue;
          this.#declarations = declarations;
          throw error;
        }
      }
      return expand();
    } finally {
      this.#macro = outer;
    }
  }

  #isDeclaration(node: Node): boolean {
    return (
      (node.op === "primitive" && node.name === "add-method") ||
      changesReaders(node) ||
      this.#runtime.env.global(calledId(node) ?? "")?.declaration === true
    );
  }

  #update(id: string): void {
    if (!this.#running) this.observer?.read(id);
    this.checkUsable?.(id);
    const limit = this.#running?.index ?? this.#forms.length;
    const isDue = (form: Pending): boolean => !form.done && form.index < limit;
    const builders = this.#builders.get(id) ?? [];
    for (const form of builders) if (isDue(form)) this.#run(form);
    const holdsState =
      holdsMutable(this.#runtime.vars.peek(id) ?? null, new Set()) ||
      builders.some((form) => this.#closesOverState(form));
    const touching = [...(this.#alterers.get(id) ?? []), ...(holdsState ? this.#mentioning(id) : [])];
    for (const form of this.#reaching(touching))
      if (isDue(form) && !isFunctionDefinition(form.node)) this.#run(form);
  }

  #closesOverState({ node }: Pending): boolean {
    return node.op === "let" && referencesOf(node).some(({ id }) => mutableMakers.test(id));
  }

  /** These forms, and those that mention a function among them, in order. */
  #reaching(forms: readonly Pending[]): Pending[] {
    const reaching = new Set(forms);
    for (const { node } of reaching)
      if (node.op === "def") for (const form of this.#mentioning(node.id)) reaching.add(form);
    return [...reaching].sort((a, b) => a.index - b.index);
  }

  #mentioning(id: string): readonly Pending[] {
    for (; this.#indexed < this.#forms.length; this.#indexed++) {
      const form = this.#forms[this.#indexed] as Pending;
      for (const reference of referencesOf(form.node))
        if (reference.op !== "def") append(this.#mentioners, reference.id, form);
    }
    return this.#mentioners.get(id) ?? [];
  }

  #run(form: Pending): void {
    if (form.done) return;
    form.done = true;
    const [outerHost, outerForm] = [host.current, this.#running];
    const discard = (): void => {};
    const permit = (effect: string): never => {
      const needer = this.#macro ? `the macro ${this.#macro.id}` : "the compiler";
      const hint =
        "Compiling never has that effect. Do it in the macro itself, or keep the macro from reading this state.";
      throw new FatalCompileError(
        `${needer} needs this form's result, but the form would ${effect}`,
        form.span,
        hint,
      );
    };
    host.current = { writeOut: discard, writeError: discard, flush: discard, permit };
    this.#running = form;
    try {
      // Its metadata was recorded when it was added, and a macro may have changed that since.
      this.#runtime.execute(form.node.op === "def" ? { ...form.node, meta: undefined } : form.node);
    } catch (error) {
      if (error instanceof Interrupted) form.done = false;
      throw error;
    } finally {
      [host.current, this.#running] = [outerHost, outerForm];
    }
  }
}

function changesReaders(node: Node): boolean {
  const target = /^clojure\.core\/(alter-var-root|var-set)$/.test(calledId(node) ?? "") && children(node)[1];
  return (
    !!target &&
    target.op === "var" &&
    /^clojure\.core\/\*(data-readers|default-data-reader-fn)\*$/.test(target.id)
  );
}

function append(index: Map<string, Pending[]>, id: string, form: Pending): void {
  const forms = index.get(id);
  if (forms) forms.push(form);
  else index.set(id, [form]);
}

const mayAlter = referenceTest((node, statement) =>
  node.op === "def" ? node !== statement : alteringCalls.has(node.id),
);

function alteredVars(statement: Node): string[] {
  const altered: string[] = [];
  if (!mayAlter(statement)) return altered;
  visit(statement, (node) => {
    if (node.op === "def" && node !== statement) altered.push(node.id);
    const target = alteringCalls.has(calledId(node) ?? "") ? children(node)[1] : undefined;
    if (target?.op === "var") altered.push(target.id);
  });
  return altered;
}

export function isFunctionDefinition(node: Node): boolean {
  return node.op === "def" && (node.init === undefined || node.init.op === "fn");
}

const mutableClasses =
  /^(clojure\.lang\.(Atom|Volatile|Ref|Agent)|java\.util\.(?!regex|UUID|Date|Collection|List|Set|Map|Random|Comparator|concurrent\.Callable).*|java\.lang\.StringBu.*)$/;

function holdsMutable(value: Value, seen: Set<Value>): boolean {
  if (!Array.isArray(value) || seen.has(value)) return false;
  seen.add(value);
  const name = tagOf(value)?.name ?? "";
  if (/^clojure\.lang\.(Var|MultiFn|Namespace|LazySeq)$/.test(name)) return false;
  return mutableClasses.test(name) || value.some((item) => holdsMutable(item, seen));
}
