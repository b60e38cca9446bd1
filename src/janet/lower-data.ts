// Writes constant data as it looks in the source, for the macros of core/support/data.janet.
import type { Node } from "../analyzer/ast.ts";
import { listLiteral, withoutConstant } from "../analyzer/literal-data.ts";
import { isConstant, isDirectVector, isNil, quotedSymbol } from "../analyzer/nodes.ts";
import { children } from "../analyzer/walk.ts";
import { brackets, call, global, hasItems, number, symbol } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import { isSpellableKeyword, isSpellableSymbol, numberLiteral } from "./literals.ts";
import type { Lowering } from "./lower.ts";

/** The Janet symbol that the macro reads as this Clojure one. */
function symbolText(node: Node): string | undefined {
  const parts = quotedSymbol(node);
  if (!parts || !isNil(children(withoutConstant(node))[1] as Node)) return undefined;
  const { ns, name } = parts;
  const text = ns === undefined ? name : `${ns}/${name}`;
  const splitsBack = text === "/" || (name !== "" && ns !== "" && !(ns ?? name).includes("/"));
  return splitsBack && isSpellableSymbol(text) && text !== "unquote" ? text : undefined;
}

function standsForItself(form: JanetForm): boolean {
  if (form.kind === "number") return /^-?\d/.test(numberLiteral(form.value, String));
  if (form.kind === "keyword") return isSpellableKeyword(form.name);
  return form.kind === "nil" || form.kind === "boolean" || form.kind === "string";
}

function itemsOf(node: Node): readonly Node[] | undefined {
  const items = node.op === "vector" && isDirectVector(node.items) ? node.items : listLiteral(node)?.items;
  return items?.every(isConstant) ? items : undefined;
}

/** Undefined for anything but a list, or a vector that holds symbols, lists or vectors. */
export function lowerData(root: Node, lowering: Lowering): JanetForm | undefined {
  const nests = (item: Node): boolean =>
    itemsOf(withoutConstant(item)) !== undefined || symbolText(item) !== undefined;
  const outermost = itemsOf(root);
  if (!outermost || (root.op === "vector" && !outermost.some(nests))) return undefined;
  const places: number[] = [];
  let isCode = false;
  const lower = (written: Node): JanetForm => {
    const node = withoutConstant(written);
    const [items, text] = [itemsOf(node), symbolText(written)];
    if (items && node.op === "vector") return brackets(items.map(lower));
    isCode ||= items !== undefined || text !== undefined;
    if (text !== undefined) return symbol(text);
    if (items) places.push(...(listLiteral(node)?.place ?? [0, 0]));
    if (items) return { kind: "call", items: items.map(lower), span: undefined };
    const form = lowering.value(written);
    return !hasItems(form) && standsForItself(form) ? form : call(symbol("unquote"), form);
  };
  const data = lower(root);
  if (!isCode) return call(global("jolt/data"), data);
  return call(global("jolt/quote"), data, ...(places.some(Boolean) ? [brackets(places.map(number))] : []));
}
