// Code with its type, and the changes between a raw double and an ordinary one.
import type { HostLiteral, Node } from "../../analyzer/ast.ts";
import { callCore, primitive } from "../../analyzer/nodes.ts";
import { double, fullName } from "../../reader/forms.ts";
import { atomic, char, isNarrow, long, nil, rawDouble, string, type Type } from "./types.ts";

/** An expression of arithmetic on unknown values, which a further operation may extend. */
export interface Speculation {
  readonly macro: "speculate-ints" | "speculate-doubles";
  readonly expression: Node;
  readonly operations: number;
  /** Those of the operations that add or subtract. The macro checks what the others give. */
  readonly sums: number;
  /** Operands that need no check. */
  readonly trusted: readonly Node[];
  readonly checked: readonly Node[];
}

export interface Typed {
  readonly node: Node;
  readonly type: Type;
  /** For a double: code that gives the boxed value without boxing `node`. */
  readonly boxed?: Node;
  readonly speculation?: Speculation;
  /** It is the seq of a collection that is not lazy. */
  readonly isRealized?: true;
}

/** The value as any other code expects it. */
export function boxed(value: Typed): Node {
  return value.type.kind === "double" ? (value.boxed ?? callCore("box-double", value.node)) : value.node;
}

/** The value as a variable of this type holds it. */
export function storedAs(type: Type, value: Typed): Node {
  return type.kind === "double" ? value.node : boxed(value);
}

export function doubleLiteral(value: number): Typed {
  const literal: Node = { op: "literal", value: double(value) as never };
  return { node: primitive("raw-double", literal), type: rawDouble, boxed: literal };
}

/** The value of a number as a raw double. It throws for what is not a number. */
export function unboxed({ node, type }: Typed): Node {
  if (type.kind === "double" || type.kind === "never") return node;
  if (type.kind !== "long" || !isNarrow(type)) return callCore("unbox-double", node);
  // Adding zero turns the host's -0, which is the long 0, into 0.0.
  const mayBeZero = type.min <= 0 && type.max >= 0 && node.op !== "literal";
  return mayBeZero ? primitive("+", node, { op: "literal", value: { kind: "long", value: 0 } }) : node;
}

/** Types an expression that gives an ordinary, boxed value of a known type. */
export function fromBoxed(node: Node, type: Type): Typed {
  return type.kind === "double"
    ? { node: callCore("unbox-double", node), type, boxed: node }
    : { node, type };
}

export function typedLiteral(node: Node, value: HostLiteral): Typed {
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
