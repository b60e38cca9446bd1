// What the simplifier has in hand while it runs a form. Code that must wait for run time becomes steps in blocks.
import { kind } from "../../analysis/shapes.ts";
import type { FnNode, HostLiteral, Local, Node } from "../../analyzer/ast.ts";
import type { Global } from "../../analyzer/globals.ts";
import { booleanNode, nilNode } from "../../analyzer/nodes.ts";
import type { Span } from "../../diagnostics/diagnostic.ts";
import type { Party } from "./fusion.ts";
import type { Loop } from "./loops.ts";
import type { Site } from "./sites.ts";

/** Who gave a step its name. A later one overrides an earlier one. */
export const naming = { nobody: 0, libraryParameter: 1, library: 2, parameter: 3, program: 4 } as const;

/** One operation on operands that are all at hand, or a parameter, which has no `init`. */
export interface Step {
  readonly local: Local;
  readonly block: Block;
  init: Node | undefined;
  /** For a value that is made only if some code turns out to need it. */
  make: (() => Node) | undefined;
  /** What runs in its place when it is fused. */
  setup: Block | undefined;
  /** For a choice or a loop that can give several values: gives the step for those that turn out to be needed. */
  meet: (() => Step) | undefined;
  /** Those values, when there is more than one. */
  params: readonly Local[] | undefined;
  readonly kinds: number;
  /** It has no effect and cannot fail. */
  readonly isHarmless: boolean;
  uses: number;
  namedBy: number;
}

export interface Block {
  steps: Step[];
  readonly outer: Block | undefined;
  /** The same for blocks that run at most once each time the other does. */
  readonly turn: object;
  readonly outcomes: Outcomes;
}

/** How the tests that led to a block came out. */
export type Outcomes =
  { readonly tested: Step; readonly truth: boolean; readonly outer: Outcomes } | undefined;

export interface Env {
  readonly values: Map<number, Value>;
  readonly outer: Env | undefined;
  readonly origin: "form" | "program" | "library";
  /** The call that this code was inlined for. */
  readonly caller: Span | undefined;
  readonly loop: Loop | undefined;
  /** Gives up a template, for the call that it stands for. */
  readonly asWritten: (() => Value) | undefined;
}

export interface Closure {
  readonly is: "closure";
  readonly fn: FnNode;
  readonly env: Env;
  readonly site: Site;
  readonly party: Party | undefined;
  /** By arity, the effort that its copies have cost. */
  readonly copies: Map<object, number>;
  /** Of what it gives, once it has been made. */
  resultKinds?: number;
}

/** An object whose parts are known. A stoppable one has a flag and an item, and is reduced if the flag is set. */
export interface Data {
  readonly is: "data";
  readonly type: "vector" | "map" | "reduced" | "stoppable" | "arguments";
  readonly items: readonly Value[];
  /** A map's or a record's keywords. */
  readonly keys?: readonly string[] | undefined;
  /** Equal for data that `build` makes alike. */
  readonly layout: string;
  build(items: readonly Node[]): Node;
}

/** A call of the library that gives a sequence or a function, and that has not been made. */
export interface Deferred {
  readonly is: "deferred";
  readonly callee: Global;
  readonly args: readonly Value[];
  readonly gives: "sequence" | "function";
  readonly template: FnNode;
  readonly site: Site;
  readonly span: Span | undefined;
  /** What folds its items, once that has been asked for. Null if nothing can. */
  folder?: Value | null;
  folds: number;
}

export type Known =
  | { readonly is: "literal"; readonly value: HostLiteral }
  | { readonly is: "global"; readonly id: string }
  | { readonly is: "constant"; readonly node: Node }
  | Closure
  | Data
  | Deferred;

export interface Value {
  readonly is: "value";
  readonly kinds: number;
  /** Where run time finds it. Data that has neither is built at each use. */
  readonly step?: Step | undefined;
  readonly node?: Node | undefined;
  readonly known?: Known | undefined;
  /** The call that gave it, which might show what it is if it were inlined. */
  readonly opaque?: { readonly site: Site; readonly gives: number } | undefined;
}

export interface Branch {
  readonly block: Block;
  result: Result;
}

/** A choice or a loop, to whose ends more code can still be added. */
export interface Compound {
  readonly is: "compound";
  readonly branches: readonly Branch[];
  readonly isLoop: boolean;
  build(branches: readonly Node[]): Node;
}

/** `recur`, `jump` or `throw`. */
export interface Jump {
  readonly is: "jump";
  readonly node: Node;
}

export type Result = Value | Compound | Jump;

export function literal(node: Node & { op: "literal" }): Value {
  const { value } = node;
  const isFalsy = value.kind === "nil" || (value.kind === "boolean" && !value.value);
  return { is: "value", kinds: isFalsy ? kind.falsy : kind.scalar, node, known: { is: "literal", value } };
}

export const nil: Value = literal(nilNode as never);
const [yes, no] = [true, false].map((value) => literal(booleanNode(value) as never)) as [Value, Value];

export function boolean(value: boolean): Value {
  return value ? yes : no;
}

export function longOf({ known }: Value): number | undefined {
  return known?.is === "literal" && known.value.kind === "long" ? known.value.value : undefined;
}

export function isNilValue({ known }: Value): boolean {
  return known?.is === "literal" && known.value.kind === "nil";
}

/** Undefined when only run time can tell. */
export function truthOf({ kinds, known }: Value): boolean | undefined {
  if (known?.is === "literal") return kinds !== kind.falsy;
  return known && kinds !== 0 && (kinds & kind.falsy) === 0 ? true : undefined;
}

export function newEnv(origin: Env["origin"], outer?: Env, caller?: Span, asWritten?: () => Value): Env {
  return { values: new Map(), outer, origin, caller, loop: undefined, asWritten };
}

export function innerEnv(outer: Env, loop = outer.loop): Env {
  const { origin, caller, asWritten } = outer;
  return { values: new Map(), outer, origin, caller, loop, asWritten };
}

export function lookUp(start: Env, { id, name }: Local): Value {
  for (let env: Env | undefined = start; env; env = env.outer) {
    const value = env.values.get(id);
    if (value) return value;
  }
  throw new Error(`the local ${name} is not in scope`);
}

/** The values that a result may end with. */
export function endsOf(result: Result, found: Value[] = []): Value[] {
  if (result.is === "value") found.push(result);
  if (result.is === "compound") for (const branch of result.branches) endsOf(branch.result, found);
  return found;
}
