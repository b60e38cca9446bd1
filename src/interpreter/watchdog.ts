// Stops interpreted code that would hang the compiler, or fill the heap and so abort Node.
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { resourceLimits } from "node:worker_threads";
import { macroSeconds, memoryHint } from "../diagnostics/limits.ts";
import { checkPeriodically, Interrupted } from "../system/interrupt-flag.ts";

/** It unwinds as an interrupt does. The message continues a sentence whose subject is the code that ran. */
export class LimitReached extends Interrupted {
  readonly hint: string;

  constructor(message: string, hint: string) {
    super(message);
    this.hint = hint;
  }
}

const checkIntervalMs = 5;
/** After a longer gap between checks, the process was suspended or was waiting for another one. */
const longestCountedGapMs = 1000;
/** What `finally` clauses get before they are stopped in turn. */
const graceMs = 1000;
/** V8 counts this in its limit, but keeps nothing there for long. */
const youngGenerationBytes = youngGenerationMb() * 2 ** 20;
/** Growing one a little further aborts Node, however large the heap. */
const longestArray = 110_000_000;

let checkedAt = 0;
/** How long the outermost macro call has run, while there is one. */
let macroMs: number | undefined;
let collectGarbage: (() => void) | undefined;

/** V8's flag overrides what a thread was started with. The generation is as large as three semi-spaces. */
function youngGenerationMb(): number {
  const flags = [...(process.env.NODE_OPTIONS ?? "").matchAll(/--max[-_]semi[-_]space[-_]size=(\d+)/g)];
  return 3 * Number(flags.at(-1)?.[1] ?? 0) || (resourceLimits?.maxYoungGenerationSizeMb ?? 48);
}

/** Runs a macro, with those that it expands itself, under one limit of time. Past a limit, it throws what `explain` gives. */
export function withinMacroLimit<Result>(
  expand: () => Result,
  explain: (limit: LimitReached) => Error,
): Result {
  if (macroMs !== undefined) return expand();
  macroMs = 0;
  checkedAt = performance.now();
  try {
    return expand();
  } catch (error) {
    throw error instanceof LimitReached ? explain(error) : error;
  } finally {
    macroMs = undefined;
  }
}

function checkMacroTime(spentMs: number): void {
  const seconds = macroSeconds();
  macroMs = spentMs;
  if (spentMs < seconds * 1000) return;
  macroMs = seconds * 1000 - graceMs;
  throw new LimitReached(
    `did not finish within ${seconds} s`,
    "It may loop forever. If it only needs longer, set JOLT_MACRO_SECONDS.",
  );
}

function usedShareOfHeap(): number {
  const { used_heap_size, heap_size_limit } = getHeapStatistics();
  return used_heap_size / (heap_size_limit - youngGenerationBytes);
}

function checkMemory(): void {
  if (usedShareOfHeap() < 0.9) return;
  // Only a collection tells what is garbage. The lower mark keeps those from following each other closely.
  setFlagsFromString("--expose-gc");
  collectGarbage ??= runInNewContext("gc") as () => void;
  collectGarbage();
  if (usedShareOfHeap() > 0.8) throw new LimitReached("ran out of memory", memoryHint);
}

export function checkedLength(length: number): number {
  if (length < longestArray) return length;
  throw new LimitReached(
    "ran out of memory",
    `An array of the interpreter holds under ${longestArray} items.`,
  );
}

checkPeriodically(() => {
  const gapMs = performance.now() - checkedAt;
  if (gapMs < checkIntervalMs) return;
  checkedAt += gapMs;
  if (macroMs !== undefined) checkMacroTime(macroMs + Math.min(gapMs, longestCountedGapMs));
  checkMemory();
});
