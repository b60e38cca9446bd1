// The raw arrays in which fused pipelines collect their items and keep their state.
import type { Binding, BindingNode, Local, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { isLocal, letNode } from "../../analyzer/nodes.ts";
import { calledTraits } from "../../analyzer/traits.ts";
import { children } from "../../analyzer/walk.ts";
import { covers, join, widen } from "./lattice.ts";
import { never, type Type } from "./types.ts";

/** What all the items of a scratch array are, as far as the code so far has shown. */
export interface Scratch {
  item: Type;
  wasRead: boolean;
  /** It has grown since it was read. */
  isStale: boolean;
}

export function store(scratch: Scratch, type: Type): void {
  if (covers(scratch.item, type)) return;
  scratch.item = (scratch.wasRead ? widen : join)(scratch.item, type);
  scratch.isStale ||= scratch.wasRead;
}

export class ScratchArrays {
  readonly #library: Library;
  /** By the id of its local. Null for an array that escapes. */
  readonly #arrays = new Map<number, Scratch | null>();

  constructor(library: Library) {
    this.#library = library;
  }

  boundAt({ bindings, body }: BindingNode, index: number): Scratch | null {
    const { local } = bindings[index] as Binding;
    if (!this.#arrays.has(local.id)) {
      const isPrivate = isScratch(local, letNode(bindings.slice(index + 1), body), this.#library);
      this.#arrays.set(local.id, isPrivate ? { item: never, wasRead: false, isStale: false } : null);
    }
    return this.#arrays.get(local.id) ?? null;
  }

  heldBy(node: Node | undefined): Scratch | null | undefined {
    return node?.op === "local" ? this.#arrays.get(node.local.id) : undefined;
  }

  /** The type of its items, if the node is a scratch array. */
  read(node: Node | undefined): Type | undefined {
    const scratch = this.heldBy(node);
    if (scratch) scratch.wasRead = true;
    return scratch?.item;
  }
}

/** True when the scope only reads the array, stores in it as a statement, or makes a literal of it. */
function isScratch(array: Local, scope: Node, library: Library): boolean {
  const keepsIt = (node: Node, isStatement: boolean): boolean => {
    if (node.op === "local") return node.local.id !== array.id;
    const parts = children(node);
    const isAccess =
      node.op === "primitive"
        ? node.name === "aget" || (isStatement && (node.name === "aset" || node.name === "apush"))
        : calledTraits(node, library).makes === "literal";
    const own = node.op === "invoke" ? 1 : 0;
    return parts.every((part, index) => {
      if (isAccess && index === own && isLocal(part, array)) return true;
      const isLast = index === parts.length - 1;
      const givesValue =
        node.op === "if" ? index > 0 : isLast && ["do", "let", "loop", "join"].includes(node.op);
      return keepsIt(part, givesValue ? isStatement : node.op === "do");
    });
  };
  return keepsIt(scope, false);
}
