import { type Callees, calleesOf } from "../analysis/callees.ts";
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { removeAliases } from "../optimize/aliases.ts";
import { inlineCalls } from "../optimize/inline.ts";
import { liftThunks } from "../optimize/lift-thunks.ts";
import { releaseHeads } from "../optimize/ownership/release-heads.ts";

/** Runs the passes that serve both engines, and records on each function which arguments it takes over. */
export function optimizeLibrary(library: Library, ids: readonly string[]): Map<string, Node> {
  const optimized = new Map<string, Node>();
  const started = new Set<string>();
  const optimize = (id: string): void => {
    const code = started.has(id) ? undefined : library.code(id);
    if (!code) return;
    started.add(id);
    const global = library.global(id);
    const simplified = removeAliases(inlineCalls(code, library, true));
    // One arity may pass its sequence on to another, so each round can find more.
    for (let rounds = code.op === "fn" ? code.arities.length : 1; rounds > 0; rounds--) {
      const { node, handling } = releaseHeads(simplified, callees, true);
      optimized.set(id, liftThunks(inlineCalls(node, library, true), id));
      if (!global?.signature || global.macro || !handling || Object.keys(handling.consumes).length === 0)
        break;
      global.consumes = handling.consumes;
    }
  };
  const known = calleesOf(library);
  const callees: Callees = {
    ...known,
    handling: (id) => {
      optimize(id);
      return known.handling(id);
    },
  };
  ids.forEach(optimize);
  return optimized;
}
