import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { buildProject, compileProject } from "../../src/compile/project.ts";
import { renderDiagnostic } from "../../src/diagnostics/render.ts";
import { BuildMemory } from "../../src/watch/build-memory.ts";
import { Rebuilder } from "../../src/watch/rebuilder.ts";
import { readTree, temporaryFolder } from "../support/files.ts";

/** Each file is a list of slots, and each slot a list of the texts that it may hold. */
const project: Record<string, string[][]> = {
  base: [
    ["(ns app.base)", '(ns app.base "Described.")', ";; moved down\n(ns app.base)"],
    [
      "(def limit 10)",
      "(def limit 20)",
      "(def ^:dynamic limit 10)",
      "(def limit 1) (def limit 2)",
      '(def limit (slurp "DATA"))',
    ],
    [
      "(defn helper [x] (list 'inc x))",
      "(defn helper [x] (list 'dec x))",
      "(defn helper [x] (list 'vector limit x))",
    ],
    ["(def stored (helper 1))", "(def stored (gensym))"],
    [
      "(defn total [xs] (reduce + xs))",
      "(defn total ([xs] (total 0 xs)) ([a xs] (reduce + a xs)))",
      "(defn total [a b] a)",
      "(defmacro total [xs] `(count ~xs))",
      "(declare total)",
    ],
    ["(defn- hidden [] 1)", "(defn- hidden ([] 2) ([x] x))"],
    ["", "(defn map-all [x] x)", "(defn frequencies [x] x)"],
    ["(defprotocol Shape (area [s]))", "(defprotocol Shape (area [s]) (label [s]))"],
    ["(defrecord Box [w] Shape (area [_] w))", "(defrecord Box [h w] Shape (area [_] (* h w)))"],
    ["(defmulti form-for identity) (defmethod form-for :default [_] 0)"],
    [
      "(let [seen (atom [])] (defn note! [x] (swap! seen conj x)))",
      "(def seen (atom [])) (defn note! [x] (swap! seen conj x))",
    ],
  ],
  macros: [
    ["(ns app.macros (:require [app.base :as base]))"],
    ["", "(defn unused [] `x#)"],
    [
      "(defmacro step [x] (base/helper x))",
      "(defmacro step [x] `(let [v# ~x] ['v# v#]))",
      "(defmacro step [x] `(quote ~(gensym)))",
      "(defmacro step [x] `(quote ~base/stored))",
    ],
    [
      "(defmacro noted [x] (base/note! x))",
      "(defmacro noted [x] x)",
      "(defmacro noted [x] (alter-meta! #'base/helper update :notes conj x) x)",
    ],
    [
      "(defmacro peeked [] (base/form-for :a))",
      "(defmacro peeked [] (count (ns-publics 'app.base)))",
      "(defmacro peeked [] (pr-str (select-keys (meta (resolve 'app.base/helper)) [:line :notes])))",
      "(defmacro peeked [] (:doc (meta (find-ns 'app.base))))",
      "(defmacro peeked [] (isa? ::a ::b))",
    ],
  ],
  left: [
    ["(ns app.left (:require [app.base :as base] [app.macros :as m]))"],
    [
      "",
      "(defmethod base/form-for :a [_] 1)",
      "(derive :app.macros/a :app.macros/b)",
      "(set! *assert* false)",
    ],
    [
      "(defn a [xs] (m/step (base/total xs)))",
      "(defn a [[x & xs]] (for [y xs] (+ x y)))",
      "(defn a [xs] (oops xs))",
      "(defn a [xs]",
    ],
    ["(def first-note (m/noted 1))", "(def first-note (m/noted 2))", ""],
    [
      "",
      "(#'base/hidden)",
      "(with-redefs [base/helper inc] 1)",
      "(with-redefs [inc dec] 1)",
      "(prn (all-ns))",
      '(read-string "::x")',
      "(clojure.set/union)",
    ],
  ],
  right: [
    [
      "(ns app.right (:require [app.base :refer :all] [app.macros :as m]))",
      "(ns app.right (:require [app.left] [app.base :refer :all] [app.macros :as m]))",
    ],
    ["(defn b [xs] (assert xs) (inc (total (map inc xs))))"],
    ["(defn c [x] [(m/step x) (frequencies x) limit (clojure.set/union x)])"],
    ["(def second-note (m/noted 3))"],
    ["(def peek-result (m/peeked))"],
    [
      "",
      "(require '[clojure.test :as t]) (t/deftest checks (t/is (total [1])) (t/is (helper 1)))",
      '(defmethod print-method Long [_ w] (.write w "n"))',
      "(def ^:export e 1) (resolve 'limit)",
    ],
    ["(defn d [] (area (map->Box {:w 1})))", "(defn d [^app.base.Box b] (instance? app.base.Box b))"],
    ["(def expansion (macroexpand '(app.macros/step 1)))", ""],
  ],
  extra: [
    [
      "(ns app.extra (:require [app.base :as b])) (b/total [1])",
      "",
      "(def limit 3)",
      "(ns app.extra (:require [app.base])) (in-ns 'app.base) (def limit 4)",
    ],
  ],
};

