// Which calls in a program's code change something that other code can see.

import { memoized } from "../system/memoized.ts";
import type { Node } from "./ast.ts";
import type { Library } from "./globals.ts";
import { dispatchChanges, objectChanges, type Traits, traitsOf } from "./traits.ts";

/** It changes the object that is its first argument. */
export function changesObject({ changes }: Traits): boolean {
  return objectChanges.some((each) => each === changes);
}

/** It changes a var that it names, or what the library knows of the program. */
export function changesLibrary(traits: Traits): boolean {
  return traits.changes !== undefined && !changesObject(traits);
}

export function changesDispatch({ changes }: Traits): boolean {
  return dispatchChanges.some((each) => each === changes);
}

export function changesMultimethod(traits: Traits): boolean {
  return changesDispatch(traits) && traits.changes !== "protocols";
}

/** It gives a var a new root or new metadata. */
export function changesVar({ changes }: Traits): boolean {
  return changes === "root" || changes === "metadata" || changes === "namespace";
}

const changingMethod = memoized((name) =>
  /^(add|put|remove|set|clear|append|insert|delete|reset|swap|compareAndSet|getAnd|\w+AndGet|push|pop$|poll|offer|next\w|write|sort$|reverse$|compute|merge$|replace|retain|bindRoot|alter|flip|(in|de)crement|countDown|drainTo|load$|take(First|Last)?$)/.test(
    name,
  ),
);

/** True for a method call or an assignment that may change its first operand. */
export function changesOperand(node: Node): boolean {
  if (node.op === "method") return changingMethod(node.name) || (node.reflective && node.name === "next");
  return node.op === "primitive" && /^(aset|set-field|add-method)$/.test(node.name);
}

/** True when the node itself, apart from its children, may change state or names a function that does. */
export function changesState(node: Node, library: Library): boolean {
  return node.op === "global" ? traitsOf(node.id, library).changes !== undefined : changesOperand(node);
}

const changeableConstructor = /^java\.(lang\.StringBu|util\.).*\/new$/;

/** It gives a new object that can be changed. */
export function makesState(id: string, library: Library): boolean {
  return traitsOf(id, library).makes === "state" || changeableConstructor.test(id);
}

/** A second call may give another result, or needs the compiler. */
export function isUnrepeatable({ unrepeatable, io, compiler }: Traits): boolean {
  return unrepeatable === true || io === "prints" || compiler === "expands";
}

export function writesFile({ io }: Traits): boolean {
  return io === "writes-file" || io === "writes-any-file";
}
