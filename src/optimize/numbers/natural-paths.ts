// Fast paths for whole expressions that are nearly always given small natural numbers: bit operations, a truncated
// quotient, and a product that is at once reduced. Each is tried before the general code, which stays as it was.

import type { Binding, InvokeNode, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import {
  callCore,
  ifNode,
  isMereRead,
  letNode,
  localNode,
  longNode,
  longValue,
  newLocal,
  primitive,
} from "../../analyzer/nodes.ts";
import { contains } from "../../analyzer/walk.ts";
import { isTyped, typedPrimitiveOf } from "../../ir/primitives.ts";
import { covers } from "../types/lattice.ts";
import type { Typed } from "../types/typed.ts";
import { long, type Type } from "../types/types.ts";
import { specializeCall, withAllOperands } from "./arithmetic.ts";
import { isBitOperation, isShift, maskModulus } from "./bit-arithmetic.ts";
import { type Operating, type Operation, operationOf } from "./operations.ts";

export interface Surroundings {
  readonly library: Library;
  infer(node: Node): Typed;
  /** Infers the expression as if this pass did not exist, with these locals bound. */
  general(node: Node, bound: ReadonlyMap<number, Type>): Typed;
  /** Operands are expected to be below this. */
  readonly limit: number;
}

const mostOperations = 12;

function isRoot(node: InvokeNode, library: Library): boolean {
  return isBitOperation(operationOf(node, library)?.name) || truncatedDivision(node, library) !== undefined;
}

export function mayHaveNaturalPath(node: InvokeNode, library: Library): boolean {
  return isRoot(node, library) || binary(node, ["mod", "rem"], library) !== undefined;
}

/** Janet's bit operations are quickest within 31 bits, but code that names a mask such as 0xffffffff needs more. */
export function naturalLimit(root: Node): number {
  return contains(root, (node) => (longValue(node) ?? 0) >= 2 ** 31) ? 2 ** 32 : 2 ** 31;
}

export function naturalPath(node: InvokeNode, surroundings: Surroundings): Typed | undefined {
  const reduced = reducedProduct(node, surroundings);
  return reduced ?? (isRoot(node, surroundings.library) ? rawExpression(node, surroundings) : undefined);
}

/** The division in `(long (/ a b))`, which for integers is `quot`. */
function truncatedDivision(node: Node, library: Library): Operating | undefined {
  const cast = operationOf(node, library);
  const truncates = (cast?.name === "to-long" || cast?.name === "to-int") && cast.call.args.length === 1;
  return truncates ? binary(cast.call.args[0], ["/"], library) : undefined;
}

function binary(
  node: Node | undefined,
  names: readonly Operation[],
  library: Library,
): Operating | undefined {
  const operation = operationOf(node, library);
  return operation?.call.args.length === 2 && names.includes(operation.name) ? operation : undefined;
}

/** True for an operation that gives an integer when it is given integers. */
function keepsIntegers({ name, family }: Operating): boolean {
  if (family === "cast") return name === "to-long" || name === "to-int";
  return family === "bits" || (family === "arithmetic" && !/^(\/|double-|range-)/.test(name));
}

/** The operands of an expression, each read by its name. */
class Operands {
  readonly #surroundings: Surroundings;
  readonly #named = new Map<Node, Node>();
  readonly #values = new Map<Node, Typed>();

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  /** What is known without inferring any code, which is done only once. */
  peek(node: Node): Typed {
    if (isMereRead(node)) return this.#surroundings.infer(node);
    const name = this.#named.get(node) ?? localNode(newLocal("operand"));
    this.#named.set(node, name);
    return this.#values.get(node) ?? { node: name, type: { kind: "any" } };
  }

  /** Binds the operands, and joins the general code to a fast path that is made once their types are known. */
  finish(root: Node, join: (general: Typed) => Node): Typed {
    const bindings: Binding[] = [];
    const bound = new Map<number, Type>();
    for (const [written, name] of this.#named) {
      const { local } = name as Extract<Node, { op: "local" }>;
      const value = this.#surroundings.infer(written);
      const isDouble = value.type.kind === "double";
      const type: Type = isDouble ? { kind: "any" } : value.type;
      bindings.push({ local, init: isDouble ? (value.boxed as Node) : value.node });
      bound.set(local.id, type);
      this.#values.set(written, { node: name, type });
    }
    const renamed = (node: Node): Node =>
      this.#named.get(node) ?? (node.op === "invoke" ? { ...node, args: node.args.map(renamed) } : node);
    const general = this.#surroundings.general(renamed(root), bound);
    return { node: letNode(bindings, join(general)), type: general.type };
  }
}

/** Undefined unless raw operators can do it all, once the operands have passed the tests. */
function rawExpression(root: InvokeNode, surroundings: Surroundings): Typed | undefined {
  const operands = new Operands(surroundings);
  const attempt = (): { raw: Node; tests: Node[] } | undefined => {
    const tests = new Map<string, Node>();
    let [operations, finished] = [0, 0];
    const operand = (node: Node, min: number, limit: number): Typed | undefined => {
      // It would be evaluated before an operation that may fail first.
      if (finished > 0 && !isMereRead(node)) return undefined;
      const { node: read, type } = operands.peek(node);
      const range = long(min, limit - 1);
      if (node.op === "literal" || covers(range, type))
        return type.kind === "long" ? { node: read, type } : undefined;
      if (type.kind !== "any" && type.kind !== "long") return undefined;
      const key = `${read.op === "local" ? read.local.id : JSON.stringify(read)} ${min} ${limit}`;
      const inRange = primitive("index?", read, longNode(limit));
      tests.set(
        key,
        min > 0 ? { op: "and", left: inRange, right: primitive(">", read, longNode(0)) } : inRange,
      );
      return { node: read, type: range };
    };
    const part = (node: Node, min: number, limit: number): Typed | undefined => {
      const operation = operationOf(node, surroundings.library);
      if (!operation || !keepsIntegers(operation)) return operand(node, min, limit);
      const division = truncatedDivision(node, surroundings.library);
      const name = division ? "quot" : operation.name;
      if (++operations > mostOperations) return undefined;
      const args: Typed[] = [];
      for (const [at, arg] of (division ?? operation).call.args.entries()) {
        const least = at > 0 && /^(quot|rem|mod)$/.test(name) ? 1 : 0;
        const value = part(arg, least, at > 0 && isShift(name) ? 31 : surroundings.limit);
        if (!value) return undefined;
        args.push(value);
      }
      finished++;
      const value = specializeCall(...withAllOperands({ ...operation, name }, args), node, true);
      const result = value && division ? specializeCall(operation.name, [value], node, true) : value;
      return result?.type.kind === "long" && isRaw(result.node) ? result : undefined;
    };
    const raw = part(root, 0, surroundings.limit)?.node;
    return raw && { raw, tests: [...tests.values()] };
  };
  if (!attempt()) return undefined;
  return operands.finish(root, (general) => {
    const path = isAllRaw(general.node) ? undefined : attempt();
    if (!path) return general.node;
    const [first, ...others] = path.tests;
    if (!first) return path.raw;
    return ifNode(
      others.reduce<Node>((left, right) => ({ op: "and", left, right }), first),
      path.raw,
      general.node,
    );
  });
}

const inHalves = ["long-bit-and", "long-bit-or", "long-bit-xor"] as const;

function isRaw(node: Node): boolean {
  if (node.op !== "primitive") return isMereRead(node);
  return !typedPrimitiveOf(node) || inHalves.some((name) => isTyped(node, name));
}

function isAllRaw(node: Node): boolean {
  return isRaw(node) && (node.op !== "primitive" || node.args.every(isAllRaw));
}

/** `(mod (+ (* a b) c) m)` and its kin, where the product is likely to pass 2^53. The library avoids forming it. */
function reducedProduct(root: InvokeNode, surroundings: Surroundings): Typed | undefined {
  const { library } = surroundings;
  const reduction = binary(root, ["mod", "rem", "bit-and"], library);
  const [dividend, divisor] = reduction?.call.args ?? [];
  const sum = binary(dividend, ["+", "wrapping+"], library);
  const product = binary(sum ? sum.call.args[0] : dividend, ["*", "wrapping*"], library);
  const addend = sum?.call.args[1] ?? longNode(0);
  if (!product || !divisor || !isMereRead(divisor) || !isMereRead(addend)) return undefined;
  const operands = new Operands(surroundings);
  const [a, b, c, m] = [...product.call.args, addend, divisor].map((node) =>
    operands.peek(node),
  ) as Typed[] as Four;
  if (m.type.kind !== "long" || m.type.min !== m.type.max) return undefined;
  if ([a, b, c].some(({ type }) => type.kind !== "any" && type.kind !== "long")) return undefined;
  const isMask = reduction?.name === "bit-and";
  const modulus = isMask ? maskModulus(m.type) : m.type.min;
  if (!modulus || modulus > (isMask ? 2 ** 48 : 2 ** 32) || modulus < 1) return undefined;
  const expected = ({ type }: Typed): number =>
    type.kind === "long" && (type.min === type.max || type.max < modulus) ? type.max : modulus;
  if (expected(a) * expected(b) < 2 ** 50) return undefined;
  const wraps = product.name !== "*" && sum?.name !== "+";
  const reducer = isMask ? (wraps ? "wrapped-product-mask" : "product-mask") : "product-mod";
  const fast = callCore(reducer, a.node, b.node, c.node, longNode(modulus));
  return operands.finish(root, (general) =>
    isAllRaw(general.node) ? general.node : { op: "or", left: fast, right: general.node },
  );
}

type Four = [Typed, Typed, Typed, Typed];
