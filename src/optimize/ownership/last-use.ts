// Tells whether a read of a local is its last. Updates in place, released heads and shared variables all rest on this.
import type { Local, Node } from "../../analyzer/ast.ts";
import { children, freeLocals, mapChildren, tails, usesLocal, visit } from "../../analyzer/walk.ts";

/** What is still to be evaluated, innermost first, with marks where locals were bound. */
export type Rest =
  | {
      readonly nodes?: readonly Node[];
      /** How many of `nodes` have been evaluated already. */
      readonly done?: number;
      /** An earlier operand is in use until the call is made. */
      readonly areOperands?: boolean;
      readonly binds?: number;
      readonly outer: Rest;
    }
  | undefined;

export function boundAround(locals: readonly (Local | undefined)[], outer?: Rest): Rest {
  return locals.reduce<Rest>((rest, local) => (local ? { binds: local.id, outer: rest } : rest), outer);
}

/** A local that is bound outside the function at hand may always be. So may one that `capturedIn` lists. */
export function isReadLater(id: number, rest: Rest): boolean {
  for (let step = rest; step; step = step.outer) {
    if (step.binds === id) return false;
    const { nodes, done = 0, areOperands } = step;
    if (!nodes) continue;
    for (let index = done; index < nodes.length; index++)
      if (usesLocal(nodes[index] as Node, id)) return true;
    for (let index = 0; areOperands && index < done - 1; index++)
      if (tails(nodes[index] as Node).some((tail) => tail.op === "local" && tail.local.id === id))
        return true;
  }
  return true;
}

/** For those of the locals that are in scope. */
export function isAnyReadLater(ids: ReadonlySet<number>, rest: Rest): boolean {
  for (let step = rest; step; step = step.outer)
    if (step.binds !== undefined && ids.has(step.binds) && isReadLater(step.binds, rest)) return true;
  return false;
}

/** Like `mapChildren`, but tells each child its position and what runs after it. */
export function mapWithRest(
  node: Node,
  rest: Rest,
  transform: (child: Node, after: Rest, index: number) => Node,
): Node {
  const nodes = children(node);
  if (nodes.length === 0) return node;
  const bindings = node.op === "let" || node.op === "loop" || node.op === "letfn" ? node.bindings : undefined;
  let index = 0;
  let scope = rest;
  return mapChildren(node, (child) => {
    const after = restAfter(node, nodes, index, scope, rest);
    const bound = bindings?.[index]?.local;
    if (bound) scope = { binds: bound.id, outer: scope };
    return transform(child, after, index++);
  });
}

/** `scope` is `rest` with the locals that the node has bound before this child. */
function restAfter(node: Node, nodes: readonly Node[], index: number, scope: Rest, rest: Rest): Rest {
  let areOperands = false;
  switch (node.op) {
    case "if":
      if (index > 0) return rest;
      break;
    case "loop":
      if (index < node.bindings.length) break;
      // The body runs again, but with new values in the loop's own locals.
      return boundAround(
        node.bindings.map(({ local }) => local),
        { nodes: [node.body], outer: rest },
      );
    case "join":
      if (index > 0) return boundAround(node.params, rest);
      break;
    case "fn":
      return boundAround([...(node.arities[index]?.params ?? []), node.arities[index]?.rest]);
    case "let":
    case "letfn":
    case "do":
    case "try":
    case "and":
    case "or":
      break;
    default:
      areOperands = true;
  }
  return { nodes, done: index + 1, areOperands, outer: scope };
}

/** The ids of the locals that some function reads and does not bind. */
export function capturedIn(root: Node): Set<number> {
  const captured = new Set<number>();
  visit(root, (node) => {
    if (node.op === "fn" && node !== root) for (const { id } of freeLocals(node)) captured.add(id);
  });
  return captured;
}
