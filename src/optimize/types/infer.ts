// Infers types forwards through one top-level form, and rewrites arithmetic to match.

import type { Arity, BindingNode, IfNode, InvokeNode, JoinNode, Node } from "../../analyzer/ast.ts";
import { isDirectVector } from "../../analyzer/nodes.ts";
import { contains, exits, leaves, mapChildren, mapJumps, mapTails } from "../../analyzer/walk.ts";
import { inPlaceOf } from "../../ir/name-sites.ts";
import { isTyped } from "../../ir/primitives.ts";
import { counterRange, counterStep } from "../numbers/counters.ts";
import { mayHaveNaturalPath, naturalLimit, naturalPath } from "../numbers/natural-paths.ts";
import { asNumber } from "../numbers/operate.ts";
import { type InferredBody, withSmallBody } from "../numbers/small-loops.ts";
import { CallInference } from "./calls.ts";
import { type Facts, factOf, factsFrom, lookUp } from "./facts.ts";
import { covers, falsyPart, isEager, join, joinAll, lasting, widen } from "./lattice.ts";
import type { InferenceOptions } from "./options.ts";
import { type Scratch, ScratchArrays, store } from "./scratch-arrays.ts";
import { boxed, fromBoxed, storedAs, type Typed, typedLiteral } from "./typed.ts";
import { any, bounded, never, partsOf, present, type Type } from "./types.ts";

export function inferTypes(node: Node, options: InferenceOptions): Node {
  return boxed(new Inference(options, node).infer(node, undefined));
}

export class Inference {
  readonly #options: InferenceOptions;
  readonly #scratch: ScratchArrays;
  readonly #calls: CallInference;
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
    this.#scratch = new ScratchArrays(options.library);
    this.#calls = new CallInference(options, {
      scratch: this.#scratch,
      expectsDoubles: this.#expectsDoubles,
      infer: (node, facts) => this.infer(node, facts),
      inferRepeated: (node, facts) => this.#repeating(() => this.infer(node, facts)),
    });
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
        return typedLiteral(node, node.value);
      case "local": {
        const fact = factOf(facts, node.local.id);
        const scratch = this.#scratch.read(node);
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
        const typed = this.#naturalPath(node, facts) ?? this.#calls.invoke(node, facts, this.#repeats);
        const placed = inPlaceOf(node, typed.node);
        return placed === typed.node ? typed : { ...typed, node: placed };
      }
      case "primitive":
        return this.#calls.primitive(node, facts);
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
        const scratch = isMutable && init.op === "primitive" && this.#scratch.boundAt(node, index);
        if (scratch) {
          Object.assign(scratch, { wasRead: false, isStale: false });
          store(scratch, joinAll(partsOf(value.type)));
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
}
