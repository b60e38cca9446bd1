// Programs that other people wrote: solutions from a checkout of borkdude/advent-of-cljc, run unmodified.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { benchRoot, isInstalled, scratchFolder } from "./measure.ts";
import type { Program } from "./programs.ts";

export const adventSource = "github.com/borkdude/advent-of-cljc at 17c8abb876";

/** Each line that is no comment has a solution, and then the names of the tests to run. */
function listedSolutions(): string[][] {
  const lines = readFileSync(join(benchRoot, "advent", "solutions.txt"), "utf8").split(/\r?\n/);
  return lines.filter((line) => /^\d/.test(line)).map((line) => line.split(" "));
}

// A solution's own tests compare its answers with the known ones.
function driverText(solution: string, tests: readonly string[]): string {
  return `(ns driver (:require [clojure.test :as t] [aoc.y${solution.replaceAll("/", ".")} :as solution]))
(defmethod t/report #?(:cljs [:cljs.test/default :pass] :default :pass) [_] (println "PASS"))
${tests.map((test) => `(solution/${test})\n`).join("")}`;
}

export function isAdventCheckout(checkout: string): boolean {
  return listedSolutions().every(([solution]) =>
    existsSync(join(checkout, "src", "aoc", `y${solution}.cljc`)),
  );
}

/** The solutions of each year. */
export function adventPrograms(checkout: string): Program[][] {
  const [sources, drivers] = [resolve(checkout, "src"), scratchFolder()];
  const hasJvm = isInstalled("clojure");
  const programs = listedSolutions().map(([name = "", ...tests]): Program => {
    const file = join(drivers, `${name.replaceAll("/", "-")}.cljc`);
    writeFileSync(file, driverText(name, tests));
    return {
      name,
      path: `advent/${name}`,
      file,
      searchPaths: [sources],
      peers: {
        nbb: ["nbb", "--classpath", [join(benchRoot, "advent"), sources].join(delimiter), file],
        jvm: hasJvm ? ["clojure", join(benchRoot, "advent", "on_jvm.clj"), sources, file] : undefined,
      },
      isRight: (stdout) =>
        !/^(FAIL|ERROR) in/m.test(stdout) && (stdout.match(/^PASS$/gm) ?? []).length >= tests.length,
    };
  });
  return ["2017", "2018"].map((year) => programs.filter(({ name }) => name.startsWith(year)));
}
