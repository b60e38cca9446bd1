// What loading a file does and sees. The expected values are JVM Clojure's, except where Jolt calls a script's -main.
import { realpathSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../support/files.ts";
import { engines, runJolt } from "../support/processes.ts";
import { ways } from "../support/ways.ts";

describe.each(ways)("%s", (_, run) => {
  test.each([
    ['(defn -main [& args] (print "ran")) (when (System/getenv "UNSET") (-main))'],
    ['(defn -main ([] (-main 1)) ([n] (print "ran"))) (defn start [] ((resolve \'-main))) (start)'],
    ['(def -main (partial print "ran")) (apply -main *command-line-args*)'],
    ['(defmulti -main (constantly 1)) (defmethod -main 1 [] (print "ran")) (-main)'],
  ])("-main runs once in %s", async (source) => {
    expect(await run(temporaryFolder({ "main.clj": source }))).toBe("ran");
  });

  const libraries = {
    "src/base.clj": '(ns base) (println "base") (def n (atom 0)) (defmulti f :k)',
    "src/late.clj": `(ns late (:require base)) (println "late" *file* (str *ns*)) (def k (swap! base/n inc))
      (defrecord R [a]) (defmethod base/f :late [_] (:a (R. k))) (defn g [] (base/f {:k :late}))`,
    "src/kinds.clj": `(ns kinds) (def ^:const k 5) (defprotocol P (m [x])) (defrecord R [a] P (m [_] a))
      (defn all [] [k (m #kinds.R{:a 3}) (m (reify P (m [_] 9)))])`,
    "src/back.clj": '(ns back (:require main)) (println "back") (def v (inc main/v))',
    "src/fails.clj": '(ns fails) (println "try") (throw (Exception. "no"))',
  };

  test.each([
    [
      "a require in a function",
      `(defn go [] (require 'late)) (defn never [] (require 'fails 'absent)) (prn (find-ns 'late) (resolve 'late/g))
       (go) (go) (prn (late/g) (str *ns*))`,
      'nil nil\nbase\nlate late.clj late\n1 "user"\n',
    ],
    [
      "the names that a require in a function gives",
      `(defn go [] (require '[base :as b :refer [f]])) (defn show [] (prn (keys (ns-aliases 'user)) (resolve 'f)))
       (show) (go) (show)`,
      "nil nil\nbase\n(b) #'base/f\n",
    ],
    [
      ":reload in a function, from its first call",
      "(defn go [] (require 'base :reload)) (go) (go)",
      "base\nbase\n",
    ],
    [
      "requiring-resolve",
      "(defn go [] ((requiring-resolve 'late/g))) (prn 0) (require 'base) (prn 1) (prn (go) (go) ((requiring-resolve 'kinds/all)))",
      "0\nbase\n1\nlate late.clj late\n1 1 [5 3 9]\n",
    ],
    [
      "requiring-resolve that closes a cycle",
      "(ns main) (def v 1) (defn -main [] (prn 0) (prn @(requiring-resolve 'back/v)))",
      "0\nback\n2\n",
    ],
    [
      "a require in a macro",
      "(defmacro m [] (require 'late) 'late/k) (prn 0) (prn (m))",
      "0\nbase\nlate late.clj late\n1\n",
    ],
    [
      "a require that throws",
      "(dotimes [_ 2] (try (require 'fails) (catch Exception _ (println :caught))))",
      "try\n:caught\ntry\n:caught\n",
    ],
    [
      "a require whose failure is wrapped",
      `(try (require 'fails)
         (catch clojure.lang.Compiler$CompilerException e
           (prn (ex-message (ex-cause e)) (map (ex-data e) [:clojure.error/phase :clojure.error/source]))))`,
      'try\n"no" (:execution "fails.clj")\n',
    ],
    [
      ":reload and :reload-all",
      "(require 'late) (require 'late :reload) (prn (late/g)) (require 'late :reload-all) (prn late/k)",
      "base\nlate late.clj late\nlate late.clj late\n2\nbase\nlate late.clj late\n1\n",
    ],
    [
      "a namespace that reloads itself",
      `(ns main) (defonce loads (atom 0)) (swap! loads inc)
       (defn -main [] (require 'main :reload) (prn @loads))`,
      "2\n",
    ],
  ])("%s loads when it is reached", async (_, source, expected) => {
    expect(await run(temporaryFolder({ ...libraries, "main.clj": source }))).toBe(expected);
  });

  test("*file* names the file that is loading", async () => {
    const folder = temporaryFolder({
      "src/a/b_c.clj": "(ns a.b-c) (defn now [] *file*) (prn *file* *source-path* (:file (meta #'now)))",
      "main.clj": `(defmacro here [] *file*) (require 'a.b-c)
        (prn (= *file* (here) (a.b-c/now)) *source-path*) (defn -main [] (prn *file*))`,
    });
    expect(await run(folder)).toBe('"a/b_c.clj" "b_c.clj" "a/b_c.clj"\ntrue "main.clj"\n"NO_SOURCE_PATH"\n');
  });
});

describe.each(engines)("jolt run on %s", (engine) => {
  test("gives a script its absolute path, and calls the -main of -m whatever loading did", () => {
    const cwd = realpathSync(
      temporaryFolder({ "src/app.clj": "(ns app) (defn -main [] (prn *file*)) (-main)" }),
    );
    const run = (...args: string[]): string => runJolt(["run", "--engine", engine, ...args], { cwd }).stdout;
    expect(run("src/app.clj")).toBe(`"${cwd}/src/app.clj"\n`);
    expect(run("-m", "app")).toBe('"app.clj"\n"NO_SOURCE_PATH"\n');
  });
});
