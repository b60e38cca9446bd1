import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { readTree, type Tree, temporaryFolder } from "../support/files.ts";
import { janet, runJanet, runJolt } from "../support/processes.ts";
import { hasSpork } from "../support/toolchain.ts";

function compiled(tree: Tree, outDir = "out", warnings: string[] = []): string {
  const cwd = temporaryFolder(tree);
  const { diagnostics } = compileProject({ paths: ["src"], outDir, cwd });
  expect(diagnostics.map(({ message, hint }) => [message, hint].join(". "))).toEqual(warnings);
  return cwd;
}

function output(args: readonly string[], cwd: string, env = {}): string[] {
  const { status, stdout, stderr } = runJanet(args, { cwd, env });
  expect(status, stderr).toBe(0);
  return stdout.trimEnd().split("\n");
}

/** Each row is an expression, and what printing its value gives. */
type Rows = readonly (readonly [expression: string, printed: string])[];

function expectRows(lines: readonly string[], rows: Rows): void {
  expect(rows.map(([expression], index) => [expression, lines[index]])).toEqual(rows);
}

const callsToJanet: Rows = [
  ['[(janet/length "é") (janet/length [1 2 3]) (janet.math/floor 2.5) (> janet.math/pi 3)]', "[2 3 2 true]"],
  [
    "(map janet/type [2.0 1/2 1N \\a 'a 9007199254740993])",
    "(:number :number :number :string :symbol :core/s64)",
  ],
  ['(str (janet.string/format "%j" (janet/map (fn [x] (* 2.0 x)) [1 2])))', '"@[2 4]"'],
  [
    "(let [[a & more] (janet/range 3) {:keys [x y] :or {y 5}} (janet/table :x 1)] [a more x y])",
    "[0 (1 2) 1 5]",
  ],
  [
    "(let [t (janet/tuple 1 2)] [(count t) (nth t 1) (get t 9 :no) (reduce + t) (t 0) (conj t 3)])",
    "[2 2 :no 3 1 [1 2 3]]",
  ],
  [
    "(let [s (janet/struct :a false)] [(map? s) (contains? s :a) (s :b 2) (assoc s :b 1)])",
    "[true true 2 {:a false, :b 1}]",
  ],
  ["[(= [1 {:a 2}] (j/->janet [1 {:a 2}])) (contains? #{[1]} (janet/array 1))]", "[true true]"],
  ["(let [a (janet/array 1) v (j/->clj a) w (vec a)] (janet.array/push a 2) [a v w])", "[[1 2] [1] [1]]"],
  ["[(meta (with-meta (janet/table) {:a 1})) (into (janet/tuple 1) [2]) (m/abs -1)]", "[{:a 1} [1 2] 1]"],
  ['(j/->clj (janet/parse "{:a @[x @\\"b\\"]}"))', '{:a [x "b"]}'],
  ['(janet.string/format "%j" (j/->janet {:a (range 2)} :mutable true))', '"@{:a @[0 1]}"'],
  ['(let [b (janet/buffer "hé")] [(str b) (count b) (first b)])', '["hé" 3 104]'],
  ["(let [a (atom 1)] (map #(identical? % (janet/identity %)) [a inc]))", "(true true)"],
  ["(inc (janet.int/s64 4))", "5"],
  ['(problem #(janet/error "oops"))', '"oops"'],
  ['(try (janet/map (fn [_] (throw (ex-info "x" {:n 1}))) [1]) (catch Exception e (ex-data e)))', "{:n 1}"],
  ["(problem #(janet.os/tiem))", '"Janet has no binding named os/tiem"'],
  ["(problem #(janet/when 1))", '"when is a Janet macro, which only Janet code can use"'],
  ["(problem #(j/->janet {nil 1}))", '"Janet has no nil or NaN keys"'],
  [
    `(janet.string/format "%j" [#uuid "00000000-0000-0000-0000-00000000000a" #inst "2020-01-02T03:04:05.006Z"
       (java.time.Instant/ofEpochSecond 1) (io/file "a" "b") (.toPath (io/file "c")) (byte-array [104 -1])])`,
    JSON.stringify(
      '("00000000-0000-0000-0000-00000000000a" "2020-01-02T03:04:05.006Z" "1970-01-01T00:00:01Z" "a/b" "c" @"h\\xFF")',
    ),
  ],
  [
    `(with-open [process (janet.os/spawn ["cat"] :p {:in :pipe :out :pipe})]
       (spit (:in process) "é\\nb")
       (with-open [lines (io/reader (:out process))] [(vec (line-seq lines)) (:none process 0) (janet.os/proc-wait process)]))`,
    '[["é" "b"] 0 0]',
  ],
  [
    `(let [file (janet.file/temp)]
       (with-open [f file] (janet.file/write f "a\\n") (janet.file/seek f :set 0) (assert (= "a" (.readLine (io/reader f)))))
       (problem #(janet.file/read file 1)))`,
    '"file is closed"',
  ],
  [
    "(try (janet/error {:code 7}) (catch clojure.lang.ExceptionInfo e [(ex-message e) (ex-data e)]))",
    '["{:code 7}" {:code 7}]',
  ],
  [
    "(map #(problem (fn [] (janet/map % [1]))) [(fn pair [a b] a) (fn [a b c] a)])",
    '("Wrong number of args (1) passed to: app.main/pair" "Wrong number of args (1) passed to: fn")',
  ],
  ['(< (count (janet.string/format "%q" (atom {:a [1.0]}))) 300)', "true"],
  ["[(t/twice 2.0) (quadruple 1) (do (t/bump) t/counter) (far/answer)]", "[4 4 1 42]"],
];

