// The types of the locals in scope, sharpened by the tests that led here.

import type { Node } from "../../analyzer/ast.ts";
import { isNil, longValue } from "../../analyzer/nodes.ts";
import { typedPrimitiveOf } from "../../ir/primitives.ts";
import { any, long, never, type Type } from "./types.ts";

export interface Fact {
  readonly id: number;
  readonly type: Type;
  /** If it is a double, it is not held raw. */
  readonly isBoxed?: true;
  readonly outer: Facts;
}

export type Facts = Fact | undefined;

export function factOf(facts: Facts, id: number): Facts {
  let fact = facts;
  while (fact && fact.id !== id) fact = fact.outer;
  return fact;
}

export function lookUp(facts: Facts, id: number): Type {
  return factOf(facts, id)?.type ?? any;
}

/** For a test that a local is the nil or the marker that its type allows. */
function absenceFacts(subject: Node, marker: string | undefined, isAbsent: boolean, facts: Facts): Facts {
  const type = typeOf(subject, facts);
  if (subject.op !== "local" || type.kind !== "maybe" || type.marker !== marker) return facts;
  return {
    id: subject.local.id,
    type: isAbsent ? { ...type, item: never } : type.item,
    isBoxed: true,
    outer: facts,
  };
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
  if (test.op === "local") return outcome ? absenceFacts(test, undefined, false, facts) : facts;
  if (test.op !== "primitive") return facts;
  const [left, right] = test.args as [Node, Node];
  if (test.name === "not") return factsFrom(left, !outcome, facts);
  if (test.name === "=" && (isNil(right) || right.op === "global"))
    return absenceFacts(left, right.op === "global" ? right.id : undefined, outcome, facts);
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
