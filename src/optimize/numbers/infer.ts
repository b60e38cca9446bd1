// Infers types forwards through one top-level form, and rewrites arithmetic to match.

import type {
  Arity,
  BindingNode,
  HostLiteral,
  IfNode,
  InvokeNode,
  JoinNode,
  Local,
  Node,
  PrimitiveNode,
} from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { calledCore, calledId, globalNode, isLocal, longValue } from "../../analyzer/nodes.ts";
import { exits, leaves, mapChildren, mapJumps, mapTails, tails } from "../../analyzer/walk.ts";
import { inPlaceOf } from "../../ir/name-sites.ts";
import { isTyped, typedNode, typedPrimitiveOf } from "../../ir/primitives.ts";
import { specializeCall, withAllOperands } from "./arithmetic.ts";
import { type Facts, factsFrom, lookUp, opposites, typeOf } from "./facts.ts";
import { mayHaveNaturalPath, naturalLimit, naturalPath } from "./natural-paths.ts";
import { type Operating, operationOf } from "./operations.ts";
import { type InferredBody, withSmallBody } from "./small-loops.ts";
import { mentionsDoubles, smallLimit, speculate } from "./speculate.ts";
import {
  any,
  anyNumber,
  arrayTypes,
  atomic,
  boxed,
  covers,
  declaredType,
  doubleLiteral,
  fromBoxed,
  isNumber,
  join,
  long,
  never,
  storedAs,
  type Type,
  type Typed,
  widen,
} from "./types.ts";

export interface InferenceOptions {
  readonly library: Library;
  /** Allows the inline checks of core/support/guards.janet. */
  readonly guards: boolean;
  /** What is known about the program's own globals. */
  readonly program?: {
    read(node: Extract<Node, { op: "global" }>): Typed | undefined;
    call(call: InvokeNode, id: string, args: readonly Typed[], repeats: boolean): Typed | undefined;
    isPure(node: Node): boolean;
  };
}

/** Counting by one from below this, no loop runs long enough to leave the narrow range. */
const counterStart = 2 ** 48;

export function inferTypes(node: Node, options: InferenceOptions): Node {
  return boxed(new Inference(options, node).infer(node, undefined));
}

