// Times how long hello world takes to start. Node's own cost of spawning would hide the difference, so this uses hyperfine.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { jolt, scratchFolder } from "./measure.ts";
import { figure, printHeader, printRow } from "./table.ts";

const forms = [
  { label: "`jolt compile`", make: ["compile"], file: "out/jolt-runtime.janet", run: "out/hello.janet" },
  {
    label: "`jolt compile`, printing data",
    source: "data.clj",
    make: ["compile", "-o", "data"],
    file: "data/jolt-runtime.janet",
    run: "data/data.janet",
  },
  { label: "Script", make: ["build", "-o", "app.janet"], file: "app.janet", run: "app.janet" },
  { label: "Image", make: ["build", "-o", "app.jimage"], file: "app.jimage", run: "-i app.jimage" },
  { label: "Executable", make: ["build", "-o", "app"], file: "app", run: undefined },
];

export function printStartupTimes(janet: string): void {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "hello.clj"), '(println "Hello, world!")\n');
  writeFileSync(join(cwd, "data.clj"), '(println 1 2.5 [1 :a] {:a "x"})\n');
  const made = forms.filter(
    ({ make, source = "hello.clj" }) => spawnSync(jolt[0], [jolt[1], ...make, source], { cwd }).status === 0,
  );
  const commands = ["-e 1", ...made.map(({ run }) => run)].map((args) =>
    args ? `"${janet}" ${args}` : "./app",
  );
  const options = ["-N", "--warmup", "20", "--runs", "300", "--export-json", "times.json"];
  if (spawnSync("hyperfine", [...options, ...commands], { cwd }).status !== 0) {
    console.log("Start-up times need hyperfine.\n");
    return;
  }
  const { results } = JSON.parse(readFileSync(join(cwd, "times.json"), "utf8")) as {
    results: { min: number }[];
  };
  const [base = 0, ...times] = results.map(({ min }) => min * 1000);
  printHeader(["Hello world", "KB", "Fastest ms", `Over \`janet -e 1\` (${figure(base, 1)} ms)`]);
  for (const [index, { label, file }] of made.entries()) {
    const [size, time] = [statSync(join(cwd, file)).size / 1000, times[index] as number];
    printRow([label, figure(size), figure(time, 1), figure(time / base, 2)]);
  }
  console.log();
}
