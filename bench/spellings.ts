// Times pairs of programs that do one job: one written flat, and one with the helpers that a person would use.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { benchRoot, compiled, median, runRepeatedly, type Settings } from "./measure.ts";
import { figure, printHeader, printRow, ratio } from "./table.ts";

/** False if a program failed, or if a pair disagreed. */
export function printSpellings({ janet, runs }: Settings): boolean {
  const folder = join(benchRoot, "spellings");
  printHeader(["Pair", "Flat ms", "Natural ms", "Natural / flat"]);
  const outcomes = readdirSync(folder).map((pair) => {
    const [flat, natural] = ["flat.clj", "natural.clj"].map((file) => {
      const command = compiled(join(folder, pair, file), janet);
      return command && runRepeatedly(command, runs);
    });
    const agree = flat !== undefined && flat[0]?.stdout === natural?.[0]?.stdout;
    const [before, after] = [flat, natural].map((done) => done && median(done.map(({ millis }) => millis)));
    printRow([pair, figure(before), figure(after), figure(agree ? ratio(after, before) : undefined, 2)]);
    return agree;
  });
  console.log();
  return !outcomes.includes(false);
}
