// Infers types forwards through one top-level form, and rewrites arithmetic to match.

import type {
  Arity,
  Binding,
  BindingNode,
  HostLiteral,
  IfNode,
  InvokeNode,
  JoinNode,
  Local,
  Node,
  PrimitiveNode,
} from "../../analyzer/ast.ts";
import { type ClassShape, type Library, ownerIdOf } from "../../analyzer/globals.ts";
import {
  booleanNode,
  calledId,
  fnNode,
  globalNode,
  invoke,
  isDirectVector,
  isLocal,
  isNil,
  letNode,
  localNode,
  longValue,
  madeClass,
  newLocal,
} from "../../analyzer/nodes.ts";
import { contains, exits, leaves, mapChildren, mapJumps, mapTails } from "../../analyzer/walk.ts";
import { inPlaceOf } from "../../ir/name-sites.ts";
import { isTyped } from "../../ir/primitives.ts";
import { fullName } from "../../reader/forms.ts";
import { counterRange, counterStep } from "../numbers/counters.ts";
import { mayHaveNaturalPath, naturalLimit, naturalPath } from "../numbers/natural-paths.ts";
import { asNumber, operate } from "../numbers/operate.ts";
import { operationOf } from "../numbers/operations.ts";
import { type InferredBody, withSmallBody } from "../numbers/small-loops.ts";
import { steppedOn } from "../steps.ts";
import { type Facts, factOf, factsFrom, lookUp, opposites, typeOf } from "./facts.ts";
import { covers, isEager, join, joinAll, widen } from "./lattice.ts";
import { applyRules } from "./rules.ts";
import { isScratch } from "./scratch-arrays.ts";
import { callCollection, leadingItems, madeType, readPart, setFields } from "./slots.ts";
import { boxed, doubleLiteral, fromBoxed, storedAs, type Typed } from "./typed.ts";
import {
  any,
  anyNumber,
  arrayTypes,
  atomic,
  bounded,
  char,
  declaredType,
  isAtomic,
  isNumber,
  long,
  never,
  nil,
  partsOf,
  present,
  string,
  type Type,
  widthRanges,
} from "./types.ts";

/** What is known about a program's own globals. */
export interface ProgramTypes {
  /** The program can tell a map from an equal copy. */
  readonly seesIdentity: boolean;
  classShape(id: string): ClassShape | undefined;
  read(node: Extract<Node, { op: "global" }>): Typed | undefined;
  call(call: InvokeNode, id: string, args: readonly Typed[], repeats: boolean): Typed | undefined;
  isPure(node: Node): boolean;
}

export interface InferenceOptions {
  readonly library: Library;
  /** Absent for the library's own code, which changes its objects in place and uses no macro of core/support. */
  readonly program?: ProgramTypes;
}

/** What all the items of a scratch array are, as far as the code so far has shown. */
interface Scratch {
  item: Type;
  wasRead: boolean;
  /** It has grown since it was read. */
  isStale: boolean;
}

export function inferTypes(node: Node, options: InferenceOptions): Node {
  return boxed(new Inference(options, node).infer(node, undefined));
}

export class Inference {
  readonly #options: InferenceOptions;
  /** By the id of its local. Null for an array that escapes. */
  readonly #scratch = new Map<number, Scratch | null>();
  /** The types of the results that `infer` has given, for boxing a branch once its sibling is known. */
  readonly #typed = new Map<Node, Typed>();
  /** An inner loop starts from where it settled last, or nested loops would take exponential time. */
  readonly #guesses = new Map<Node, Type[]>();
  /** These keep their first test even when its outcome is known, since small-loops.ts goes by that. */
  readonly #loopBodies = new Set<Node>();
  #recurs = new Map<Node, Typed[]>();
  readonly #jumps = new Map<Node, Typed[]>();

