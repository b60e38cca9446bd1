// Times work that should be near linear at two sizes, to show any that is quadratic.
import { checkedProgram, median, runRepeatedly, type Settings } from "./measure.ts";
import { type Figure, figure, printHeader, printRow, ratio } from "./table.ts";

const size = 10_000;
// A case that takes this long is quadratic, and would take minutes at the larger size.
const hopelessMillis = 1000;

/** False if a case failed, gave a wrong answer or was too slow to finish. */
export function printGrowth({ janet, runs }: Settings): boolean {
  const program = checkedProgram("growth", janet);
  if (!program) return false;
  const millis = (name: string, count: number): Figure => {
    const outputs = runRepeatedly([...program.command, name, String(count)], runs);
    return outputs && median(outputs.map(({ stdout }) => Number(stdout)));
  };
  printHeader(["Case", `ms for ${size}`, `ms for ${10 * size}`, "Growth"]);
  const growths = program.lines.map((line) => {
    const name = line.split(" ")[0] as string;
    const small = millis(name, size);
    const large = small !== undefined && small < hopelessMillis ? millis(name, 10 * size) : undefined;
    printRow([name, figure(small, 1), figure(large, 1), figure(ratio(large, small), 1)]);
    return ratio(large, small);
  });
  console.log();
  return !growths.includes(undefined);
}
