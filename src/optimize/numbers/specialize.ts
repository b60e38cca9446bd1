// Gives a module's numeric functions workers whose parameters have known types.

import { effectsIn, type Program } from "../../analysis/program-facts.ts";
import { writes } from "../../analysis/shapes.ts";
import type { Arity, Binding, DefNode, FnNode, InvokeNode, Node } from "../../analyzer/ast.ts";
import { partId } from "../../analyzer/globals.ts";
import { calledId, globalNode, ifNode, invoke, localNode, primitive } from "../../analyzer/nodes.ts";
import { contains, visit } from "../../analyzer/walk.ts";
import { Inference, type InferenceOptions } from "./infer.ts";
import { computes, operationOf } from "./operations.ts";
import {
  any,
  arrayTypes,
  boxed,
  covers,
  fromBoxed,
  isNarrow,
  long,
  narrowLong,
  never,
  rawDouble,
  type Type,
  type Typed,
  widen,
} from "./types.ts";

const parameterTypes = { int: narrowLong, long: long(), double: rawDouble, ...arrayTypes, any } as const;
type ParameterKind = keyof typeof parameterTypes;

const workersPerFunction = 3;
/** A function that neither loops nor recurses is worth a worker only with this much arithmetic. */
const worthwhileOperations = 6;

interface Worker {
  readonly id: string;
  readonly kinds: readonly ParameterKind[];
  result: Type;
  body?: Node;
}

interface Candidate {
  readonly id: string;
  readonly fn: FnNode;
  readonly arity: Arity;
  /** For each parameter, whether knowing its type would help. */
  readonly numeric: readonly boolean[];
  /** For each parameter, whether it is used as an array. */
  readonly arrays: readonly boolean[];
  /** Worth a worker even for a caller that runs once, or that knows nothing of its arguments. */
  readonly isHot: boolean;
  readonly workers: Worker[];
  result: Type;
  active?: Worker | undefined;
}

export interface GlobalType {
  readonly value?: Type;
  readonly result?: Type;
}

export interface TypedGlobals {
  /** True for one that is defined once. */
  isStable(id: string): boolean;
  typeOf(id: string): GlobalType | undefined;
  setType(id: string, type: GlobalType): void;
}

export function specializeModule(
  statements: readonly Node[],
  program: Program,
  globals: TypedGlobals,
): Node[][] {
  const specializer = new Specializer(program, globals);
  const typed = statements.map((node) =>
    node.op === "def" && !node.isPlaceholder && globals.isStable(node.id)
      ? specializer.define(node)
      : specializer.run(node),
  );
  const guarded = typed.map((node) => specializer.withEntryGuard(node));
  return guarded.map((node) => [...specializer.workersOf(node), node]);
}

class Specializer {
  readonly #options: InferenceOptions;
  readonly #values = new Map<string, Typed>();
  readonly #functions = new Map<string, Candidate>();

  readonly #globals: TypedGlobals;