const withModules = {
  "src/app/main.clj": `
    (ns app.main (:require ["./tools" :as t :refer [twice]] ["vendor/far" :as far] [jolt.janet :as j] [janet.math :as m] [clojure.java.io :as io]))
    (defmacro quadruple [x] \`(twice (t/twice ~x)))
    (defn- problem [f] (try (f) (catch Exception e (ex-message e))))
    ${callsToJanet.map(([expression]) => `(prn ${expression})`).join("\n")}`,
  "src/app/tools.janet":
    '\uFEFF(import "../../bäse dir/two")\r\n(defn twice [x] (* two/value x))\r\n(var counter 0) (defn bump [] (++ counter))',
  "bäse dir/two/init.janet": "(def value 2)",
  "modules/vendor/far.janet": "(defn answer [] 42)",
};

describe.skipIf(!janet)("Clojure calls Janet", () => {
  test("in compiled output, which carries its relative modules", () => {
    const cwd = compiled(withModules, "out", [
      "Janet has no binding named os/tiem. Did you mean janet.os/time?",
      "when is a Janet macro, which only Janet code can use. ",
    ]);
    for (const folder of ["src", "bäse dir"]) rmSync(join(cwd, folder), { recursive: true });
    expectRows(
      output([join(cwd, "out/app/main.janet")], "/", { JANET_PATH: join(cwd, "modules") }),
      callsToJanet,
    );
  });

  test("and a Janet fiber that calls back has a bounded stack and a short trace", () => {
    const cwd = temporaryFolder({
      "a.clj": `(ns a)
        (defn down [n] (inc (down n)))
        (defn fail [] (throw (ex-info "no" {})))
        (janet.ev/call down 0)
        (janet.ev/call fail)
        (janet.ev/call #(println (try (down 0) (catch StackOverflowError _ "caught"))))
        (janet.ev/sleep 0)`,
    });
    const { status, stdout, stderr } = runJolt(["a.clj"], { cwd });
    expect([status, stdout]).toEqual([0, "caught\n"]);
    expect(stderr).toMatch(
      /stack overflow.*a\/down \[a.clj\] on line 2.*ExceptionInfo: no.*a\/fail \[a.clj\] on line 3/s,
    );
    expect(stderr.split("\n").length).toBeLessThan(50);
  });

  test.skipIf(!hasSpork)("and spork's HTTP server outlives a handler that overflows", () => {
    const cwd = temporaryFolder({
      "a.clj": `(ns a (:require ["spork/http" :as http]))
        (defn handle [request] (if (= "/deep" (:path request)) (assoc (handle request) :a 1) {:status 200 :body "fine"}))
        (let [[_ port] (janet.net/localname (http/server handle "127.0.0.1" 0))
              fetch #(str (http/read-body (http/request "GET" (str "http://127.0.0.1:" port %))))]
          (try (fetch "/deep") (catch Exception _))
          (println (fetch "/")))`,
    });
    const { stdout, stderr } = runJolt(["a.clj"], { cwd });
    expect([stdout, stderr]).toEqual(["fine\n", expect.stringContaining("a/handle [a.clj] on line 2")]);
    expect(stderr.split("\n").length).toBeLessThan(50);
  });

  test("in a live session", () => {
    const cwd = temporaryFolder({ "tools.janet": "(defn twice [x] (* 2 x))" });
    const source = `(require '["./tools" :as t]) (janet/print "first") (mapv t/twice (janet/range 3))`;
    expect(runJolt(["eval", source], { cwd }).stdout).toBe("first\n[0 2 4]\n");
  });
});

