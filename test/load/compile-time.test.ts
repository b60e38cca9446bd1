import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { temporaryFolder } from "../support/files.ts";
import { engines, runJolt } from "../support/processes.ts";

function compile(source: (target: string) => string) {
  const folder = temporaryFolder();
  const target = join(folder, "written.txt");
  const project = temporaryFolder({ "a.clj": source(JSON.stringify(target)) });
  return { ...compileProject({ paths: ["a.clj"], cwd: project }), wroteFile: existsSync(target) };
}

test("compiling does not run the program", () => {
  const { ok, wroteFile } = compile(
    (
      target,
    ) => `(def config {:n 1}) (def saved (spit ${target} config)) (spit ${target} config) (System/exit 3)
      (defmacro n [] (:n config)) (defmacro known? [s] (some? (resolve s))) (prn (n) (known? saved))`,
  );
  expect({ ok, wroteFile }).toEqual({ ok: true, wroteFile: false });
});

test("a form that a macro depends on may not write a file", () => {
  const { diagnostics, wroteFile } = compile(
    (target) => `(def seen (atom 0))\n(spit ${target} (swap! seen inc))\n(defmacro m [] @seen)\n(m)`,
  );
  expect(wroteFile).toBe(false);
  expect(diagnostics).toMatchObject([
    { severity: "error", message: expect.stringContaining("user/m"), span: { line: 2 } },
  ]);
});

test("scripts without a namespace do not see each other", () => {
  const project = temporaryFolder({ "s/a.clj": "(def only-a 1) (def x 1)", "s/b.clj": "(def x 2) only-a" });
  const { diagnostics } = compileProject({ paths: ["s"], cwd: project });
  expect(diagnostics.map(({ message }) => message)).toEqual(["unable to resolve symbol: only-a"]);
});

test.each([
  [
    "only reads the state",
    "(def level (atom 1)) (defn log [] (spit FILE @level)) (log) (defmacro m [] @level)",
  ],
  ["defines a var from it", "(def level (atom 1)) (def saved (spit FILE @level)) (defmacro m [] @level)"],
  ["is replaced", "(def x (spit FILE 1)) (def x 2) (defmacro m [] x)"],
  [
    "calls the same multimethod",
    "(defmulti f :k) (defmethod f nil [_] 1) (spit FILE (swap! (atom 0) + (f {}))) (defmacro m [] (f {}))",
  ],
  [
    "derives what the macro never asks about",
    "(do (defn go [] (derive ::a ::b) (spit FILE 1)) (go)) (defmacro m [] 1)",
  ],
  [
    "reads the state and changes other objects",
    `(def level (atom 1)) (def calls (atom 0))
     (defn log [out] (swap! calls inc) (let [a (atom 0)] (swap! a inc)) (.append out @level))
     (spit FILE (log (StringBuilder.))) (defmacro m [] @level)`,
  ],
  [
    "only looks into a registry that another function fills",
    `(let [known (java.util.HashMap.)] (defn note [k] (.put known k 1)) (defn known? [k] (.get known k)))
     (defn copy [to k] (.put to k (known? k))) (note :a) (spit FILE (copy (java.util.HashMap.) :a))
     (defmacro m [] (known? :a))`,
  ],
  [
    "fills the cache of a collection",
    `(deftype C [^:unsynchronized-mutable h] clojure.lang.IHashEq (hasheq [_] (set! h 1) h))
     (def c (C. nil)) (spit FILE (hash c)) (defmacro m [] (hash c))`,
  ],
  [
    "gives an object a random identity",
    "(def spec {:id (random-uuid) :n 1}) (spit FILE spec) (defmacro m [] (:n spec)) (m) (prn spec)",
  ],
  ["writes another file", '(spit FILE 1) (defmacro m [] (count (slurp "package.json")))'],
])("a form that %s does not run for a macro", (_, source) => {
  const { diagnostics, wroteFile } = compile((target) => `${source.replace("FILE", target)} (prn (m))`);
  expect({ diagnostics, wroteFile }).toEqual({ diagnostics: [], wroteFile: false });
});

