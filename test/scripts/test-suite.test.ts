import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "../support/files.ts";
import { runProcess } from "../support/processes.ts";

const testFile = (name: string, body: string): string =>
  `(ns ${name} (:require [clojure.test :refer [deftest is]])) ${body}`;

test("the suite script counts a failure, a skip and a file that does not load as unclean", () => {
  const checkout = temporaryFolder({
    "test/a.cljc": testFile("a", "(deftest t (is true) (is (= 1 2)))"),
    "test/b.cljc": testFile("b", "(deftest t (is unknown))"),
    "test/c.cljc": testFile("c", "(deftest t (is true) (is true))"),
    "test/d.cljc": testFile("d", '(println "SKIP - d")'),
  });
  const script = ["run.mjs", "test-suite.ts"].map((name) => join(packageRoot, "scripts", name));
  const { status, stdout } = runProcess(process.execPath, [...script, checkout, "--engine", "interpreter"]);
  expect(stdout).toContain("unable to resolve symbol: unknown");
  expect(stdout).toContain("interpreter: 3 assertions passed, 1 failed; 1 of 4 files clean");
  expect(status).toBe(1);
});