  constructor(program: Program, globals: TypedGlobals) {
    this.#globals = globals;
    const read = (node: Extract<Node, { op: "global" }>): Typed | undefined => {
      const type = program.library.global(node.id) ? undefined : globals.typeOf(node.id)?.value;
      return this.#values.get(node.id) ?? (type && fromBoxed(node, type));
    };
    this.#options = {
      library: program.library,
      guards: true,
      program: {
        read,
        call: (call, id, args, repeats) => this.#call(call, id, args, repeats),
        isPure: (node) => (effectsIn(program, [node]) & writes) === 0,
      },
    };
  }

  run(node: Node): Node {
    return boxed(new Inference(this.#options, node).infer(node, undefined));
  }

  define(node: DefNode): Node {
    const { id, init } = node;
    if (!init) return node;
    const [arity, second] = init.op === "fn" && !init.self ? init.arities : [];
    if (init.op === "fn" && arity && !second && !arity.rest) {
      const candidate: Candidate = {
        id,
        fn: init,
        arity,
        ...this.#profile(id, arity),
        workers: [],
        result: any,
      };
      this.#functions.set(id, candidate);
      const inference = new Inference(this.#options, init);
      inference.isFallback = candidate.isHot && candidate.numeric.includes(true);
      const body = inference.body(arity, []);
      candidate.result = body.type.kind === "never" ? any : body.type;
      if (isWorthSharing(candidate.result)) this.#globals.setType(id, { result: candidate.result });
      return { ...node, init: { ...init, arities: [{ ...arity, body: boxed(body) }] } };
    }
    const value = new Inference(this.#options, init).infer(init, undefined);
    const isLiteralDouble = init.op === "literal" && init.value.kind === "double";
    if (isWorthSharing(value.type)) this.#globals.setType(id, { value: rounded(value.type) });
    if (value.type.kind !== "never") {
      this.#values.set(
        id,
        isLiteralDouble ? { ...value, boxed: globalNode(id) } : fromBoxed(globalNode(id), value.type),
      );
    }
    return { ...node, init: boxed(value) };
  }

  /** Callers that know nothing of their arguments reach a worker through one test at the function's entry. */
  withEntryGuard(node: Node): Node {
    const candidate = node.op === "def" ? this.#functions.get(node.id) : undefined;
    if (node.op !== "def" || node.init?.op !== "fn" || !candidate?.isHot || !candidate.numeric.includes(true))
      return node;
    const { params } = candidate.arity;
    if (candidate.workers.length === 0) {
      this.#worker(
        candidate,
        candidate.numeric.map((isNumeric) => (isNumeric ? "int" : "any")),
      );
    }
    const worker = candidate.workers.find(({ kinds }) => kinds.every(isCheckable));
    if (!worker) return node;
    const checks = params
      .filter((_, index) => worker.kinds[index] !== "any")
      .map((param): Node => primitive("narrow?", localNode(param)));
    const test = checks.reduceRight((right, left) => ({ op: "and", left, right }));
    const fast = boxed({
      node: invoke(globalNode(worker.id), ...params.map(localNode)),
      type: worker.result,
    });
    const [general] = node.init.arities as [Arity];
    return {
      ...node,
      init: { ...node.init, arities: [{ ...general, body: ifNode(test, fast, general.body) }] },
    };
  }

  workersOf(node: Node): Node[] {
    // A declared function is defined twice: first as a placeholder.
    const candidate = node.op === "def" && node.init?.op === "fn" ? this.#functions.get(node.id) : undefined;
    if (!candidate) return [];
    const { fn, arity } = candidate;
    return candidate.workers.map(({ id, body }) => ({
      op: "def",
      id,
      init: { ...fn, arities: [{ ...arity, body: body as Node }] },
    }));
  }

  #profile(id: string, { params, body }: Arity): Pick<Candidate, "numeric" | "arrays" | "isHot"> {
    const [numeric, arrays] = [new Set<number>(), new Set<number>()];
    let [operations, otherCalls] = [0, 0];
    const markOperands = (args: readonly Node[], wanted: (index: number) => boolean): void => {
      args.forEach((arg, index) => {
        if (arg.op === "local" && wanted(index)) numeric.add(arg.local.id);
      });
    };
    const aliases: Binding[] = [];
    visit(body, (node) => {
      const { op } = node;
      if (op === "loop" || op === "let")
        for (const binding of node.bindings) if (binding.init.op === "local") aliases.push(binding);
      if (op !== "invoke") return;
      const callee = this.#functions.get(calledId(node) ?? "");
      if (callee) markOperands(node.args, (index) => callee.numeric[index] === true);
      const operation = operationOf(node, this.#options.library);
      for (const [index, arg] of node.args.entries())
        if (arg.op === "local" && (callee?.arrays[index] || (index === 0 && operation?.family === "array")))
          arrays.add(arg.local.id);
      if (!computes(operation)) {
        if (calledId(node) !== id && !callee?.numeric.includes(true) && !operation) otherCalls++;
        return;
      }
      operations++;
      markOperands(node.args, () => true);
    });
    for (const { local, init } of aliases.reverse()) markOperands([init], () => numeric.has(local.id));
    const isMostlyArithmetic = operations >= 3 * otherCalls;
    const isHot =
      operations >= worthwhileOperations ||
      (operations > 1 && contains(body, (node) => node.op === "loop" || calledId(node) === id));
    return {
      isHot,
      arrays: params.map((param) => arrays.has(param.id)),
      numeric: params.map((param) => isMostlyArithmetic && numeric.has(param.id)),
    };
  }

  #call(general: InvokeNode, id: string, args: readonly Typed[], repeats: boolean): Typed | undefined {
    const candidate = this.#functions.get(id);
    if (!candidate) {
      const result = this.#options.library.global(id) ? undefined : this.#globals.typeOf(id)?.result;
      return result && fromBoxed(general, result);
    }
    if (args.length !== candidate.arity.params.length) return undefined;
    const kinds = args.map(({ type }, index) =>
      (type.kind === "array" ? candidate.arrays : candidate.numeric)[index] ? kindOf(type) : "any",
    );
    const fits = (worker: Worker): boolean =>
      worker.kinds.every((kind, index) =>
        covers(parameterTypes[kind], parameterTypes[kinds[index] as ParameterKind]),
      );
    // A worker's result is only a guess while it is being inferred, so no other worker may build on it.
    if (!candidate.isHot && (!repeats || kinds.includes("long"))) return fromBoxed(general, candidate.result);
    const worker = candidate.active ? [candidate.active].find(fits) : this.#worker(candidate, kinds);
    if (!worker) return fromBoxed(general, candidate.result);
    const operands = args.map((arg, index) => (worker.kinds[index] === "double" ? arg.node : boxed(arg)));
    return { node: { ...general, callee: globalNode(worker.id), args: operands }, type: worker.result };
  }

  #worker(candidate: Candidate, kinds: readonly ParameterKind[]): Worker | undefined {
    const id = partId(candidate.id, kinds.join("-"));
    const existing = candidate.workers.find((worker) => worker.id === id);
    const isPartial =
      kinds.some((kind, index) => kind === "any" && candidate.numeric[index]) && kinds.every(isCheckable);
    if (
      existing ||
      isPartial ||
      kinds.every((kind) => kind === "any") ||
      candidate.workers.length === workersPerFunction
    )
      return existing;
    const worker: Worker = { id, kinds, result: never };
    candidate.workers.push(worker);
    candidate.active = worker;
    for (;;) {
      const body = new Inference(this.#options, candidate.fn, true).body(
        candidate.arity,
        kinds.map((kind) => parameterTypes[kind]),
      );
      if (covers(worker.result, body.type)) {
        worker.body = worker.result.kind === "double" ? body.node : boxed(body);
        break;
      }
      worker.result = widen(worker.result, body.type);
    }
    candidate.active = undefined;
    return worker;
  }
}

function isWorthSharing(type: Type): boolean {
  return type.kind !== "never" && (type.kind !== "any" || type.isNumber === true);
}

/** Other modules get a range that a small edit leaves as it is, so that a rebuild can skip them. */
function rounded(type: Type): Type {
  if (type.kind !== "long") return type;
  const wide = widen(long(0, 0), type);
  return wide.kind === "long" && type.min > 0 ? long(1, wide.max) : wide;
}

function kindOf(type: Type): ParameterKind {
  if (type.kind === "long") return isNarrow(type) ? "int" : "long";
  const array = Object.entries(arrayTypes).find(([, known]) => type.kind === "array" && covers(known, type));
  return (array?.[0] as ParameterKind | undefined) ?? (type.kind === "double" ? "double" : "any");
}

/** True for a kind that the test at a function's entry can vouch for. */
function isCheckable(kind: ParameterKind): boolean {
  return kind === "int" || kind === "long" || kind === "any";
}
