// A tuple is an array here, so a compound key is a text that spells out its parts.
import { Char, Keyword, type Primitives, type Value } from "../values.ts";

class CompoundKey {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Index = Map<Value, Value>;

/** Under this key an index has a second map, for the texts, which a program's own strings must not meet. */
const compounds = {};

const serialNumbers = new WeakMap<object, number>();
let serialCount = 0;

function partText(part: Value): string {
  if (typeof part === "string") return `"${part.length}:${part}`;
  if (part instanceof CompoundKey) return part.text;
  if (part instanceof Keyword) return `:${part.text.length}:${part.text}`;
  if (part instanceof Char) return `\\${part.code}`;
  if (Number.isNaN(part)) return `#${serialCount++}`;
  if (part === null || typeof part === "number" || typeof part === "boolean") return String(part);
  const object = part as object;
  if (!serialNumbers.has(object)) serialNumbers.set(object, serialCount++);
  return `#${serialNumbers.get(object)}`;
}

function unorderedKey(pairs: Value[]): CompoundKey {
  const texts: string[] = [];
  for (let index = 0; index < pairs.length; index += 2)
    texts.push(`${partText(pairs[index] as Value)} ${partText(pairs[index + 1] as Value)}`);
  return new CompoundKey(`{${texts.sort().join(" ")}}`);
}

function compoundsOf(index: Index): Index {
  if (!index.has(compounds)) index.set(compounds, new Map());
  return index.get(compounds) as Index;
}

export const tuplePrimitives = {
  tuple: (...slots: Value[]): Value[] => slots,
  "tuple-of": (type: Value, items: Value[]): Value[] => [type, ...items],
  "tuple-with": (tuple: Value[], x: Value): Value[] => [...tuple, x],
  "tuple-start": (tuple: Value[], start: number, end: number): Value[] => tuple.slice(start, end),
  freeze: (items: Value[]): Value[] => items,
  "identical?": (a: Value, b: Value): boolean => a === b,

  "tuples-are-keys?": (): boolean => false,
  "ordered-key": (tuple: Value[]): CompoundKey => new CompoundKey(`[${tuple.map(partText).join(" ")}]`),
  "unordered-key": unorderedKey,
  "index-get": (index: Index, key: Value): Value =>
    (key instanceof CompoundKey ? compoundsOf(index).get(key.text) : index.get(key)) ?? null,
  "index-put": (index: Index, key: Value, x: Value): Index => {
    const table = key instanceof CompoundKey ? compoundsOf(index) : index;
    const own = key instanceof CompoundKey ? key.text : key;
    if (x === null) table.delete(own);
    else table.set(own, x);
    return index;
  },
  "index-with-room": (index: Index): Index => index,
  "index-clone": (index: Index): Index => new Map(index).set(compounds, new Map(compoundsOf(index))),
} satisfies Primitives;
