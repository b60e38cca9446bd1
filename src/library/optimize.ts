import { type Callees, calleesOf } from "../analysis/callees.ts";
import { openProgram } from "../analysis/program-facts.ts";
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { coreId, onlyArgument } from "../analyzer/nodes.ts";
import { children, mapChildren } from "../analyzer/walk.ts";
import { liftThunks } from "../optimize/lift-thunks.ts";
import { releaseHeads } from "../optimize/ownership/release-heads.ts";
import type { Surroundings } from "../optimize/simplify/attempt.ts";
import { simplify } from "../optimize/simplify/simplify.ts";

/** Releasing heads comes after inlining, and adds calls of `take-over`. */
function openingInline(original: Node, library: Library): Node {
  const node = mapChildren(original, (child) => openingInline(child, library));
  const box = onlyArgument(node, "take-over");
  if (box?.op !== "local") return node;
  const withBox = (part: Node): Node => (part.op === "local" ? box : mapChildren(part, withBox));
  return withBox(children(library.code(coreId("take-over")) as Node)[0] as Node);
}

/** Runs the passes that serve both engines, and records on each function which arguments it takes over. */
export function optimizeLibrary(library: Library, ids: readonly string[]): Map<string, Node> {
  const optimized = new Map<string, Node>();
  const around: Surroundings = {
    library,
    facts: openProgram,
    seesIdentity: true,
    isLibrary: true,
    described: () => undefined,
    summaries: (id) => library.global(id)?.summaries,
    isSteady: (id) => !library.global(id)?.dynamic,
    noteCopied() {},
    classShape: (id) => library.global(id)?.class,
  };
  const started = new Set<string>();
  const optimize = (id: string): void => {
    const code = started.has(id) ? undefined : library.code(id);
    if (!code) return;
    started.add(id);
    const global = library.global(id);
    const simplified = simplify(code, around);
    // One arity may pass its sequence on to another, so each round can find more.
    for (let rounds = code.op === "fn" ? code.arities.length : 1; rounds > 0; rounds--) {
      const { node, handling } = releaseHeads(simplified, callees, true);
      optimized.set(id, liftThunks(openingInline(node, library), id));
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
