// The typed operations of the intermediate form. A function of the library says which one it is, with `^:operation`.
import type { InvokeNode, Node } from "../../analyzer/ast.ts";
import { accepts, type Library } from "../../analyzer/globals.ts";

/** What each works on and gives. Tests give a boolean, and the rest of the numeric ones a number. */
const families = {
  "+": "arithmetic",
  "-": "arithmetic",
  "*": "arithmetic",
  "/": "arithmetic",
  "long-": "arithmetic",
  "double-divide": "arithmetic",
  quot: "arithmetic",
  rem: "arithmetic",
  mod: "arithmetic",
  "range-end": "arithmetic",
  "range-next": "arithmetic",
  "range-stride": "arithmetic",
  "<": "test",
  "<=": "test",
  ">": "test",
  ">=": "test",
  "==": "test",
  parity: "test",
  "=": "equality",
  "not=": "equality",
  min: "selection",
  max: "selection",
  abs: "selection",
  "wrapping+": "bits",
  "wrapping-": "bits",
  "wrapping*": "bits",
  "bit-and": "bits",
  "bit-or": "bits",
  "bit-xor": "bits",
  "shift-left": "bits",
  "shift-right": "bits",
  "shift-right-unsigned": "bits",
  "to-long": "cast",
  "to-int": "cast",
  "wrap-long": "cast",
  "wrap-int": "cast",
  "to-double": "cast",
  box: "cast",
  unbox: "cast",
  item: "array",
  store: "array",
  size: "array",
} as const;

export type Operation = keyof typeof families;
export type Family = (typeof families)[Operation];

export function familyOf(name: Operation): Family {
  return families[name];
}

export interface Operating {
  readonly name: Operation;
  readonly family: Family;
  /** The second operand, for a function that takes only the first. */
  readonly constant: number | undefined;
  readonly call: InvokeNode;
}

export function operationOf(node: Node | undefined, library: Library): Operating | undefined {
  if (node?.op !== "invoke" || node.callee.op !== "global") return undefined;
  const { operation: declared, signature } = library.global(node.callee.id) ?? {};
  if (!declared || !signature || !accepts(signature, node.args.length)) return undefined;
  const name = declared.name as Operation;
  return { name, family: families[name], constant: declared.constant, call: node };
}

/** True for an operation that is worth knowing its operands' types for. */
export function computes(operation: Operating | undefined): boolean {
  return operation?.family === "arithmetic" || operation?.family === "test";
}