export class Inference {
  readonly #options: InferenceOptions;
  /** The types of the results that `infer` has given, for boxing a branch once its sibling is known. */
  readonly #typed = new WeakMap<Node, Typed>();
  /** An inner loop starts from where it settled last, or nested loops would take exponential time. */
  readonly #guesses = new Map<Node, Type[]>();
  /** These keep their first test even when its outcome is known, since small-loops.ts goes by that. */
  readonly #loopBodies = new Set<Node>();
  #recurs = new Map<Node, Typed[]>();
  readonly #jumps = new WeakMap<Node, Typed[]>();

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
    const isDouble = (node: Extract<Node, { op: "global" }>): boolean =>
      options.library.global(node.id)?.returns === "double" ||
      options.library.global(node.id)?.operation?.name === "box" ||
      options.program?.read(node)?.type.kind === "double";
    this.#expectsDoubles = options.guards && mentionsDoubles(root, isDouble);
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
      case "local":
        return { node, type: lookUp(facts, node.local.id) };
      case "global":
        return this.#options.program?.read(node) ?? { node, type: any };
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
        const type = left.type.kind === "atomic" && right.type.kind === "atomic" ? atomic : any;
        return { node: { op: node.op, left: boxed(left), right: boxed(right) }, type };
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
      case "primitive": {
        if (node.name === "not") return this.#not(node, facts);
        const returns = this.#options.library.primitive(node.name)?.returns;
        return this.#plain(node, facts, returns === "double" ? any : declaredType(returns));
      }
      default:
        return this.#plain(node, facts, any);
    }
  }

  /** Of two longs, one is less unless it is at least as great. That is not so of doubles. */
  #not(node: PrimitiveNode, facts: Facts): Typed {
    const operand = boxed(this.infer(node.args[0] as Node, facts));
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
    let facts = outer;
    const bindings = node.bindings.map(({ local, init }) => {
      const value = this.infer(init, facts);
      facts = { id: local.id, type: value.type, outer: facts };
      return { local, init: value.node };
    });
    const body = this.infer(node.body, facts);
    return { node: { op: "let", bindings, body: body.node }, type: body.type };
  }

  #join(node: JoinNode, outer: Facts): Typed {
    const from = this.infer(node.from, outer).node;
    const given = exits(from).map((exit) => this.#jumps.get(exit));
    const types = node.params.map((_, index) =>
      given.reduce((type, args) => join(type, args?.[index]?.type ?? never), never),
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
        guesses[index] = range ?? join(guesses[index] as Type, value.type);
        facts = { id: local.id, type: guesses[index], outer: facts };
        return value;
      });
      const { body, recurs } = this.#loopBody(node.body, facts);
      let isSettled = true;
      for (const args of recurs.values()) {
        for (const [index, { type }] of args.entries()) {
          if (counts[index] || covers(guesses[index] as Type, type)) continue;
          guesses[index] = widen(guesses[index] as Type, type);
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
        !this.#expectsDoubles &&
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
    const [enclosing, repeated] = [this.#recurs, this.#repeats];
    const recurs = new Map<Node, Typed[]>();
    this.#loopBodies.add(node);
    [this.#recurs, this.#repeats] = [recurs, true];
    const body = this.infer(node, facts);
    [this.#recurs, this.#repeats] = [enclosing, repeated];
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
      infer: (operand) => this.infer(operand, facts),
      general: (expression, bound) => {
        this.#isGeneral = true;
        const known = [...bound].reduce<Facts>((outer, [id, type]) => ({ id, type, outer }), facts);
        const typed = this.infer(expression, known);
        this.#isGeneral = false;
        return typed.type.kind === "double" ? { node: boxed(typed), type: any } : typed;
      },
    });
  }

  #invoke(node: InvokeNode, facts: Facts): Typed {
    const { library, guards, program } = this.#options;
    const id = calledId(node);
    const callee = id === undefined ? boxed(this.infer(node.callee, facts)) : node.callee;
    const args = node.args.map((arg) => this.infer(arg, facts));
    const general: InvokeNode = { op: "invoke", callee, args: args.map(boxed), span: node.span };
    if (id === undefined) return { node: general, type: any };
    if (args.some((arg) => arg.type.kind === "never")) return { node: general, type: never };
    const name = calledCore(node);
    if (name === "str" && guards && args.length > 1)
      return { node: typedNode("quick-str", ...general.args), type: atomic };
    const provided = library.global(id);
    const operation = operationOf(node, library);
    const lean = provided?.forScalars === undefined ? undefined : library.global(provided.forScalars);
    if (
      lean?.signature?.fixed.includes(args.length) &&
      args.every(({ type }) => isNumber(type) || type.kind === "atomic")
    )
      return { node: { ...general, callee: globalNode(lean.id) }, type: any };
    const special = operation
      ? this.#operate(operation, args, general)
      : provided
        ? undefined
        : program?.call(general, id, args, this.#repeats);
    if (special) return special;
    if (provided?.arrayOf)
      return { node: general, type: arrayTypes[provided.arrayOf as keyof typeof arrayTypes] };
    const givesNumber = operation?.family === "arithmetic" && !provided?.returns && args.length > 0;
    return fromBoxed(general, givesNumber ? anyNumber : declaredType(provided?.returns));
  }

  /** A sum that must not throw when it overflows. */
  #rangeNext(operands: readonly Typed[], general: Node, call: InvokeNode): Typed | undefined {
    const terms = operands.slice(0, 2);
    const sum = specializeCall("+", terms, general, this.#options.guards);
    if (sum?.node.op !== "primitive")
      return this.#options.program ? speculate("range-next", terms, false, call) : undefined;
    if (!isTyped(sum.node, "long+")) return sum;
    return { node: typedNode("long-range-next", ...operands.map(boxed)), type: sum.type };
  }

  #operate(operation: Operating, args: readonly Typed[], general: Node): Typed | undefined {
    const { guards, program } = this.#options;
    const [name, operands] = withAllOperands(operation, args);
    if (name === "range-next") return this.#rangeNext(operands, general, operation.call);
    const known = specializeCall(name, operands, general, guards);
    if (operation.family === "array") return known;
    const isChecked = known?.type.kind === "long" && typedPrimitiveOf(known.node) !== undefined;
    if ((known?.node.op === "primitive" && !isChecked) || !program) return known;
    const speculated = speculate(name, operands, this.#expectsDoubles, operation.call);
    // A check of each result costs less than checks of the operands, until there are many more operations than those.
    const { speculation } = speculated ?? {};
    // Alone, it is quicker as it is. It may yet join a larger expression.
    if (speculation?.operations === 1 && operation.family === "selection")
      return { ...(known ?? fromBoxed(general, any)), speculation };
    if (isChecked && speculation && speculation.operations < 2 * speculation.checked.length + 2)
      return { ...known, speculation };
    return speculated && known ? { ...speculated, type: known.type } : (speculated ?? known);
  }
}

function literal(node: Node, value: HostLiteral): Typed {
  if (value.kind === "double") return doubleLiteral(Number(value.text));
  return { node, type: value.kind === "long" ? long(value.value, value.value) : atomic };
}

const stepsByOperation: Partial<Record<Operating["name"], number>> = {
  "+": 1,
  "wrapping+": 1,
  "range-next": 1,
  "-": -1,
  "wrapping-": -1,
};

/** 1 or -1 when every `recur` leaves the var alone or moves it by just that much. */
function counterStep(local: Local, index: number, body: Node, library: Library): number | undefined {
  const stepOf = (value: Node): number => {
    if (isLocal(value, local)) return 0;
    const operation = operationOf(value, library);
    const [counter, amount, extra] = operation?.call.args ?? [];
    const addsMore = extra !== undefined && operation?.name !== "range-next";
    if (!operation || !isLocal(counter, local) || addsMore || (operation.constant ?? longValue(amount)) !== 1)
      return Number.NaN;
    return stepsByOperation[operation.name] ?? Number.NaN;
  };
  const values = tails(body).flatMap((tail) => (tail.op === "recur" ? tails(tail.args[index] as Node) : []));
  const steps = new Set(values.map(stepOf).filter((step) => step !== 0));
  const [step] = steps;
  return steps.size === 1 && !Number.isNaN(step) ? step : undefined;
}

function counterRange(start: Type, step: number | undefined): Type | undefined {
  if (step === undefined || start.kind !== "long") return undefined;
  if (step > 0) return start.max <= counterStart ? long(start.min, smallLimit) : undefined;
  return start.min >= -counterStart ? long(-smallLimit, start.max) : undefined;
}
