// What the bit operations become when the ranges of their operands are known.

import type { Node } from "../../analyzer/ast.ts";
import { longNode, primitive } from "../../analyzer/nodes.ts";
import { typedNode } from "../../ir/primitives.ts";
import type { Typed } from "../types/typed.ts";
import { isNarrow, type LongType, long } from "../types/types.ts";
import type { Operation } from "./operations.ts";

export function isShift(name: Operation | undefined): boolean {
  return name?.startsWith("shift-") === true;
}

export function isBitOperation(name: Operation | undefined): boolean {
  return isLogical(name) || isShift(name);
}

function isLogical(name: Operation | undefined): name is Operation & `bit-${string}` {
  return name?.startsWith("bit-") === true;
}

/** The least power of two above a number that is not negative. */
function powerAbove(value: number): number {
  let power = 1;
  while (power <= value) power *= 2;
  return power;
}

/** The modulus that does the work of a constant mask such as 0xff. */
export function maskModulus({ min, max }: LongType): number | undefined {
  return min === max && min > 0 && min < 2 ** 52 && powerAbove(min) === min + 1 ? min + 1 : undefined;
}

/** `general` is the call of the library's function. `inlinesHalves` allows the macros of core/support/guards.janet. */
export function bitOperation(
  name: Operation,
  a: Typed & { type: LongType },
  b: Typed & { type: LongType },
  general: Node,
  inlinesHalves: boolean,
): Typed {
  if (!isLogical(name)) return shift(name, a, b) ?? { node: general, type: long() };
  const naturals = [a.type, b.type].filter(({ min }) => min >= 0).map(({ max }) => max);
  const size = powerAbove(Math.max(a.type.max, b.type.max, -a.type.min - 1, -b.type.min - 1));
  const type =
    name === "bit-and" && naturals.length > 0
      ? long(0, Math.min(...naturals))
      : long(naturals.length === 2 ? 0 : -size, size - 1);
  const modulus = name === "bit-and" ? maskModulus(b.type) : undefined;
  if (size <= 2 ** 31) return { node: primitive(name, a.node, b.node), type };
  if (modulus && isNarrow(a.type) && b.node.op === "literal")
    return { node: primitive("mod", a.node, longNode(modulus)), type };
  const isInlined = inlinesHalves && size <= 2 ** 52;
  return { node: isInlined ? typedNode(`long-${name}`, a.node, b.node) : general, type };
}

function shift(
  name: Operation,
  a: Typed & { type: LongType },
  b: Typed & { type: LongType },
): Typed | undefined {
  const { min, max } = a.type;
  const isLiteral = b.node.op === "literal";
  if (!isNarrow(a.type) || b.type.min < 0 || b.type.max > (isLiteral ? 52 : 30)) return undefined;
  const factor = isLiteral ? longNode(2 ** b.type.min) : primitive("shift-left", longNode(1), b.node);
  if (name === "shift-left") {
    const type = long(Math.min(min, min * 2 ** b.type.max), Math.max(max, max * 2 ** b.type.max));
    return isNarrow(type) ? { node: primitive("*", a.node, factor), type } : undefined;
  }
  if (min < 0 && name !== "shift-right") return undefined;
  const least = 2 ** b.type.min;
  const type = long(Math.min(0, Math.floor(min / least)), Math.max(0, Math.floor(max / least)));
  return { node: primitive("div", a.node, factor), type };
}
