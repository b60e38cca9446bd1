// A loop's variable that moves by one stays in the narrow range, however long the loop runs.
import type { Local, Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { isLocal, longValue } from "../../analyzer/nodes.ts";
import { tails } from "../../analyzer/walk.ts";
import { long, type Type } from "../types/types.ts";
import { type Operating, operationOf } from "./operations.ts";
import { smallLimit } from "./speculate.ts";

const counterStart = 2 ** 48;

const stepsByOperation: Partial<Record<Operating["name"], number>> = {
  "+": 1,
  "wrapping+": 1,
  "range-next": 1,
  "-": -1,
  "wrapping-": -1,
};

/** 1 or -1 when every `recur` leaves the var alone or moves it by just that much. */
export function counterStep(local: Local, index: number, body: Node, library: Library): number | undefined {
  const stepOf = (value: Node): number => {
    if (isLocal(value, local)) return 0;
    const operation = operationOf(value, library);
    const [counter, amount, extra] = operation?.call.args ?? [];
    const addsMore = extra !== undefined && operation?.name !== "range-next";
    if (!operation || !isLocal(counter, local) || addsMore || (operation.constant ?? longValue(amount)) !== 1)
      return Number.NaN;
    return stepsByOperation[operation.name] ?? Number.NaN;
  };
  const values = tails(body).flatMap((tail) => (tail.op === "recur" ? tails(tail.args[index] as Node) : []));
  const steps = new Set(values.map(stepOf).filter((step) => step !== 0));
  const [step] = steps;
  return steps.size === 1 && !Number.isNaN(step) ? step : undefined;
}

export function counterRange(start: Type, step: number | undefined): Type | undefined {
  if (step === undefined || start.kind !== "long") return undefined;
  if (step > 0) return start.max <= counterStart ? long(start.min, smallLimit) : undefined;
  return start.min >= -counterStart ? long(-smallLimit, start.max) : undefined;
}
