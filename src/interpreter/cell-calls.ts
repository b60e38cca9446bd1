// Macros spend most of their calls on walking and building lists, so the library does the commonest cases without one.
import { coreId } from "../analyzer/nodes.ts";
import { evaluateAll } from "./calls.ts";
import type { Code, Operand } from "./frames.ts";
import type { Runtime } from "./runtime.ts";
import type { Fn, Value } from "./values.ts";

/** The slots of a list or a cons are its class, meta, head and tail; an array's seq has the array and an index. */
type Cell = [type: Value, meta: Value, headOrItems: Value, tailOrIndex: Value];

/** For a call of a core function in the library. Undefined unless it is one of those. */
export function cellCall(name: string, operands: readonly Operand[], runtime: Runtime): Code | undefined {
  const { slot, code } = operands.at(-1) ?? { slot: 0, code: () => null };
  const codes = operands.map((operand) => operand.code);
  let general: Fn | undefined;
  let list: Value | undefined;
  let cons: Value | undefined;
  let arraySeq: Value | undefined;
  const link = (): Fn => {
    const { vars } = runtime;
    list = vars.libraryValue("clojure.lang.PersistentList");
    cons = vars.libraryValue("clojure.lang.Cons");
    arraySeq = vars.libraryValue("clojure.lang.ArraySeq");
    general = vars.libraryValue(coreId(name)) as Fn;
    return general;
  };
  if (name === "list" && codes.length > 0) return (frame) => runtime.data.list(evaluateAll(codes, frame));
  if (name === "template-seq" && codes.length > 0) {
    return (frame) => {
      general ??= link();
      return [arraySeq as Value, null, evaluateAll(codes, frame), 0];
    };
  }
  switch (`${name}/${codes.length}`) {
    case "cons/2": {
      const head = codes[0] as Code;
      return (frame) => {
        const otherwise = general ?? link();
        const item = head(frame);
        const coll = (slot > 0 ? frame[slot] : code(frame)) as Value;
        const type = Array.isArray(coll) ? coll[0] : null;
        return type === list || type === cons || type === arraySeq
          ? [cons as Value, null, item, coll]
          : otherwise(item, coll);
      };
    }
    case "first/1":
      return (frame) => {
        const otherwise = general ?? link();
        const coll = (slot > 0 ? frame[slot] : code(frame)) as Cell | null;
        if (coll === null) return null;
        const type = Array.isArray(coll) ? coll[0] : null;
        if (type === list || type === cons) return coll[2];
        return type === arraySeq ? ((coll[2] as Value[])[coll[3] as number] as Value) : otherwise(coll);
      };
    case "next/1":
      return (frame) => {
        const otherwise = general ?? link();
        const coll = (slot > 0 ? frame[slot] : code(frame)) as Cell | null;
        if (coll === null) return null;
        const type = Array.isArray(coll) ? coll[0] : null;
        if (type === list) return coll[3];
        if (type !== arraySeq) return otherwise(coll);
        const index = (coll[3] as number) + 1;
        return index < (coll[2] as Value[]).length ? [type, null, coll[2], index] : null;
      };
    case "seq/1":
      return (frame) => {
        const otherwise = general ?? link();
        const coll = (slot > 0 ? frame[slot] : code(frame)) as Value;
        const type = Array.isArray(coll) ? coll[0] : null;
        return coll === null || type === list || type === cons || type === arraySeq ? coll : otherwise(coll);
      };
    default:
      return undefined;
  }
}
