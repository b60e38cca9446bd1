// Follows code to find its effects, the shape of its value, and what it lets escape.
//
// A value escapes when it is stored, or given to code that does not know where it came from. Whatever realising or
// calling it would do is then something that any unknown value may do.

import type {
  BindingNode,
  FnNode,
  InvokeNode,
  Local,
  MethodNode,
  Node,
  PrimitiveNode,
} from "../analyzer/ast.ts";
import { type Library, ownerIdOf } from "../analyzer/globals.ts";
import { madeClass } from "../analyzer/nodes.ts";
import { type Effects, type Shape, type Summary, summaryFor } from "../analyzer/summary.ts";
import { traitsOf } from "../analyzer/traits.ts";
import { Findings } from "./findings.ts";
import {
  anyEffect,
  callsParam,
  callsUnknown,
  declaredKinds,
  either,
  fails,
  forAnyArguments,
  forcesParam,
  forcesUnknown,
  functionKinds,
  inert,
  isOnly,
  kind,
  nothing,
  ordinaryKinds,
  reads,
  scalarKinds,
  trackedParams,
  unknown,
  withoutParams,
  writes,
} from "./shapes.ts";

/** A global of the program that keeps the value of its one definition. */
export interface Described {
  readonly shape: Shape;
  readonly summaries?: readonly Summary[] | undefined;
}

export interface World {
  readonly library: Library;
  /** Undefined for one that may change, or that is defined further on. */
  described(id: string): Described | undefined;
  summaries(id: string): readonly Summary[] | undefined;
}

export const reducedClass = "clojure.lang.Reduced";
const [falsy, scalar] = [inert(kind.falsy), inert(kind.scalar)];
/** Marks a value that may be that of a loop's variable, until the loop's kinds are known. */
const loopVariable = 1 << 20;
/** A raw array that the code has made itself, or a part of one. No program sees what is done to it. */
const scratch: Shape = { ...unknown };

/** It may be a function of the host's. */
const foreign: Shape = { ...unknown, call: anyEffect };

export function functionShape(summaries: readonly Summary[]): Shape {
  const isThunk = summaries.every(({ required, isVariadic }) => required === 0 && !isVariadic);
  const call = summaries.reduce((all, { effects }) => all | forAnyArguments(effects), fails);
  return { kinds: isThunk ? kind.thunk : kind.function, force: 0, call, params: 0 };
}

export class EffectFinder {
  effects: Effects = 0;
  readonly findings: Findings;
  readonly #world: World;
  readonly #locals = new Map<number, Shape>();
  readonly #outerLocal: (local: Local) => Shape;
  /** What the variables of the nearest loop are given. */
  #recurring: Shape = nothing;
  #repeats = false;

  constructor(world: World, findings = new Findings(), outerLocal = (_: Local): Shape => unknown) {
    this.#world = world;
    this.findings = findings;
    this.#outerLocal = outerLocal;
  }

  assume(local: Local, shape: Shape): void {
    this.#locals.set(local.id, shape);
  }

  /** The effects of one piece of code alone. */
  within(follow: () => unknown): Effects {
    const outer = this.effects;
    this.effects = 0;
    follow();
    const found = this.effects;
    this.effects = outer;
    return found;
  }

  follow(node: Node): Shape {
    switch (node.op) {
      case "literal": {
        const { value } = node;
        return value.kind === "nil" || (value.kind === "boolean" && !value.value) ? falsy : scalar;
      }
      case "local":
        return this.#locals.get(node.local.id) ?? this.#outerLocal(node.local);
      case "global":
      case "var":
        return this.#global(node.id);
      case "invoke":
        return this.#invoke(node);
      case "primitive":
        return this.#primitive(node);
      case "if":
        this.follow(node.test);
        return either(this.follow(node.consequent), this.follow(node.alternative));
      case "and":
      case "or":
        return either(this.follow(node.left), this.follow(node.right));
      case "do":
        return this.#each(node.body).at(-1) ?? falsy;
      case "let":
        for (const { local, init } of node.bindings) this.assume(local, this.follow(init));
        return this.follow(node.body);
      case "letfn":
        for (const { init } of node.bindings) this.findings.escape(this.follow(init));
        return this.follow(node.body);
      case "loop":
        return this.#loop(node);
      case "recur":
        for (const arg of node.args) this.#carry(this.follow(arg));
        return nothing;
      case "join":
        this.follow(node.from);
        for (const param of node.params) this.assume(param, unknown);
        return this.follow(node.body);
      case "jump":
        for (const arg of node.args) this.findings.escape(this.follow(arg));
        return nothing;
      case "fn":
        return this.#function(node);
      case "vector":
        return this.#holding(kind.collection, this.#each(node.items));
      case "constant": {
        let shape = unknown;
        this.within(() => {
          shape = this.follow(node.value);
        });
        return shape;
      }
      case "release":
        return this.follow(node.value);
      case "throw":
        this.findings.escape(this.follow(node.exception));
        this.effects |= fails;
        return nothing;
      case "try": {
        const shape = either(this.follow(node.body), node.handler ? this.follow(node.handler.body) : nothing);
        if (node.cleanup) this.follow(node.cleanup);
        return shape;
      }
      case "def":
        return this.#opaque(node.init ? [this.follow(node.init)] : [], unknown);
      case "method":
        return this.#method(node);
    }
  }

