// Lets one Janet variable stand for several locals: an accumulator, an inner loop's copy of it, and that loop's result.
// Such a local is then bound again within its own scope, which the lowering writes as `set`.
import type { BindingNode, Local, Node } from "../analyzer/ast.ts";
import { isLocal, localNode } from "../analyzer/nodes.ts";
import { contains, exits, finalLoop, recurs, visit } from "../analyzer/walk.ts";
import { capturedIn, isReadLater, mapWithRest, type Rest } from "../optimize/ownership/last-use.ts";

/** What the simplifier calls a value that the program has not named. */
const anonymous = /^(value|part|result|acc|stopped)$/;

/** How a loop ends when its first test says so. */
function ownExit(loop: BindingNode | undefined): Node | undefined {
  const body = loop?.body;
  if (body?.op !== "if") return undefined;
  return [body.alternative, body.consequent].find((way) => !recurs(way));
}

/** Sharing starts where a loop's result is named, or where a loop starts from a local. */
function mayShare(node: Node): boolean {
  if (node.op === "loop") return node.bindings.some(({ init }) => init.op === "local");
  if (node.op === "let") return node.bindings.some(({ init }) => finalLoop(init) !== undefined);
  return node.op === "join" && finalLoop(node.from) !== undefined;
}

export function shareVariables(root: Node): Node {
  if (!contains(root, mayShare)) return root;
  const apart = capturedIn(root);
  visit(root, (node) => {
    if (node.op === "release") for (const { id } of node.locals) apart.add(id);
  });
  /** By the id of each local that lives in a loop's variable. */
  const variables = new Map<number, Local>();
  const shared = (local: Local): Local => variables.get(local.id) ?? local;
  const share = (local: Local, source: Node | undefined): void => {
    const variable = source?.op === "local" ? variables.get(source.local.id) : undefined;
    const keepsName = variable?.name === local.name || anonymous.test(local.name);
    if (variable && keepsName && !apart.has(local.id)) variables.set(local.id, variable);
  };
  const declare = (loop: BindingNode, index: number, after: Rest): void => {
    const { local, init } = loop.bindings[index] as BindingNode["bindings"][number];
    if (apart.has(local.id) || init.op === "release") return;
    if (init.op === "local" && !isReadLater(init.local.id, after)) share(local, init);
    if (!variables.has(local.id)) variables.set(local.id, local);
  };
  const shareResults = (results: readonly Local[], from: Node): void => {
    const loop = finalLoop(from);
    const exit = ownExit(loop);
    const values = exit?.op === "jump" ? exit.args : [exit];
    const isOwn = (value: Node | undefined): boolean =>
      loop?.bindings.some(({ local }) => isLocal(value, local)) === true;
    // Several variables can take an early exit's values only if none of those is computed from another.
    if ((results.length > 1 && exits(from).length > 1) || results.some(({ id }) => apart.has(id))) return;
    for (const [index, local] of results.entries()) {
      const value = values[index];
      const isRepeated =
        value?.op === "local" && values.slice(0, index).some((other) => isLocal(other, value.local));
      if (isOwn(value) && !isRepeated) share(local, value);
    }
  };
  const transform = (written: Node, rest: Rest): Node => {
    if (written.op === "local")
      return variables.has(written.local.id) ? localNode(shared(written.local)) : written;
    if (written.op === "constant") return written;
    const node = mapWithRest(written, rest, (child, after, index) => {
      const done = transform(child, after);
      const bound = "bindings" in written ? written.bindings[index]?.local : undefined;
      if (bound && written.op === "loop") declare(written, index, after);
      if (bound && written.op === "let") shareResults([bound], child);
      if (written.op === "join" && index === 0) shareResults(written.params, child);
      return done;
    });
    if (node.op === "join") return { ...node, params: node.params.map(shared) };
    if (node.op !== "let" && node.op !== "loop") return node;
    return { ...node, bindings: node.bindings.map(({ local, init }) => ({ local: shared(local), init })) };
  };
  return transform(root, undefined);
}
