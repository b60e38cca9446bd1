// The order of the passes over a program's statement.

import type { Node } from "../analyzer/ast.ts";
import { ownerIdOf } from "../analyzer/globals.ts";
import { groupDestructuring } from "./destructure.ts";
import { useFastPaths } from "./fast-paths.ts";
import { liftFunctions } from "./lift-functions.ts";
import { updateInPlace } from "./ownership/update-in-place.ts";
import type { Surroundings } from "./simplify/attempt.ts";
import { simplify } from "./simplify/simplify.ts";
import { strideLoops } from "./stride-loops.ts";

/** By name, in order. */
export type Passes = Record<string, (node: Node) => Node>;

/** Is shown each statement before and after each pass. */
export type Inspector = (pass: string, before: Node, after: Node) => void;

export function runPasses(statement: Node, passes: Passes, inspect: Inspector | undefined): Node {
  let node = statement;
  for (const name in passes) {
    const before = node;
    node = passes[name]?.(node) as Node;
    inspect?.(name, before, node);
  }
  return node;
}

export function beforeTypes(around: Surroundings): Passes {
  return {
    simplify: (node) => simplify(node, around),
    "update-in-place": (node) => updateInPlace(node, around),
    destructure: (node) => groupDestructuring(node, around.library),
  };
}

export function afterTypes({ library, facts, described }: Surroundings): Passes {
  const repeats = (node: Node): boolean =>
    node.op === "def" && described(ownerIdOf(node.id))?.repeats === true;
  return {
    "lift-functions": liftFunctions,
    "stride-loops": (node) => strideLoops(node, facts.hasLazyEffects, library),
    "fast-paths": (node) => useFastPaths(node, library, repeats(node)),
  };
}
