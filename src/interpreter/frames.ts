import type { Local, Node } from "../analyzer/ast.ts";
import type { Value } from "./values.ts";

/** Slot 0 holds the values that the running function captured; its locals follow. */
export type Frame = Value[];

export type Code = (frame: Frame) => Value;

/** One arity of a function: its body runs in a frame of this size, with the arguments from slot 1 on. */
export interface Entry {
  readonly size: number;
  readonly body: Code;
}

/** A call that reads a local from its slot spares the call of its code. `slot` is 0 for any other node. */
export interface Operand {
  readonly slot: number;
  readonly code: Code;
}

/** Where the locals of one function arity live. */
export class FrameLayout {
  size = 1;
  readonly #slots = new Map<number, number>();
  readonly #captures: Captures | undefined;

  constructor(captures?: Captures) {
    this.#captures = captures;
  }

  declare(local: Local): number {
    this.#slots.set(local.id, this.size);
    return this.size++;
  }

  slotOf(local: Local): number | undefined {
    return this.#slots.get(local.id);
  }

  operands(nodes: readonly Node[], codes: readonly Code[]): Operand[] {
    return nodes.map((node, index) => ({
      slot: (node.op === "local" && this.slotOf(node.local)) || 0,
      code: codes[index] as Code,
    }));
  }

  reader(local: Local): Code {
    const slot = this.#slots.get(local.id);
    if (slot !== undefined) return (frame) => frame[slot] as Value;
    if (!this.#captures) throw new Error(`the local ${local.name} is not in scope`);
    const index = this.#captures.indexOf(local);
    return (frame) => (frame[0] as Value[])[index] as Value;
  }
}

/** A closure copies what it uses when it is made, so each iteration of a loop keeps its own values. */
export class Captures {
  readonly locals: Local[] = [];

  indexOf(local: Local): number {
    const index = this.locals.findIndex((captured) => captured.id === local.id);
    return index >= 0 ? index : this.locals.push(local) - 1;
  }
}
