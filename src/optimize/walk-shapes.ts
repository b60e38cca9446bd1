// Recognises the loop that `doseq` expands to, which only names each item of a collection in turn.

import type { Binding, BindingNode, FnNode, InvokeNode, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { callCore, fnNode, isLocal, isNil, letNode, newLocal, nilNode } from "../analyzer/nodes.ts";
import { mapTails, tails, usesLocal } from "../analyzer/walk.ts";
import { steppedOn } from "./steps.ts";

export interface Walk {
  /** The call of `seq`. */
  readonly start: InvokeNode;
  readonly source: Node;
  /** The loop's body, as a function for `reduce`. */
  readonly step: FnNode;
}

const walks = new WeakMap<Node, Walk | undefined>();

export function foldOfWalk(loop: BindingNode, library: Library): Walk | undefined {
  if (!walks.has(loop)) walks.set(loop, recognise(loop, library));
  return walks.get(loop);
}

function recognise({ bindings: [binding, other], body }: BindingNode, library: Library): Walk | undefined {
  const source = steppedOn(binding?.init, "seq", library);
  if (!binding || !source || other || body.op !== "if" || body.consequent.op !== "let") return undefined;
  const cursor = binding.local;
  const [item, ...others] = body.consequent.bindings as [Binding, ...Binding[]];
  const isWalk =
    isLocal(body.test, cursor) &&
    isNil(body.alternative) &&
    isLocal(steppedOn(item.init, "first", library), cursor);
  const pass = letNode(others, body.consequent.body);
  const advances = (end: Node): boolean =>
    end.op === "recur" && isLocal(steppedOn(end.args[0], "next", library), cursor);
  if (!isWalk || !tails(pass).every((end) => advances(end) || isNil(end))) return undefined;
  const step = mapTails(pass, (end) => (advances(end) ? nilNode : callCore("reduced", nilNode)));
  if (usesLocal(step, cursor.id)) return undefined;
  return { start: binding.init as InvokeNode, source, step: fnNode([newLocal("_"), item.local], step) };
}
