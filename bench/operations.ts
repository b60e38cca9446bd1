// Times everyday operations, all in one process, beside nbb.
import { join } from "node:path";
import {
  benchRoot,
  type Command,
  compiled,
  isInstalled,
  median,
  runRepeatedly,
  type Settings,
} from "./measure.ts";
import { type Column, type Figure, figure, printHeader, printMeans, ratio } from "./table.ts";

interface Timing {
  readonly group: string;
  readonly nanos: number;
  readonly answer: string;
}

interface Row {
  readonly name: string;
  readonly jolt: Timing;
  readonly nbb: Timing | undefined;
}

function timingsByName(command: Command | undefined, runs: number): Map<string, Timing> | undefined {
  const outputs = command && runRepeatedly(command, runs);
  if (!outputs) return undefined;
  const lines = outputs.flatMap(({ stdout }) =>
    stdout
      .trim()
      .split("\n")
      .map((line) => line.split(" ")),
  );
  return new Map(
    lines.map(([group = "", name = "", , ...answer]) => {
      const times = lines.filter((line) => line[1] === name).map((line) => Number(line[2]));
      return [name, { group, nanos: median(times), answer: answer.join(" ") }];
    }),
  );
}

const speed = ({ jolt, nbb }: Row): Figure => ratio(nbb?.nanos, jolt.nanos);

const columns: readonly Column<Row>[] = [
  { title: "Jolt ns", digits: 0, value: ({ jolt }) => jolt.nanos },
  { title: "nbb ns", digits: 0, value: ({ nbb }) => nbb?.nanos },
  { title: "nbb / Jolt", digits: 2, value: speed },
];

function slowest(rows: readonly Row[]): string {
  const worst = rows.toSorted((a, b) => (speed(a) ?? 0) - (speed(b) ?? 0)).slice(0, 5);
  return worst.map((row) => `${row.name} ${figure(speed(row), 2)}`).join(", ");
}

/** False if Jolt failed, or if one of its answers is not nbb's. */
export function printOperationTimes({ janet, runs }: Settings): boolean {
  const file = join(benchRoot, "library", "operations.cljc");
  const ours = timingsByName(compiled(file, janet), runs);
  if (!ours) {
    console.error("The operations failed.");
    return false;
  }
  const theirs = isInstalled("nbb") ? timingsByName(["nbb", file], runs) : undefined;
  const rows = [...ours].map(([name, jolt]): Row => ({ name, jolt, nbb: theirs?.get(name) }));
  const sets = Object.entries({ basic: rows.filter(({ jolt }) => jolt.group === "basic"), all: rows });
  printHeader(["Operation", ...columns.map(({ title }) => title)]);
  for (const row of rows) printMeans(row.name, columns, [row]);
  for (const [label, set] of sets) printMeans(`**geometric mean, ${label} (${set.length})**`, columns, set);
  console.log();
  if (theirs) for (const [label, set] of sets) console.log(`Slowest, ${label}: ${slowest(set)}.\n`);
  const wrong = rows.filter(({ jolt, nbb }) => nbb && nbb.answer !== jolt.answer);
  for (const { name, jolt, nbb } of wrong)
    console.error(`${name} gave ${jolt.answer}, but ${nbb?.answer} on nbb.`);
  return wrong.length === 0;
}
