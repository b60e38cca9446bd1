import { Char, isNarrow, isTruthy, Keyword, type Primitives, type Value } from "../values.ts";
import { checkedLength } from "../watchdog.ts";

type Table = Map<Value, Value>;

export const rawPrimitives = {
  "=": (a: Value, b: Value): boolean => a === b,
  not: (x: Value): boolean => !isTruthy(x),
  "number?": (x: Value): boolean => typeof x === "number",
  "narrow?": isNarrow,
  "string?": (x: Value): boolean => typeof x === "string",
  "keyword?": (x: Value): boolean => x instanceof Keyword,
  "char?": (x: Value): boolean => x instanceof Char,
  "scalar?": (x: Value): boolean =>
    typeof x === "object"
      ? x === null || x instanceof Keyword || x instanceof Char
      : typeof x !== "bigint" && typeof x !== "function",
  "index?": (x: Value, size: number): boolean =>
    typeof x === "number" && x >= 0 && x < size && Number.isInteger(x),

  "+": (a: number, b: number): number => a + b,
  "-": (a: number, b: number): number => a - b,
  "*": (a: number, b: number): number => a * b,
  "/": (a: number, b: number): number => a / b,
  div: (a: number, b: number): number => Math.floor(a / b),
  mod: (a: number, b: number): number => a - b * Math.floor(a / b),
  rem: (a: number, b: number): number => a % b,
  "<": (a: number, b: number): boolean => a < b,
  "<=": (a: number, b: number): boolean => a <= b,
  ">": (a: number, b: number): boolean => a > b,
  ">=": (a: number, b: number): boolean => a >= b,

  "bit-and": (a: number, b: number): number => a & b,
  "bit-or": (a: number, b: number): number => a | b,
  "bit-xor": (a: number, b: number): number => a ^ b,
  "shift-left": (a: number, bits: number): number => a << bits,
  "shift-right": (a: number, bits: number): number => a >> bits,
  "multiply-int32": Math.imul,

  array: (...items: Value[]): Value[] => items,
  "new-array": (size: number): Value[] => new Array<Value>(checkedLength(size)).fill(null),
  "filled-array": (size: number, x: Value): Value[] => new Array<Value>(checkedLength(size)).fill(x),
  aget: (array: Value[], index: number): Value => array[index] as Value,
  at: (array: Value[] | null, key: Value): Value => (typeof key === "number" ? (array?.[key] ?? null) : null),
  aset: (array: Value[], index: number, x: Value): Value[] => {
    array[index] = x;
    return array;
  },
  alength: (array: Value[]): number => array.length,
  aclone: (array: Value[]): Value[] => array.slice(),
  "array-with": (array: Value[], x: Value): Value[] => [...array, x],
  aslice: (array: Value[], start: number, end: number): Value[] => array.slice(start, end),
  apush: (array: Value[], x: Value): Value[] => {
    checkedLength(array.length);
    array.push(x);
    return array;
  },
  aconcat: (array: Value[], more: Value[]): Value[] => {
    for (const x of more) array.push(x);
    return array;
  },
  apop: (array: Value[]): Value => array.pop() ?? null,
  ainsert: (array: Value[], index: number, x: Value): Value[] => {
    array.splice(index, 0, x);
    return array;
  },
  "ainsert-pair": (array: Value[], index: number, a: Value, b: Value): Value[] => {
    array.splice(index, 0, a, b);
    return array;
  },
  "aremove-pair": (array: Value[], index: number): Value[] => {
    array.splice(index, 2);
    return array;
  },
  asplice: (array: Value[], start: number, count: number, added: Value[]): null => {
    const tail = array.splice(start);
    for (const item of added) array.push(item);
    for (const item of tail.slice(count)) array.push(item);
    return null;
  },
  aremove: (array: Value[], index: number): Value[] => {
    array.splice(index, 1);
    return array;
  },
  atruncate: (array: Value[], index: number): Value[] => {
    array.length = index;
    return array;
  },

  table: (): Table => new Map(),
  "table-with-room": (): Table => new Map(),
  "weak-table": (): object => new WeakMap(),
  "table-get": (table: Table, key: Value): Value => table.get(key) ?? null,
  "table-at": (table: Table | number | null, key: Value): Value =>
    table instanceof Map ? (table.get(key) ?? null) : null,
  "put-unprinted": (table: Table, key: Value, x: Value): Table => table.set(key, x),
  "table-put": (table: Table, key: Value, x: Value): Table => {
    if (x === null) table.delete(key);
    else table.set(key, x);
    return table;
  },
  "table-keys": (table: Table): Value[] => [...table.keys()],
} satisfies Primitives;
