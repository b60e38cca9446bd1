// Lets macros see the program so far without running it: a form runs only once a macro depends on it.
import type { InvokeNode, Node } from "../../analyzer/ast.ts";
import type { Global, Library } from "../../analyzer/globals.ts";
import {
  callCore,
  calledCore,
  calledId,
  coreId,
  fnNode,
  isConstant,
  stringNode,
} from "../../analyzer/nodes.ts";
import { referencesOf } from "../../analyzer/references.ts";
import { changesMultimethod } from "../../analyzer/state-changes.ts";
import { calledTraits, traitsOf } from "../../analyzer/traits.ts";
import type { Span } from "../../diagnostics/diagnostic.ts";
import { host } from "../../interpreter/host.ts";
import { observePrimitives } from "../../interpreter/observing.ts";
import type { Runtime } from "../../interpreter/runtime.ts";
import { FatalCompileError } from "../../interpreter/uncatchable.ts";
import type { Fn, Value } from "../../interpreter/values.ts";
import { Interrupted } from "../../system/interrupt-flag.ts";
import { unsure } from "./doubts.ts";
import { FormGraph, hierarchyReader, isFunctionDefinition, type TopForm } from "./form-graph.ts";
import { RootHistory } from "./root-history.ts";
import { StateLinks } from "./state-links.ts";

/** Lets a watching build learn what a macro call depends on. */
export interface PendingObserver {
  /** The macro itself reads a var, as opposed to a form that runs for its sake. */
  read(id: string): void;
  macro(): void;
  /** `changed` are the globals that the form builds or alters. */
  added(node: Node, changed: readonly string[], isDeclaration: boolean): void;
  /** It changed something, or saw something, that no var's code accounts for. */
  disturb(): void;
}

export class PendingForms {
  observer: PendingObserver | undefined;
  readonly graph: FormGraph;
  readonly links: StateLinks;
  readonly #runtime: Runtime;
  readonly #checkUsable: (id: string) => void;
  readonly #history = new RootHistory();
  readonly #done = new Set<TopForm>();
  /** What a form threw. It throws that again for each macro that needs it. */
  readonly #failures = new Map<TopForm, unknown>();
  /** Definitions that may read state which a macro has seen. They have to run before that changes. */
  readonly #readers = new Set<TopForm>();
  readonly #metadata = new Map<TopForm, Fn>();
  readonly #byNamespace = new Map<string, TopForm[]>();
  /** The vars whose state another program's forms have changed. */
  readonly #spoilt = new Set<string>();
  #declarations: TopForm[] = [];
  #running: TopForm | undefined;
  #macro: Global | undefined;
  #macroReads: Set<string> | undefined;

  /** `checkUsable` throws for a var whose definition had an error. */
  constructor(runtime: Runtime, checkUsable: (id: string) => void) {
    this.#runtime = runtime;
    this.#checkUsable = checkUsable;
    this.graph = new FormGraph(runtime.env);
    this.links = new StateLinks(runtime.vars, this.graph, runtime.env.library);
    runtime.vars.beforeRead = (id) => this.#read(id);
    runtime.vars.beforeObject = (id) => this.#updateMetadata(id);
    runtime.vars.afterStore = (id, root) => this.#history.note(id, this.#now, root);
    this.#watchNames();
  }

  /** Code that looks at a namespace finds the vars that exist at its own place in the program. */
  #watchNames(): void {
    const runtime = this.#runtime;
    observePrimitives(runtime, ["ns-get", "ns-keys"], (_, [ns]) => {
      if (this.#macro && !this.#macro.library) this.#runDue(this.graph.interning(ns as string));
    });
    const keys = runtime.primitive("ns-keys");
    const keysSoFar: Fn = (ns, table) =>
      (keys(ns as Value, table as Value) as string[]).filter(
        (name) => !this.#running || (this.graph.builders(`${ns}/${name}`)[0]?.index ?? -1) <= this.#now,
      );
    Object.assign(runtime.primitives, { "ns-keys": keysSoFar });
  }

  /** Runs the earlier forms that can reach these vars, for a change that no code shows, as in forcing a delay. */
  runUsers(ids: readonly string[]): void {
    this.#runDue(this.graph.reaching(ids.flatMap((id) => this.graph.mentioning(id))));
  }

