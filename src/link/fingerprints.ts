// Short stand-ins for a definition, which stay the same when an edit elsewhere in its file makes it anew.
import type { Node } from "../analyzer/ast.ts";
import { visit } from "../analyzer/walk.ts";
import { largestInlined, profileOf } from "../optimize/simplify/functions.ts";
import { remembered } from "../system/memoized.ts";

/** What the optimiser may see of it from another module. */
export const codeOf: (init: Node) => string = remembered((init: Node) => {
  if (init.op === "literal" || (init.op === "fn" && profileOf(init).size > largestInlined)) return "";
  const numbers = new Map<unknown, number>();
  return JSON.stringify(init, (key, part) => {
    if (key !== "id" || typeof part !== "number") return key === "span" ? undefined : part;
    return numbers.get(part) ?? numbers.set(part, numbers.size).size - 1;
  });
});

/** What a copy of it also takes along. */
export const placesOf: (init: Node) => string = remembered((init: Node) => {
  const places: unknown[] = [];
  visit(init, (node) => {
    const span = "span" in node ? node.span : undefined;
    if (span) places.push(span.source.path, span.line, span.column, span.owner);
  });
  return places.join(" ");
});
