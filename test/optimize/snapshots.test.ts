import { expect, test } from "vitest";
import { compileForm } from "../../src/index.ts";

const sources = {
  fib: "(defn fib [n]\n  (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))",
  docstring: '(defn greet\n  "Says \\"hello\\"."\n  [who]\n  (println (str "Hello, " who "!")))',
  arities: "(defn total\n  ([xs] (total xs 0))\n  ([xs start] (reduce + start xs)))",
  variadic: "(defn tag [name & children] [name children])",
  destructuring: "(defn area [{[w h] :size :keys [scale]}] (* w h scale))",
  conditions: "(defn sign [x]\n  (cond (nil? x) :none (and (number? x) (neg? x)) :negative :else :other))",
  "closure-in-loop": "(loop [i 0 fs []]\n  (if (< i 3) (recur (inc i) (conj fs (fn [] i))) fs))",
  doubles: "(loop [x 0.0 n 0]\n  (if (< n 10) (recur (+ x 0.5) (inc n)) x))",
  pipeline: "(->> (range 100) (filter odd?) (map #(* % %)) (reduce + 0))",
  "lazy-seq": "(defn from [n] (lazy-seq (cons n (from (inc n)))))",
  exceptions:
    '(defn attempt [f]\n  (try (f) (catch ArithmeticException e (ex-message e)) (finally (println "done"))))',
  record: "(defprotocol Shape (area [shape]))\n(defrecord Square [side] Shape (area [_] (* side side)))",
  "dynamic-var": "(def ^:dynamic *depth* 0)\n(defn deeper [f] (binding [*depth* (inc *depth*)] (f)))",
  macro:
    "(defmacro unless [test & body] `(if ~test nil (do ~@body)))\n(defn warn [ok?] (unless ok? (println :careful)))",
  "name-clash": "(defn length [in] (let [break (count in)] (when break [in break])))",
};

test.each(Object.entries(sources))("%s", async (name, source) => {
  const text = `----- Clojure\n${source}\n\n----- Janet\n${compileForm(source)}`;
  await expect(text).toMatchFileSnapshot(`../../fixtures/snapshots/${name}.txt`);
});
