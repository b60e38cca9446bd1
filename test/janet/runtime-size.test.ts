// A program carries only the part of the runtime that it reaches.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { withCompiled } from "../support/engines.ts";

function runtimeOf(source: string): string {
  return withCompiled(source, (script) => readFileSync(join(dirname(script), "jolt-runtime.janet"), "utf8"));
}

test.each([
  ['(println "hello")', 42_000],
  ['(println "hello" (* 6 7))', 42_000],
  ["(defn add [a b] (+ a b)) (println (add 1 2))", 60_000],
  ["(def total (+ 1 2)) (println total)", 60_000],
  ['(println 1 2.5 [1 :a] {:a "x"})', 90_000],
])("the runtime of %s is under %i bytes", (source, limit) => {
  expect(runtimeOf(source).length).toBeLessThan(limit);
});

test("a branch for a class is linked only if the program can make one", () => {
  const sum = "(defn sum [xs] (reduce + xs))";
  expect(runtimeOf(sum)).not.toContain("clojure.core.Eduction");
  expect(runtimeOf(`${sum} (def xs (eduction (map inc) [1]))`)).toContain("clojure.core.Eduction");
});

test("slurp links curl only for what may be a URL", () => {
  expect(runtimeOf('(slurp "notes.txt")')).not.toContain("curl");
  expect(runtimeOf("(slurp (first *command-line-args*))")).toContain("curl");
});
