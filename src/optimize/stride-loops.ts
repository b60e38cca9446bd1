// Lets a loop take `first`, `next` and `rest` of a seq in any pattern without making a seq at each step. The loop's
// local gets an index beside it. While that is set, the local holds a `Stride`: see core/sequences/strides.clj.

import type { Binding, BindingNode, InvokeNode, Local, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import {
  callCore,
  coreId,
  globalNode,
  ifNode,
  isNil,
  letNode,
  localNode,
  newLocal,
  nilNode,
  withOperands,
} from "../analyzer/nodes.ts";
import { calledTraits } from "../analyzer/traits.ts";
import { contains, mapChildren, mapLoops, recurs } from "../analyzer/walk.ts";
import { inPlaceOf } from "../ir/name-sites.ts";
import { isTyped, typedNode } from "../ir/primitives.ts";
import { steppedOn } from "./steps.ts";
import { isWalk } from "./walk-loops.ts";

interface Cursor {
  readonly coll: Node;
  readonly at: Node;
}

/** A cursor, after the bindings that compute it. */
interface Computed extends Cursor {
  readonly bindings: readonly Binding[];
}

/** What a call does to its only argument. With `reads`, it then takes the first item. */
function movesOf(node: Node, reads: boolean, library: Library): readonly string[] | undefined {
  const { steps } = calledTraits(node, library);
  if (!steps || (node as InvokeNode).args.length !== 1 || reads !== (steps.at(-1) === "first"))
    return undefined;
  const moves = reads ? steps.slice(0, -1) : steps;
  return moves.every((move) => move === "seq" || move === "next" || move === "rest") ? moves : undefined;
}

function isAdvance(node: Node, library: Library): boolean {
  return movesOf(node, false, library)?.some((move) => move !== "seq") === true;
}

function calling(site: InvokeNode, name: string, ...args: Node[]): Node {
  return { ...site, callee: globalNode(coreId(name)), args };
}

function moved({ coll, at, bindings }: Computed, move: string, site: InvokeNode): Computed {
  const [near, more, index] = [newLocal("near"), newLocal("more"), newLocal("at")];
  if (move === "seq") {
    const init = ifNode(at, coll, calling(site, "seq", coll));
    return { coll: localNode(more), at, bindings: [...bindings, { local: more, init }] };
  }
  return {
    coll: localNode(more),
    at: localNode(index),
    bindings: [
      ...bindings,
      { local: near, init: typedNode("stride-step", coll, at) },
      { local: more, init: ifNode(localNode(near), coll, calling(site, `stride-${move}`, coll, at)) },
      {
        local: index,
        init: { op: "or", left: localNode(near), right: typedNode("stride-start", localNode(more)) },
      },
    ],
  };
}

class Strider {
  /** Whether a pass of the loop moves the cursor, and whether one needs it as a seq. */
  advances = false;
  escapes = false;
  /** A sequence that is handed off to be walked must not stay in a cursor. */
  isHandedOff = false;
  readonly #cursors = new Map<number, Cursor>();
  readonly #position: number;
  readonly #library: Library;

  constructor(local: Local, at: Local, position: number, library: Library) {
    this.#library = library;
    this.#cursors.set(local.id, { coll: localNode(local), at: localNode(at) });
    this.#position = position;
  }

  /** For a node in tail position of the loop. */
  step(node: Node): Node {
    if (!recurs(node)) {
      const { advances, escapes } = this;
      const exit = this.#value(node);
      Object.assign(this, { advances, escapes });
      return exit;
    }
    switch (node.op) {
      case "if":
        return ifNode(this.#test(node.test), this.step(node.consequent), this.step(node.alternative));
      case "let":
        return letNode(this.#bind(node.bindings), this.step(node.body));
      case "recur":
        return this.#recur(node.args);
      default: {
        const last = node.op === "do" ? node.body.at(-1) : (node as BindingNode).body;
        return mapChildren(node, (child) => (child === last ? this.step(child) : this.#value(child)));
      }
    }
  }

  #recur(args: readonly Node[]): Node {
    const position = this.#position;
    const cursor = this.#cursor(args[position] as Node);
    const others = args.map((arg, index) => (cursor && index === position ? arg : this.#value(arg)));
    if (!cursor) return { op: "recur", args: [...others, nilNode] };
    return withOperands(others.slice(0, position), (earlier) =>
      letNode(cursor.bindings, {
        op: "recur",
        args: [...earlier, cursor.coll, ...others.slice(position + 1), cursor.at],
      }),
    );
  }

  #bind(bindings: readonly Binding[]): Binding[] {
    return bindings.flatMap(({ local, init }) => {
      const cursor = this.#cursor(init);
      if (!cursor) return [{ local, init: this.#value(init) }];
      this.#cursors.set(local.id, cursor);
      return cursor.bindings;
    });
  }

  #cursor(node: Node, reads = false): Computed | undefined {
    if (node.op === "local" && !reads) {
      const known = this.#cursors.get(node.local.id);
      return known && { coll: known.coll, at: known.at, bindings: [] };
    }
    const moves = movesOf(node, reads, this.#library);
    if (!moves || node.op !== "invoke") return undefined;
    const from = this.#cursor(node.args[0] as Node);
    this.advances ||= from !== undefined && isAdvance(node, this.#library);
    return from && moves.reduce((cursor, move) => moved(cursor, move, node), from);
  }

  #test(node: Node): Node {
    if (node.op === "and" || node.op === "or")
      return { op: node.op, left: this.#test(node.left), right: this.#test(node.right) };
    const cursor = this.#cursor(node);
    return cursor ? letNode(cursor.bindings, cursor.coll) : this.#value(node);
  }

  #value(node: Node): Node {
    const whole = this.#cursor(node);
    this.escapes ||= whole !== undefined;
    if (whole) return letNode(whole.bindings, callCore("stride-seq", whole.coll, whole.at));
    const read = this.#cursor(node, true);
    if (read)
      return letNode(
        read.bindings,
        inPlaceOf(node as InvokeNode, typedNode("stride-first", read.coll, read.at)),
      );
    const asked = steppedOn(node, "empty?", this.#library);
    const tested = asked && this.#cursor(asked);
    if (tested)
      return letNode(
        tested.bindings,
        inPlaceOf(node as InvokeNode, typedNode("stride-empty?", tested.coll, tested.at)),
      );
    switch (node.op) {
      case "if":
        return ifNode(this.#test(node.test), this.#value(node.consequent), this.#value(node.alternative));
      case "let":
        return letNode(this.#bind(node.bindings), this.#value(node.body));
      case "primitive":
        if (node.name === "not") return { ...node, args: [this.#test(node.args[0] as Node)] };
        if (node.name === "=" && isNil(node.args[1] as Node) && node.args[0]?.op === "local")
          return { ...node, args: [this.#test(node.args[0]), nilNode] };
        break;
      case "release":
        this.isHandedOff ||= node.locals.some(({ id }) => this.#cursors.has(id));
    }
    return mapChildren(node, (child) => this.#value(child));
  }
}

function striding(loop: BindingNode, position: number, library: Library): BindingNode {
  const { local } = loop.bindings[position] as Binding;
  const at = newLocal(`${local.name}-at`);
  const strider = new Strider(local, at, position, library);
  const body = strider.step(loop.body);
  return strider.advances && !strider.escapes && !strider.isHandedOff
    ? { op: "loop", bindings: [...loop.bindings, { local: at, init: nilNode }], body }
    : loop;
}

export function strideLoops(root: Node, hasLazyEffects: boolean, library: Library): Node {
  return mapLoops(root, (node) => {
    if (!contains(node.body, (inner) => isAdvance(inner, library)) || isWalk(node, hasLazyEffects, library))
      return node;
    if (contains(node.body, (inner) => isTyped(inner, "while-small"))) return node;
    return node.bindings.reduce((loop, _, position) => striding(loop, position, library), node);
  });
}
