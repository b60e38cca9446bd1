// Finds the parameters and results of a program's functions that a lazy sequence may reach with nothing else to hold
// its head. Only those need release-heads.ts. What a global or a collection has is held in any case.

import type { FnNode, InvokeNode, Local, Node } from "../analyzer/ast.ts";
import { callbackArity, type Global, type Library } from "../analyzer/globals.ts";
import { calledId, madeClass } from "../analyzer/nodes.ts";
import { summaryFor } from "../analyzer/summary.ts";
import { calledTraits } from "../analyzer/traits.ts";
import { children, tails } from "../analyzer/walk.ts";
import { callsParam, trackedParams } from "./shapes.ts";

/** Some parameters of one of the program's functions, or its result. */
export interface Port {
  readonly id: string;
  readonly bits: number;
}

/** Stands for every function that is called without being known. */
export const unknownFunction = "";

export const everyPort = -1;
export const resultBit = 1;
export const parameterBits: number = ~resultBit;

/** The last of the bits stands for all later parameters. */
export function parameterBit(index: number): number {
  return 2 << Math.min(index, 29);
}

/** True when some parameters, and only those, get a lazy sequence. */
export function isFromKnownCallers(ports: number): boolean {
  return ports > resultBit;
}

export interface Flow {
  /** Undefined for a sequence that is made on the spot. */
  readonly from: Port | undefined;
  readonly to: Port;
}

/** Each source of a value is an expression, a port, or `undefined` for a new sequence. */
type Source = Node | Port | undefined;

const unknownParameters: Port = { id: unknownFunction, bits: parameterBits };
const unknownResult: Port = { id: unknownFunction, bits: resultBit };

function givesLazy({ returns, traits }: Global): boolean {
  return (returns === "seq" && !traits?.keepsNoItems) || traits?.mayGiveSeq === true;
}

/** The arguments that a call of the library may give to a function, other than as items. */
function relayedBy(call: InvokeNode, library: Library): readonly Node[] {
  const { summaries, traits } = library.global(calledId(call) ?? "") ?? {};
  if (traits?.calls) return traits.calls === "spreading" ? call.args.slice(1, -1) : call.args.slice(1);
  const effects = summaryFor(summaries, call.args.length)?.effects ?? 0;
  const called = call.args.findIndex((_, at) => at < trackedParams && effects & callsParam(at));
  return called < 0 || callbackArity(call, library) !== undefined ? [] : call.args.slice(called + 1);
}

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

  const surveyFunction = (fn: FnNode, takesItems: boolean): void => {
    for (const { params, rest, body } of fn.arities) {
      const portOf = (at: number): Port | undefined =>
        fn !== own ? unknownParameters : fn.self ? undefined : { id: id as string, bits: parameterBit(at) };
      if (rest) locals.set(rest.id, [undefined]);
      if (takesItems) continue;
      for (const [at, param] of params.entries()) locals.set(param.id, [portOf(at)]);
      arrivals.push([body, fn === own ? { id: id as string, bits: resultBit } : unknownResult]);
    }
  };

  const surveyValue = (name: string): void => {
    const provided = library.global(name);
    if (provided && givesLazy(provided)) arrivals.push([undefined, unknownResult]);
    if (provided) return;
    arrivals.push([unknownParameters, { id: name, bits: parameterBits }]);
    arrivals.push([{ id: name, bits: resultBit }, unknownResult]);
  };

  const surveyCall = (call: InvokeNode, variables: readonly Local[]): void => {
    const { callee, args } = call;
    const name = callee.op === "global" ? callee.id : unknownFunction;
    const isOwn = !library.global(name);
    if (callee.op !== "global") survey(callee, variables);
    if (!isOwn) for (const arg of relayedBy(call, library)) arrivals.push([arg, unknownParameters]);
    for (const [at, arg] of args.entries()) {
      if (isOwn) arrivals.push([arg, { id: name, bits: parameterBit(at) }]);
      survey(arg, variables, at === 0 && callbackArity(call, library) !== undefined);
    }
  };

  /** `takesItems` is for a function that a sequence function calls. */
  const survey = (node: Node, variables: readonly Local[], takesItems = false): void => {
    if (node.op === "invoke") surveyCall(node, variables);
    else if (node.op === "global" && !takesItems) surveyValue(node.id);
    else if (node.op === "fn") surveyFunction(node, takesItems);
    else if (node.op === "method")
      for (const arg of node.args.slice(1)) arrivals.push([arg, unknownParameters]);
    else if (node.op === "let" || node.op === "loop")
      for (const { local, init } of node.bindings) locals.set(local.id, [init]);
    else if (node.op === "recur")
      for (const [at, arg] of node.args.entries()) locals.get(variables[at]?.id ?? -1)?.push(arg);
    if (node.op === "invoke") return;
    const inner = node.op === "loop" ? node.bindings.map(({ local }) => local) : variables;
    for (const child of children(node)) survey(child, inner);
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
        const callee = calledId(node) ?? unknownFunction;
        const [provided, advanced] = [library.global(callee), advancedBy(node, library)];
        if (!provided) return [{ id: callee, bits: resultBit }];
        return advanced ? [advanced] : givesLazy(provided) ? [undefined] : [];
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

/** What a lazy sequence may reach. */
export interface Ports {
  lazy: number;
}

/** Follows the flows of a whole program. Each list has the functions that its ids stand for, where those are known. */
export function spreadLaziness(
  statements: readonly { readonly flows: readonly Flow[]; functionOf(id: string): Ports | undefined }[],
): number {
  const unknown: Ports = { lazy: 0 };
  const onward = new Map<Ports, { bits: number; pass: () => void }[]>();
  const pending: (() => void)[] = [];
  const connect = (source: Ports | undefined, bits: number, target: Ports, reached: number): void => {
    const pass = (): void => {
      const added = (target === unknown && reached !== resultBit ? parameterBits : reached) & ~target.lazy;
      target.lazy |= added;
      for (const next of onward.get(target) ?? []) if (next.bits & added) pending.push(next.pass);
    };
    if (!source || source.lazy & bits) pending.push(pass);
    else if (onward.has(source)) onward.get(source)?.push({ bits, pass });
    else onward.set(source, [{ bits, pass }]);
  };
  // `comp` and its kin give one function the result of another.
  connect(unknown, resultBit, unknown, parameterBits);
  for (const { flows, functionOf } of statements) {
    const portsOf = ({ id }: Port): Ports => (id === unknownFunction ? undefined : functionOf(id)) ?? unknown;
    for (const { from, to } of flows) connect(from && portsOf(from), from?.bits ?? 0, portsOf(to), to.bits);
  }
  for (const pass of pending) pass();
  return unknown.lazy;
}
