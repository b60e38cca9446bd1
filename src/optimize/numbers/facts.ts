// The types of the locals in scope, sharpened by the tests that led here.

import type { Node } from "../../analyzer/ast.ts";
import { longValue } from "../../analyzer/nodes.ts";
import { typedPrimitiveOf } from "../../ir/primitives.ts";
import { any, long, type Type } from "./types.ts";

export type Facts = { readonly id: number; readonly type: Type; readonly outer: Facts } | undefined;

export function lookUp(facts: Facts, id: number): Type {
  let fact = facts;
  while (fact && fact.id !== id) fact = fact.outer;
  return fact?.type ?? any;
}

export const opposites: Readonly<Record<string, string>> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

export function typeOf(node: Node, facts: Facts): Type {
  if (node.op === "local") return lookUp(facts, node.local.id);
  const value = longValue(node);
  return value === undefined ? any : long(value, value);
}

/** What else is known once `test`, already rewritten by inference, has come out this way. */
export function factsFrom(test: Node, outcome: boolean, facts: Facts): Facts {
  if (test.op === "and" || test.op === "or") {
    return outcome === (test.op === "and")
      ? factsFrom(test.right, outcome, factsFrom(test.left, outcome, facts))
      : facts;
  }
  if (test.op !== "primitive") return facts;
  const [left, right] = test.args as [Node, Node];
  if (test.name === "not") return factsFrom(left, !outcome, facts);
  const written = typedPrimitiveOf(test)?.relation ?? test.name;
  if (!Object.hasOwn(opposites, written)) return facts;
  const relation = outcome ? written : (opposites[written] as string);
  const [smaller, larger] = relation.startsWith("<") ? [left, right] : [right, left];
  const [low, high] = [typeOf(smaller, facts), typeOf(larger, facts)];
  if (low.kind !== "long" || high.kind !== "long") return facts;
  const gap = relation.endsWith("=") ? 0 : 1;
  let known = facts;
  if (smaller.op === "local")
    known = {
      id: smaller.local.id,
      type: long(low.min, Math.max(low.min, Math.min(low.max, high.max - gap))),
      outer: known,
    };
  if (larger.op === "local")
    known = {
      id: larger.local.id,
      type: long(Math.min(high.max, Math.max(high.min, low.min + gap)), high.max),
      outer: known,
    };
  return known;
}
