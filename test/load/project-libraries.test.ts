import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { type Tree, temporaryFolder } from "../support/files.ts";
import { janet, runJanet, runJolt } from "../support/processes.ts";

function compiled(tree: Tree) {
  const cwd = temporaryFolder(tree);
  const outDir = join(cwd, "out");
  const { diagnostics } = compileProject({ paths: [join(cwd, "main.clj")], outDir, cwd });
  return { cwd, outDir, messages: diagnostics.map(({ message }) => message) };
}

function expectOutput(tree: Tree, expected: string): void {
  const { cwd, outDir, messages } = compiled(tree);
  expect(messages).toEqual([]);
  if (janet) expect(runJanet([join(outDir, "main.janet")]).stdout).toBe(expected);
  expect(runJolt(["run", "--engine", "interpreter", "main.clj"], { cwd }).stdout).toBe(expected);
}

describe("data_readers files", () => {
  const readers = {
    "src/data_readers.cljc": "{geo/point #?(:clj geo/point :cljs other/point)}",
    "src/geo.clj": "(ns geo) (defn point [[x y]] {:x x :y y})",
  };

  test("serve source code and read-string", () => {
    const main = `(require 'geo) (let [n 2] (prn #geo/point [1 n] (read-string "#geo/point [3 4]")))`;
    expectOutput({ ...readers, "main.clj": main }, "{:x 1, :y 2} {:x 3, :y 4}\n");
  });

  test("are not code, when their folder is checked", () => {
    expect(runJolt(["check", "src"], { cwd: temporaryFolder(readers) })).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  test.each([
    [{}, "geo/point, the reader for #geo/point, is not defined yet"],
    [{ "src/data_readers.clj": "[]" }, "expected a map from tags to the names of reader functions"],
    [{ "src/data_readers.clj": "{a/b c}" }, "a reader must be named by a qualified symbol"],
    [{ "src/data_readers.clj": "{geo/point a/b}" }, "the tag #geo/point already has the reader a/b"],
  ])("report %j", (extra, message) => {
    expect(compiled({ ...readers, ...extra, "main.clj": "#geo/point [1 2]" }).messages).toEqual([message]);
  });
});

test("requiring-resolve links a namespace, across a cycle too, and lets an optional one be absent", () => {
  const tree = {
    "src/a.clj": `(ns a) (def v 3) (defn f [] ((requiring-resolve 'b/g))) (defn h [] (requiring-resolve 'c/x))`,
    "src/b.clj": "(ns b (:require a)) (defn g [] a/v)",
    "src/c.clj": "(ns c (:require absent.lib))",
    "main.clj": "(require 'a) (prn (a/f) (try (a/h) (catch Exception _ :absent)))",
  };
  expectOutput(tree, "3 :absent\n");
});

test("only a computed name makes resolve link the whole library", () => {
  const runtimeSize = (source: string): number =>
    statSync(join(compiled({ "main.clj": source }).outDir, "jolt-runtime.janet")).size;
  expect(runtimeSize("(resolve 'inc)") * 5).toBeLessThan(runtimeSize('(resolve (symbol "inc"))'));
  expect(runtimeSize("(set! *warn-on-reflection* true) (prn 1)")).toBe(runtimeSize("(prn 1)"));
});
