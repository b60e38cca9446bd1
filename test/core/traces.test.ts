import { readFileSync } from "node:fs";
import { join } from "node:path";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { describe, expect, test } from "vitest";
import { readTree, type Tree, temporaryFolder } from "../support/files.ts";
import { janet, type Outcome, runJanet, runJolt } from "../support/processes.ts";

const layers = `(ns app)
(defn pick [xs]
  (count "é") (str "é" (identity
    (nth xs 5))))
(defn forward [xs] (pick xs))
(defn guarded
  ([xs] (guarded xs nil))
  ([xs _] (try
            (forward xs)
            (finally (print "")))))
(defrecord Box [v] Object
  (toString [_] (first (map #(apply guarded [%]) [v]))))
(defmulti show :kind)
(defmethod show :box [_]
  (try (.toString (->Box [1])) (catch ArithmeticException _ 0)))
(defn depth [n]
  (if (< n 1)
    (show {:kind :box})
    (+ 1 (depth (- n 1)))))
(defn wrap []
  (try
    (try (depth 9)
      (catch Exception e
        (throw e)))
    (catch Exception e
      (throw (ex-info "wrapped" {:a 1} e)))))
(when (rand)
  (wrap))`;

const layersTrace = `clojure.lang.ExceptionInfo: wrapped {:a 1}
  at app/wrap (app.clj:26)
  at app (app.clj:28)
Caused by: java.lang.IndexOutOfBoundsException: Index 5 out of bounds for length 1
  at app/pick (app.clj:4)
  at app/forward (app.clj:5)
  at app/guarded (app.clj:9)
  at app/guarded (app.clj:7)
  at app.Box/toString/fn (app.clj:12)
  at app.Box/toString (app.clj:12)
  at app/show (app.clj:15)
  at app/depth (app.clj:18)
  at app/depth (app.clj:19)
  ... the last frame 8 more times
  at app/wrap (app.clj:22)
`;

const inspection = `(ns app (:require [clojure.stacktrace :as stacktrace]))
(defn add-up [a b]
  (print "")
  (+ a b))
(def e (try (add-up 9223372036854775807 1) (catch ArithmeticException e e)))
(dotimes [_ 3] (try (throw e) (catch Exception _ nil)))
(prn (:trace (Throwable->map e)))
(println (str (first (.getStackTrace e))))
(stacktrace/print-stack-trace e 1)
(defn endless [] (endless))
(defn cleaning [n] (if (pos? n) (inc (cleaning (dec n))) (try (cleaning 2000) (finally nil))))
(doseq [f [endless #(cleaning 1) #(throw (ex-cause (try @(future (endless)) (catch Exception e e))))]]
  (println (try (f) (catch StackOverflowError _ "overflow"))))
(declare ping)
(defn pong [] (ping))
(defn ping [] (pong))
(ping)`;

const inspected = `[[app$add_up invoke "app.clj" 4] [app$e invoke "app.clj" 5]]
app$add_up.invoke(app.clj:4)
java.lang.ArithmeticException: long overflow
 at app/add_up (app.clj:4)
overflow
overflow
overflow
`;

const helpers = `(ns app)
(defn share [x]
  (quot 6 x))
(defn more [x]
  (inc (share x)))
(defn run [xs]
  (doseq [x xs] (more x)))
(run [1 0])`;

const helpersTrace = `java.lang.ArithmeticException: Divide by zero
  at app/share (app.clj:3)
  at app/more (app.clj:5)
  at app/run (app.clj:7)
  at app (app.clj:8)
`;

function compiled(tree: Tree, ...options: string[]): string {
  const cwd = temporaryFolder(tree);
  expect(runJolt(["compile", "src", ...options], { cwd })).toMatchObject({ status: 0, stderr: "" });
  return cwd;
}

