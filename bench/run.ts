// npm run bench -- [--runs N] [NAME…]
// A name picks the programs whose path holds it, or is `compiler` or `startup`. With none, everything runs.
import { cpus } from "node:os";
import { relative } from "node:path";
import { parseArgs } from "node:util";
import { packageRoot } from "../src/library/location.ts";
import { findJanet, howToGetJanet } from "../src/runner/engine.ts";
import { printCompilerTimes } from "./compile.ts";
import { printProgramTimes, programsIn } from "./programs.ts";
import { printStartupTimes } from "./startup.ts";

function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

const { values, positionals } = parseArgs({ options: { runs: { type: "string" } }, allowPositionals: true });
const runs = Number(values.runs ?? 5);
if (!Number.isInteger(runs) || runs < 1) stop("--runs takes a whole number above 0.");
const janet = findJanet() ?? stop(`The benchmarks need janet. ${howToGetJanet}`);

const isWanted = (name: string): boolean =>
  positionals.length === 0 || positionals.some((part) => name.includes(part));
const groups = ["programs", "everyday", "held-out"]
  .map((folder) => programsIn(folder).filter((file) => isWanted(relative(packageRoot, file))))
  .filter((files) => files.length > 0);
if (groups.length === 0 && !isWanted("compiler") && !isWanted("startup"))
  stop(`No benchmark matches ${positionals.join(" or ")}.`);

console.log(`Median of ${runs} runs on ${cpus()[0]?.model}.\n`);
for (const files of groups) if (!printProgramTimes(files, janet, runs)) process.exitCode = 1;
if (isWanted("compiler")) await printCompilerTimes(runs);
if (isWanted("startup")) printStartupTimes(janet);
