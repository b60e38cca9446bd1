// The order of the passes over a program's statement.

import type { Knowledge } from "../analysis/knowledge.ts";
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { removeAliases } from "./aliases.ts";
import { groupDestructuring } from "./destructure.ts";
import { expandCalls } from "./expand-calls.ts";
import { useFastPaths } from "./fast-paths.ts";
import { fusePipelines } from "./fuse.ts";
import { inlineCalls } from "./inline.ts";
import { liftFunctions } from "./lift-functions.ts";
import { chainAssocs } from "./ownership/chain-assocs.ts";
import { updateInPlace } from "./ownership/update-in-place.ts";
import { loopReductions } from "./reduce-loops.ts";
import { hoistSteadyResults } from "./steady-results.ts";
import { strideLoops } from "./stride-loops.ts";

function run(statement: Node, passes: readonly ((node: Node) => Node)[]): Node {
  return passes.reduce((node, pass) => pass(node), statement);
}

/** The passes that come before types are inferred. */
export function simplify(statement: Node, library: Library, knowledge: Knowledge): Node {
  return run(statement, [
    (node) => expandCalls(node, knowledge),
    (node) => fusePipelines(node, knowledge),
    (node) => loopReductions(node, knowledge),
    // Fusion writes out calls of its own.
    (node) => expandCalls(node, knowledge),
    removeAliases,
    hoistSteadyResults,
    (node) => updateInPlace(node, knowledge),
    chainAssocs,
    groupDestructuring,
    (node) => inlineCalls(node, library, false),
    removeAliases,
  ]);
}

/** The passes that come after. */
export function polish(statement: Node, library: Library, { hasLazyEffects }: Knowledge): Node {
  return run(statement, [
    (node) => useFastPaths(node, library),
    liftFunctions,
    (node) => strideLoops(node, hasLazyEffects),
  ]);
}
