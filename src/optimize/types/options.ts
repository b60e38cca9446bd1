import type { InvokeNode, Node } from "../../analyzer/ast.ts";
import type { ClassShape, Library } from "../../analyzer/globals.ts";
import type { Typed } from "./typed.ts";

/** What is known about a program's own globals. */
export interface ProgramTypes {
  /** The program can tell a map from an equal copy. */
  readonly seesIdentity: boolean;
  classShape(id: string): ClassShape | undefined;
  read(node: Extract<Node, { op: "global" }>): Typed | undefined;
  call(call: InvokeNode, id: string, args: readonly Typed[], repeats: boolean): Typed | undefined;
  isPure(node: Node): boolean;
}

export interface InferenceOptions {
  readonly library: Library;
  /** Absent for the library's own code, which changes its objects in place and uses no macro of core/support. */
  readonly program?: ProgramTypes;
}
