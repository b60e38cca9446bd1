// Tells the expressions that can be left out of a program when nothing wants their value.
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { type Described, EffectFinder, type World } from "./effect-finder.ts";
import { Findings } from "./findings.ts";
import { callsMethod, callsUnknown, reads, writes } from "./shapes.ts";
import { describeDefinition } from "./summarize.ts";

/** `initOf` gives the definition of a global that only ever has that value. */
export function worldOf(
  library: Library,
  initOf: (id: string) => Node | undefined,
  known: Map<Node, Described | undefined>,
): World {
  const world: World = {
    library,
    described(id) {
      const init = initOf(id);
      if (!init || known.has(init)) return init && known.get(init);
      known.set(init, undefined);
      known.set(init, describeDefinition(id, init, world, new Findings()));
      return known.get(init);
    },
    summaries: (id) => (library.global(id) ?? world.described(id))?.summaries,
  };
  return world;
}

/** `isPublished` is for a dependency's code, which is known to load without failing. */
export function isRemovable(node: Node, world: World, isPublished: boolean): boolean {
  if (node.op === "fn") return true;
  const finder = new EffectFinder(world);
  finder.follow(node);
  return (finder.effects & (isPublished ? writes | callsUnknown | callsMethod : ~reads)) === 0;
}
