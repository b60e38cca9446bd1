// Finds the parameters and results of a program's functions that a lazy sequence may reach with nothing else to hold
// its head. Only those need release-heads.ts. What a global or a collection has is held in any case.
import type { InvokeNode, Local, Node } from "../analyzer/ast.ts";
import { callbackArity, type Library } from "../analyzer/globals.ts";
import { calledId, madeClass } from "../analyzer/nodes.ts";
import { calledTraits } from "../analyzer/traits.ts";
import { children, tails } from "../analyzer/walk.ts";

/** Some parameters of one of the program's functions, or its result. */
export interface Port {
  readonly id: string;
  readonly bits: number;
}

export const everyPort = -1;
export const resultBit = 1;
export const parameterBits: number = ~resultBit;

/** The last of the bits stands for all later parameters. */
export function parameterBit(index: number): number {
  return 2 << Math.min(index, 29);
}

export interface Flow {
  /** Undefined for a sequence that is made on the spot. */
  readonly from: Port | undefined;
  readonly to: Port;
}

/** Each source of a value is an expression, a port, or `undefined` for a new sequence. */
type Source = Node | Port | undefined;

/** The operand that a call takes steps on, and gives what is left of. */
export function advancedBy(call: Node, library: Library): Node | undefined {
  const { steps } = calledTraits(call, library);
  return steps && !steps.includes("first") && !steps.includes("empty?")
    ? (call as InvokeNode).args[0]
    : undefined;
}

/** `id` is that of the function which the statement defines. */
export function flowsIn(statement: Node, id: string | undefined, library: Library): Flow[] {
  const locals = new Map<number, Source[]>();
  const arrivals: [Source, Port][] = [];
  const own = id !== undefined && statement.op === "def" ? statement.init : undefined;
  const isOwnGlobal = (node: Node): node is Node & { op: "global" } =>
    node.op === "global" && !library.global(node.id);

  const survey = (node: Node, variables: readonly Local[], takesItems = false): void => {
    if (isOwnGlobal(node) && !takesItems) arrivals.push([undefined, { id: node.id, bits: parameterBits }]);
    if (node.op === "let" || node.op === "loop")
      for (const { local, init } of node.bindings) locals.set(local.id, [init]);
    if (node.op === "recur")
      for (const [at, arg] of node.args.entries()) locals.get(variables[at]?.id ?? -1)?.push(arg);
    if (node.op === "fn") {
      for (const { params, rest, body } of node.arities) {
        const port = (bits: number): Port | undefined =>
          node === own && !node.self ? { id: id as string, bits } : undefined;
        if (!takesItems)
          for (const [at, param] of params.entries()) locals.set(param.id, [port(parameterBit(at))]);
        if (rest) locals.set(rest.id, [undefined]);
        if (node === own) arrivals.push([body, { id: id as string, bits: resultBit }]);
      }
    }
    if (node.op !== "invoke") {
      const inner = node.op === "loop" ? node.bindings.map(({ local }) => local) : variables;
      for (const child of children(node)) survey(child, inner);
      return;
    }
    const { callee, args } = node;
    if (callee.op !== "global") survey(callee, variables);
    for (const [at, arg] of args.entries()) {
      if (isOwnGlobal(callee)) arrivals.push([arg, { id: callee.id, bits: parameterBit(at) }]);
      survey(arg, variables, at === 0 && callbackArity(node, library) !== undefined);
    }
  };

  const sourcesOf = (node: Node): readonly Source[] => {
    switch (node.op) {
      case "local":
        return locals.get(node.local.id) ?? [];
      case "and":
      case "or":
        return [node.left, node.right];
      case "loop":
        return [node.body];
      case "try":
        return node.handler ? [node.body, node.handler.body] : [node.body];
      case "invoke": {
        const callee = calledId(node);
        const provided = callee === undefined ? undefined : library.global(callee);
        if (!provided) return [callee === undefined ? undefined : { id: callee, bits: resultBit }];
        const advanced = advancedBy(node, library);
        const { mayGiveSeq, keepsNoItems } = provided.traits ?? {};
        return advanced
          ? [advanced]
          : (provided.returns === "seq" && !keepsNoItems) || mayGiveSeq
            ? [undefined]
            : [];
      }
      default:
        return madeClass(node) === "clojure.lang.LazySeq" ? [undefined] : [];
    }
  };

  survey(statement, []);
  return arrivals.flatMap(([start, to]) => {
    const sources = new Set<Source>([start]);
    const flows: Flow[] = [];
    for (const source of sources) {
      if (source && "op" in source) for (const next of tails(source).flatMap(sourcesOf)) sources.add(next);
      else flows.push({ from: source, to });
    }
    return flows;
  });
}
