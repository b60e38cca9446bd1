// Times programs as whole processes, beside nbb, JVM Clojure and hand-written Janet where they exist.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import {
  benchRoot,
  type Command,
  compiled,
  isInstalled,
  jolt,
  median,
  runRepeatedly,
  type Settings,
} from "./measure.ts";
import { type Column, type Figure, printHeader, printMeans, ratio } from "./table.ts";

export interface Program {
  readonly name: string;
  /** What a name on the command line is looked for in. */
  readonly path: string;
  readonly file: string;
  readonly searchPaths?: readonly string[];
  readonly peers: {
    readonly nbb: Command;
    readonly jvm?: Command;
    readonly janet?: Command;
    readonly interpreter?: Command;
  };
  isRight(stdout: string): boolean;
}

const runners = ["jolt", "janet", "nbb", "jvm", "interpreter"] as const;
type Runner = (typeof runners)[number];

interface Measurement {
  readonly millis: number;
  readonly megabytes: Figure;
}

/** A runner is missing if it was not run, and null if it failed or printed the wrong text. */
type Result = Partial<Record<Runner, Measurement | null>>;

function measure(command: Command | undefined, { isRight }: Program, settings: Settings): Measurement | null {
  const runs = command && runRepeatedly(command, settings.runs, isRight);
  if (!runs) return null;
  const times = runs.map(({ millis, usage }) => (settings.countsCpu && usage ? usage.cpuMillis : millis));
  return { millis: median(times), megabytes: runs.at(-1)?.usage?.megabytes };
}

const timeRatio =
  (a: Runner, b: Runner) =>
  (result: Result): Figure =>
    ratio(result[a]?.millis, result[b]?.millis);

const allColumns: readonly (Column<Result> & { readonly needs?: keyof Program["peers"] })[] = [
  { title: "Jolt ms", digits: 0, value: ({ jolt }) => jolt?.millis },
  { title: "nbb ms", digits: 0, value: ({ nbb }) => nbb?.millis },
  { title: "nbb / Jolt", digits: 2, value: timeRatio("nbb", "jolt") },
  { title: "JVM ms", digits: 0, value: ({ jvm }) => jvm?.millis, needs: "jvm" },
  { title: "JVM / Jolt", digits: 2, value: timeRatio("jvm", "jolt"), needs: "jvm" },
  { title: "Jolt / Janet", digits: 2, value: timeRatio("jolt", "janet"), needs: "janet" },
  { title: "Interpreter / nbb", digits: 2, value: timeRatio("interpreter", "nbb"), needs: "interpreter" },
  { title: "Jolt MB", digits: 0, value: ({ jolt }) => jolt?.megabytes },
  { title: "nbb MB", digits: 0, value: ({ nbb }) => nbb?.megabytes },
];

/** The programs of a folder of bench/. Each has its output beside it, and may have a version in Janet. */
export function programsIn(folder: string, janet: string): Program[] {
  const files = readdirSync(join(benchRoot, folder)).filter((file) => /\.cljc?$/.test(file));
  return files.sort().map((base) => {
    const file = join(benchRoot, folder, base);
    const { dir, name } = parse(file);
    const handWritten = join(dir, `${name}.janet`);
    return {
      name,
      path: `bench/${folder}/${base}`,
      file,
      peers: {
        nbb: ["nbb", file],
        janet: existsSync(handWritten) ? [janet, handWritten] : undefined,
        interpreter: [...jolt, "run", "--engine", "interpreter", file],
      },
      isRight: (stdout) => stdout === readFileSync(join(dir, `${name}.out`), "utf8"),
    };
  });
}

/** False if anything but nbb or the JVM failed on any program. */
export function printProgramTimes(programs: readonly Program[], settings: Settings): boolean {
  const hasNbb = isInstalled("nbb");
  const columns = allColumns.filter(({ needs }) => !needs || programs.some(({ peers }) => peers[needs]));
  printHeader(["Program", ...columns.map(({ title }) => title)]);
  const results = programs.map((program): Result & { name: string } => {
    const { name, file, searchPaths, peers } = program;
    const run = (command: Command | undefined): Measurement | null => measure(command, program, settings);
    const result = {
      name,
      jolt: run(compiled(file, settings.janet, searchPaths)),
      janet: peers.janet && run(peers.janet),
      nbb: hasNbb ? run(peers.nbb) : undefined,
      jvm: peers.jvm && run(peers.jvm),
      interpreter: peers.interpreter && run(peers.interpreter),
    };
    printMeans(name, columns, [result]);
    return result;
  });
  printMeans("**geometric mean**", columns, results);
  console.log();
  const failures = runners.flatMap((runner) =>
    results.filter((result) => result[runner] === null).map(({ name }) => ({ runner, name })),
  );
  for (const { runner, name } of failures)
    console.error(`With ${runner}, ${name} failed or printed the wrong text.`);
  return failures.every(({ runner }) => runner === "nbb" || runner === "jvm");
}
