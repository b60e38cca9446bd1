import type { Local } from "../analyzer/ast.ts";
import type { Value } from "./values.ts";

/** Slot 0 holds the values that the running function captured; its locals follow. */
export type Frame = Value[];

export type Code = (frame: Frame) => Value;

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
