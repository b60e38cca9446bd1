// Times ways of using many versions of a collection at three sizes, and weighs what an old version keeps alive.
import { checkedProgram, median, runOnce, runRepeatedly, type Settings } from "./measure.ts";
import { type Figure, figure, printHeader, printRow, ratio } from "./table.ts";

const sizes = [1000, 10_000, 100_000];
const steps = 100_000;
const updateCounts = [1_000_000, 10_000_000];

/** False if a pattern failed or gave a wrong answer. */
export function printVersionCosts({ janet, runs }: Settings): boolean {
  const program = checkedProgram("versions", janet);
  if (!program) return false;
  const cases = program.lines.map((line) => line.split(" ").slice(0, 2));
  const nanos = (names: readonly string[], size: number): Figure => {
    const outputs = runRepeatedly([...program.command, ...names, String(size), String(steps)], runs);
    return outputs && median(outputs.map(({ stdout }) => Number(stdout)));
  };
  printHeader(["Pattern", ...sizes.map((size) => `ns a step, ${size} items`), "Growth"]);
  const costs = cases.flatMap((names) => {
    const row = sizes.map((size) => nanos(names, size));
    printRow([names.join(" "), ...row.map((cost) => figure(cost, 0)), figure(ratio(row.at(-1), row[0]), 1)]);
    return row;
  });
  console.log();
  printHeader(["First version kept", ...updateCounts.map((count) => `MB after ${count} updates`)]);
  for (const names of cases.filter(([, pattern]) => pattern === "newest")) {
    const peak = (count: number): Figure =>
      runOnce([...program.command, ...names, "10000", String(count)])?.usage?.megabytes;
    printRow([names[0] as string, ...updateCounts.map((count) => figure(peak(count), 0))]);
  }
  console.log();
  return !costs.includes(undefined);
}