test("the interpreter says that a Janet call needs janet", () => {
  const { status, stdout, stderr } = runJolt([
    "eval",
    "--engine",
    "interpreter",
    '(println "ok") (janet.os/time)',
  ]);
  expect([status, stdout]).toEqual([1, "ok\n"]);
  expect(stderr).toContain("os/time needs janet");
});

test("a missing relative module is a located error", () => {
  const cwd = temporaryFolder({ "a.clj": '(ns a\n  (:require ["./gone" :as g]))' });
  expect(compileProject({ paths: ["a.clj"], cwd }).diagnostics).toMatchObject([
    { message: 'could not find the Janet module "./gone"', span: { line: 2, column: 14 } },
  ]);
});

const library = {
  "src/lib/core.clj": `
    (ns lib.core (:refer-clojure :exclude [get +]))
    (declare later)
    (defn early [x] (later x))
    (defn later "Declared." [x] (inc x))
    (defn main "Not an entry point." [] :main)
    (defn get "Two arities." ([m] m) ([m k] (clojure.core/get m k)))
    (defn + "Joins." [a b] (str a b))
    (defn hooked "Has a Var." [] :old)
    (defn rehook [] (alter-var-root #'hooked (constantly (fn [] :new))) nil)
    (defmulti kind "Dispatches." :kind)
    (defmethod kind :square [_] "four sides")
    (defn doubled [xs] (map #(* 2.0 %) xs))
    (defn total [xs] (long (reduce clojure.core/+ xs)))
    (defn ^:export grown "Converted." [shapes] (for [s shapes] (update s :w * 2.0)))
    (def ^:export noisy (map #(do (println "realised") %) [\\a]))
    (defrecord Point [x y])
    (defn one-key [k] (assoc {:only 1} k 2) {:only 1})
    (defn fail [] (throw (ex-info "bad shape" {})))
    (defn down [n] (inc (down n)))
    (defn diver [] (fn [n] (down n)))
    (defn survive [] (try (down 0) (catch StackOverflowError _ :caught)))
    (defn nap [] (Thread/sleep 5000) :woke)
    (defn -main [] (println "main ran"))`,
  "src/lib/user.clj": `
    (ns lib.user (:require [lib.core :as core]))
    (defn seen [] (pr-str (core/grown [{:w 1}]) (class core/kind)))
    (defn down? [f] (identical? f core/down))
    (defn -main [] (println (seen)))`,
};

