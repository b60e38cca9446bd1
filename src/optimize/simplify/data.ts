// Vectors, maps and other objects whose parts are known, so that taking one apart need not make it.

import { EffectFinder, reducedClass } from "../../analysis/effect-finder.ts";
import { anyKinds, isOnly, kind, scalarKinds } from "../../analysis/shapes.ts";
import type { Node } from "../../analyzer/ast.ts";
import { keyNames } from "../../analyzer/literal-data.ts";
import {
  callCore,
  constant,
  isDirectVector,
  isNil,
  longNode,
  madeClass,
  primitive,
  rawArray,
} from "../../analyzer/nodes.ts";
import { children, contains } from "../../analyzer/walk.ts";
import { fullName } from "../../reader/forms.ts";
import type { Attempt, Surroundings } from "./attempt.ts";
import { type Data, literal, longOf, nil, type Value } from "./values.ts";

export function vectorOf(items: readonly Value[]): Data {
  return {
    is: "data",
    type: "vector",
    items,
    layout: `${items.length}`,
    build: (parts) => ({ op: "vector", items: parts }),
  };
}

/** What a rest parameter holds. */
export function argumentsValue(items: readonly Value[], run: Attempt): Value {
  if (items.length === 0) return nil;
  const build = (parts: readonly Node[]): Node => callCore("array-seq", rawArray(parts), longNode(0));
  return dataValue({ is: "data", type: "arguments", items, layout: `& ${items.length}`, build }, run);
}

const kindsByType = {
  vector: kind.collection,
  map: kind.collection,
  arguments: kind.seq,
  reduced: kind.reduced,
  stoppable: anyKinds,
};

export function dataValue(data: Data, run: Attempt): Value {
  return run.postpone(data, kindsByType[data.type], () => data.build(data.items.map(run.use)));
}

export function isKnownData({ known }: Value): boolean {
  return known?.is === "data" || known?.is === "constant";
}

/** `slots` follow the class. Undefined for an object that can change, or that nothing knows how to take apart. */
export function madeData(type: Node, slots: readonly Value[], run: Attempt): Data | undefined {
  const id = type.op === "global" ? type.id : "";
  if (id === reducedClass)
    return {
      is: "data",
      type: "reduced",
      items: slots,
      layout: id,
      build: (parts) => callCore("reduced", ...parts),
    };
  const [meta, second] = slots.map(({ node }) => node);
  if (!meta || !second || !isNil(meta)) return undefined;
  const shape = run.around.classShape(id);
  const isRecord = shape?.ancestors.includes("jolt.Record") && isNil(second);
  // `assoc` converts what it puts in a primitive field.
  if (shape?.conversions?.some(Boolean)) return undefined;
  const keys = isRecord ? shape?.fields.slice(shape.inheritedFields) : keyNames(second);
  if (keys?.length !== slots.length - 2) return undefined;
  const build = (parts: readonly Node[]): Node => primitive("make", type, meta, second, ...parts);
  return { is: "data", type: "map", items: slots.slice(2), keys, layout: `${id} ${keys.join(" ")}`, build };
}

export function constantValue(node: Node & { op: "constant" }, run: Attempt): Value {
  const { op } = node.value;
  const kinds =
    op === "vector"
      ? kind.collection
      : new EffectFinder(run.around).follow(shallow(node.value)).kinds & run.unknownKinds;
  return { is: "value", kinds, node, known: { is: "constant", node: node.value } };
}

/** Its kind does not depend on what it holds, which may be a great deal. */
function shallow(node: Node): Node {
  if (node.op === "primitive") return { ...node, args: node.args.slice(0, 1) };
  return node.op === "invoke" ? { ...node, args: node.args.map(() => rawArray([])) } : node;
}

/** True when no program can tell the constant from a copy of it. */
export function isCopyable(root: Node, around: Surroundings): boolean {
  if (around.seesIdentity) return false;
  return !contains(root, (node) => {
    if (node.op !== "invoke") return node.op === "fn";
    return !isOnly(new EffectFinder(around).follow(shallow(node)).kinds, scalarKinds | kind.collection);
  });
}

/** The code of the constant that a value is, perhaps by way of a global. */
export function constantOf({ known }: Value, run: Attempt): Node | undefined {
  if (known?.is === "constant") return known.node;
  const init = known?.is === "global" ? run.around.described(known.id)?.init : undefined;
  return init?.op === "constant" ? init.value : undefined;
}

export function dataOf(value: Value, run: Attempt): Data | undefined {
  if (value.known?.is === "data") return value.known;
  const node = constantOf(value, run);
  const isData =
    node?.op === "vector" ? node.items.length === 0 || isDirectVector(node.items) : node && madeClass(node);
  if (!node || !isData) return undefined;
  const parts = children(node);
  const written = node.op === "vector" ? parts : parts.slice(3);
  if (!written.every((part) => part.op === "literal" || isCopyable(part, run.around))) return undefined;
  const items = (node.op === "vector" ? parts : parts.slice(1)).map((part) => {
    const whole = constant(part);
    return whole.op === "literal" ? literal(whole) : constantValue(whole as Node & { op: "constant" }, run);
  });
  return node.op === "vector" ? vectorOf(items) : madeData(parts[0] as Node, items, run);
}

/** Where data has the part for a literal key. */
export function positionOf(data: Data, key: Value): number | undefined {
  const { known } = key;
  const position =
    known?.is === "literal" && known.value.kind === "keyword"
      ? data.keys?.indexOf(fullName(known.value))
      : undefined;
  const index = data.type === "map" ? position : longOf(key);
  return !isWrapper(data) && index !== undefined && index >= 0 && index < data.items.length
    ? index
    : undefined;
}

export function isWrapper({ type }: Data): boolean {
  return type === "reduced" || type === "stoppable";
}