const ways: Record<string, (source: string) => Outcome> = {
  "compiled output": (source) => runJanet(["out/app.janet"], { cwd: compiled({ "src/app.clj": source }) }),
  "a live session": (source) => {
    const { status, stdout, stderr } = runJolt(["eval", source]);
    const named = (text: string): string => text.replaceAll("<eval>", "app.clj");
    return { status, stdout: named(stdout), stderr: `${named(stderr).trimEnd()}\n` };
  },
  "the interpreter": (source) =>
    runJolt(["run", "--engine", "interpreter", "app.clj"], { cwd: temporaryFolder({ "app.clj": source }) }),
};

describe.each(Object.entries(ways))("in %s", (name, run) => {
  const isSkipped = !janet && name !== "the interpreter";

  test.skipIf(isSkipped)("an uncaught exception shows the program's frames and its causes", () => {
    expect(run(layers)).toEqual({ status: 1, stdout: "", stderr: layersTrace });
  });

  test.skipIf(isSkipped)("a trace names each helper whose arithmetic is done in one piece", () => {
    expect(run(helpers).stderr).toBe(helpersTrace);
  });

  test.skipIf(isSkipped)("a program can read a trace, and endless recursion overflows", () => {
    const { status, stdout, stderr } = run(inspection);
    expect({ status, stdout }).toEqual({ status: 1, stdout: inspected });
    expect(stderr).toMatch(
      /^java.lang.StackOverflowError\n( {2}at app\/p[io]ng \(app.clj:1[56]\)\n)+ {2}\.\.\. the last 2 frames \d+ more times\n(.*\n)? {2}at app \(app.clj:17\)\n$/,
    );
  });
});

const project: Tree = {
  "src/my_app/core.clj":
    "(ns my-app.core (:require [my-app.util :as util]))\n(defn -main []\n  (util/fail 1))",
  "src/my_app/util.clj": `(ns my-app.util)
(def problem (ex-info "no good" {}))
(defn fail [_]
  (try (throw problem) (finally (print ""))))
(defn same? [f] (try (f) (catch Exception e (identical? e problem))))`,
  "caller.janet": `(import ./out/my_app/util)
(print (try (util/fail 1) ([error] error)))
(print (util/same? (fn [] (defer (prin "") (util/fail 1)))))`,
};

test.skipIf(!janet)("a trace crosses modules, from any working folder", () => {
  expect(runJanet(["core.janet"], { cwd: join(compiled(project), "out/my_app") }).stderr).toBe(
    "clojure.lang.ExceptionInfo: no good {}\n  at my-app.util/fail (util.clj:4)\n  at my-app.core/-main (core.clj:3)\n",
  );
});

test.skipIf(!janet)("Janet's try gets text, and Clojure's catch around it the exception itself", () => {
  expect(runJanet(["caller.janet"], { cwd: compiled(project) }).stdout).toBe(
    "clojure.lang.ExceptionInfo: no good\ntrue\n",
  );
});

test("--source-map maps a call to its source, the same from any folder", () => {
  const cwd = compiled({ "src/app.clj": layers }, "--source-map");
  const lines = readFileSync(join(cwd, "out/app.janet"), "utf8").trimEnd().split("\n");
  const map = new TraceMap(readFileSync(join(cwd, "out/app.janet.map"), "utf8"));
  const origin = (text: string): unknown => {
    const index = lines.findIndex((line) => line.includes(text));
    return originalPositionFor(map, { line: index + 1, column: lines[index]?.indexOf(text) ?? 0 });
  };
  expect(origin("(jolt/nth xs 5)")).toMatchObject({ source: "../src/app.clj", line: 4, column: 4 });
  expect(origin("(wrap)")).toMatchObject({ line: 28, column: 2 });
  expect(lines.at(-1)).toBe("# sourceMappingURL=app.janet.map");

  const again = compiled({ "src/app.clj": "(ns app)" }, "--source-map");
  const moved = compiled({ ...readTree(again), "src/app.clj": layers }, "--source-map");
  expect(readTree(join(moved, "out"))).toEqual(readTree(join(cwd, "out")));
});
