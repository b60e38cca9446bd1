// Tells whether a read of a local is its last. Updates in place, released heads and shared variables all rest on this.
import type { Local, Node } from "../../analyzer/ast.ts";
import { children, freeLocals, mapChildren, tails, usesLocal, visit } from "../../analyzer/walk.ts";

/** What is still to be evaluated, innermost first, with marks where locals were bound. */
export type Rest =
  | {
      readonly nodes?: readonly Node[];
      /** How many of `nodes` have been evaluated already. */
      readonly done?: number;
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
    const nodes = step.nodes ?? [];
    for (let index = step.done ?? 0; index < nodes.length; index++)
      if (usesLocal(nodes[index] as Node, id)) return true;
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
  let [index, scope] = [0, rest];
  const after = (): Rest => {
    const next = { nodes, done: index + 1, outer: scope };
    switch (node.op) {
      case "if":
        return index === 0 ? next : rest;
      case "let":
      case "letfn":
      case "loop": {
        const bound = node.bindings[index]?.local;
        if (bound) scope = { binds: bound.id, outer: scope };
        if (bound || node.op !== "loop") return next;
        // The body runs again, but with new values in the loop's own locals.
        const locals = node.bindings.map(({ local }) => local);
        return boundAround(locals, { nodes: [node.body], outer: rest });
      }
      case "join":
        return index === 0 ? next : boundAround(node.params, rest);
      case "fn":
        return boundAround([...(node.arities[index]?.params ?? []), node.arities[index]?.rest]);
      case "do":
      case "try":
      case "and":
      case "or":
        return next;
      default:
        // An earlier operand is in use until the call is made.
        for (const tail of index > 0 ? tails(nodes[index - 1] as Node) : [])
          if (tail.op === "local") scope = { nodes: [tail], outer: scope };
        return { ...next, outer: scope };
    }
  };
  return mapChildren(node, (child) => transform(child, after(), index++));
}

/** The ids of the locals that some function reads and does not bind. */
export function capturedIn(root: Node): Set<number> {
  const captured = new Set<number>();
  visit(root, (node) => {
    if (node.op === "fn" && node !== root) for (const { id } of freeLocals(node)) captured.add(id);
  });
  return captured;
}
