import type { Local, Node } from "../analyzer/ast.ts";
import type { Entry } from "./frames.ts";

export class Keyword {
  static readonly #interned = new Map<string, Keyword>();
  readonly text: string;

  private constructor(text: string) {
    this.text = text;
  }

  static of(text: string): Keyword {
    let keyword = Keyword.#interned.get(text);
    if (!keyword) {
      keyword = new Keyword(text);
      Keyword.#interned.set(text, keyword);
    }
    return keyword;
  }
}

export class Char {
  static readonly #interned: Char[] = [];
  readonly code: number;
  readonly text: string;

  private constructor(code: number) {
    this.code = code;
    this.text = String.fromCodePoint(code);
  }

  static of(code: number): Char {
    Char.#interned[code] ??= new Char(code);
    return Char.#interned[code];
  }
}

export interface Fn {
  (...args: Value[]): Value;
  label?: string | undefined;
  requiredCount?: number | undefined;
  /** The positions at which a call with so many arguments may pass a sequence in a box. */
  takes?: ((count: number) => readonly number[] | undefined) | undefined;
  /** By argument count, for a function that captures nothing, so that a caller can fill its frame. */
  entries?: readonly (Entry | undefined)[] | undefined;
  /** While compiling: what it has captured and, if it is the program's, its code and the locals for those values. */
  captured?: readonly Value[] | undefined;
  source?: { readonly node: Node; readonly locals: readonly Local[] } | undefined;
}

let typeCount = 0;

/** A class. Like a raw table, it also holds the caches that the library keeps for each type. */
export class Type extends Map<Value, Value> {
  /** Small, so that it can index the caches of call sites. */
  readonly id: number = typeCount++;
  readonly name: string;
  readonly supers: Type[];
  readonly fields: Keyword[];
  readonly slots: Map<Value, Value>;
  readonly ancestors: Type[];
  readonly ancestorSet: Set<Type>;
  readonly methods = new Map<Keyword, Fn>();
  /** Lookups so far, misses included. */
  readonly inherited = new Map<Keyword, Fn | null>();
  /** Library methods are loaded when first looked up. */
  loadMethod: ((selector: Keyword) => Fn | undefined) | undefined;

  constructor(name: string, supers: Type[], fields: Keyword[], firstSlot: number) {
    super();
    this.name = name;
    this.supers = supers;
    this.fields = fields;
    this.slots = new Map(fields.map((field, index) => [field, firstSlot + index]));
    const lineage = [this, ...supers.flatMap((parent) => parent.ancestors)];
    // A shared ancestor keeps its last place, after every type that refines it.
    this.ancestorSet = new Set(lineage.reverse());
    this.ancestors = [...this.ancestorSet].reverse();
  }
}

/** Objects and raw arrays are arrays; anything else that a primitive returns is an `object`. */
export type Value = null | boolean | number | bigint | string | Keyword | Char | Fn | Type | Value[] | object;

export type Primitives = Record<string, (...args: never[]) => Value>;

export type FaultKind = "arity" | "null" | "cast" | "argument" | "stack-overflow" | "io" | "other";

/** An error of the kernel's own, which `catch` sees as the matching Java exception. */
export class Fault {
  readonly kind: FaultKind;
  readonly message: string;

  constructor(kind: FaultKind, message: string) {
    this.kind = kind;
    this.message = message;
  }
}

export function isTruthy(value: Value): boolean {
  return value !== null && value !== false;
}

export function isNarrow(value: Value): value is number {
  return Number.isSafeInteger(value);
}
