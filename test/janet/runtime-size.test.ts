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
  ["(defn f [a b] (println (+ a b))) (f 1 2)", 75_000],
])("the runtime of %s is under %i bytes", (source, limit) => {
  expect(runtimeOf(source).length).toBeLessThan(limit);
});

test("slurp links curl only for what may be a URL", () => {
  expect(runtimeOf('(slurp "notes.txt")')).not.toContain("curl");
  expect(runtimeOf("(slurp (first *command-line-args*))")).toContain("curl");
});
