// Reads the items that a vector pattern names from one raw array, instead of calling `nth` for each.

import type { Binding, InvokeNode, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { isNil, localNode, longNode, longValue, newLocal, primitive } from "../analyzer/nodes.ts";
import { calledTraits } from "../analyzer/traits.ts";
import { mapInner } from "../analyzer/walk.ts";
import { inPlaceOf } from "../ir/name-sites.ts";
import { isTyped, typedNode } from "../ir/primitives.ts";

/** The local that `(nth local index nil)` reads. */
function sourceAt({ init }: Binding, index: number, library: Library): Node | undefined {
  const [source, position, fallback] =
    init.op === "invoke" && calledTraits(init, library).destructures ? init.args : [];
  return source?.op === "local" && longValue(position) === index && fallback && isNil(fallback)
    ? source
    : undefined;
}

export function groupDestructuring(original: Node, library: Library): Node {
  const node = mapInner(original, (child) => groupDestructuring(child, library));
  if (node.op !== "let" || !node.bindings.some((binding) => sourceAt(binding, 0, library))) return node;
  const bindings: Binding[] = [];
  for (let start = 0; start < node.bindings.length; ) {
    const source = sourceAt(node.bindings[start] as Binding, 0, library);
    const continues = (offset: number): boolean => {
      const next =
        node.bindings[start + offset] && sourceAt(node.bindings[start + offset] as Binding, offset, library);
      return next?.op === "local" && source?.op === "local" && next.local.id === source.local.id;
    };
    let count = 1;
    while (continues(count)) count++;
    const run = node.bindings.slice(start, start + count);
    start += count;
    if (!source || count === 1) bindings.push(...run);
    else {
      const parts = newLocal("parts");
      const items = typedNode("leading-items", source, longNode(count));
      bindings.push({ local: parts, init: inPlaceOf(run[0]?.init as InvokeNode, items) });
      bindings.push(
        ...run.map(({ local }, index) => ({
          local,
          init: primitive("at", localNode(parts), longNode(index + 1)),
        })),
      );
    }
  }
  return { ...node, bindings };
}

/** The bindings that `groupDestructuring` put after the one at `index`, if they are all still there. */
export function patternAfter(bindings: readonly Binding[], index: number): readonly Binding[] | undefined {
  const { init } = bindings[index] as Binding;
  const count =
    isTyped(init, "leading-items") || isTyped(init, "tuple-items") ? longValue(init.args[1]) : undefined;
  if (count === undefined) return undefined;
  const parts = bindings.slice(index + 1, index + 1 + count);
  const found = parts.filter((part) => part.init.op === "primitive" && part.init.name === "at").length;
  return found === count ? parts : undefined;
}