const callsFromJanet: Rows = [
  [
    "[(core/early 1) (core/main) (core/get @{:a 1} :a) (core/+ 1 2) (core/kind {:kind :square})]",
    '(2 :main 1 "12" "four sides")',
  ],
  ["[(core/hooked) (core/rehook) (core/hooked)]", "(:old nil :new)"],
  ["[(core/grown @[{:w 2}]) core/noisy]", '(({:w 4}) ("a"))'],
  ["(core/total (core/doubled [1 2]))", "6"],
  ["(jolt/->janet (core/doubled [1 2]) :mutable true)", "@[2 4]"],
  ["(user/seen)", '"({:w 2.0}) clojure.lang.MultiFn"'],
  ["(try (core/fail) ([problem] problem))", '"clojure.lang.ExceptionInfo: bad shape"'],
  [
    `(map |(last (string/split "\\n" ((dyn $) :doc))) '[core/later core/main core/get core/+ core/hooked core/kind core/grown])`,
    '@["Declared." "Not an entry point." "Two arities." "Joins." "Has a Var." "Dispatches." "Converted."]',
  ],
  ["(second-tree/total (map |($ :w) (core/grown [{:w 3}])))", "6"],
  ["(core/->Point 1 2)", "@[@lib.core.Point{} nil nil 1 2]"],
  ['(string/find "other" (string/format "%q" (core/one-key :other)))', "nil"],
  ["[(user/down? core/down) (= print (core/get print))]", "(true true)"],
  ["(resume (fiber/new core/survive))", ":caught"],
  ["(protect (ev/with-deadline 0.01 (core/nap)))", '(false "deadline expired")'],
  ["(deep= settings (current-settings))", "true"],
];

describe.skipIf(!janet)("Janet calls Clojure", () => {
  test("with its own data, by the source's names", () => {
    const cwd = compiled({
      ...library,
      "use.janet": `
        (defn current-settings []
          [(gcinterval) (length module/paths) (table/clone module/loaders) (length root-env) (fiber/maxstack (fiber/current))])
        (def settings (current-settings))
        (import ./out/lib/core) (import ./out/lib/user) (import ./out/jolt-runtime :as jolt)
        (import ./copy/lib/core :as second-tree)
        ${callsFromJanet.map(([expression]) => `(printf "%q" ${expression})`).join("\n")}`,
    });
    cpSync(join(cwd, "out"), join(cwd, "copy"), { recursive: true });
    const [first, second, ...lines] = output(["use.janet"], cwd);
    expect([first, second]).toEqual(["realised", "realised"]);
    expectRows(lines, callsFromJanet);
    expect(runJanet(["-k", "use.janet"], { cwd }).stderr).toBe("");
    expect(output(["out/lib/user.janet"], cwd)).toEqual(["({:w 2.0}) clojure.lang.MultiFn"]);
  });

  test("from its own fibers, with a bounded stack and a short trace", () => {
    const cwd = compiled({
      ...library,
      "use.janet": `(import ./out/lib/core)
        (ev/call core/down 0) (ev/call (core/diver) 0) (ev/call core/fail) (ev/call core/early 1 2)`,
    });
    const { stderr } = runJanet(["use.janet"], { cwd });
    expect(stderr).toMatch(
      /(stack overflow.*lib.core\/down \[core.clj\] on line 20.*){2}bad shape.*lib.core\/fail \[core.clj\].*lib.core\/early> called with 2/s,
    );
    expect(stderr.split("\n").length).toBeLessThan(80);
  });

  test("in the example, also as an installed bundle", () => {
    const example = readTree(join(packageRoot, "examples/shapes"));
    const cwd = compiled({
      "src/geo/area.clj": example["src/geo/area.clj"] ?? "",
      "report.janet": example["report.janet"] ?? "",
      "info.jdn": '{:name "shapes"}',
      "bundle/init.janet": '(defn install [manifest &] (bundle/add manifest "shapes"))',
      "modules/.keep": "",
    });
    expect(output(["report.janet"], cwd)).toEqual([
      "kitchen: 12",
      "study: 10",
      "hall and kitchen: 18",
      "refused: clojure.lang.ExceptionInfo: a rectangle needs :w and :h",
    ]);
    cpSync(join(cwd, "out"), join(cwd, "shapes"), { recursive: true });
    const env = { JANET_PATH: join(cwd, "modules") };
    output(["-e", '(bundle/install "." :name "shapes")'], cwd, env);
    expect(
      output(["-e", "(import shapes/geo/area) (print (area/total-area [{:w 2 :h 3}]))"], "/", env),
    ).toEqual(["6"]);
  });
});
