// The order of the passes over a program's statement.
import type { Node } from "../analyzer/ast.ts";
import { groupDestructuring } from "./destructure.ts";
import { useFastPaths } from "./fast-paths.ts";
import { liftFunctions } from "./lift-functions.ts";
import { chainAssocs } from "./ownership/chain-assocs.ts";
import { updateInPlace } from "./ownership/update-in-place.ts";
import type { Surroundings } from "./simplify/attempt.ts";
import { simplify } from "./simplify/simplify.ts";
import { strideLoops } from "./stride-loops.ts";

export type Inspector = (pass: string, before: Node, after: Node) => void;

function run(
  statement: Node,
  passes: Record<string, (node: Node) => Node>,
  inspect: Inspector | undefined,
): Node {
  let node = statement;
  for (const name in passes) {
    const before = node;
    node = passes[name]?.(node) as Node;
    inspect?.(name, before, node);
  }
  return node;
}

export function beforeTypes(statement: Node, around: Surroundings, inspect?: Inspector): Node {
  return run(
    statement,
    {
      simplify: (node) => simplify(node, around),
      "update-in-place": (node) => chainAssocs(updateInPlace(node, around)),
      destructure: groupDestructuring,
    },
    inspect,
  );
}

export function afterTypes(statement: Node, { library, facts }: Surroundings, inspect?: Inspector): Node {
  return run(
    statement,
    {
      "fast-paths": (node) => useFastPaths(node, library),
      "lift-functions": liftFunctions,
      "stride-loops": (node) => strideLoops(node, facts.hasLazyEffects),
    },
    inspect,
  );
}
