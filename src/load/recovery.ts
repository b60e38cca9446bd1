// After an error the compiler carries on, and stays silent about whatever only follows from that error.
import type { Environment } from "../analyzer/environment.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { FatalCompileError } from "../interpreter/uncatchable.ts";
import { type Form, itemsOf } from "../reader/forms.ts";

const followsFromError = "this depends on a form that has an error";

export class Recovery {
  readonly #env: Environment;
  /** The vars whose definitions failed. */
  readonly #broken = new Set<string>();
  /** As `ns/name`: the classes, aliases and referred names that a failed form would have introduced. */
  readonly #excused = new Set<string>();
  /** Namespaces that may lack any name, because their file could not be read to the end or a `use` failed. */
  readonly #incomplete = new Set<string>();
  readonly #faultyPaths = new Set<string | undefined>();
  readonly #reported = new Set<string>();

  constructor(env: Environment) {
    this.#env = env;
  }

  /** False for a diagnostic that repeats or follows from an earlier one. */
  isNews({ severity, message, span }: Diagnostic): boolean {
    const key = `${span?.source.path} ${span?.start} ${message}`;
    if (message === followsFromError || this.#reported.has(key)) return false;
    this.#reported.add(key);
    if (this.#faultyPaths.has(/^(.+) does not define the namespace /.exec(message)?.[1])) return false;
    if (severity === "error") this.#faultyPaths.add(span?.source.path ?? "");
    const alias = /^unknown alias (.+)$/.exec(message)?.[1];
    if (alias !== undefined) return !this.#isExcused(alias, "");
    const unresolved = /^unable to resolve (?:symbol|class): (?:([^/]+)\/)?(.+)$/.exec(message);
    if (unresolved) return !this.#isExcused(unresolved[1], unresolved[2] as string);
    return !this.#incomplete.has(/^\S+ does not exist in (\S+)$/.exec(message)?.[1] ?? "");
  }

  /** Stops a macro call that needs the var, if that has no sound value. */
  checkUsable(id: string): void {
    if (this.#broken.has(id)) throw new FatalCompileError(followsFromError);
  }

  /** Each further call of the macro might take as long to fail. */
  noteRunaway(id: string): void {
    this.#broken.add(id);
  }

  noteDefined(id: string): void {
    this.#broken.delete(id);
  }

  /** Gives a var to each name that the form looks meant to define. */
  noteFailedForm(form: Form): void {
    const [head, ...operands] = form.kind === "list" ? form.items : [];
    if (head?.kind !== "symbol") return;
    if (head.name === "ns") this.noteUnreadableRest();
    if (/^(do|let|when|binding)$/.test(head.name))
      for (const operand of operands) this.noteFailedForm(operand);
    const defined = head.name === "declare" ? operands : operands.slice(0, 1);
    if (head.name === "defprotocol")
      defined.push(...operands.flatMap((method) => itemsOf(method).slice(0, 1)));
    for (const name of defined)
      if (name.kind === "symbol" && name.ns === undefined) this.noteFailedDefinition(head.name, name.name);
  }

  noteFailedDefinition(definer: string, name: string): void {
    if (!/^(def|declare$)/.test(definer) || definer === "defmethod") return;
    const env = this.#env;
    const isType = /^def(record|type|interface)$/.test(definer);
    if (isType || definer === "defprotocol") this.#excused.add(`${env.current}/${name}`);
    for (const varName of isType ? [`->${name}`, `map->${name}`] : [name]) {
      const global = env.internVar(env.current, varName);
      if (global.library) continue;
      global.macro ||= definer === "defmacro";
      global.signature = undefined;
      this.#broken.add(global.id);
    }
  }

  /** `spec` is an argument of `require`, `use` or `import`. */
  noteFailedSpec(spec: Form, refersAll: boolean): void {
    const { current } = this.#env;
    if (refersAll || (spec.kind === "keyword" && spec.name === "all")) this.#incomplete.add(current);
    if (spec.kind === "symbol") this.#excused.add(`${current}/${spec.name}`);
    for (const item of itemsOf(spec)) this.noteFailedSpec(item, false);
  }

  /** `spec` was required without fault. */
  noteSpec(spec: Form, refersAll: boolean): void {
    const [library, ...options] = spec.kind === "symbol" ? [spec] : itemsOf(spec);
    if (library?.kind !== "symbol" || !this.#incomplete.has(library.name)) return;
    if (refersAll || options.some((option) => option.kind === "keyword" && option.name === "all"))
      this.#incomplete.add(this.#env.current);
  }

  noteUnreadableRest(): void {
    this.#incomplete.add(this.#env.current);
  }

  get hasIncompleteNamespaces(): boolean {
    return this.#incomplete.size > 0;
  }

  #isExcused(prefix: string | undefined, name: string): boolean {
    const env = this.#env;
    const isExcusedHere = (text: string): boolean =>
      this.#excused.has(`${env.current}/${text}`) ||
      this.#excused.has(text.replace(/\.(?=[^.]+$)/, "/").replaceAll("_", "-"));
    if (prefix === undefined) return this.#incomplete.has(env.current) || isExcusedHere(name);
    const ns = env.findNamespace(env.current)?.aliases.get(prefix) ?? prefix;
    return env.findNamespace(ns)
      ? this.#incomplete.has(ns)
      : this.#incomplete.has(env.current) || isExcusedHere(prefix);
  }
}