  /** What a method of the program's own may do is among what forcing an unknown value may. */
  #method({ name, args: written, reflective }: MethodNode): Shape {
    const args = this.#each(written);
    const isQuery = reflective && traitsOf("java.lang.String", this.#world.library).queries?.includes(name);
    if (!isQuery) return this.#opaque(args, unknown);
    for (const arg of args) this.findings.escape(arg);
    this.effects |= args.reduce((all, { force }) => all | force, fails | reads | forcesUnknown);
    return unknown;
  }

  #each(nodes: readonly Node[]): Shape[] {
    return nodes.map((node) => this.follow(node));
  }

  #global(id: string): Shape {
    const { library } = this.#world;
    const provided = library.global(id);
    const summaries = this.#world.summaries(id);
    this.findings.mention(id, provided, true);
    // Whoever calls it now does not know what it gives.
    for (const { result, stops } of summaries ?? []) {
      this.findings.escape(result, true);
      this.findings.stops ||= stops === true;
    }
    if (provided?.class) return inert(kind.object);
    if (provided?.marker) return inert(kind.marker);
    if (provided?.signature)
      return summaries ? functionShape(summaries) : { ...inert(kind.function), call: anyEffect };
    const described = this.#world.described(id);
    if (provided) return provided.shape ?? described?.shape ?? unknown;
    if (described) return described.shape;
    // The var of a library function leads to that function.
    const owner = library.global(ownerIdOf(id));
    if (owner) return { ...unknown, kinds: kind.object, call: this.#global(owner.id).call | callsUnknown };
    this.findings.unseen.add(id);
    this.effects |= reads;
    return unknown;
  }

  #holding(kinds: number, parts: readonly Shape[]): Shape {
    for (const part of parts) this.findings.escape(part);
    return parts.every(({ force }) => force === 0) ? inert(kinds) : { ...inert(kinds), force: forcesUnknown };
  }

  #carry(shape: Shape): void {
    this.findings.escape(shape);
    this.#recurring = either(this.#recurring, shape);
  }

  #loop({ bindings, body }: BindingNode): Shape {
    const [outer, repeated] = [this.#recurring, this.#repeats];
    this.#recurring = nothing;
    for (const { local, init } of bindings) {
      this.#carry(this.follow(init));
      this.assume(local, { ...unknown, kinds: ordinaryKinds | loopVariable });
    }
    this.#repeats = true;
    this.effects |= fails;
    const result = this.follow(body);
    const { kinds, params } = this.#recurring;
    [this.#recurring, this.#repeats] = [outer, repeated];
    return result.kinds & loopVariable ? either(result, { ...nothing, kinds, params }) : result;
  }

  #function({ arities, self }: FnNode): Shape {
    const repeated = this.#repeats;
    const isThunk = arities.every(({ params, rest }) => params.length === 0 && !rest);
    this.#repeats = true;
    const call = this.within(() => {
      for (const { body } of arities) this.findings.escape(this.follow(body));
    });
    this.#repeats = repeated;
    const shape = { kinds: isThunk ? kind.thunk : kind.function, force: 0, call: call | fails, params: 0 };
    if (self) this.findings.escape(shape);
    return shape;
  }

  #invoke({ callee, args: written }: InvokeNode): Shape {
    const provided = callee.op === "global" ? this.#world.library.global(callee.id) : undefined;
    const summaries = callee.op === "global" ? this.#world.summaries(callee.id) : undefined;
    if (callee.op !== "global" || !(summaries || provided?.signature))
      return this.#callValue(this.follow(callee), this.#each(written));
    this.findings.mention(callee.id, provided, this.#repeats);
    const args = this.#each(written);
    const summary = summaryFor(summaries, args.length);
    if (summary) return this.#apply(summary, args, provided === undefined);
    const kinds = declaredKinds(provided?.returns);
    const force = provided?.returns === "seq" ? anyEffect : forcesUnknown;
    return this.#opaque(args, isOnly(kinds, scalarKinds) ? inert(kinds) : { ...unknown, kinds, force });
  }

  /** A function that is not known by name does not know its arguments either. A collection hashes them. */
  #callValue(f: Shape, args: readonly Shape[]): Shape {
    this.effects |= fails | (args.length > 0 ? f.call : callOfThunk(f));
    for (const arg of args) this.findings.escape(arg);
    if (!isKnownFunction(f)) this.effects |= args.reduce((all, { force }) => all | force, f.force);
    return unknown;
  }

  #opaque(args: readonly Shape[], result: Shape): Shape {
    this.effects |= anyEffect;
    for (const arg of args) this.findings.escapeIntoObject(arg);
    this.findings.lazyEffects |= result.force;
    return result;
  }

  /** The code of a program's function is optimised for any arguments, so all of them escape. */
  #apply(summary: Summary, args: readonly Shape[], isOwn: boolean): Shape {
    const { required, escapes, thunks = 0, methods = 0, result } = summary;
    let effects = summary.effects & withoutParams;
    let force = result.force & withoutParams;
    let call = result.call & withoutParams;
    let given = nothing;
    for (let position = 0; position < args.length; position++) {
      const arg = args[position] as Shape;
      const index = Math.min(position, required);
      const bit = index < trackedParams ? 1 << index : 0;
      if (methods & bit) this.findings.escapeAsMethod(arg);
      else if (!isOwn && summary.effects & writes && escapes & bit) this.findings.escapeIntoObject(arg);
      else if (isOwn || escapes & bit || bit === 0) this.findings.escape(arg);
      if (bit === 0) continue;
      const called = thunks & bit ? callOfThunk(arg) : arg.call;
      const calling = isKnownFunction(arg) ? called : called | arg.force | forcesUnknown;
      effects |= through(summary.effects, index, arg.force, calling);
      force |= through(result.force, index, arg.force, calling);
      call |= through(result.call, index, arg.force, calling);
      if (result.params & bit) given = either(given, { ...nothing, kinds: arg.kinds, params: arg.params });
    }
    this.effects |= effects;
    this.findings.lazyEffects |= force;
    this.findings.stops ||= summary.stops === true;
    return { kinds: result.kinds | given.kinds, force, call, params: given.params };
  }

  #primitive(node: PrimitiveNode): Shape {
    const args = this.#each(node.args);
    const [first = unknown, ...others] = args;
    const declared = this.#world.library.primitive(node.name);
    switch (declared?.effects) {
      case "none":
        return inert(declaredKinds(declared.returns ?? "scalar"));
      case "reads":
        if (first !== scratch) this.effects |= reads;
        return declared.returns
          ? inert(declaredKinds(declared.returns))
          : first === scratch
            ? scratch
            : unknown;
      case "stores":
        if (first !== scratch) this.effects |= writes;
        for (const arg of others) this.findings.escape(arg);
        return first;
      case "passes":
        return first;
      case "calls":
        return this.#callValue(first, others);
      case "allocates":
        this.#holding(0, args);
        return scratch;
      case "makes":
        return this.#made(madeClass(node), others);
      default:
        return this.#opaque(args, declared?.returns ? inert(declaredKinds(declared.returns)) : foreign);
    }
  }

  /** The methods of an object may call the functions that it holds, whenever something looks at it. */
  #made(classId: string | undefined, slots: readonly Shape[]): Shape {
    if (classId === reducedClass) this.findings.stops = true;
    if (classId === reducedClass) return this.#holding(kind.reduced, slots);
    if (classId === "clojure.lang.Symbol") return scalar;
    if (classId === "clojure.lang.PersistentArrayMap") return this.#holding(kind.collection, slots);
    const isLibraryClass = classId !== undefined && this.#world.library.global(classId) !== undefined;
    for (const slot of slots) this.findings.escapeIntoObject(slot);
    const force = slots.reduce(
      (all, slot) => all | (!isLibraryClass ? 0 : isKnownFunction(slot) ? slot.call : slot.call & ~anyEffect),
      forcesUnknown,
    );
    return { kinds: ordinaryKinds & ~kind.falsy, force, call: callsUnknown, params: 0 };
  }
}

/** What `bits` come to by way of one argument, given the effects of realising it and of calling it. */
function through(bits: Effects, index: number, forcing: Effects, calling: Effects): Effects {
  return (bits & forcesParam(index) ? forcing : 0) | (bits & callsParam(index) ? calling : 0);
}

function isKnownFunction({ kinds, params }: Shape): boolean {
  return params === 0 && isOnly(kinds, functionKinds);
}

/** Nothing keeps track of the thunks that escape, as most are bodies of tests, futures and the like. */
function callOfThunk(f: Shape): Effects {
  return isKnownFunction(f) ? f.call : anyEffect;
}

export function withoutLoopMarks(shape: Shape): Shape {
  return shape.kinds & loopVariable ? { ...shape, kinds: shape.kinds & ~loopVariable } : shape;
}
