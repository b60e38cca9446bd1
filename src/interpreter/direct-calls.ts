// The library's calls to its own functions, whose callee never changes. The caller fills the callee's frame itself.

import { pollInterrupt } from "../system/interrupt-flag.ts";
import type { Code, Entry, Frame, Operand } from "./frames.ts";
import type { Fn, Value } from "./values.ts";

/** `load` is called when the code first runs. */
export function directCall(load: () => Fn, args: readonly Operand[]): Code {
  const count = args.length;
  let entry: Entry | undefined;
  const link = (): Entry => {
    const fn = load();
    const passOn = (frame: Frame): Value => fn(...frame.slice(1));
    entry = fn.entries?.[count] ?? { size: count + 1, body: passOn };
    return entry;
  };
  const [{ slot: slotA = 0, code: a } = {}, { slot: slotB = 0, code: b } = {}] = args;
  if (a && count === 1) {
    return (frame) => {
      const { size, body } = entry ?? link();
      const inner = new Array<Value>(size);
      inner[0] = null;
      inner[1] = slotA > 0 ? (frame[slotA] as Value) : a(frame);
      pollInterrupt();
      return body(inner);
    };
  }
  if (a && b && count === 2) {
    return (frame) => {
      const { size, body } = entry ?? link();
      const inner = new Array<Value>(size);
      inner[0] = null;
      inner[1] = slotA > 0 ? (frame[slotA] as Value) : a(frame);
      inner[2] = slotB > 0 ? (frame[slotB] as Value) : b(frame);
      pollInterrupt();
      return body(inner);
    };
  }
  return (frame) => {
    const { size, body } = entry ?? link();
    const inner = new Array<Value>(size);
    inner[0] = null;
    for (let index = 0; index < count; index++) {
      const { slot, code } = args[index] as Operand;
      inner[index + 1] = slot > 0 ? (frame[slot] as Value) : code(frame);
    }
    pollInterrupt();
    return body(inner);
  };
}
