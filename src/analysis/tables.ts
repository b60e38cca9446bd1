import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { calledId, madeClass } from "../analyzer/nodes.ts";

/** True for code that gives a map or a set, whose call is a `get`. */
export function isLookupTable(node: Node | undefined, library: Library): boolean {
  if (node?.op === "constant") return isLookupTable(node.value, library);
  if (node?.op === "invoke") return library.global(calledId(node) ?? "")?.givesTable === true;
  return node !== undefined && madeClass(node) === "clojure.lang.PersistentArrayMap";
}
