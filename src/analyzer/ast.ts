import type { Span } from "../diagnostics/diagnostic.ts";
import type { Literal } from "../reader/forms.ts";

/** The tree is plain data, so the library's can be stored as JSON. */
export type Node =
  | { readonly op: "literal"; readonly value: HostLiteral }
  | { readonly op: "local"; readonly local: Local }
  /** The value of a var, or a class. */
  | { readonly op: "global"; readonly id: string; readonly span?: Span | undefined }
  /** `#'name` */
  | { readonly op: "var"; readonly id: string }
  | DefNode
  | { readonly op: "do"; readonly body: readonly Node[] }
  | IfNode
  /** `and` or `or` of two operands, neither of which recurs. */
  | { readonly op: "and" | "or"; readonly left: Node; readonly right: Node }
  | BindingNode
  /** Always in tail position of a `loop`: a function that recurs has one as its body. */
  | { readonly op: "recur"; readonly args: readonly Node[] }
  | JoinNode
  /** Gives the nearest `join` its values, and leaves the loops between. */
  | { readonly op: "jump"; readonly args: readonly Node[] }
  | FnNode
  | InvokeNode
  | PrimitiveNode
  | MethodNode
  | TryNode
  | { readonly op: "throw"; readonly exception: Node; readonly span?: Span | undefined }
  | { readonly op: "vector"; readonly items: readonly Node[] }
  /** An expression without locals, evaluated once. */
  | { readonly op: "constant"; readonly value: Node }
  /** Evaluates `value`, then drops the listed locals, which are not read again. */
  | { readonly op: "release"; readonly value: Node; readonly locals: readonly Local[] };

/** The literals that both hosts can spell. The others become calls. */
export type HostLiteral = Extract<
  Literal,
  { kind: "nil" | "boolean" | "long" | "double" | "string" | "char" | "keyword" }
>;

export interface Local {
  readonly id: number;
  readonly name: string;
}

export interface Binding {
  readonly local: Local;
  readonly init: Node;
}

export interface BindingNode {
  readonly op: "let" | "loop" | "letfn";
  readonly bindings: readonly Binding[];
  readonly body: Node;
}

/** Where the ways through `from` meet, each with a value for every parameter. Only the optimiser writes one. */
export interface JoinNode {
  readonly op: "join";
  readonly params: readonly Local[];
  /** Each of its `exits` jumps or throws. */
  readonly from: Node;
  readonly body: Node;
}

export interface IfNode {
  readonly op: "if";
  readonly test: Node;
  readonly consequent: Node;
  readonly alternative: Node;
}

export interface DefNode {
  readonly op: "def";
  readonly id: string;
  readonly init?: Node | undefined;
  readonly meta?: Node | undefined;
  /** The metadata calls or reads something, so it has to be evaluated here, right after `init`. */
  readonly computesMeta?: boolean | undefined;
  readonly doc?: string | undefined;
  readonly macro?: boolean | undefined;
  /** Skipped when the var has a root already. */
  readonly once?: boolean | undefined;
  /** It stands in until the real definition runs. */
  readonly isPlaceholder?: boolean | undefined;
  /** Where the program has it. */
  readonly span?: Span | undefined;
}

export interface Arity {
  readonly params: readonly Local[];
  readonly rest?: Local | undefined;
  /** The positions of the parameters that may be boxes: see release-heads.ts. */
  readonly takes?: readonly number[] | undefined;
  /** The same, for parameters that go on in a tail call. Only an engine without tail calls boxes those. */
  readonly relays?: readonly number[] | undefined;
  readonly body: Node;
}

export interface FnNode {
  readonly op: "fn";
  /** What errors call it. */
  readonly label?: string | undefined;
  /** Shared by the copies that stand for one local function, which become one top-level function of its name. */
  readonly liftedAs?: Local | undefined;
  readonly self?: Local | undefined;
  readonly arities: readonly Arity[];
  readonly span?: Span | undefined;
}

export interface InvokeNode {
  readonly op: "invoke";
  readonly callee: Node;
  readonly args: readonly Node[];
  readonly span?: Span | undefined;
}

export interface PrimitiveNode {
  readonly op: "primitive";
  readonly name: string;
  readonly args: readonly Node[];
  readonly span?: Span | undefined;
}

export interface MethodNode {
  readonly op: "method";
  readonly name: string;
  /** The receiver comes first. */
  readonly args: readonly Node[];
  /** Written by a user: it may name a field, and a miss is an illegal argument, not a failed cast. */
  readonly reflective: boolean;
  readonly span?: Span | undefined;
}

export interface TryNode {
  readonly op: "try";
  readonly body: Node;
  /** All catch clauses as one: it receives the host's error and rethrows what it does not want. */
  readonly handler?: { readonly error: Local; readonly body: Node } | undefined;
  readonly cleanup?: Node | undefined;
}
