import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { createSearchPath } from "../../src/load/search-path.ts";
import { listSources } from "../../src/load/source-files.ts";
import { readSource } from "../../src/system/read-source.ts";
import { temporaryFolder } from "../support/files.ts";

const faultAt = (line: number, column: number): unknown =>
  expect.objectContaining({
    diagnostic: expect.objectContaining({ span: expect.objectContaining({ line, column }) }),
  });

describe("the search path", () => {
  test("defaults to src, and prefers .clj", () => {
    const cwd = temporaryFolder({ "src/a/b_c.clj": "clj", "src/a/b_c.cljc": "cljc", "src/d.cljc": "d" });
    const searchPath = createSearchPath({ cwd });
    expect(searchPath.find("a.b-c")).toMatchObject({ text: "clj", isDependency: false });
    expect(searchPath.find("d")?.text).toBe("d");
    expect(searchPath.find("d.cljc.e")).toBeUndefined();
  });

  test("searches the given paths, then deps.edn's, then added roots", () => {
    const cwd = temporaryFolder({
      "deps.edn": '^:meta {:paths ["lib" :more] :aliases {:more ["extra"]} :deps #:org.clojure{clojure {}}}',
      "x.jar": zipSync({ "a.clj": strToU8("jar") }),
      "lib/a.clj": "lib",
      "extra/b.txt": "extra",
      "src/c.clj": "src",
    });
    const searchPath = createSearchPath({ cwd, paths: ["x.jar"] });
    expect(searchPath.find("a")).toMatchObject({ text: "jar", isDependency: true });
    expect(searchPath.findResource("b.txt")?.text).toBe("extra");
    expect(searchPath.find("c")).toBeUndefined();
    searchPath.addRoot(join(cwd, "src"));
    expect(searchPath.find("c")?.text).toBe("src");
  });

  test.each([
    ["[]", 1],
    ['{:paths "src"}', 9],
    ["{:paths [1]}", 10],
    ['{:paths ["src"]', 1],
  ])("locates the fault in the deps.edn %s", (text, column) => {
    expect(() => createSearchPath({ cwd: temporaryFolder({ "deps.edn": text }) })).toThrow(
      faultAt(1, column),
    );
  });

  test("names a broken jar", () => {
    const searchPath = createSearchPath({ cwd: temporaryFolder({ "x.jar": "text" }), paths: ["x.jar"] });
    expect(() => searchPath.find("a")).toThrow("x.jar: it is not a valid jar");
  });
});

describe("sources", () => {
  test("are listed in order, once each, without hidden files", () => {
    const folder = temporaryFolder({ "b.clj": "", "a/z.cljc": "", "c.cljs": "", ".#b.clj": "" });
    symlinkSync(folder, join(folder, "a", "loop"));
    const found = listSources([folder, join(folder, "b.clj")]);
    expect(found.map((path) => relative(folder, path))).toEqual(["a/z.cljc", "b.clj"]);
  });

  test("bad UTF-8 is located", () => {
    const folder = temporaryFolder({ "a.clj": Buffer.from('1\n"caf\xe9"', "latin1") });
    expect(() => readSource(join(folder, "a.clj"))).toThrow(faultAt(2, 5));
  });
});
