// Compares generated programs on each engine with JVM Clojure, and shrinks what differs.
// Usage: npm run differential -- [--seed N] [--count N] [--batch N] [--engines A,B] [--clojure COMMAND]
//   [--seconds N] [--no-shrink]
import { parseArgs } from "node:util";
import fc from "fast-check";
import {
  inSession,
  onInterpreter,
  onJanet,
  outputOf,
  type Sources,
  withSourceFile,
} from "../test/support/engines.ts";
import { expressionWith, mixes, type Trait } from "../test/support/expressions.ts";
import { patience, runProcess } from "../test/support/processes.ts";
import { differences, programOf } from "../test/support/programs.ts";

const mostShrinkingSteps = 40;

const engines: Record<string, (program: Sources) => string> = {
  optimized: (program) => onJanet(program),
  plain: (program) => onJanet(program, false),
  session: inSession,
  interpreter: onInterpreter,
};

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "3000" },
    batch: { type: "string", default: "500" },
    engines: { type: "string", default: Object.keys(engines).join(",") },
    clojure: { type: "string", default: "clojure -M" },
    seconds: { type: "string", default: "600" },
    "no-shrink": { type: "boolean", default: false },
  },
});

const batchSize = Number(options.batch);
const chosen = options.engines.split(",").map((engine) => {
  const run = engines[engine];
  if (!run) throw new Error(`there is no engine ${engine}; choose from ${Object.keys(engines).join(", ")}`);
  return { engine, run };
});

patience.millis = Number(options.seconds) * 1000;
process.env.JOLT_MACRO_SECONDS = options.seconds;

function onJvm(program: Sources): string {
  const [command = "", ...args] = options.clojure.split(" ");
  // A namespace that has been defined counts as loaded, so one file needs no class path.
  const joined = Object.values(program).join("");
  return withSourceFile(joined, (file) => outputOf(runProcess(command, [...args, file])));
}

function compare(expressions: readonly string[], traits: readonly Trait[]) {
  const program = programOf(expressions, traits);
  const expected = onJvm(program);
  return chosen.flatMap(({ engine, run }) =>
    differences(expressions, expected, run(program)).map((difference) => ({ engine, ...difference })),
  );
}

/** Where a whole batch fails to compile or to end, its halves are tried, down to the expression at fault. */
function compareOrSplit(expressions: readonly string[], traits: readonly Trait[]): { code: string }[] {
  try {
    return compare(expressions, traits);
  } catch (error) {
    const whole = { code: expressions.join(" "), failure: String(error).slice(0, 2000) };
    if (expressions.length === 1) return [whole];
    const half = Math.ceil(expressions.length / 2);
    const found = [expressions.slice(0, half), expressions.slice(half)].flatMap((part) =>
      compareOrSplit(part, traits),
    );
    return found.some((each) => "failure" in each) ? found : [...found, whole];
  }
}

/** Generates the same expressions again, so that fast-check can shrink the one that differs. */
function shrink(seed: number, code: string, traits: readonly Trait[]): string {
  let steps = 0;
  const agrees = (candidate: string): boolean => {
    if (steps === 0 && candidate !== code) return true;
    return ++steps > mostShrinkingSteps || compareOrSplit([candidate], traits).length === 0;
  };
  const property = fc.property(expressionWith(traits), agrees);
  return fc.check(property, { seed, numRuns: batchSize }).counterexample?.[0] ?? code;
}

let differing = 0;
const batches = Math.ceil(Number(options.count) / batchSize);
for (let seed = Number(options.seed); seed < Number(options.seed) + batches; seed++) {
  const traits = mixes[seed % mixes.length] as readonly Trait[];
  const found = compareOrSplit(fc.sample(expressionWith(traits), { seed, numRuns: batchSize }), traits);
  const distinct = new Set(found.map(({ code }) => code));
  differing += distinct.size;
  for (const code of distinct) {
    const shrunk = options["no-shrink"] ? [] : compareOrSplit([shrink(seed, code, traits)], traits);
    const shown = shrunk.length > 0 ? shrunk : found.filter((difference) => difference.code === code);
    for (const difference of shown) console.log(JSON.stringify({ seed, ...difference }));
  }
  console.error(`seed ${seed} [${traits}]: ${distinct.size} of ${batchSize} differ`);
}
console.log(`${differing} of ${batches * batchSize} programs differ from the JVM`);
process.exitCode = differing > 0 ? 1 : 0;