  #runDue(forms: readonly TopForm[]): void {
    const due = forms.filter((form) => form.index < this.#now && !this.onlyHoldsCode(form));
    if (due.length > 0) this.observer?.disturb();
    for (const form of due.sort(inOrder)) {
      if (!this.#done.has(form)) this.runReaders(form.index);
      this.#run(form);
    }
  }

  add(statement: Node, span: Span | undefined): void {
    const node = withNamedNamespace(statement, this.#runtime.env.current, this.#runtime.env.library);
    const { form, changes } = this.graph.add(node, span);
    const { current } = this.#runtime.env;
    if (!this.#byNamespace.get(current)?.push(form)) this.#byNamespace.set(current, [form]);
    this.#runtime.vars.expire();
    const isDeclaration = this.#isDeclaration(node);
    if (this.#isAmbient(form, isDeclaration)) this.#declarations.push(form);
    this.observer?.added(node, changes, isDeclaration);
    if (node.op !== "def" || !node.meta) return;
    const { meta } = node;
    let value: Value | undefined;
    const describe: Fn = () => {
      const evaluate = (): Value => (this.#runtime.evaluate(fnNode([], meta)) as Fn)();
      value ??= node.computesMeta ? this.#within(form, evaluate) : evaluate();
      return value;
    };
    if (node.computesMeta) this.#metadata.set(form, describe);
    this.#runtime.vars.describe(node.id, describe);
  }

  /** A form that failed where the program runs is never replayed. */
  retract(node: Node): void {
    const form = this.graph.forms.findLast((candidate) => candidate.node === node);
    if (form) this.#done.add(form);
  }

  /** The form that is running for a macro's sake. */
  get running(): TopForm | undefined {
    return this.#running;
  }

  /** The macro that is being expanded. */
  get macro(): Global | undefined {
    return this.#macro;
  }

  /** The position in the program of the code that is running. A macro's lies between two forms. */
  get #now(): number {
    return this.#running?.index ?? this.graph.forms.length - 0.5;
  }

  /** The namespace's forms so far belong to another program, so none of them will run. */
  retire(ns: string): void {
    for (const form of this.#byNamespace.get(ns) ?? []) {
      if (this.#done.has(form) && !this.onlyHoldsCode(form) && this.graph.mayWrite(form.node))
        for (const id of this.links.holdersRead(form)) if (!id.startsWith(`${ns}/`)) this.#spoilt.add(id);
      this.#done.add(form);
      this.#failures.delete(form);
    }
    this.#byNamespace.delete(ns);
  }

  forget(id: string): void {
    this.graph.forget(id);
    this.#history.forget(id);
  }

  /** The forms so far that define, extend or alter a global. */
  formsBehind(id: string): Node[] {
    if (this.#isLibraryClass(id)) return [];
    return [...this.graph.builders(id), ...this.graph.changers(id)].map(({ node }) => node);
  }

  /** Runs a macro with the declarations in force that it could meet without naming their targets. */
  forMacro<Result>(macro: Global, expand: () => Result): Result {
    const outer = this.#macro;
    this.#macro = macro;
    this.observer?.macro();
    try {
      const declarations = this.#declarations;
      this.#declarations = [];
      try {
        for (const form of declarations) this.#attempt(form);
      } catch (error) {
        this.#declarations = declarations;
        throw error;
      }
      return expand();
    } finally {
      this.#macro = outer;
    }
  }

  /** Also tells whether a macro read a var that is itself an atom or the like. */
  watchingState<Result>(action: () => Result): { result: Result; readsState: boolean } {
    const read = new Set<string>();
    this.#runtime.vars.expire();
    this.#macroReads = read;
    try {
      const result = action();
      return { result, readsState: [...read].some((id) => this.links.isCell(id)) };
    } finally {
      this.#macroReads = undefined;
    }
  }

  /** Call before state changes. */
  runReaders(before: number = this.#now): void {
    for (const form of [...this.#readers].sort(inOrder))
      if (form.index < before && this.#readers.delete(form)) this.#attempt(form);
  }

  #isLibraryClass(id: string): boolean {
    return this.#runtime.env.library.global(id)?.class !== undefined;
  }

  #extendsLibrary({ provides }: TopForm): boolean {
    return provides.some((id) => this.#runtime.env.library.global(id) && !this.#isLibraryClass(id));
  }

  #isDeclaration(node: Node): boolean {
    return (
      (node.op === "primitive" && node.name === "add-method") ||
      changesSetting(node, this.#runtime.env.library) ||
      changesNamespaceMeta(node, this.#runtime.env.library) ||
      this.#runtime.env.global(calledId(node) ?? "")?.declaration === true
    );
  }

  /** The methods of the program's own multimethods wait until those are read. The library's are read unseen. */
  #isAmbient(form: TopForm, isDeclaration: boolean): boolean {
    const { node, provides } = form;
    const { env } = this.#runtime;
    if (!isDeclaration) return this.#extendsLibrary(form);
    return !(
      changesMultimethod(calledTraits(node, env.library)) && provides.every((id) => !env.library.global(id))
    );
  }

  /** Gives the root that the running code must see, if a later form has replaced it. */
  #read(id: string): Value | undefined {
    if (this.#isLibraryClass(id)) return undefined;
    if (this.#running) this.links.noteRead(this.#running, id);
    else this.observer?.read(id);
    if (!this.#running) this.#macroReads?.add(id);
    this.#checkUsable(id);
    if (this.#spoilt.has(id))
      throw new FatalCompileError(
        `another script of this compile has changed ${id}`,
        undefined,
        "Compile the scripts one at a time.",
      );
    this.#update(id);
    return this.#history.before(id, this.#now);
  }

  /** Code that gets hold of a var may read its metadata, without ever reading its value. */
  #updateMetadata(id: string): void {
    if (!this.#macro) return;
    const isDue = (form: TopForm): boolean => form.index < this.#now && !this.onlyHoldsCode(form);
    const due = this.graph.metadataChangers(id).filter(isDue);
    if (due.length > 0 && !this.#running) this.observer?.read(id);
    const since = this.#definitionInForce(id)?.index ?? 0;
    for (const form of due.sort(inOrder)) if (form.index > since) this.#run(form);
  }

  #update(id: string): void {
    const definition = this.#definitionInForce(id);
    if (definition) this.#run(definition);
    if (this.links.stateOf(id).multimethods.size > 0) this.#update(hierarchyReader);
    for (let version = -1; version !== this.links.version; ) {
      version = this.links.version;
      for (const form of this.#writers(id)) {
        if (!this.#done.has(form)) this.runReaders(form.index);
        this.#run(form);
        if (version !== this.links.version) break;
      }
    }
    for (const protocol of this.#protocolsBehind(id)) this.#update(protocol);
  }

  /** The last form so far that gives the var a whole new value, or else the first that gives it any. */
  #definitionInForce(id: string): TopForm | undefined {
    const builders = this.graph.builders(id).filter((form) => form.index < this.#now);
    const replaces = ({ node }: TopForm): boolean =>
      node.op === "def" && node.id === id && node.init !== undefined && !node.once;
    return builders.findLast(replaces) ?? builders[0];
  }

  /** The earlier forms that may have changed the var or the state in it, in order. */
  #writers(id: string): TopForm[] {
    const writers = new Set<TopForm>();
    const group = this.links.groupOf(id);
    for (const member of group.members) {
      const since = this.#definitionInForce(member);
      const isReplaced = (form: TopForm): boolean => since?.node.op === "def" && form.index < since.index;
      for (const form of this.graph.builders(member)) if (!isReplaced(form)) writers.add(form);
      for (const form of this.graph.changers(member))
        if (!isReplaced(form) && !this.onlyHoldsCode(form)) writers.add(form);
    }
    const isDue = (form: TopForm): boolean =>
      form.index < this.#now && (!this.#done.has(form) || this.#failures.has(form));
    let mayWrite: ((form: TopForm) => boolean) | undefined;
    for (const form of group.touching.filter(isDue)) {
      if (this.onlyHoldsCode(form)) continue;
      mayWrite ??= this.links.writerTest(group);
      if (mayWrite(form)) writers.add(form);
      else if (form.provides.length > 0) this.#readers.add(form);
    }
    // The library may call a method of its own multimethods and protocols from any later form.
    const hook = group.touching
      .filter((form) => this.#extendsLibrary(form))
      .sort(inOrder)
      .find((form) => this.links.writerTest(group)(form));
    for (const form of hook ? this.graph.forms.slice(hook.index) : [])
      if (!this.onlyHoldsCode(form)) writers.add(form);
    const due = [...writers].filter(isDue).sort(inOrder);
    if (due.length > 0 && this.links.stateOf(id).multimethods.size > 0)
      for (const form of this.graph.reaching(this.graph.mentioning(id)))
        if (form.node.op === "def" && !this.onlyHoldsCode(form) && isDue(form)) this.#readers.add(form);
    return due;
  }

  /** Running it calls none of the functions in it. */
  onlyHoldsCode({ node }: TopForm): boolean {
    if (node.op === "def") return isFunctionDefinition(node) && !node.computesMeta;
    return this.#isDeclaration(node);
  }

  /** A protocol's function reads its protocol only when its cache fails it. */
  #protocolsBehind(id: string): string[] {
    const { node } = this.graph.builders(id).at(-1) ?? {};
    if (!node || !isFunctionDefinition(node)) return [];
    return referencesOf(node).flatMap((reference) =>
      this.#runtime.env.global(reference.id)?.protocol && reference.id !== id ? [reference.id] : [],
    );
  }

  /** Its failure is reported only if a macro comes to need it. */
  #attempt(form: TopForm): void {
    try {
      this.#run(form);
    } catch (error) {
      if (error instanceof Interrupted) throw error;
    }
  }

  #run(form: TopForm): void {
    if (this.#failures.has(form)) throw this.#failures.get(form);
    if (this.#done.has(form)) return;
    this.#done.add(form);
    const { node } = form;
    try {
      // Its metadata was recorded when it was added, and a macro may have changed that since.
      this.#within(form, () =>
        this.#runtime.execute(node.op === "def" ? { ...node, meta: undefined } : node),
      );
      if (node.op === "def" && node.computesMeta && this.graph.mayWrite(node.meta as Node))
        this.#metadata.get(form)?.();
    } catch (error) {
      if (error instanceof Interrupted) this.#done.delete(form);
      else this.#failures.set(form, error);
      throw error;
    }
    if (!isFunctionDefinition(node)) this.links.noteRun(form);
  }

  /** Runs code of the form's, as of its place in the program and with no outside effect. */
  #within(form: TopForm, action: () => Value): Value {
    const [outerHost, outerForm] = [host.current, this.#running];
    const discard = (): void => {};
    const permit = (effect: string): never => {
      const needer = this.#macro ? `the macro ${this.#macro.id}` : "the compiler";
      throw unsure(`${needer} needs this form's result, but the form would ${effect}`, form.span);
    };
    const { env, vars } = this.#runtime;
    const outerNs = env.current;
    const readsVars = !isFunctionDefinition(form.node) || this.#metadata.has(form);
    host.current = { writeOut: discard, writeError: discard, flush: discard, permit };
    this.#running = form;
    if (readsVars) vars.expire();
    // Entering the namespace would be recorded as a step of the program.
    if (env.findNamespace(form.ns)) env.current = form.ns;
    try {
      return action();
    } finally {
      [host.current, this.#running] = [outerHost, outerForm];
      env.current = outerNs;
      if (readsVars) vars.expire();
    }
  }
}

function inOrder(a: TopForm, b: TopForm): number {
  return a.index - b.index;
}

/** The library reads these vars itself, as in reading a tagged literal or printing. */
function changesSetting(node: Node, library: Library): boolean {
  const isAssignment = calledCore(node) === "var-set";
  if (node.op !== "invoke" || !(isAssignment || calledTraits(node, library).changes === "root")) return false;
  const [target, ...operands] = node.args;
  if (target?.op !== "var" || !/^clojure\.core\/\*.+\*$/.test(target.id)) return false;
  return traitsOf(target.id, library).setting === "library" || (isAssignment && operands.every(isConstant));
}

function isMetaChange(node: Node, library: Library): node is InvokeNode {
  return calledTraits(node, library).changes === "metadata";
}

/** A macro reads that through `*ns*`, which no form defines. */
function changesNamespaceMeta(node: Node, library: Library): boolean {
  return isMetaChange(node, library) && calledTraits(node.args[0] ?? node, library).givesNamespace === true;
}

/** `*ns*` may be another by the time that the form runs. */
function withNamedNamespace(node: Node, ns: string, library: Library): Node {
  if (!isMetaChange(node, library) || node.args[0]?.op !== "global" || node.args[0].id !== coreId("*ns*"))
    return node;
  return { ...node, args: node.args.with(0, callCore("namespace-named", stringNode(ns))) };
}
