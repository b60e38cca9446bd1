import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { Rebuilder } from "../../src/watch/rebuilder.ts";
import { readTree, temporaryFolder } from "../support/files.ts";
import { janet, runJanet } from "../support/processes.ts";

test("compile removes the output of a deleted source, and nothing else", () => {
  const cwd = temporaryFolder({
    "src/app/kept.clj": "(ns app.kept)",
    "src/app/deep/gone.clj": "(ns app.deep.gone)",
    "test/app/kept_test.clj": "(ns app.kept-test)",
    "elsewhere/deep/script.clj": "1",
    "out/app/mine.janet": "(print 1)",
  });
  compileProject({ cwd, paths: ["src", "test", "elsewhere"], outDir: "out" });
  rmSync(join(cwd, "src/app/deep"), { recursive: true });
  compileProject({ cwd, paths: ["src"], outDir: "out" });
  expect(Object.keys(readTree(join(cwd, "out"))).sort()).toEqual([
    "app/kept.janet",
    "app/kept_test.janet",
    "app/mine.janet",
    "jolt-runtime.janet",
    "script.janet",
  ]);
});

test.skipIf(!janet)("programs that separate commands compile into one folder all run", () => {
  const cwd = temporaryFolder({
    "first one.clj": `(ns first-one (:require ["./twice" :as twice]))
      (defrecord R [x])
      (defn fail [] (throw (ex-info "no" {})))
      (let [f (sorted-map :k 1)] (prn (f :k) (->R (twice/of 2)) (.length "abc") (re-find #"b+" "abbc") 1/2))
      (fail)`,
    "twice.janet": "(defn of [x] (* 2 x))",
    "second.clj": "(println (reduce + (range 4)))",
  });
  const compile = (file: string) => compileProject({ cwd, paths: [file], outDir: "out" }).entry;
  const run = (entry?: string) => runJanet([join("out", entry ?? "")], { cwd });
  const first = compile("first one.clj");
  const alone = run(first);
  expect(alone.stdout).toBe('1 #first_one.R{:x 4} 3 "bb" 1/2\n');
  expect(alone.stderr).toContain("first one.clj:3");

  expect(run(compile("second.clj")).stdout).toBe("6\n");
  const shared = readTree(join(cwd, "out"));
  compile("second.clj");
  expect(readTree(join(cwd, "out"))).toEqual(shared);
  expect(run(first)).toEqual(alone);
});

test("a watching build whose last source goes takes its output along, and leaves that of others", () => {
  const cwd = temporaryFolder({ "src/mine.clj": "(prn (sort [2 1]))", "other.clj": "(prn 1)" });
  compileProject({ cwd, paths: ["other.clj"], outDir: "out" });
  const rebuilder = new Rebuilder({ cwd, paths: ["src"], outDir: "out" });
  rebuilder.build();
  rmSync(join(cwd, "src/mine.clj"));
  rebuilder.build();
  expect(Object.keys(readTree(join(cwd, "out"))).sort()).toEqual(["jolt-runtime.janet", "other.janet"]);
});
