import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readAll } from "../../src/reader/reader.ts";
import { readTree, type Tree, temporaryFolder } from "../support/files.ts";
import { runJolt } from "../support/processes.ts";

const inA = (source: string): Tree => ({ "src/a.clj": `(ns a)\n${source}` });

const badSources: [string, Tree, RegExp][] = [
  ["an unclosed form", inA("(defn f []\n  (inc 1)"), /^src\/a\.clj:2:1: error: /],
  ["a stray delimiter", inA("(inc 1))"), /^src\/a\.clj:2:8: error: /],
  ["an unknown symbol", inA("(prinln 1)"), /^src\/a\.clj:2:2: error: .*prinln.*println/s],
  ["a misplaced recur", inA("(loop [] (inc (recur)))"), /^src\/a\.clj:2:15: error: .*recur/],
  ["a malformed special form", inA("(if)"), /^src\/a\.clj:2:1: error: .*if/],
  ["odd bindings", inA("(let [x] x)"), /^src\/a\.clj:2:\d+: error: /],
  [
    "a misspelt class",
    inA("(try 1 (catch java.io.IOExeption _))"),
    /^src\/a\.clj:2:15: error: .*java.io.IOException\?/s,
  ],
  ["an undeclared method", inA('(reify Object (toStrin [_] ""))'), /^src\/a\.clj:2:15: error: .*toString\?/s],
  [
    "a method with another arity than its protocol's",
    inA("(defprotocol P (m [x]))\n(defrecord R [] P (m [x y] 1))"),
    /^src\/a\.clj:3:19: error: .*2 arguments/,
  ],
  ["a missing namespace", { "src/a.clj": "(ns a (:require gone))" }, /^src\/a\.clj:1:\d+: error: .*gone/],
  [
    "a cycle of namespaces",
    { "src/a.clj": "(ns a (:require b))", "src/b.clj": "(ns b (:require a))" },
    /^src\/b\.clj:1:\d+: error: .*a → b → a/,
  ],
  [
    "a macro that throws",
    inA('(defmacro m [] (throw (ex-info "no" {})))\n(m)'),
    /^src\/a\.clj:3:1: error: .*no/,
  ],
  ["a macro that never ends", inA("(defmacro m [] '(inc (m)))\n(m)"), /^src\/a\.clj:\d+:\d+: error: /],
  ["very deep nesting", inA("[".repeat(50_000) + "]".repeat(50_000)), /^src\/a\.clj:2:\d+: error: /],
  ["a fault after a BOM and CRLF", { "src/a.clj": "\ufeff1\r\n2\r\n  nope" }, /^src\/a\.clj:3:3: error: /],
  [
    "bytes that are not UTF-8",
    { "src/a.clj": Buffer.from([0x31, 0xff]) },
    /^src\/a\.clj:1:2: error: .*UTF-8/,
  ],
  ["a malformed deps.edn", { ...inA(""), "deps.edn": "{:paths 1}" }, /^deps\.edn:1:9: error: /],
  ["a missing file", {}, /^error: cannot read src\/a\.clj: no such file/],
];

describe.each([
  ["compile", ["compile"]],
  ["the interpreter", ["run", "--engine", "interpreter"]],
])("%s reports", (_, command) => {
  test.each(badSources)("%s", (_, tree, heading) => {
    const cwd = temporaryFolder(tree);
    const outcome = runJolt([...command, "src/a.clj"], { cwd });
    expect(outcome).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(heading) });
    expect(outcome.stderr).not.toMatch(/cli\.cjs|unexpectedly/);
    expect(outcome.stderr).not.toContain("\x1b");
    expect(existsSync(join(cwd, "out"))).toBe(false);
  });
});

test("one bad file keeps the whole earlier output", () => {
  const good = temporaryFolder({ "src/a.clj": "(ns a) 1" });
  const bad = temporaryFolder({ "src/a.clj": "(ns a) (prn 2)", "src/b.clj": "(ns b) nope" });
  const out = temporaryFolder();
  expect(runJolt(["compile", "src", "-o", out], { cwd: good }).status).toBe(0);
  const before = readTree(out);
  expect(runJolt(["compile", "src", "-o", out], { cwd: bad }).status).toBe(1);
  expect(readTree(out)).toEqual(before);
});

test("check writes nothing and runs nothing", () => {
  const tree = inA('(spit "made" "") (println "ran")');
  const cwd = temporaryFolder(tree);
  expect(runJolt(["check", "--format", "json", "src"], { cwd })).toEqual({
    status: 0,
    stdout: "[]\n",
    stderr: "",
  });
  expect(readTree(cwd)).toEqual(tree);
});

test("a folder without sources is an error", () => {
  const outcome = runJolt(["check", "."], { cwd: temporaryFolder() });
  expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining("no .clj or .cljc file") });
});

test("--format writes diagnostics as data on standard output", () => {
  const cwd = temporaryFolder(inA("(inc nope)\n(dec nada)"));
  const json = runJolt(["check", "--format", "json", "src"], { cwd });
  expect(json).toMatchObject({ status: 1, stderr: "" });
  expect(JSON.parse(json.stdout)).toMatchObject([
    { path: "src/a.clj", line: 2, column: 6, endColumn: 10, severity: "error" },
    { line: 3, message: expect.stringContaining("nada") },
  ]);
  const edn = runJolt(["check", "--format", "edn", "src"], { cwd });
  expect(readAll(edn.stdout)).toMatchObject([{ kind: "vector", items: [{ kind: "map" }, { kind: "map" }] }]);
  expect(edn.stdout).toContain(':path "src/a.clj" :line 2 :column 6');
});
