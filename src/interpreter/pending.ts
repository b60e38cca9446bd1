// Lets macros see the program so far without running it: a form runs only once a macro depends on it.
import type { Node } from "../analyzer/ast.ts";
import type { Global } from "../analyzer/globals.ts";
import { calledId, fnNode } from "../analyzer/nodes.ts";
import { children, visit } from "../analyzer/walk.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { host } from "./host.ts";
import { FatalCompileError } from "./interruptions.ts";
import { tagOf } from "./kernel/objects.ts";
import type { Runtime } from "./runtime.ts";
import type { Fn, Value } from "./values.ts";

interface Pending {
  readonly index: number;
  readonly node: Node;
  readonly span: Span | undefined;
  done: boolean;
  uses?: Uses;
}

interface Uses {
  readonly mentions: Set<string>;
  /** The vars that it takes as objects or redefines from inside a function, and so may alter. */
  readonly alters: Set<string>;
}

const mutableMakers = /^clojure\.core\/(atom|volatile!|ref|agent)$/;

export class PendingForms {
  readonly #runtime: Runtime;
  readonly #forms: Pending[] = [];
  /** By var: the forms that define it, or that extend it as a multimethod or protocol. */
  readonly #builders = new Map<string, Pending[]>();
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
    const register = (inner: Node): void => {
      const extended = this.#isDeclaration(inner) && "args" in inner ? inner.args : [];
      const built =
        inner.op === "def" ? [inner.id] : extended.flatMap((arg) => (arg.op === "global" ? [arg.id] : []));
      for (const id of built) this.#builders.set(id, [...(this.#builders.get(id) ?? []), form]);
      if (inner.op !== "fn") children(inner).forEach(register);
    };
    register(node);
    if (node.op === "def" && node.meta) {
      const meta = fnNode([], node.meta);
      this.#runtime.vars.describe(node.id, () => (this.#runtime.evaluate(meta) as Fn)());
    }
  }

  forget(id: string): void {
    this.#builders.delete(id);
  }

  /** Runs a macro with every declaration so far in force. */
  forMacro<Result>(macro: Global, expand: () => Result): Result {
    const outer = this.#macro;
    this.#macro = macro;
    try {
      const declarations = this.#declarations;
      this.#declarations = [];
      for (const form of declarations) {
        try {
          this.#run(form);
        } catch {
          // It fails again, and is reported, if the macro reads what it extends.
          form.done = false;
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
    const limit = this.#running?.index ?? this.#forms.length;
    const isDue = (form: Pending): boolean => !form.done && form.index < limit;
    const builders = this.#builders.get(id) ?? [];
    for (const form of builders) if (isDue(form)) this.#run(form);
    const holdsState =
      holdsMutable(this.#runtime.vars.peek(id) ?? null, new Set()) ||
      builders.some((form) => this.#closesOverState(form));
    const touches = ({ mentions, alters }: Uses): boolean =>
      alters.has(id) || (holdsState && mentions.has(id));
    if (!this.#forms.some((form) => touches(this.#uses(form)))) return;
    const reaching = this.#reaching(touches);
    for (const form of this.#forms)
      if (isDue(form) && reaching.has(form) && !isFunctionDefinition(form.node)) this.#run(form);
  }

  #closesOverState(form: Pending): boolean {
    return form.node.op === "let" && [...this.#uses(form).mentions].some((id) => mutableMakers.test(id));
  }

  /** The forms that touch something themselves, or that mention a function which does. */
  #reaching(touches: (uses: Uses) => boolean): Set<Pending> {
    const reaching = new Set(this.#forms.filter((form) => touches(this.#uses(form))));
    for (const { node } of reaching) {
      if (node.op !== "def") continue;
      for (const form of this.#forms) if (this.#uses(form).mentions.has(node.id)) reaching.add(form);
    }
    return reaching;
  }

  #uses(form: Pending): Uses {
    if (!form.uses) {
      const uses: Uses = { mentions: new Set(), alters: new Set() };
      visit(form.node, (node) => {
        if (node.op === "global" || node.op === "var") uses.mentions.add(node.id);
        if (node.op === "def" && node !== form.node) uses.alters.add(node.id);
        const target = /^clojure\.core\/(alter-var-root|alter-meta!|reset-meta!)$/.test(calledId(node) ?? "")
          ? children(node)[1]
          : undefined;
        if (target?.op === "var") uses.alters.add(target.id);
      });
      form.uses = uses;
    }
    return form.uses;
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

function isFunctionDefinition(node: Node): boolean {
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
