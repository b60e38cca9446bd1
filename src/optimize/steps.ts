// The calls that only take one step of a walk, as the library declares with `:steps`.
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { calledTraits, type Traits } from "../analyzer/traits.ts";

export type WalkStep = NonNullable<Traits["steps"]>[number];

/** The sequence that a node takes just this step on. */
export function steppedOn(node: Node | undefined, step: WalkStep, library: Library): Node | undefined {
  if (node?.op !== "invoke" || node.args.length !== 1) return undefined;
  const { steps } = calledTraits(node, library);
  return steps?.length === 1 && steps[0] === step ? node.args[0] : undefined;
}
