import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../support/files.ts";
import { janet, runJolt } from "../support/processes.ts";

describe("test", () => {
  const header = (ns: string): string => `(ns ${ns} (:require [clojure.test :refer :all]))\n`;
  const tree = {
    "test/a/core_test.clj": `${header("a.core-test")}(use-fixtures :each (fn [run] (println "around") (run)))
      (deftest passes (is (= 3 (eval '(+ 1 2)))))\n(deftest fails (is false))`,
    "test/b/core_test.clj": `${header("b.core-test")}(deftest throws (throw (ex-info "no" {})))`,
    "test/misplaced.clj": `${header("c.other")}(deftest passes (is true)) (deftest lost (is nil))`,
    "none/helper.clj": "(ns helper)",
  };

  test.for(["janet", "interpreter"])("on %s, it reports each failure at its own path", (engine, { skip }) => {
    if (engine === "janet" && !janet) skip();
    const { status, stdout } = runJolt(["test", "--engine", engine], { cwd: temporaryFolder(tree) });
    expect(stdout).toContain("FAIL in (fails) (test/a/core_test.clj:4)");
    expect(stdout).toContain("ERROR in (throws) (test/b/core_test.clj:2)");
    expect(stdout).toContain("FAIL in (lost) (test/misplaced.clj:2)");
    expect(stdout).toContain("Ran 5 tests containing 5 assertions.\n2 failures, 1 errors.");
    expect(status).toBe(1);
  });

  test.each([
    [["-t", "passes"], 0, /around.*Ran 2 tests/s],
    [["-n", "a.*", "-t", "a.core-test/fails"], 1, /Ran 1 tests/],
    [["-t", "absent"], 1, /no test named absent/],
    [["-n", "absent"], 1, /no test namespace matches absent/],
    [["none"], 1, /no test was found/],
  ])("%j exits with %i", (args, expected, output) => {
    const { status, stdout, stderr } = runJolt(["test", "--engine", "interpreter", ...args], {
      cwd: temporaryFolder(tree),
    });
    expect(stdout + stderr).toMatch(output);
    expect(status).toBe(expected);
  });
});
