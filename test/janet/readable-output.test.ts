import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/system/package-paths.ts";
import { readTree, temporaryFolder } from "../support/files.ts";
import { readPage } from "../support/manual.ts";
import { janet, runJanet, runJolt } from "../support/processes.ts";

const source = `(defn point [x y] {:x x :y y})

(defn area [limit]
  (reduce (fn [sum square] (+ sum square)) 0 (map (fn [side] (* side side)) (range limit))))
(prn (point 1 (area 4)))`;

function compiled(...options) {
  const cwd = temporaryFolder({ "a.clj": source });
  runJolt(["compile", "a.clj", ...options], { cwd });
  if (janet) expect(runJanet([join(cwd, "out/a.janet")]).stdout).toBe("{:x 1, :y 14}\n");
  return readFileSync(join(cwd, "out/a.janet"), "utf8");
}

test("the output has the source's lines, keys and names", () => {
  const text = compiled();
  expect(text).toMatch(/# a\.clj:1\n.*\(jolt\/map-of layout-1 :x x :y y\).*# a\.clj:3\n\(defn-? area/s);
  expect(text).toMatch(/\(var sum 0\).*\(var side 0\).*\(def square /s);
});

test("--no-optimize keeps each call", () => {
  expect(compiled("--no-optimize")).toMatch(/clj\/reduce.*clj\/\+.*clj\/map.*clj\/\*.*clj\/range/s);
});

test("the manual explains each jolt/ form that the compiler writes", () => {
  const code = ["src/janet", "src/optimize"].flatMap((folder) =>
    Object.values(readTree(join(packageRoot, folder))),
  );
  const written = new Set(code.join("").match(/(?<=")jolt\/[^\s"]+(?=")/g));
  const explained = new Set(readPage("docs/reference/output.md").match(/jolt\/[^\s`)]+/g));
  const inRuntime = /^jolt\/(arities|at|later|on-demand|once|source-lines|jvm-owners)$/;
  expect(written.size).toBeGreaterThan(20);
  expect([...written].filter((name) => !explained.has(name) && !inRuntime.test(name))).toEqual([]);
});
