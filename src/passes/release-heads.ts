// Keeps frames from holding the head of a lazy sequence while it is walked.
//
// A frame's arguments and dead slots stay alive, so a caller wraps the sequence in a box (`hand-off`) and clears
// the locals that led to it, and the callee empties the box (`take-over`).
import type { Arity, BindingNode, InvokeNode, Local, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import {
  callCore,
  calledCore,
  calledId,
  letNode,
  localNode,
  madeClass,
  newLocal,
} from "../analyzer/nodes.ts";
import { children, contains, mapChildren, tails, usesLocal, visit } from "../analyzer/walk.ts";

export interface Callees {
  /** The positions at which a direct call to this global accepts a box. */
  consumes(id: string, argumentCount: number): readonly number[];
  returnsSeq(id: string): boolean;
}

/** What is still to be evaluated, innermost first, with marks where locals were bound. */
type Rest =
  | {
      readonly nodes?: readonly Node[];
      /** How many of `nodes` have been evaluated already. */
      readonly done?: number;
      readonly binds?: number;
      readonly isBarrier?: true;
      readonly outer: Rest;
    }
  | undefined;

/** Mostly called on vectors, where boxing would cost more than the call. */
const rarelyWalk = new Set(["count", "nth"]);

export function returnsSeq(body: Node, callees: Callees): boolean {
  return tails(body).some(
    (tail) => madeClass(tail) === "clojure.lang.LazySeq" || callees.returnsSeq(calledId(tail) ?? ""),
  );
}

/** `isDirect` says that callers know the function, so that its parameters can take boxes. Gives their positions. */
export function releaseHeads(
  root: Node,
  callees: Callees,
  isDirect: boolean,
): { node: Node; consumes: Record<number, number[]> } {
  const consumes: Record<number, number[]> = {};
  const hasSite = (node: Node): boolean =>
    node.op === "loop" ||
    (node.op === "invoke" && callees.consumes(calledId(node) ?? "", node.args.length).length > 0);
  if (!contains(root, hasSite)) return { node: root, consumes };
  if (root.op !== "fn" || !isDirect)
    return { node: new Releaser(root, [], callees).transform(root, undefined), consumes };
  const arities = root.arities.map((arity): Arity => {
    const releaser = new Releaser(arity.body, arity.rest ? [] : arity.params, callees);
    const rest = arity.params.reduce<Rest>((outer, { id }) => ({ binds: id, outer }), undefined);
    const body = releaser.transform(arity.body, rest);
    const positions = arity.params.flatMap(({ id }, index) => (releaser.boxedParams.has(id) ? [index] : []));
    if (positions.length > 0) consumes[arity.params.length] = positions;
    const params = arity.params.map((param) =>
      releaser.boxedParams.get(param.id) === "on-entry" ? newLocal(param.name) : param,
    );
    const entry = arity.params.flatMap((local, index) =>
      local === params[index]
        ? []
        : [{ local, init: callCore("take-over", localNode(params[index] as Local)) }],
    );
    return { ...arity, params, body: letNode(entry, body) };
  });
  return { node: { ...root, arities }, consumes };
}

class Releaser {
  readonly boxedParams = new Map<number, "on-entry" | "at-use">();
  readonly #callees: Callees;
  readonly #params: Set<number>;
  readonly #inits = new Map<number, Node>();
  readonly #reads = new Map<number, number>();
  readonly #captured = new Set<number>();

  constructor(root: Node, params: readonly Local[], callees: Callees) {
    this.#callees = callees;
    this.#params = new Set(params.map(({ id }) => id));
    const depths = new Map(params.map(({ id }) => [id, 0]));
    const survey = (node: Node, depth: number): void => {
      const { op } = node;
      if (op === "global" || op === "literal") return;
      if (op === "let" || op === "loop") {
        for (const { local, init } of node.bindings) {
          depths.set(local.id, depth);
          if (node.op === "let") this.#inits.set(local.id, init);
        }
      }
      if (op === "local") {
        this.#reads.set(node.local.id, (this.#reads.get(node.local.id) ?? 0) + 1);
        if (depths.get(node.local.id) !== depth) this.#captured.add(node.local.id);
      }
      for (const child of children(node)) survey(child, op === "fn" ? depth + 1 : depth);
    };
    survey(root, 0);
  }

  transform(node: Node, rest: Rest): Node {
    switch (node.op) {
      case "local":
      case "global":
      case "literal":
        return node;
      case "fn":
        return mapChildren(node, (body) => this.transform(body, { isBarrier: true, outer: rest }));
      case "if":
        return {
          op: "if",
          test: this.transform(node.test, { nodes: [node.consequent, node.alternative], outer: rest }),
          consequent: this.transform(node.consequent, rest),
          alternative: this.transform(node.alternative, rest),
        };
      case "let":
      case "loop":
        return this.#bindings(node, rest);
      default: {
        const all = children(node);
        const consumed =
          node.op === "invoke" ? this.#callees.consumes(calledId(node) ?? "", node.args.length) : [];
        let next = 0;
        return mapChildren(node, (child) => {
          const after: Rest = { nodes: all, done: ++next, outer: rest };
          return consumed.includes(next - 2)
            ? this.#argument(child, node as InvokeNode, after)
            : this.transform(child, after);
        });
      }
    }
  }

  #bindings(node: BindingNode, outer: Rest): Node {
    let scope = outer;
    const parts = children(node);
    const bindings = node.bindings.map(({ local, init }, index) => {
      const after: Rest = { nodes: parts, done: index + 1, outer: scope };
      scope = { binds: local.id, outer: scope };
      return {
        local,
        init:
          node.op === "loop" && walks(local, index, node.body, this.#callees)
            ? this.#cursor(init, after)
            : this.transform(init, after),
      };
    });
    if (node.op === "let") return { op: "let", bindings, body: this.transform(node.body, scope) };
    // The body runs again, but with new values in the loop's own locals.
    const repeating = node.bindings.reduce<Rest>((inner, { local }) => ({ binds: local.id, outer: inner }), {
      nodes: [node.body],
      outer,
    });
    return { op: "loop", bindings, body: this.transform(node.body, repeating) };
  }

  #cursor(init: Node, rest: Rest): Node {
    const locals = this.#deadSources(init, rest, true);
    const value = this.#unboxParams(this.transform(init, rest), locals);
    return init.op === "invoke" || locals.length > 0
      ? { op: "release", value, locals: this.#toClear(locals) }
      : value;
  }

  #argument(arg: Node, call: InvokeNode, rest: Rest): Node {
    const forwarded = arg.op === "primitive" && arg.name === "forward" ? arg.args[0] : undefined;
    if (forwarded?.op === "local") {
      this.boxedParams.set(forwarded.local.id, "at-use");
      return forwarded;
    }
    const isCheap = !rarelyWalk.has(calledCore(call) ?? "");
    const locals = this.#deadSources(arg, rest, isCheap);
    if (arg.op === "local" && this.boxedParams.get(arg.local.id) === "at-use") return arg;
    const value = this.#unboxParams(this.transform(arg, rest), locals);
    const isUnknownCall = isCheap && arg.op === "invoke" && arg.callee.op !== "global";
    const isFresh = arg.op === "local" ? locals[0]?.id === arg.local.id : isUnknownCall || this.#isSeq(arg);
    return isFresh
      ? { op: "release", value: callCore("hand-off", value), locals: this.#toClear(locals) }
      : value;
  }

  #isSeq(node: Node): boolean {
    if (node.op === "local")
      return this.#inits.has(node.local.id) && this.#isSeq(this.#inits.get(node.local.id) as Node);
    return calledCore(node) !== "range" && returnsSeq(node, this.#callees);
  }

  /** The locals that the sequence is made from, and that nothing reads afterwards. */
  #deadSources(node: Node, rest: Rest, unboxesOnEntry: boolean, isInit = false): Local[] {
    if (node.op === "invoke" && this.#isSeq(node)) {
      const inputs = calledCore(node) === "concat" ? node.args : node.args.slice(-1);
      return inputs.flatMap((input) => this.#deadSources(input, rest, unboxesOnEntry, isInit));
    }
    if (node.op !== "local") return [];
    const { id } = node.local;
    const init = this.#inits.get(id);
    if (this.#captured.has(id) || !(this.#params.has(id) || this.#isSeq(node)) || isReadLater(id, rest))
      return [];
    if (init) return [node.local, ...this.#deadSources(init, rest, unboxesOnEntry, true)];
    const isOnlyRead = this.#reads.get(id) === 1 && !isInit;
    if (!isOnlyRead && !unboxesOnEntry) return [];
    this.boxedParams.set(id, isOnlyRead ? "at-use" : "on-entry");
    return [node.local];
  }

  #unboxParams(node: Node, sources: readonly Local[]): Node {
    const ids = sources.map(({ id }) => id).filter((id) => this.boxedParams.get(id) === "at-use");
    const replace = (inner: Node): Node =>
      inner.op === "local" && ids.includes(inner.local.id)
        ? callCore("take-over", inner)
        : mapChildren(inner, replace);
    return ids.length > 0 ? replace(node) : node;
  }

  #toClear(sources: readonly Local[]): Local[] {
    return [...new Map(sources.map((local) => [local.id, local])).values()].filter(
      ({ id }) => this.boxedParams.get(id) !== "at-use",
    );
  }
}

function isReadLater(id: number, rest: Rest): boolean {
  for (let step = rest; step; step = step.outer) {
    if (step.binds === id) return false;
    if (step.isBarrier || step.nodes?.slice(step.done).some((node) => usesLocal(node, id))) return true;
  }
  return true;
}

/** True when some `recur` gives the local a later part of a sequence. */
function walks(local: Local, index: number, body: Node, callees: Callees): boolean {
  const inits = new Map<number, Node>();
  visit(body, (node) => {
    if (node.op === "let") for (const binding of node.bindings) inits.set(binding.local.id, binding.init);
  });
  const isAdvance = (node: Node): boolean => {
    if (node.op === "local")
      return (
        node.local.id !== local.id &&
        inits.has(node.local.id) &&
        contains(inits.get(node.local.id) as Node, isAdvance)
      );
    const advances = callees.returnsSeq(calledId(node) ?? "") && calledCore(node) !== "cons";
    return advances || (node.op === "method" && /^(next|more|chunkedNext|chunkedMore)$/.test(node.name));
  };
  return tails(body).some((tail) => tail.op === "recur" && contains(tail.args[index] as Node, isAdvance));
}

export function libraryCallees(library: Library): Callees {
  return {
    consumes: (id, argumentCount) => library.global(id)?.consumes?.[argumentCount] ?? [],
    returnsSeq: (id) => library.global(id)?.returns === "seq",
  };
}