const slots = Object.entries(project).flatMap(([file, texts]) =>
  texts.map((choices, slot) => ({ file, slot, choices })),
);
const edit = fc
  .constantFrom(...slots.filter(({ choices }) => choices.length > 1))
  .chain(({ file, slot, choices }) => fc.constantFrom(...choices).map((text) => ({ file, slot, text })));

test("after any edits, a rebuild gives the diagnostics and the files of a fresh compile", () => {
  const cwd = temporaryFolder();
  const data = join(cwd, "data.txt");
  mkdirSync(join(cwd, "src/app"), { recursive: true });
  const texts = new Map(Object.entries(project).map(([file, all]) => [file, all.map(([first]) => first)]));
  const save = (file: string): void => {
    const path = join(cwd, `src/app/${file}.clj`);
    const text = texts.get(file)?.join("\n").replace('"DATA"', JSON.stringify(data));
    if (text) writeFileSync(path, text);
    else rmSync(path, { force: true });
  };
  for (const file of texts.keys()) save(file);
  const options = { cwd, paths: ["src"], sourceMap: true };
  const rebuilder = new Rebuilder({ ...options, outDir: "out" });
  const edits = fc.sample(edit, {
    seed: Number(process.env.SEED ?? 7),
    numRuns: Number(process.env.EDITS ?? 50),
  });
  let successes = 0;
  for (const [index, { file, slot, text }] of edits.entries()) {
    const parts = texts.get(file) as string[];
    const previous = parts.splice(slot, 1, text);
    save(file);
    writeFileSync(data, `edit ${index}`);
    const [rebuilt, fresh] = [rebuilder.build(), compileProject(options)];
    const [reported, expected] = [rebuilt, fresh].map(({ diagnostics }) =>
      diagnostics.map((diagnostic) => renderDiagnostic(diagnostic, { colour: false })),
    );
    expect(reported, `edit ${index}: ${text}`).toEqual(expected);
    if (fresh.ok) {
      successes++;
      expect(readTree(join(cwd, "out")), `edit ${index}: ${text}`).toEqual(Object.fromEntries(fresh.files));
    } else {
      parts.splice(slot, 1, ...previous);
      save(file);
    }
  }
  expect(successes).toBeGreaterThan(edits.length / 2);
});

test("a rebuild compiles only the modules that an edit affects", () => {
  const library = (factor: number, limit: number): string =>
    `(ns lib) (defn scaled [x] \`(let [v# ~x] (* v# ${factor}))) (defmacro scale [x] (scaled x)) (def limit ${limit})`;
  const cwd = temporaryFolder({
    "src/lib.clj": library(2, 1),
    "src/expands.clj": "(ns expands (:require [lib])) (defn f [x] (lib/scale x))",
    "src/reads.clj":
      "(ns reads (:require [lib])) (defprotocol P (p [x])) (defrecord R [] P (p [_] lib/limit))",
    "src/checks.clj":
      "(ns checks (:require [clojure.test :refer :all] [expands])) (deftest t (is (expands/f 1)))",
  });
  const memory = new BuildMemory();
  const compiledAfter = (text: string): string[] => {
    writeFileSync(join(cwd, "src/lib.clj"), text);
    const before = new Map(memory.steps.modules);
    expect(buildProject({ cwd, paths: ["src"] }, memory).ok).toBe(true);
    return [...memory.steps.modules]
      .flatMap(([path, steps]) => (steps === before.get(path) ? [] : path))
      .sort();
  };
  expect(compiledAfter(library(2, 1))).toEqual(["checks", "expands", "lib", "reads"]);
  expect(compiledAfter(library(2, 1))).toEqual([]);
  expect(compiledAfter(`\n${library(2, 5)} (defn added [])`)).toEqual(["lib"]);
  expect(compiledAfter(library(3, 5))).toEqual(expect.arrayContaining(["expands", "lib"]));
});
