// Notes what macros change, as statements by which the compiled program makes the same changes.
import type { DefNode, Node } from "../../analyzer/ast.ts";
import {
  callCore,
  calledCore,
  calledId,
  coreId,
  globalNode,
  invoke,
  stringNode,
} from "../../analyzer/nodes.ts";
import { referencesOf } from "../../analyzer/references.ts";
import {
  changesLibrary,
  changesMultimethod,
  changesObject,
  changesOperand,
  isUnrepeatable,
  makesState,
} from "../../analyzer/state-changes.ts";
import { functionsReading, type Traits, traitsOf } from "../../analyzer/traits.ts";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import { evaluateAll, methodCode } from "../../interpreter/calls.ts";
import type { Code } from "../../interpreter/frames.ts";
import { type Host, host, withHost } from "../../interpreter/host.ts";
import { tagOf } from "../../interpreter/kernel/objects.ts";
import type { Runtime } from "../../interpreter/runtime.ts";
import type { Fn, Value } from "../../interpreter/values.ts";
import { unsure } from "./doubts.ts";
import { heldState, isCursor } from "./held-state.ts";
import { OutsideInputs } from "./outside-inputs.ts";
import type { PendingForms } from "./pending.ts";
import { ValueCode } from "./value-code.ts";

/** Something that is so while compiling, and would not be when the program runs. */
export interface Change {
  /** The vars through which the program can see it. With none, it always can. */
  readonly holders: string[];
  /** It shows only in the holder's `Var`. */
  readonly isOfMetadata?: boolean | undefined;
  /** What makes it so. Otherwise, the error for a program that can see it. */
  repeat: Node | CompileError;
  /** The index of the first form that comes after it. */
  readonly since: number;
}

export class MacroEffects {
  readonly #runtime: Runtime;
  readonly #pending: PendingForms;
  readonly #code: ValueCode;
  readonly #inputs: OutsideInputs;
  readonly #standIns = new WeakMap<Fn, Fn>();
  readonly #holders = new WeakMap<object, string[]>();
  readonly #loaded = new Set<string>();
  readonly #lazies = new Set<string>();
  /** No var holds a namespace. The program sees a change to one through these. */
  readonly #namespaceFinders: string[];
  #changes: Change[] = [];
  /** What the running macro has made, and no var leads to. */
  #fresh = new Set<Value>();
  /** The holders of changes that cannot be repeated. No code is sought for the form's later changes to them. */
  readonly #lost = new Set<string>();
  /** The change that is being made. Repeating it repeats those within it. */
  #open: { readonly holders: string[]; isRepeatable: boolean } | undefined;

  constructor(runtime: Runtime, pending: PendingForms, isLive: boolean) {
    this.#runtime = runtime;
    this.#pending = pending;
    this.#namespaceFinders = functionsReading("namespaces", runtime.env.library) ?? [];
    this.#code = new ValueCode(runtime, pending.links, (value) => this.#fresh.has(value));
    this.#inputs = new OutsideInputs(runtime, pending, isLive, (change) => this.#note(change));
    runtime.data.codeFor = (value) => this.#code.ofHeld(value);
    runtime.watch = (node, compile) => this.#watched(node, compile);
  }

