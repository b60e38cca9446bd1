// The order of the passes over a program's statement.
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { removeAliases } from "./aliases.ts";
import { chainAssocs } from "./chain-assocs.ts";
import { groupDestructuring } from "./destructure.ts";
import { expandCalls } from "./expand-calls.ts";
import { useFastPaths } from "./fast-paths.ts";
import { fitLimits } from "./fit-limits.ts";
import { fusePipelines } from "./fuse.ts";
import { inlineCalls } from "./inline.ts";
import type { Knowledge } from "./knowledge.ts";
import { liftFunctions } from "./lift-functions.ts";
import { disabledPasses, type OptionalPass } from "./optional.ts";
import { loopReductions } from "./reduce-loops.ts";
import { hoistSteadyResults } from "./steady-results.ts";
import { strideLoops } from "./stride-loops.ts";
import { updateInPlace } from "./update-in-place.ts";
import { markWalks } from "./walk-loops.ts";

type Scheduled = readonly [OptionalPass | undefined, (node: Node) => Node];

function run(statement: Node, passes: readonly Scheduled[]): Node {
  return passes.reduce(
    (node, [name, pass]) => (name && disabledPasses.has(name) ? node : pass(node)),
    statement,
  );
}

/** The passes that come before types are inferred. */
export function simplify(statement: Node, library: Library, knowledge: Knowledge): Node {
  return run(statement, [
    ["expand-calls", (node) => expandCalls(node, knowledge)],
    ["fuse", (node) => fusePipelines(node, knowledge)],
    ["reduce-loops", (node) => loopReductions(node, knowledge)],
    // Fusion writes out calls of its own.
    ["expand-calls", (node) => expandCalls(node, knowledge)],
    [undefined, removeAliases],
    ["steady-results", hoistSteadyResults],
    ["update-in-place", (node) => updateInPlace(node, knowledge)],
    ["chain-assocs", chainAssocs],
    ["destructure", groupDestructuring],
    ["inline", (node) => inlineCalls(node, library, false)],
    [undefined, removeAliases],
  ]);
}

/** The passes that come after. */
export function polish(statement: Node, library: Library): Node {
  return run(statement, [
    ["fast-paths", (node) => useFastPaths(node, library)],
    ["lift-functions", liftFunctions],
    ["stride-loops", strideLoops],
    [undefined, fitLimits],
    ["walk-loops", markWalks],
  ]);
}
