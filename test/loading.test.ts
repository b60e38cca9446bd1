// What loading a file does and sees. The expected values are JVM Clojure's, except where Jolt calls a script's -main.
import { realpathSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "./support/files.ts";
import { engines, runJolt } from "./support/processes.ts";
import { ways } from "./support/ways.ts";

describe.each(ways)("%s", (_, run) => {
  test.each([
    ['(defn -main [& args] (print "ran")) (when (System/getenv "UNSET") (-main))'],
    ['(defn -main ([] (-main 1)) ([n] (print "ran"))) (defn start [] ((resolve \'-main))) (start)'],
    ['(def -main (partial print "ran")) (apply -main *command-line-args*)'],
    ['(defmulti -main (constantly 1)) (defmethod -main 1 [] (print "ran")) (-main)'],
  ])("-main runs once in %s", async (source) => {
    expect(await run(temporaryFolder({ "main.clj": source }))).toBe("ran");
  });

  test("*file* names the file that is loading", async () => {
    const folder = temporaryFolder({
      "src/a/b_c.clj": "(ns a.b-c) (defn now [] *file*) (prn *file* *source-path* (:file (meta #'now)))",
      "main.clj": `(defmacro here [] *file*) (require 'a.b-c)
        (prn (= *file* (here) (a.b-c/now)) *source-path*) (defn -main [] (prn *file*))`,
    });
    expect(await run(folder)).toBe('"a/b_c.clj" "b_c.clj" "a/b_c.clj"\ntrue "main.clj"\n"NO_SOURCE_PATH"\n');
  });
});

describe.each(engines)("jolt run on %s", (engine) => {
  test("gives a script its absolute path, and calls the -main of -m whatever loading did", () => {
    const cwd = realpathSync(
      temporaryFolder({ "src/app.clj": "(ns app) (defn -main [] (prn *file*)) (-main)" }),
    );
    const run = (...args: string[]): string => runJolt(["run", "--engine", engine, ...args], { cwd }).stdout;
    expect(run("src/app.clj")).toBe(`"${cwd}/src/app.clj"\n`);
    expect(run("-m", "app")).toBe('"app.clj"\n"NO_SOURCE_PATH"\n');
  });
});
