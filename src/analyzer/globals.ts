import type { Form } from "../reader/forms.ts";
import type { InvokeNode, Node } from "./ast.ts";
import { type Shape, type Summary, summaryFor } from "./summary.ts";
import type { Traits } from "./traits.ts";

export type ReturnKind = "boolean" | "string" | "seq" | "index" | "long" | "double";

/** What a function that declares its effects may also say of its result. A table is a map or a set. */
export type ValueKind =
  ReturnKind | "scalar" | "collection" | "table" | "function" | "multimethod" | "atom" | "object";

/** The definitions that the optimiser may use in place of a function: see docs/internals/optimizer.md. */
export type Template = "expands" | "whenKnown" | "inline" | "actsAs" | "fold";

export interface Signature {
  readonly fixed: readonly number[];
  /** How many parameters precede a rest parameter, if there is one. */
  readonly variadic?: number | undefined;
}

export interface ClassShape {
  /** Every field, the inherited ones first. */
  readonly fields: readonly string[];
  readonly inheritedFields: number;
  /** Ids of the class and the library classes above it, most specific first. */
  readonly ancestors: readonly string[];
  /** For each own field, the conversion that its hint asks for. */
  readonly conversions?: readonly (string | undefined)[];
  /** The own fields as they were written, with their metadata. */
  readonly basis?: Form;
  /** The names of the methods that a program gives it. */
  readonly methods?: readonly string[];
  readonly interface?: boolean;
  /** Only its subclasses have instances. */
  readonly abstract?: boolean;
  /** Some other class descends from it. */
  readonly extended?: boolean;
  /** Strings, numbers or other host values are instances. */
  readonly coversHostValues?: boolean;
  /** Janet's own collections are instances. */
  readonly coversJanetData?: boolean;
}

/** A var, whose id is `ns/name`; a static member, `full.Class/name`; or a class, `full.Class`. */
export interface Global {
  readonly id: string;
  readonly ns: string;
  readonly name: string;
  readonly library?: boolean;
  class?: ClassShape;
  /** Present when it is defined as a function. */
  signature?: Signature | undefined;
  macro?: boolean | undefined;
  dynamic?: boolean | undefined;
  private?: boolean | undefined;
  protocol?: boolean | undefined;
  /** Those of a protocol's methods. */
  selectors?: readonly string[] | undefined;
  /** Janet callers get its result as Janet data. */
  exported?: boolean | undefined;
  doc?: string | undefined;
  /** The latest value came from a form other than `defmulti`. */
  plainValue?: boolean | undefined;
  /** The hints on a user's var: on its name, and on the parameter vectors of its function. */
  valueHint?: string | undefined;
  resultHint?: string | undefined;
  /** The class on its name, which is that of its value or of its results. */
  classHint?: string | undefined;
  isConstant?: boolean | undefined;
  /** It is `^:const`, and a double. */
  isConstantDouble?: boolean | undefined;
  /** What reading it does instead, as its value needs a class that Jolt lacks. */
  failure?: Node | undefined;
  /** Likewise, what any call of its function is sure to come to. */
  callFailure?: Node | undefined;
  /** Clojure has it, and the library only a stand-in that throws. */
  absent?: boolean | undefined;
  /** Most runs never call it, so Janet compiles it on its first call. */
  rare?: boolean | undefined;
  inline?: boolean | undefined;
  returns?: ReturnKind | undefined;
  summaries?: readonly Summary[] | undefined;
  traits?: Traits | undefined;
  /** Of one that is not a function. */
  shape?: Shape | undefined;
  /** The code of each is that of the part with its name. */
  templates?: Partial<Record<Template, true>> | undefined;
  /** It exists only for templates to call. */
  isTemplate?: boolean | undefined;
  /** The typed operation that it is: see src/optimize/numbers/operations.ts. */
  operation?: { readonly name: string; readonly constant?: number | undefined } | undefined;
  /** It makes an array whose items are of this kind. */
  arrayOf?: string | undefined;
  /** The function that does the same, and links less, for arguments that are numbers or of the atomic type. */
  forScalars?: string | undefined;
  /** What it does with a collection that is its first argument: see src/optimize/ownership/uses.ts. */
  ownership?: "borrows" | "wraps" | "folds" | "in-place" | undefined;
  /** The function that makes its update through an owner. */
  inPlace?: string | undefined;
  givesTable?: boolean | undefined;
  /** Walking its sequence again costs no more than keeping it. */
  isCheap?: boolean | undefined;
  /** A private value that no program can get hold of. */
  marker?: boolean | undefined;
  /** A program that names it may have something to reduce whose seq would not do in its place. */
  reducible?: boolean | undefined;
  /** A multimethod that the library calls as it looks at a value. */
  isHook?: boolean | undefined;
  declaration?: boolean | undefined;
  compileTime?: boolean | undefined;
  reflects?: "program" | "library" | undefined;
  /** It looks up aliases and classes by name while the program runs. */
  readsNames?: boolean | undefined;
  /** It can tell equal vectors apart. */
  seesIdentity?: boolean | undefined;
  /** In Janet it is a function that gives the value. */
  lazy?: boolean;
  /** Positions of the parameters that accept a handed-off sequence, by argument count. */
  consumes?: Record<number, number[]>;
}

