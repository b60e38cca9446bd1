// Compares generated programs on janet and on the interpreter with JVM Clojure, and shrinks what differs.
// Usage: npm run differential -- [--seed N] [--count N] [--clojure COMMAND]
import { parseArgs } from "node:util";
import fc from "fast-check";
import { onInterpreter, onJanet, outputOf, withSourceFile } from "../test/support/engines.ts";
import { patience, runProcess } from "../test/support/processes.ts";
import { differences, expression, programOf } from "../test/support/programs.ts";

const batchSize = 500;
const mostShrinkingSteps = 40;

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "2000" },
    clojure: { type: "string", default: "clojure -M" },
    "no-shrink": { type: "boolean", default: false },
  },
});

patience.millis = 1_800_000;
process.env.JOLT_MACRO_SECONDS = "1800";

function onJvm(source: string): string {
  const [command = "", ...args] = options.clojure.split(" ");
  return withSourceFile(source, (file) => outputOf(runProcess(command, [...args, file])));
}

function compare(expressions: readonly string[]) {
  const program = programOf(expressions);
  const expected = onJvm(program);
  return Object.entries({ janet: onJanet, interpreter: onInterpreter }).flatMap(([engine, run]) =>
    differences(expressions, expected, run(program)).map((difference) => ({ engine, ...difference })),
  );
}

/** Generates the same expressions again, so that fast-check can shrink the one that differs. */
function shrink(seed: number, code: string): string {
  let steps = 0;
  const agrees = (candidate: string): boolean => {
    if (steps === 0 && candidate !== code) return true;
    return ++steps > mostShrinkingSteps || compare([candidate]).length === 0;
  };
  return fc.check(fc.property(expression, agrees), { seed, numRuns: batchSize }).counterexample?.[0] ?? code;
}

let differing = 0;
const batches = Math.ceil(Number(options.count) / batchSize);
for (let seed = Number(options.seed); seed < Number(options.seed) + batches; seed++) {
  const found = compare(fc.sample(expression, { seed, numRuns: batchSize }));
  const distinct = new Map(found.map((difference) => [difference.code, difference]));
  differing += distinct.size;
  for (const { code } of distinct.values()) {
    const shown = options["no-shrink"]
      ? found.filter((difference) => difference.code === code)
      : compare([shrink(seed, code)]);
    for (const difference of shown) console.log(JSON.stringify({ seed, ...difference }));
  }
  console.error(`seed ${seed}: ${distinct.size} of ${batchSize} differ`);
}
console.log(`${differing} of ${batches * batchSize} programs differ from the JVM`);
process.exitCode = differing > 0 ? 1 : 0;
