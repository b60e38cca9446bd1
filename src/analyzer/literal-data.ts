// Reads back the code that data.ts writes for literals.
import { fullName } from "../reader/forms.ts";
import type { Node } from "./ast.ts";
import { calledCore, longValue, madeClass, onlyArgument } from "./nodes.ts";
import { children } from "./walk.ts";

export function withoutConstant(node: Node): Node {
  return node.op === "constant" ? node.value : node;
}

function itemsMadeBy(node: Node | undefined, builder: string): readonly Node[] | undefined {
  const items = node && onlyArgument(withoutConstant(node), builder);
  return items?.op === "primitive" && items.name === "array" ? children(items) : undefined;
}

/** The keywords of a map's layout. */
export function layoutKeys(layout: Node | undefined): readonly Node[] | undefined {
  return itemsMadeBy(layout, "keyword-layout");
}

export function keyNames(layout: Node | undefined): string[] | undefined {
  return layoutKeys(layout)?.map((key) =>
    key.op === "literal" && key.value.kind === "keyword" ? fullName(key.value) : "",
  );
}

export function setMembers(set: Node): readonly Node[] | undefined {
  return itemsMadeBy(set, "array->set");
}

/** A word for what a literal makes, unless that may be a vector. */
export function literalKind(node: Node): "layout" | "members" | "pattern" | undefined {
  if (onlyArgument(node, "re-pattern")) return "pattern";
  return layoutKeys(node) ? "layout" : setMembers(node) ? "members" : undefined;
}

export interface ListLiteral {
  readonly items: readonly Node[];
  readonly place?: readonly number[];
}

/** A list with no metadata but its line and column. */
export function listLiteral(node: Node): ListLiteral | undefined {
  if (node.op !== "invoke") return undefined;
  const [list = node, meta] = calledCore(node) === "with-meta" ? node.args.map(withoutConstant) : [];
  const items = itemsMadeBy(list, "array->list");
  if (!items || !meta) return items && { items };
  const [, , layout, ...values] = madeClass(meta) ? children(meta) : [];
  const keys = layoutKeys(layout)?.map(
    (key) => key.op === "literal" && "name" in key.value && !key.value.ns && key.value.name,
  );
  const place = values.map(longValue).filter((value) => value !== undefined && value > 0) as number[];
  return keys?.join() === "line,column" && place.length === 2 ? { items, place } : undefined;
}
