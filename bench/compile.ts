// Times the compiler itself, beside squint and nbb where they are on PATH.
import { spawn, spawnSync } from "node:child_process";
import { appendFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { generateProject } from "./compile-input.ts";
import { isInstalled, jolt, median, env as plainEnv, scratchFolder } from "./measure.ts";
import { figure, printHeader, printRow, ratio } from "./table.ts";

interface Row {
  readonly label: string;
  readonly millis: number;
  /** What it is compared with. The time is missing if that program is not installed. */
  readonly other?: readonly [name: string, millis: number | undefined];
}

async function measure(folder: string, runs: number): Promise<Row[]> {
  const cache = join(folder, "cache");
  const env = { ...plainEnv, JOLT_CACHE: cache };
  /** `stale` is removed before each run. */
  const time = (cwd: string, [executable = "", ...args]: string[], stale?: string): number =>
    median(
      Array.from({ length: runs }, () => {
        if (stale) rmSync(stale, { recursive: true, force: true });
        const start = performance.now();
        const { status, stderr } = spawnSync(executable, args, {
          cwd,
          env,
          stdio: ["ignore", "ignore", "pipe"],
        });
        if (status !== 0) throw new Error(`${executable} ${args.join(" ")} failed: ${stderr}`);
        return performance.now() - start;
      }),
    );
  const ifInstalled = (name: string, timing: () => number): number | undefined =>
    isInstalled(name) ? timing() : undefined;

  const [small, large] = [join(folder, "small"), join(folder, "large")];
  const sources = generateProject(small, 100);
  generateProject(large, 1000);
  writeFileSync(join(folder, "hello.clj"), '(println "Hello")\n');
  const compile = (cwd: string): number => time(cwd, [...jolt, "compile", "src"], join(cwd, "out"));
  const hello = (stale?: string): number => time(folder, [...jolt, "run", "hello.clj"], stale);
  const cold = compile(small);
  const squint = ifInstalled("squint", () => time(small, ["squint", "compile"], join(small, "squint-out")));
  const nbb = ifInstalled("nbb", () => time(folder, ["nbb", "hello.clj"]));
  return [
    { label: "Compile 10,000 lines", millis: cold, other: ["squint", squint] },
    { label: "Compile 100,000 lines", millis: compile(large), other: ["10,000 lines", cold] },
    { label: "From a save to its output", millis: await timeRebuilds(small, sources, env) },
    { label: "Run hello.clj, first time", millis: hello(cache), other: ["nbb", nbb] },
    { label: "Run hello.clj again", millis: hello(), other: ["nbb", nbb] },
  ];
}

/** Under `--watch`, adds a function to every tenth file in turn. */
async function timeRebuilds(
  cwd: string,
  sources: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<number> {
  const watcher = spawn(jolt[0], [jolt[1], "compile", "src", "--watch"], { cwd, env });
  let log = "";
  watcher.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const until = async (isDone: () => boolean): Promise<void> => {
    for (const deadline = performance.now() + 60_000; !isDone(); await sleep(2))
      if (performance.now() > deadline) throw new Error(`the watcher did not finish: ${log}`);
  };
  try {
    await until(() => log.includes("watching"));
    const times: number[] = [];
    for (const source of sources.filter((_, index) => index % 10 === 0)) {
      await sleep(times.length === 0 ? 2000 : 300);
      const output = join(cwd, source.replace(/^src/, "out").replace(/cljc$/, "janet"));
      const [before, start] = [statSync(output).size, performance.now()];
      appendFileSync(join(cwd, source), "\n(defn added [xs] (when (seq xs) (-> xs first inc)))\n");
      await until(() => statSync(output).size !== before);
      times.push(performance.now() - start);
    }
    return median(times);
  } finally {
    watcher.kill();
  }
}

export async function printCompilerTimes(runs: number): Promise<void> {
  const rows = await measure(scratchFolder(), runs);
  printHeader(["Task", "Jolt ms", "Beside", "Its ms", "Jolt / it"]);
  for (const { label, millis, other: [name = "-", theirs] = [] } of rows)
    printRow([label, figure(millis), name, figure(theirs), figure(ratio(millis, theirs), 2)]);
  console.log();
}