  /** The changes since the last call. */
  take(): Change[] {
    const changes = this.#changes;
    if (changes.length > 0) this.#changes = [];
    if (this.#fresh.size > 0) this.#fresh = new Set();
    this.#lost.clear();
    this.#pending.links.forgetHolders();
    return changes;
  }

  /** For a statement that a macro gives to `eval`. */
  evaluating(statement: Node, evaluate: () => Value): Value {
    const defined = referencesOf(statement).flatMap(({ op, id }) => (op === "def" ? [id] : []));
    const declares = changesLibrary(this.#traits(calledId(statement))) || changesOperand(statement);
    if (!this.#isRecording || !(declares || defined.length > 0)) return evaluate();
    const [target] = "args" in statement ? statement.args : [];
    const extended =
      target?.op === "global" && !this.#runtime.env.library.global(target.id) ? [target.id] : [];
    return this.#change([...defined, ...extended], () => statement, evaluate);
  }

  /**
   * For a program that is to run at once. It prints what its macros print, in their place. A macro with an outside
   * effect is left to a live session, where that happens once and in its turn.
   */
  asPartOfRun(compile: () => unknown): void {
    const outer = host.current;
    const writeOut: Host["writeOut"] = (text) => {
      outer.writeOut(text);
      if (!this.#open) this.#noteAlways(callCore("print", stringNode(String(text))));
    };
    const permit = (effect: string): void => {
      if (effect !== "exit") throw unsure(`the macro ${this.#pending.macro?.id} would ${effect}`, undefined);
    };
    withHost({ ...outer, writeOut, permit }, compile);
  }

  #traits(id: string | undefined): Traits {
    return traitsOf(id, this.#runtime.env.library);
  }

  #noteAlways(repeat: Node): void {
    this.#note({ holders: [], repeat, since: this.#pending.graph.forms.length });
  }

  get #isRecording(): boolean {
    return this.#pending.macro !== undefined && this.#pending.running === undefined;
  }

  #note(change: Change): void {
    this.#changes.push(change);
    this.#pending.observer?.disturb();
  }

  /** Code of the program's that has to be watched while compiling. `compile` gives a node's usual code. */
  #watched(node: Node, compile: (node: Node) => Code): Code | undefined {
    if (node.op === "global") return this.#global(node.id);
    if (node.op === "def" && node.init) return this.#definition(node, compile(node));
    if (!changesOperand(node) || (node.op !== "method" && node.op !== "primitive")) return undefined;
    const operands = node.args.map((arg) => this.#watched(arg, compile) ?? compile(arg));
    const readers = operands.map<Code>((_, index) => (values) => values[index] as Value);
    const perform: Code =
      node.op === "method"
        ? methodCode(this.#runtime, node.name, readers, node.reflective)
        : (values) => this.#runtime.primitive(node.name)(...values);
    return (frame) => {
      const values = evaluateAll(operands, frame);
      const holders = this.#isRecording ? this.#holdersOf(values[0] as Value) : [];
      if (holders.length === 0) return perform(values);
      const repeat = (): Node => ({ ...node, args: values.map((value) => this.#code.of(value)) });
      return this.#change(holders, repeat, () => perform(values));
    };
  }

  #definition(node: DefNode, define: Code): Code {
    return (frame) => {
      const result = define(frame);
      if (!this.#isRecording) return result;
      const repeat = (): Node => {
        const root = this.#runtime.vars.peek(node.id) as Value;
        const init = typeof root === "function" ? this.#code.ofClosure(root as Fn) : this.#code.of(root);
        return { ...node, init, meta: undefined };
      };
      return this.#change([node.id], repeat, () => result);
    };
  }

  #global(id: string): Code | undefined {
    const read = this.#inputs.reader(id) ?? this.#runtime.vars.reader(id, false);
    const standIn = (call: (f: Fn, args: Value[]) => Value, suits: (f: Fn) => boolean = () => true): Code => {
      return (frame) => {
        const f = read(frame) as Fn;
        if (typeof f !== "function") return f;
        let known = this.#standIns.get(f);
        if (!known) {
          known = suits(f) ? this.#standIn(id, f, call) : f;
          this.#standIns.set(f, known);
        }
        return known;
      };
    };
    if (!this.#runtime.env.library.global(id)) {
      const holdsState = (f: Fn): boolean =>
        this.#pending.links.stateIn(f).cells.size > 0 ||
        this.#pending.graph
          .builders(id)
          .some(({ node }) => node.op === "def" && node.init && calledCore(node.init) === "memoize");
      const code = standIn((f, args) => this.#callClosure(id, f, args), holdsState);
      return (frame) => this.#checkedCursor(id, this.#checkedLazy(id, code(frame)));
    }
    const traits = this.#traits(id);
    if (traits.changes) return standIn((f, args) => this.#callChanger(id, f, args));
    if (traits.forcesDelay) return standIn((f, args) => this.#force(id, f, args));
    if (id === coreId("realized?")) return standIn((f, args) => this.#askRealized(f, args));
    if (traits.loadsOnDemand) return standIn((f, args) => this.#load(f, args));
    if (makesState(id, this.#runtime.env.library)) return standIn((f, args) => this.#made(f(...args)));
    if (!isUnrepeatable(traits)) return read;
    return (frame) => {
      if (this.#open && this.#isRecording) this.#open.isRepeatable = false;
      return read(frame);
    };
  }

  #standIn(id: string, f: Fn, call: (f: Fn, args: Value[]) => Value): Fn {
    const standIn: Fn = (...args) => (this.#isRecording ? call(f, args) : f(...args));
    Object.assign(standIn, { label: f.label, captured: [f] });
    // Whoever holds it can change state.
    if (changesObject(this.#traits(id))) standIn.source = { node: globalNode(id), locals: [] };
    this.#code.standIns.set(standIn, id);
    this.#standIns.set(standIn, standIn);
    return standIn;
  }

  /** The compiler has read the namespace already. The program may not have loaded it. */
  #load(f: Fn, args: Value[]): Value {
    const result = f(...args);
    const [name = null] = args;
    const ns = (typeof name === "string" ? name : this.#runtime.callCore("namespace", name)) as string;
    const key = `${this.#runtime.env.current} ${ns}`;
    if (!this.#loaded.has(key) && !this.#runtime.env.library.namespace(ns))
      this.#noteAlways(callCore("load-deferred", stringNode(ns)));
    this.#loaded.add(key);
    return result;
  }

  /** The program's delay is to run once, so it does that here. */
  #force(id: string, f: Fn, args: Value[]): Value {
    const [delay = null] = args;
    const isWaiting =
      tagOf(delay)?.name === "clojure.lang.Delay" && !this.#runtime.callCore("realized?", delay);
    const holder = isWaiting ? this.#runtime.vars.holderOf(delay) : undefined;
    if (holder === undefined) return f(...args);
    return this.#asOneCall(
      holder,
      () => invoke(globalNode(id), globalNode(holder)),
      () => f(...args),
      () => true,
    );
  }

  /** Any earlier form that can reach a delay or a lazy sequence may have realised it. */
  #askRealized(f: Fn, args: Value[]): Value {
    if (f(...args)) return true;
    const { vars } = this.#runtime;
    const [pending = null] = args;
    const isItsClass = (name: string): boolean => name === tagOf(pending)?.name;
    const holdsIt = (id: string): boolean => heldState(vars.peek(id) as Value, isItsClass).cells.has(pending);
    this.#pending.runUsers(vars.boundIds().filter(holdsIt));
    return f(...args);
  }

  /** What a macro realises of the program's lazy sequence would have its effects again when the program runs. */
  #checkedLazy(id: string, value: Value): Value {
    if (tagOf(value)?.name !== "clojure.lang.LazySeq" || !this.#isRecording || this.#lazies.has(id))
      return value;
    this.#lazies.add(id);
    const { graph, macro } = this.#pending;
    const hasEffects = ({ node }: { node: Node }): boolean =>
      graph.mayWrite(node, ({ target, isDoubtful }) => target !== undefined && !isDoubtful) ||
      referencesOf(node).some((reference) => this.#traits(reference.id).io === "prints");
    if ([...heldState(value, () => false).code].some(hasEffects)) {
      const message = `the macro ${macro?.id} reads ${id}, a lazy sequence with effects that the program would have again`;
      const hint = "Realise it where it is defined, with vec or doall.";
      this.#note({
        holders: [id],
        repeat: new CompileError(message, undefined, hint),
        since: graph.forms.length,
      });
    }
    return value;
  }

  #checkedCursor(id: string, value: Value): Value {
    if (!this.#isRecording || !isCursor(value)) return value;
    const { graph, macro } = this.#pending;
    const message = `the macro ${macro?.id} reads from ${id}, which the running program would read from again`;
    const hint = "Give the macro a collection or a string.";
    this.#note({
      holders: [id],
      repeat: new CompileError(message, undefined, hint),
      since: graph.forms.length,
    });
    return value;
  }

  #made(object: Value): Value {
    this.#fresh.add(object);
    return object;
  }

  #holdersOf(target: Value): string[] {
    const name = tagOf(target)?.name;
    if (name === "clojure.lang.Var") return [String(this.#runtime.callCore("str", target)).slice(2)];
    if (name === "clojure.lang.Namespace") return this.#namespaceFinders;
    if (name === undefined || this.#fresh.has(target)) return [];
    const holders = this.#holders.get(target as object) ?? this.#pending.links.holdersOf(target);
    if (holders.length > 0) this.#holders.set(target as object, holders);
    else this.#fresh.add(target);
    return holders;
  }

  #callChanger(id: string, f: Fn, args: Value[]): Value {
    const [target = null, name = null] = args;
    const runtime = this.#runtime;
    const traits = this.#traits(id);
    let holders = changesObject(traits) ? this.#holdersOf(target) : [];
    // With a hierarchy of its own, `derive` changes nothing.
    if (changesObject(traits) ? holders.length === 0 : traits.changes === "hierarchy" && args.length === 3)
      return f(...args);
    if (traits.changes === "namespace") holders = [runtime.callCore("str", target, "/", name) as string];
    if (changesMultimethod(traits)) {
      const holder = runtime.vars.holderOf(target);
      if (!holder && !runtime.vars.boundIds().some((each) => this.#holdsMultimethod(each, target)))
        return f(...args);
      holders = holder && !runtime.env.library.global(holder) ? [holder] : [];
    }
    const inTransaction = (call: Node): Node =>
      tagOf(target)?.name === "clojure.lang.Ref" ? this.#code.inTransaction(call) : call;
    const repeat = (): Node =>
      inTransaction(invoke(globalNode(id), ...args.map((arg) => this.#code.of(arg))));
    // A var's metadata leads to its namespace too, so that is changed in any program where it can be.
    if (holders === this.#namespaceFinders && this.#attempt(repeat)) holders = [];
    const resetter = traits.resetBy;
    const reset = (): Node =>
      inTransaction(
        callCore(resetter as string, this.#code.of(target), this.#code.of(runtime.callCore("deref", target))),
      );
    return this.#change(holders, repeat, () => f(...args), {
      otherwise: resetter ? reset : undefined,
      isOfMetadata: traits.changes === "metadata" && tagOf(target)?.name === "clojure.lang.Var",
    });
  }

  #holdsMultimethod(id: string, multimethod: Value): boolean {
    return this.#pending.links.stateOf(id).multimethods.has(multimethod);
  }

  /** No code names the state inside a closure, so the program has to call the closure. */
  #callClosure(id: string, f: Fn, args: Value[]): Value {
    const call = (): Node => invoke(globalNode(id), ...args.map((arg) => this.#code.of(arg)));
    // One of the library's, as from `memoize`, remembers that it has had its effects.
    const isNeeded = (inner: readonly Change[]): boolean =>
      inner.some(({ repeat }) => !f.source || repeat instanceof CompileError);
    return this.#asOneCall(id, call, () => f(...args), isNeeded);
  }

  /** Has the program repeat the call, in place of the changes within it. */
  #asOneCall(
    id: string,
    call: () => Node,
    perform: () => Value,
    isNeeded: (inner: readonly Change[]) => boolean,
  ): Value {
    const start = this.#changes.length;
    const result = perform();
    const inner = this.#changes.slice(start);
    const repeat = !this.#open && isNeeded(inner) && this.#attempt(call);
    if (!repeat) return result;
    const isAlwaysSeen = inner.some(({ holders }) => holders.length === 0);
    const holders = isAlwaysSeen ? [] : [id, ...inner.flatMap((change) => change.holders)];
    const doubts = inner.filter((change) => change.since < this.#pending.graph.forms.length);
    this.#changes.splice(start, inner.length, ...doubts);
    this.#note({ holders, repeat, since: this.#pending.graph.forms.length });
    return result;
  }

  #change(
    holders: readonly string[],
    repeat: () => Node,
    perform: () => Value,
    { otherwise, isOfMetadata }: { otherwise?: (() => Node) | undefined; isOfMetadata?: boolean } = {},
  ): Value {
    this.#pending.runReaders();
    if (this.#open) {
      if (this.#open.holders.length > 0) this.#open.holders.push(...holders);
      return perform();
    }
    const isLost = !isOfMetadata && this.#lost.has(String(holders));
    const statement = isLost ? undefined : this.#attempt(repeat);
    const open = { holders: [...holders], isRepeatable: true };
    this.#open = open;
    let result: Value;
    try {
      result = perform();
    } finally {
      this.#open = undefined;
    }
    // It may have stored something fresh where the program can see it, which matters until a change is lost.
    if (!isLost) {
      this.#fresh = new Set();
      this.#pending.links.forgetHolders();
    }
    const exact = open.isRepeatable || !otherwise ? statement : undefined;
    const subject = holders[0] ?? "the library's state";
    const lost = (): CompileError =>
      new CompileError(
        `the macro ${this.#pending.macro?.id} changes ${subject} in a way that the running program cannot repeat`,
        undefined,
        "Make the change in the code that the macro expands to.",
      );
    const code = exact ?? (otherwise && !isLost ? this.#attempt(otherwise) : undefined);
    if (!code && !isOfMetadata) this.#lost.add(String(open.holders));
    this.#note({
      holders: open.holders,
      isOfMetadata,
      repeat: code ?? lost(),
      since: this.#pending.graph.forms.length,
    });
    return result;
  }

  #attempt(code: () => Node): Node | undefined {
    try {
      return code();
    } catch (error) {
      if (error instanceof CompileError) return undefined;
      throw error;
    }
  }
}
