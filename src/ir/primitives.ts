// The primitives that passes write, beside those of the kernel. Each is a macro of core/support, or part of one.
import type { Node, PrimitiveNode } from "../analyzer/ast.ts";
import { primitive } from "../analyzer/nodes.ts";

export type Relation = "<" | "<=" | ">" | ">=";

export interface TypedPrimitive {
  /** Absent for one that the lowering takes apart. */
  readonly macro?: string;
  /** In place of a macro: how it is spelled inside `speculate-ints` and `speculate-doubles`, and only there. */
  readonly operator?: string;
  /** How many checks of numbers it makes, which knowing their range would save. */
  readonly checks?: number;
  /** It may realise a sequence or call a method, and so run the program's code. */
  readonly runsCode?: true;
  /** It cannot fail, so it needs no place in traces. */
  readonly isTotal?: true;
  readonly relation?: Relation;
}

const checked = (macro: string): TypedPrimitive => ({ macro, checks: 1 });
const generic = (macro: string): TypedPrimitive => ({ macro, checks: 1, runsCode: true });
const ordering = (relation: Relation): TypedPrimitive => ({ ...checked(`jolt/${relation}`), relation });

const table = {
  // On longs, which may be wide.
  "long+": checked("jolt/+"),
  "long-": checked("jolt/-"),
  "long*": checked("jolt/*"),
  "long-unboxed-": checked("jolt/long-"),
  "long-range-next": checked("jolt/range-next"),
  "long-quot": checked("jolt/quot"),
  "long-rem": checked("jolt/rem"),
  "long-mod": checked("jolt/mod"),
  "long-bit-and": checked("jolt/bit-and"),
  "long-bit-or": checked("jolt/bit-or"),
  "long-bit-xor": checked("jolt/bit-xor"),

  // On any values, and quickest on plain numbers.
  "number=": checked("jolt/="),
  "number==": checked("jolt/=="),
  "number<": ordering("<"),
  "number<=": ordering("<="),
  "number>": ordering(">"),
  "number>=": ordering(">="),
  "number-abs": checked("jolt/abs"),
  "number-max": checked("jolt/max"),
  "number-min": checked("jolt/min"),
  "number-even?": checked("jolt/even?"),
  "number-odd?": checked("jolt/odd?"),
  "number->long": checked("jolt/as-long"),
  "char->int": checked("jolt/as-int"),
  box: checked("jolt/box"),
  unbox: checked("jolt/unbox"),
  "unbox-subtrahend": checked("jolt/subtrahend"),

  // A whole expression, made of the operators that follow.
  "speculate-ints": { macro: "jolt/ints", checks: 3 },
  "speculate-doubles": { macro: "jolt/doubles", checks: 3 },
  "op+": { operator: "+" },
  "op-": { operator: "-" },
  "op*": { operator: "*" },
  "op/": { operator: "/" },
  "op-quot": { operator: "quot" },
  "op-rem": { operator: "rem" },
  "op-mod": { operator: "mod" },
  "op-range-next": { operator: "jolt/sum-of" },
  "op-abs": { operator: "jolt/abs-of" },
  "op-min": { operator: "jolt/min-of" },
  "op-max": { operator: "jolt/max-of" },
  /** An operand that is known to be small. */
  "small-operand": { macro: "jolt/small" },
  /** An operand that would otherwise be taken for more of the expression. */
  "plain-operand": { macro: "jolt/long" },

  // On an array of ints, longs or doubles, and on any array.
  "typed-item": { macro: "jolt/item" },
  "typed-store": { macro: "jolt/store" },
  "typed-store-int": { macro: "jolt/store-int" },
  "typed-size": { macro: "jolt/array-size" },
  "quick-aget": checked("jolt/aget"),
  "quick-aset": checked("jolt/aset"),

  // On a tuple, an array map or a record whose slots are known. Each keyword is followed by its slot.
  "tuple-item": { macro: "jolt/part", isTotal: true },
  "tuple-items": {},
  "keyed-slot": { macro: "jolt/field", isTotal: true },
  "with-fields": { macro: "jolt/with", checks: 1 },
  "with-fields-again": { macro: "jolt/with-again", checks: 1 },
  "with-fields-owned": { macro: "jolt/with-owned", checks: 1 },
  "not-nil": { macro: "jolt/not-nil" },

  // On any value, and quickest on the commonest collections.
  "call-vector": generic("jolt/call-vector"),
  "call-table": generic("jolt/call-table"),
  "quick-get": generic("jolt/look-up"),
  "quick-contains?": generic("jolt/contains?"),
  "quick-first": generic("jolt/first"),
  "quick-second": generic("jolt/second"),
  "quick-peek": generic("jolt/peek"),
  "quick=": generic("jolt/equal?"),
  "quick-conj-owned": checked("jolt/conj-owned"),
  "quick-assoc-owned": checked("jolt/assoc-owned"),
  "cached-get": { ...generic("jolt/get"), isTotal: true },
  "cached-assoc": checked("jolt/assoc"),
  "quick-nth": generic("jolt/nth"),
  "quick-count": generic("jolt/count"),
  "quick-str": generic("jolt/str"),
  "quick-as-map": generic("jolt/as-map"),
  "quick-take-over": generic("jolt/take-over"),
  "leading-items": generic("jolt/items"),
  "symbol=": checked("jolt/symbol="),

  // On the collection and the index that stride-loops.ts keeps for a seq.
  "stride-first": generic("jolt/stride-first"),
  "stride-empty?": generic("jolt/stride-empty?"),
  "stride-step": { macro: "jolt/stride-step", isTotal: true },
  "stride-start": { macro: "jolt/stride-start", isTotal: true },

  /** A double literal as a host number, even when it is whole. */
  "raw-double": {},
  /** The first value of a local that `assign` changes. */
  variable: {},
  /** `(assign local value)`, for such a local or a parameter of a join. */
  assign: {},
  "join-arrays": { macro: "array/concat" },

  // The parts of a loop that small-loops.ts and walk-loops.ts have rewritten.
  "small?": { macro: "jolt/small?" },
  "large?": { macro: "jolt/large?" },
  "last-chunk": { macro: "jolt/last-chunk" },
  /** The body of such a loop is `(if (while-small entry-test test) step general-body)`. */
  "while-small": {},
  /** An argument of `recur` in that step, `(unsure value test)`: the general body is next if the test then holds. */
  unsure: {},
  /** The body of a walk is `(if (each-item collection by-chunks?) (let [item (each-item)] step) exit)`. */
  "each-item": {},
} satisfies Record<string, TypedPrimitive>;

export type TypedName = keyof typeof table;

export const typedPrimitives: ReadonlyMap<string, TypedPrimitive> = new Map(Object.entries(table));

export function typedNode(name: TypedName, ...args: Node[]): PrimitiveNode {
  return primitive(name, ...args);
}

export function isTyped<Name extends TypedName>(
  node: Node | undefined,
  name: Name,
): node is PrimitiveNode & { readonly name: Name } {
  return node?.op === "primitive" && node.name === name;
}

/** Undefined for any other node, and for a primitive of the kernel. */
export function typedPrimitiveOf(node: Node): TypedPrimitive | undefined {
  return node.op === "primitive" ? typedPrimitives.get(node.name) : undefined;
}