describe("what compiling cannot be sure of", () => {
  const cases = [
    ["depends on chance", "\n(def x (rand)) (defmacro m [] x) (prn (= x (m)))"],
    ["depends on chance", '\n(def x (str "id-" (random-uuid))) (defmacro m [] x) (prn (= x (m)))'],
    ["is defined later", "\n(defn f [] (macroexpand '(later))) (defmacro later [] true) (prn (f))"],
    ["depends on the clock", "\n(def x (System/nanoTime)) (defmacro m [] x) (prn (= x (m)))"],
    [
      "needs the program's arguments",
      '\n(def args (vec *command-line-args*)) (defmacro m [] args) (prn (= ["a"] (m)))',
    ],
    [
      "may have written",
      '\n(spit "made.txt" "true")\n(defmacro m [] (read-string (slurp "made.txt"))) (prn (m))',
    ],
  ];

  test.each([
    ...cases,
    ["would have again", "(def xs (map #(do (print) %) [1])) (defmacro m [] (first xs))\n(m)\n(prn xs)"],
    [
      "would read from again",
      '(def r (java.io.StringReader. "ab")) (defmacro m [] (.read r))\n(m)\n(prn (.read r))',
    ],
    ["cannot repeat", "(def f (atom nil)) (defmacro m [] (reset! f (partial + 1)) nil)\n(m)\n(prn (@f 1))"],
  ])("is an error that says it %s", (cause, source) => {
    expect(compile(() => source).diagnostics).toMatchObject([
      { severity: "error", message: expect.stringContaining(cause), span: { line: 2 } },
    ]);
  });

  test.each(engines)("works under jolt run on %s", (engine) => {
    const cwd = temporaryFolder({ "a.clj": cases.map(([, source]) => source).join("") });
    const { stdout, stderr } = runJolt(["run", "--engine", engine, "a.clj", "a"], { cwd });
    expect(stderr + stdout).toBe("true\n".repeat(cases.length));
  });
});

test("what only macros change is left out of the output", () => {
  const { files } = compile(
    () => "(def ^:private ids (atom 0)) (defmacro id [] (swap! ids + 4321) 1) (prn (id))",
  );
  expect(files.get("a.janet")).not.toContain("4321");
});

test.each(engines)("under jolt run on %s, a macro's effects happen once and in their turn", (engine) => {
  const cwd = temporaryFolder({
    "prints.clj": `(def f (memoize #(doto % prn))) (def d (delay (prn :d))) (defmacro m [] (prn :m) @d (f 2))
      (prn 1) (m) (prn (f 2) @d)`,
    "expands.clj": `(def n (atom 0)) (defmacro m [] @n) (defn f [] (macroexpand '(m))) (swap! n inc) (prn (f))`,
    "writes.clj": `(defmacro m [] (spit "log" "x" :append true)) (spit "log" "a") (m) (prn (eval '(slurp "log")))`,
  });
  const run = (file) => runJolt(["run", "--engine", engine, file], { cwd }).stdout;
  expect(run("prints.clj") + run("writes.clj") + run("expands.clj")).toBe('1\n:m\n:d\n2\n2 nil\n"ax"\n1\n');
});

test("scripts that are compiled together do not see each other's changes", () => {
  const sharing = "(require 'shared) (swap! shared/n inc) (defmacro m [] @shared/n) (m)";
  const cwd = temporaryFolder({
    "a.clj": "(def n (atom 0)) (swap! n + 100)",
    "b.clj": "(def n (atom 5)) (defmacro m [] (assert (= @n 5))) (m)",
    "c.clj": sharing,
    "d.clj": sharing,
    "src/shared.clj": "(ns shared) (def n (atom 0))",
  });
  expect(compileProject({ paths: ["a.clj", "b.clj"], cwd }).diagnostics).toEqual([]);
  expect(compileProject({ paths: ["c.clj", "d.clj"], cwd }).diagnostics).toMatchObject([
    { message: expect.stringContaining("another script of this compile has changed shared/n") },
  ]);
});
