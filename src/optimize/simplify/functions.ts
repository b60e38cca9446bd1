// What the text of a function says about copying it into a caller.
import { kind } from "../../analysis/shapes.ts";
import type { FnNode, Node } from "../../analyzer/ast.ts";
import { calledId, isLocal, madeClass } from "../../analyzer/nodes.ts";
import { tails, visit } from "../../analyzer/walk.ts";

export interface Profile {
  readonly size: number;
  /** It has no part that must have a frame of its own. */
  readonly isCopyable: boolean;
  /** It has a loop or makes a function, so one call is a small part of its cost. */
  readonly isBusy: boolean;
  readonly mentions: ReadonlySet<string>;
  readonly constants: readonly Node[];
  /** The kinds of value that it ends by making. `calls` are the functions that it ends by calling. */
  readonly makes: number;
  readonly calls: readonly string[];
}

/** In nodes: the largest function that is ever copied. */
export const largestInlined = 220;

const profiles = new WeakMap<FnNode, Profile>();

export function profileOf(fn: FnNode): Profile {
  const known = profiles.get(fn);
  if (known) return known;
  let [size, isCopyable, isBusy] = [0, true, false];
  const mentions = new Set<string>();
  const constants: Node[] = [];
  visit(fn, (node) => {
    size++;
    if (node.op === "global") mentions.add(node.id);
    if (node.op === "constant") constants.push(node.value);
    isBusy ||=
      node.op === "loop" || node.op === "letfn" || node.op === "try" || (node.op === "fn" && node !== fn);
    if (node.op === "def" || (node.op === "primitive" && node.name === "relay")) isCopyable = false;
    if (fn.self && isLocal(node, fn.self)) isCopyable = false;
  });
  const ends = fn.arities.flatMap(({ body }) => tails(body));
  const profile: Profile = {
    size,
    isCopyable,
    isBusy,
    mentions,
    constants,
    makes: ends.reduce((kinds, end) => kinds | madeKind(end), 0),
    calls: ends.flatMap((end) => (end.op === "invoke" && end.callee.op === "global" ? [end.callee.id] : [])),
  };
  profiles.set(fn, profile);
  return profile;
}

/** True unless the function names itself only to pass a call on to a longer arity. */
export function isRecursive(id: string, fn: FnNode): boolean {
  if (!profileOf(fn).mentions.has(id)) return false;
  return fn.arities.some(({ params, rest, body }) => {
    let unexplained = 0;
    visit(body, (node) => {
      if (node.op === "global" && node.id === id) unexplained++;
      if (!rest && node.op === "invoke" && calledId(node) === id && node.args.length > params.length)
        unexplained--;
    });
    return unexplained > 0;
  });
}

function madeKind(node: Node): number {
  if (node.op === "fn") return kind.function;
  return node.op === "vector" || madeClass(node) !== undefined ? kind.collection : 0;
}
