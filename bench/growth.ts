// Times work that should be near linear at two sizes, to show any that is quadratic.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { benchRoot, compiled, median, runOnce, runRepeatedly, type Settings } from "./measure.ts";
import { type Figure, figure, printHeader, printRow, ratio } from "./table.ts";

const size = 10_000;
// A case that takes this long is quadratic, and would take minutes at the larger size.
const hopelessMillis = 1000;

/** False if a case failed, gave a wrong answer or was too slow to finish. */
export function printGrowth({ janet, runs }: Settings): boolean {
  const command = compiled(join(benchRoot, "library", "growth.clj"), janet);
  const expected = readFileSync(join(benchRoot, "library", "growth.out"), "utf8");
  if (!command || runOnce(command)?.stdout !== expected) {
    console.error("The growth cases failed or printed the wrong text.");
    return false;
  }
  const millis = (name: string, count: number): Figure => {
    const outputs = runRepeatedly([...command, name, String(count)], runs);
    return outputs && median(outputs.map(({ stdout }) => Number(stdout)));
  };
  printHeader(["Case", `ms for ${size}`, `ms for ${10 * size}`, "Growth"]);
  const growths = (expected.match(/^\S+/gm) ?? []).map((name) => {
    const small = millis(name, size);
    const large = small !== undefined && small < hopelessMillis ? millis(name, 10 * size) : undefined;
    printRow([name, figure(small, 1), figure(large, 1), figure(ratio(large, small), 1)]);
    return ratio(large, small);
  });
  console.log();
  return !growths.includes(undefined);
}