  readonly #expectsDoubles: boolean;
  /** The code being inferred is in a loop, or in a function that is called from one. */
  #repeats: boolean;
  /** The code runs only for arguments that a worker turns down, so its length matters more than its speed. */
  isFallback = false;
  /** The code already has a fast path for natural numbers beside it. */
  #isGeneral = false;
  readonly #root: Node;
  #naturalLimit: number | undefined;

  constructor(options: InferenceOptions, root: Node, repeats = false) {
    this.#options = options;
    this.#repeats = repeats;
    this.#root = root;
    this.#expectsDoubles = options.program !== undefined && this.#mentionsDoubles(root, undefined);
  }

  /** A guess at whether the code's unknown numbers are doubles. It only chooses which fast path to try. */
  #mentionsDoubles(root: Node, facts: Facts): boolean {
    const { library, program } = this.#options;
    return contains(root, (node) => {
      if (node.op === "literal") return node.value.kind === "double";
      if (node.op !== "global") return node.op === "local" && lookUp(facts, node.local.id).kind === "double";
      const { returns, operation } = library.global(node.id) ?? {};
      return returns === "double" || operation?.name === "box" || program?.read(node)?.type.kind === "double";
    });
  }

  body({ params, body }: Arity, types: readonly Type[]): Typed {
    const facts = params.reduce<Facts>(
      (outer, { id }, index) => ({ id, type: types[index] ?? any, outer }),
      undefined,
    );
    return this.infer(body, facts);
  }

  /** Boxes each branch where it ends, so that a double literal or a call's result is not unboxed first. */
  box(value: Typed): Node {
    if (value.type.kind !== "double") return value.node;
    return mapTails(value.node, (tail) =>
      leaves(tail) ? tail : boxed(this.#typed.get(tail) ?? { node: tail, type: value.type }),
    );
  }

  infer(node: Node, facts: Facts): Typed {
    const typed = this.#infer(node, facts);
    if (typed.type.kind !== "double") return typed;
    if (typed.boxed) this.#typed.set(typed.node, typed);
    return typed.boxed ? typed : { ...typed, boxed: this.box(typed) };
  }

  #infer(node: Node, facts: Facts): Typed {
    switch (node.op) {
      case "literal":
        return literal(node, node.value);
      case "local": {
        const fact = factOf(facts, node.local.id);
        const scratch = this.#readScratch(node);
        if (scratch) return { node, type: { kind: "raw", parts: [scratch] } };
        return fact?.isBoxed ? fromBoxed(node, fact.type) : { node, type: fact?.type ?? any };
      }
      case "global":
        return this.#options.program?.read(node) ?? { node, type: any };
      case "constant": {
        const value = this.infer(node.value, facts);
        return fromBoxed({ ...node, value: boxed(value) }, value.type);
      }
      case "release": {
        const value = this.infer(node.value, facts);
        if (isEager(value.type) || value.isRealized) return value;
        const locals = node.locals.filter(({ id }) => !isEager(lookUp(facts, id)));
        return { node: { ...node, value: value.node, locals }, type: value.type };
      }
      case "vector": {
        const items = this.#each(node.items, facts);
        const parts = items.map(({ type }) => type);
        const type: Type = isDirectVector(node.items)
          ? { kind: "tuple", parts }
          : { kind: "vector", item: joinAll(parts) };
        return {
          node: { op: "vector", items: items.map(boxed) },
          type: this.#options.program ? bounded(type) : any,
        };
      }
      case "fn":
        return {
          node: this.#repeating(() => this.#plain(node, facts, any).node, node !== this.#root),
          type: any,
        };
      case "do": {
        const results = this.#each(node.body, facts);
        return {
          node: { op: "do", body: results.map((result) => result.node) },
          type: (results.at(-1) as Typed).type,
        };
      }
      case "if":
        return this.#if(node, facts);
      case "and":
      case "or": {
        const left = this.infer(node.left, facts);
        const right = this.infer(node.right, factsFrom(left.node, node.op === "and", facts));
        const type = join(node.op === "or" ? present(left.type) : falsyPart(left.type), right.type);
        return fromBoxed({ op: node.op, left: boxed(left), right: boxed(right) }, type);
      }
      case "let":
        return this.#let(node, facts);
      case "loop":
        return this.#loop(node, facts);
      case "letfn": {
        const bindings = node.bindings.map(({ local, init }) => ({
          local,
          init: this.infer(init, facts).node,
        }));
        const body = this.infer(node.body, facts);
        return { node: { op: "letfn", bindings, body: body.node }, type: body.type };
      }
      case "join":
        return this.#join(node, facts);
      case "recur":
      case "jump": {
        const copy = { ...node };
        (node.op === "jump" ? this.#jumps : this.#recurs).set(copy, this.#each(node.args, facts));
        return { node: copy, type: never };
      }
      case "throw":
        return this.#plain(node, facts, never);
      case "invoke": {
        const typed = this.#naturalPath(node, facts) ?? this.#invoke(node, facts);
        const placed = inPlaceOf(node, typed.node);
        return placed === typed.node ? typed : { ...typed, node: placed };
      }
      case "primitive":
        return node.name === "not" ? this.#not(node, facts) : this.#primitive(node, facts);
      default:
        return this.#plain(node, facts, any);
    }
  }

  #repeating<Outcome>(action: () => Outcome, repeats = true): Outcome {
    const repeated = this.#repeats;
    this.#repeats ||= repeats;
    const outcome = action();
    this.#repeats = repeated;
    return outcome;
  }

  #readScratch(node: Node | undefined): Type | undefined {
    const scratch = node?.op === "local" ? this.#scratch.get(node.local.id) : undefined;
    if (scratch) scratch.wasRead = true;
    return scratch?.item;
  }

  #store(scratch: Scratch, type: Type): void {
    if (covers(scratch.item, type)) return;
    scratch.item = (scratch.wasRead ? widen : join)(scratch.item, type);
    scratch.isStale ||= scratch.wasRead;
  }

  #primitive(node: PrimitiveNode, facts: Facts): Typed {
    const { library, program } = this.#options;
    const [first, second] = node.args;
    const scratch = first?.op === "local" ? this.#scratch.get(first.local.id) : undefined;
    const args = node.args.map((arg, index) =>
      scratch && index === 0 ? { node: arg, type: any } : this.infer(arg, facts),
    );
    const plain: PrimitiveNode = { ...node, args: args.map(boxed) };
    const source = args[0] as Typed;
    if (scratch && node.name === "aget") return fromBoxed(plain, this.#readScratch(first) as Type);
    if (scratch) this.#store(scratch, (args.at(-1) as Typed).type);
    if (program && node.name === "array")
      return { node: plain, type: { kind: "raw", parts: args.map(({ type }) => type) } };
    if (program && node.name === "make")
      return { node: plain, type: madeType(node, args, program.classShape(madeClass(node) ?? "")) };
    if (isTyped(node, "leading-items")) return leadingItems(node, source, longValue(second) as number);
    if (node.name === "at" && source.type.kind === "raw")
      return fromBoxed(plain, source.type.parts[(longValue(second) ?? 0) - 1] ?? any);
    const isNeverNil =
      node.name === "=" && isNil(second ?? node) && first?.op === "local" && !mayBeNil(source.type);
    if (program && isNeverNil) return { node: booleanNode(false), type: atomic };
    const returns = library.primitive(node.name)?.returns;
    return { node: plain, type: returns === "double" ? any : declaredType(returns) };
  }

  /** Of two longs, one is less unless it is at least as great. That is not so of doubles. */
  #not(node: PrimitiveNode, facts: Facts): Typed {
    const operand = boxed(this.infer(node.args[0] as Node, facts));
    if (operand.op === "literal" && operand.value.kind === "boolean")
      return { node: booleanNode(!operand.value.value), type: atomic };
    const opposite = operand.op === "primitive" ? opposites[operand.name] : undefined;
    const isOfLongs =
      operand.op === "primitive" && operand.args.every((arg) => typeOf(arg, facts).kind === "long");
    return {
      node: opposite && isOfLongs ? { ...operand, name: opposite } : { ...node, args: [operand] },
      type: atomic,
    };
  }

  #plain(node: Node, facts: Facts, type: Type): Typed {
    return { node: mapChildren(node, (child) => boxed(this.infer(child, facts))), type };
  }

  #each(nodes: readonly Node[], facts: Facts): Typed[] {
    return nodes.map((node) => this.infer(node, facts));
  }

  #if(node: IfNode, facts: Facts): Typed {
    const test = this.infer(node.test, facts).node;
    if (test.op === "literal" && test.value.kind === "boolean" && !this.#loopBodies.has(node))
      return this.infer(test.value.value ? node.consequent : node.alternative, facts);
    const consequent = this.infer(node.consequent, factsFrom(test, true, facts));
    const alternative = this.infer(node.alternative, factsFrom(test, false, facts));
    const type = join(consequent.type, alternative.type);
    const branch = (value: Typed): Node => (type.kind === "double" ? value.node : boxed(value));
    return {
      node: { op: "if", test, consequent: branch(consequent), alternative: branch(alternative) },
      type,
    };
  }

  #let(node: BindingNode, outer: Facts): Typed {
    for (;;) {
      let facts = outer;
      const arrays: Scratch[] = [];
      const bindings = node.bindings.map(({ local, init }, index) => {
        const value = this.infer(init, facts);
        const isMutable = value.type.kind === "raw" && !isTyped(init, "leading-items");
        const scratch = isMutable && init.op === "primitive" && this.#scratchAt(node, index);
        if (scratch) {
          Object.assign(scratch, { wasRead: false, isStale: false });
          this.#store(scratch, joinAll(partsOf(value.type)));
          arrays.push(scratch);
        }
        facts = { id: local.id, type: isMutable ? any : value.type, outer: facts };
        return { local, init: value.node };
      });
      const body = this.infer(node.body, facts);
      if (!arrays.some(({ isStale }) => isStale))
        return { node: { op: "let", bindings, body: body.node }, type: body.type };
    }
  }

  #scratchAt({ bindings, body }: BindingNode, index: number): Scratch | null {
    const { local } = bindings[index] as Binding;
    if (!this.#scratch.has(local.id)) {
      const isPrivate = isScratch(local, letNode(bindings.slice(index + 1), body), this.#options.library);
      this.#scratch.set(local.id, isPrivate ? { item: never, wasRead: false, isStale: false } : null);
    }
    return this.#scratch.get(local.id) ?? null;
  }

  #join(node: JoinNode, outer: Facts): Typed {
    const from = this.infer(node.from, outer).node;
    const given = exits(from).map((exit) => this.#jumps.get(exit));
    const types = node.params.map((_, index) =>
      given.reduce((type, args) => join(type, lasting(args?.[index]?.type ?? never)), never),
    );
    const facts = node.params.reduce<Facts>(
      (known, { id }, index) => ({ id, type: types[index] as Type, outer: known }),
      outer,
    );
    const body = this.infer(node.body, facts);
    const finished = mapJumps(from, (_, jump) => ({
      op: "jump",
      args: this.#jumps.get(jump)?.map((value, index) => storedAs(types[index] as Type, value)) ?? [],
    }));
    return { node: { ...node, from: finished, body: body.node }, type: body.type };
  }

  /** Guesses each var's type from its first value, and widens the guesses until every `recur` fits. */
  #loop(node: BindingNode, outer: Facts): Typed {
    const steps = node.bindings.map(({ local }, index) =>
      counterStep(local, index, node.body, this.#options.library),
    );
    const guesses = this.#guesses.get(node) ?? node.bindings.map(() => never);
    this.#guesses.set(node, guesses);
    for (;;) {
      let facts = outer;
      const counts: boolean[] = [];
      const inits = node.bindings.map(({ local, init }, index) => {
        const value = this.infer(init, facts);
        const range = counterRange(value.type, steps[index]);
        counts.push(range !== undefined);
        guesses[index] = range ?? join(guesses[index] as Type, lasting(value.type));
        facts = { id: local.id, type: guesses[index], outer: facts };
        return value;
      });
      const { body, recurs } = this.#loopBody(node.body, facts);
      let isSettled = true;
      for (const args of recurs.values()) {
        for (const [index, { type }] of args.entries()) {
          if (counts[index] || covers(guesses[index] as Type, type)) continue;
          guesses[index] = widen(guesses[index] as Type, lasting(type));
          isSettled = false;
        }
      }
      if (!isSettled) continue;
      const stored = (value: Typed, index: number): Node => storedAs(guesses[index] as Type, value);
      const bindings = node.bindings.map(({ local }, index) => ({
        local,
        init: stored(inits[index] as Typed, index),
      }));
      const finished = mapTails(body.node, (tail) =>
        tail.op === "recur" ? { op: "recur", args: recurs.get(tail)?.map(stored) ?? [] } : tail,
      );
      const mayGoSmall =
        !this.isFallback &&
        !(this.#expectsDoubles && this.#mentionsDoubles(node.body, facts)) &&
        node.body.op === "if" &&
        // The general body makes the test again.
        this.#options.program?.isPure(node.body.test);
      const looped = mayGoSmall
        ? withSmallBody(node, finished, facts, this.#options.library, (pass, known) =>
            this.#loopBody(pass, known),
          )
        : finished;
      return { node: { op: "loop", bindings, body: looped }, type: body.type };
    }
  }

  #loopBody(node: Node, facts: Facts): InferredBody {
    const enclosing = this.#recurs;
    const recurs = new Map<Node, Typed[]>();
    this.#loopBodies.add(node);
    this.#recurs = recurs;
    const body = this.#repeating(() => this.infer(node, facts));
    this.#recurs = enclosing;
    return { body, recurs };
  }

  #naturalPath(node: InvokeNode, facts: Facts): Typed | undefined {
    if (
      !this.#options.program ||
      this.isFallback ||
      this.#isGeneral ||
      !mayHaveNaturalPath(node, this.#options.library)
    )
      return undefined;
    this.#naturalLimit ??= naturalLimit(this.#root);
    return naturalPath(node, {
      library: this.#options.library,
      limit: this.#naturalLimit,
      infer: (operand) => asNumber(this.infer(operand, facts)),
      general: (expression, bound) => {
        this.#isGeneral = true;
        const known = [...bound].reduce<Facts>((outer, [id, type]) => ({ id, type, outer }), facts);
        const typed = this.infer(expression, known);
        this.#isGeneral = false;
        return typed.type.kind === "double" ? { node: boxed(typed), type: any } : typed;
      },
    });
  }

  /** A function that is not written in place is tried in one that only calls it, to find a worker and a result. */
  #callback(f: Node, types: readonly Type[], facts: Facts): { node: Node; result: Type } {
    const params = f.op === "global" ? types.map(() => newLocal("x")) : [];
    const fn = f.op === "global" ? fnNode(params, invoke(f, ...params.map(localNode))) : f;
    const [arity, other] = fn.op === "fn" && !fn.self ? fn.arities : [];
    if (fn.op !== "fn" || !arity || other || arity.rest || arity.params.length !== types.length)
      return { node: boxed(this.infer(f, facts)), result: any };
    const inner = arity.params.reduce<Facts>(
      (outer, { id }, index) => ({ id, type: types[index] as Type, isBoxed: true, outer }),
      facts,
    );
    const body = this.#repeating(() => this.infer(arity.body, inner));
    const [code, result] = [boxed(body), lasting(body.type)];
    if (fn === f) return { node: { ...fn, arities: [{ ...arity, body: code }] }, result };
    const isWorker =
      code.op === "invoke" &&
      ownerIdOf(calledId(code) ?? "") === ownerIdOf((f as Node & { op: "global" }).id) &&
      code.args.length === params.length &&
      code.args.every((arg, index) => isLocal(arg, params[index] as Local));
    return { node: isWorker ? code.callee : f, result };
  }

  #invoke(node: InvokeNode, facts: Facts): Typed {
    const { library, program } = this.#options;
    const id = calledId(node);
    const provided = id === undefined ? undefined : library.global(id);
    const inferred: Typed[] = [];
    const at = (index: number): Typed => (inferred[index] ??= this.infer(node.args[index] as Node, facts));
    const all = (): Typed[] => node.args.map((_, index) => at(index));
    const { part, setsFields, types } = (program && provided?.traits) || {};
    const byData =
      (part && readPart(part, all())) ||
      (setsFields && setFields(node, setsFields, all(), !program?.seesIdentity)) ||
      (types &&
        applyRules(node, types, {
          at,
          callback: (index, params) => this.#callback(node.args[index] as Node, params, facts),
        }));
    if (byData)
      return steppedOn(node, "seq", library) && isEager(at(0).type)
        ? { ...byData, isRealized: true }
        : byData;
    const callee = provided ? { node: node.callee, type: any } : this.infer(node.callee, facts);
    const args = all();
    const general: InvokeNode = {
      op: "invoke",
      callee: id === undefined ? boxed(callee) : node.callee,
      args: args.map(boxed),
      span: node.span,
    };
    if (args.some((arg) => arg.type.kind === "never")) return { node: general, type: never };
    if (!provided)
      return (
        callCollection(callee, args) ??
        (id === undefined ? undefined : program?.call(general, id, args, this.#repeats)) ?? {
          node: general,
          type: any,
        }
      );
    const lean = provided.forScalars === undefined ? undefined : library.global(provided.forScalars);
    if (
      lean?.signature?.fixed.includes(args.length) &&
      args.every(({ type }) => isNumber(type) || isAtomic(type))
    )
      return { node: { ...general, callee: globalNode(lean.id) }, type: any };
    const operation = operationOf(node, library);
    const special =
      operation &&
      operate(operation, args, general, {
        inProgram: program !== undefined,
        expectsDoubles: this.#expectsDoubles,
      });
    if (special) return special;
    if (provided.arrayOf)
      return { node: general, type: arrayTypes[provided.arrayOf as keyof typeof arrayTypes] };
    const givesNumber = operation?.family === "arithmetic" && !provided.returns && args.length > 0;
    const range = provided.returns === "long" ? widthRanges[provided.traits?.width ?? "float"] : undefined;
    return fromBoxed(general, range ?? (givesNumber ? anyNumber : declaredType(provided.returns)));
  }
}

/** A raw array may change once it has a name. */
function lasting(type: Type): Type {
  return type.kind === "raw" ? any : type;
}

function mayBeNil(type: Type): boolean {
  return type.kind === "never" || falsyPart(type).kind !== "never";
}

/** What the value is if it is false or nil. */
function falsyPart(type: Type): Type {
  if (type.kind === "maybe") return join(type.marker ? never : nil, falsyPart(type.item));
  return (type.kind === "any" && !type.isNumber) || (type.kind === "atomic" && !type.is) ? atomic : never;
}

function literal(node: Node, value: HostLiteral): Typed {
  switch (value.kind) {
    case "double":
      return doubleLiteral(Number(value.text));
    case "long":
      return { node, type: long(value.value, value.value) };
    case "keyword":
      return { node, type: { kind: "atomic", is: `:${fullName(value)}` } };
    default:
      return { node, type: { nil, string, char, boolean: atomic }[value.kind] };
  }
}
