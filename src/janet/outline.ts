// Ways to make one Janet function smaller, for fit-limits.ts.

import type { Binding, BindingNode, Local, Node } from "../analyzer/ast.ts";
import {
  booleanNode,
  constant,
  doNode,
  fnNode,
  ifNode,
  invoke,
  isMereRead,
  letNode,
  localNode,
  longNode,
  newLocal,
  primitive,
  rawArray,
} from "../analyzer/nodes.ts";
import { freeLocals, mapChildren, mapJumps, mapTails } from "../analyzer/walk.ts";
import { typedNode } from "../ir/primitives.ts";

function item(array: Local, index: number): Node {
  return primitive("aget", localNode(array), longNode(index));
}

/** Reads `locals` from their places in `array` instead. */
function readingFrom(array: Local, locals: readonly Local[], root: Node): Node {
  const positions = new Map(locals.map(({ id }, index) => [id, index]));
  const rewrite = (node: Node): Node => {
    if (node.op === "constant") return node;
    const position = node.op === "local" ? positions.get(node.local.id) : undefined;
    if (position !== undefined) return item(array, position);
    const mapped = mapChildren(node, rewrite);
    return mapped.op === "release"
      ? { ...mapped, locals: mapped.locals.filter(({ id }) => !positions.has(id)) }
      : mapped;
  };
  return rewrite(root);
}

/** A call to a new top-level function, which finds the locals that it needs in an array. */
export function outline(node: Node, finish: (body: Node) => Node = (body) => body): Node {
  const free = freeLocals(node);
  const locals = newLocal("locals");
  const body = finish(readingFrom(locals, free, node));
  return invoke(constant(fnNode([locals], body)), rawArray(free.map(localNode)));
}

/** The loop with its body moved out. That gives an array: whether to go on, then the next values or the result. */
export function outlineBody(loop: BindingNode): Node {
  const step = newLocal("step");
  const body = mapTails(loop.body, (tail) =>
    rawArray(tail.op === "recur" ? [booleanNode(true), ...tail.args] : [booleanNode(false), tail]),
  );
  const again: Node = { op: "recur", args: loop.bindings.map((_, index) => item(step, index + 1)) };
  const init = outline(body);
  return { ...loop, body: letNode([{ local: step, init }], ifNode(item(step, 0), again, item(step, 1))) };
}

/** A jump cannot leave its function, so the values of each join travel in an array. */
export function withoutJoins(original: Node): Node {
  const node = mapChildren(original, withoutJoins);
  if (node.op !== "join") return node;
  const values = newLocal("values");
  const params = node.params.map((local, index) => ({ local, init: item(values, index) }));
  return letNode([{ local: values, init: mapJumps(node.from, rawArray) }, ...params], node.body);
}

/** A raw array that functions of their own fill, `size` items each. */
export function outlineItems(items: readonly Node[], size: number): Node {
  const groups = Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
  return typedNode("join-arrays", ...groups.map((group) => outline(rawArray(group))));
}

/** Whether one function should not compute all of these. */
export function areTooMany(operands: readonly Node[], size: number): boolean {
  const isSmall = (node: Node): boolean =>
    isMereRead(node) || (node.op === "primitive" && node.name === "aget" && node.args.every(isMereRead));
  return operands.length > size && operands.filter((node) => !isSmall(node)).length > size;
}

/** Computes the operands of a call in functions of their own, `size` at a time. */
export function outlineOperands(node: Node, size: number): Node {
  // A var may be changed by a later operand, so it is read in its turn, unless it is what is called.
  const moves = (child: Node, index: number): boolean =>
    !isMereRead(child) || (child.op === "global" && index > 0);
  const groups: { local: Local; items: Node[] }[] = [];
  let index = 0;
  const rest = mapChildren(node, (child) => {
    if (!moves(child, index++)) return child;
    let group = groups.at(-1);
    if (!group || group.items.length === size) {
      group = { local: newLocal("items"), items: [] };
      groups.push(group);
    }
    return item(group.local, group.items.push(child) - 1);
  });
  return letNode(
    groups.map(({ local, items }) => ({ local, init: outline(rawArray(items)) })),
    rest,
  );
}

/** A `letfn` whose functions find each other in an array, so that they capture one local. */
export function tabulateFunctions({ bindings, body }: BindingNode): Node {
  const table = newLocal("functions");
  const store = ({ init }: Binding, index: number): Node =>
    primitive("aset", localNode(table), longNode(index), init);
  const locals = bindings.map(({ local }) => local);
  return letNode(
    [{ local: table, init: primitive("new-array", longNode(bindings.length)) }],
    readingFrom(table, locals, doNode([...bindings.map(store), body])),
  );
}
