// npm run bench -- [--runs N] [--cpu] [--advent CHECKOUT] [NAME…]
// A name picks the programs whose path holds it, or one of the other parts. With none, everything runs.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { findJanet, howToGetJanet } from "../src/runner/engine.ts";
import { adventPrograms, adventSource, isAdventCheckout } from "./advent.ts";
import { printCompilerTimes } from "./compile.ts";
import { printGrowth } from "./growth.ts";
import { hasGnuTime, type Settings } from "./measure.ts";
import { printOperationTimes } from "./operations.ts";
import { printProgramTimes, programsIn } from "./programs.ts";
import { printSpellings } from "./spellings.ts";
import { printStartupTimes } from "./startup.ts";
import { printVersionCosts } from "./versions.ts";

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

const { values, positionals } = parseArgs({
  options: { runs: { type: "string" }, cpu: { type: "boolean" }, advent: { type: "string" } },
  allowPositionals: true,
});
const settings: Settings = {
  runs: Number(values.runs ?? 5),
  countsCpu: values.cpu ?? false,
  janet: findJanet() ?? stop(`The benchmarks need janet. ${howToGetJanet}`),
};
const { runs, janet, countsCpu } = settings;
if (!Number.isInteger(runs) || runs < 1) stop("--runs takes a whole number above 0.");
if (countsCpu && !hasGnuTime) stop("--cpu needs GNU time, as /usr/bin/time.");
const adventHint = `--advent takes a checkout of ${adventSource}.`;
if (values.advent !== undefined && !isAdventCheckout(values.advent)) stop(adventHint);

const isWanted = (name: string): boolean =>
  positionals.length === 0 || positionals.some((part) => name.includes(part));
const groups = [
  ...["programs", "everyday", "held-out"].map((folder) => programsIn(folder, janet)),
  ...(values.advent === undefined ? [] : adventPrograms(values.advent)),
]
  .map((programs) => programs.filter(({ path }) => isWanted(path)))
  .filter((programs) => programs.length > 0);
if (
  groups.length === 0 &&
  !["spellings", "operations", "growth", "versions", "compiler", "startup"].some(isWanted)
)
  stop(`No benchmark matches ${positionals.join(" or ")}. For the puzzle solutions, ${adventHint}`);

console.log(`Median of ${runs} runs on ${cpus()[0]?.model}.\n`);
const outcomes = groups.map((programs) => printProgramTimes(programs, settings));
if (isWanted("spellings")) outcomes.push(printSpellings(settings));
if (isWanted("operations")) outcomes.push(printOperationTimes(settings));
if (isWanted("growth")) outcomes.push(printGrowth(settings));
if (isWanted("versions")) outcomes.push(printVersionCosts(settings));
if (isWanted("compiler")) await printCompilerTimes(runs);
if (isWanted("startup")) printStartupTimes(janet);
if (outcomes.includes(false)) process.exitCode = 1;
