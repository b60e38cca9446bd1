import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { removeAliases } from "./aliases.ts";
import { groupDestructuring } from "./destructure.ts";
import { expandCalls } from "./expand-calls.ts";
import { fusePipelines } from "./fuse.ts";
import { inlineCalls } from "./inline.ts";
import type { Knowledge } from "./knowledge.ts";
import { disabledPasses, type OptionalPass } from "./optional.ts";
import { loopReductions } from "./reduce-loops.ts";
import { updateInPlace } from "./update-in-place.ts";

/** The passes over a program's statement that need no types, in order. */
export function simplify(statement: Node, library: Library, knowledge: Knowledge): Node {
  const passes: [OptionalPass | undefined, (node: Node) => Node][] = [
    ["expand-calls", (node) => expandCalls(node, knowledge)],
    ["fuse", (node) => fusePipelines(node, knowledge)],
    ["reduce-loops", (node) => loopReductions(node, knowledge)],
    // Fusion writes out calls of its own.
    ["expand-calls", (node) => expandCalls(node, knowledge)],
    [undefined, removeAliases],
    ["update-in-place", (node) => updateInPlace(node, knowledge)],
    ["destructure", groupDestructuring],
    ["inline", (node) => inlineCalls(node, library, false)],
    [undefined, removeAliases],
  ];
  return passes.reduce(
    (node, [name, pass]) => (name && disabledPasses.has(name) ? node : pass(node)),
    statement,
  );
}