export interface Primitive {
  readonly signature: Signature;
  /** The Janet function or macro that implements it. */
  readonly janet: string;
  readonly returns?: ReturnKind | undefined;
  /** Undefined for one that may do anything. */
  readonly effects?: "none" | "reads" | "stores" | "allocates" | "makes" | "calls" | "passes" | undefined;
  /** Only a template can use it. */
  readonly isCompileTime?: boolean | undefined;
}

/** The standard library, as the analyzer, the passes and the interpreter see it. */
export interface Library {
  global(id: string): Global | undefined;
  /** From name to id; undefined when the library has no such namespace. */
  namespace(name: string): ReadonlyMap<string, string> | undefined;
  primitive(name: string): Primitive | undefined;
  /** The expression for a global, or for a part of one such as `partId(id, "meta")`. */
  code(id: string): Node | undefined;
}

/** Not a space, which a macro may put in a var's name. */
const partSeparator = "\x1f";

export function isPartId(id: string): boolean {
  return id.includes(partSeparator);
}

/** The id of something derived from a global, such as one of its arities. */
export function partId(id: string, part: string): string {
  return id + partSeparator + part;
}

/** The id of the global that an id is, or is a part of. */
export function ownerIdOf(id: string): string {
  const end = id.indexOf(partSeparator);
  return end < 0 ? id : id.slice(0, end);
}

export function splitPartId(id: string): [owner: string, ...parts: string[]] {
  return isPartId(id) ? (id.split(partSeparator) as [string, ...string[]]) : [id];
}

export function accepts(signature: Signature, argumentCount: number): boolean {
  return (
    signature.fixed.includes(argumentCount) ||
    argumentCount >= (signature.variadic ?? Number.POSITIVE_INFINITY)
  );
}

export function signatureOf(node: Node | undefined): Signature | undefined {
  if (node?.op !== "fn") return undefined;
  return {
    fixed: node.arities.filter((arity) => !arity.rest).map((arity) => arity.params.length),
    variadic: node.arities.find((arity) => arity.rest)?.params.length,
  };
}

export function shortClassName(fullName: string): string {
  return fullName.slice(fullName.lastIndexOf(".") + 1);
}

/** The library lists its classes by short name under this pseudo-namespace. */
export const classIndex = "jolt.classes";

/** Likewise the classes of host values, which every program has instances of. */
export const hostClassIndex = "jolt.host-classes";

/** Likewise its namespaces that programs can require. */
export const namespaceIndex = "jolt.namespaces";

/** How many arguments a call of the library always passes to the function that is its first. */
export function callbackArity({ callee, args }: InvokeNode, library: Library): number | undefined {
  const summaries = callee.op === "global" ? library.global(callee.id)?.summaries : undefined;
  return summaryFor(summaries, args.length)?.callArities?.[0] ?? undefined;
}
