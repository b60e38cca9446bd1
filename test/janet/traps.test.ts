// Programs that a direct translation to Janet gets wrong without any error.
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { onJanet, outputOf, withCompiled } from "../support/engines.ts";
import { janet, runJanet } from "../support/processes.ts";
import { repeat } from "../support/text.ts";

describe.skipIf(!janet)("Janet's limits", () => {
  test("a closure captures 400 locals", () => {
    const locals = repeat(400, (index) => `v${index} (identity (+ z ${index}))`);
    const source = `(defn f [z] (let [${locals}] ((fn [] (reduce + [${repeat(400, (index) => `v${index}`)}]))))) (prn (f 1))`;
    expect(onJanet(source)).toBe("80200\n");
  });

  test("a closure follows 300 statements", () => {
    const source = `(defn f [z] ${repeat(300, () => "(identity z)")} (let [y (str z)] (mapv #(str y %) [1]))) (prn (f 1))`;
    expect(onJanet(source)).toBe('["11"]\n');
  });

  test("a loop with a try and a closure follows 150 locals", () => {
    const locals = repeat(150, (index) => `v${index} (identity (+ q ${index}))`);
    const step = "(conj acc (try (+ i v149) (catch Exception _ 0)) (#(+ v148 i)))";
    const source = `(defn f [q] (let [${locals}]
      (loop [i 0 acc []] (if (< i 2) (recur (inc i) ${step}) (conj acc (+ ${repeat(150, (index) => `v${index}`)}))))))
      (prn (f 1))`;
    expect(onJanet(source)).toBe("[150 149 151 150 11325]\n");
  });

  test("a branch and a loop body hold 20,000 calls", () => {
    const calls = repeat(20_000, () => "(t)");
    const source = `(def n (atom 0)) (defn t [] (swap! n inc))
      (defn branch [x] (if x (do ${calls} :long) :short))
      (defn body [] (loop [more? true] (when more? ${calls} (recur false))))
      (prn (branch true) (branch false) (body) @n)`;
    expect(onJanet(source)).toBe(":long :short nil 40000\n");
  });

  test("literals hold 20,000 entries", () => {
    const source = `(prn (peek [${repeat(20_000, String)}]) (:k19999 {${repeat(20_000, (index) => `:k${index} ${index}`)}}))`;
    expect(onJanet(source)).toBe("19999 19999\n");
  });

  test("try and binding nest 3,000 deep", () => {
    const source = `(def ^:dynamic *depth* 0)
      (defn nest [n] (if (zero? n) *depth* (binding [*depth* (inc *depth*)] (try (nest (dec n)) (finally nil)))))
      (prn (nest 3000))`;
    expect(onJanet(source)).toBe("3000\n");
  });
});

describe.skipIf(!janet)("Janet's semantics", () => {
  test.each([
    [
      "a number is called",
      "(let [f (first [1])] (try (f [5 6]) (catch ClassCastException _ :cast)))",
      ":cast",
    ],
    ["a long product is negative zero", "(let [z (* -1 (count []))] [(* 2.0 z) (/ 1.0 z)])", "[0.0 ##Inf]"],
    [
      "a wide negative long is compared",
      "(loop [n -3 k 0] (if (< n -9007199254740993) k (recur (* n 3) (inc k))))",
      "33",
    ],
    ["fractions add up to a whole", "(mapv (fn [[a b]] (+ a b)) [[0.5 0.5] [1e-20 1] [1 2]])", "[1.0 1.0 3]"],
  ])("%s", (_, code, printed) => {
    expect(onJanet(`(prn ${code})`)).toBe(`${printed}\n`);
  });

  test("an imported module keeps its public names, and runs nothing else", () => {
    const source = '(defn main [] :mine) (defn length "Doc." [x] (* 2 x)) (defn -main [] (println "ran"))';
    const importer = "(import /program :as p) (pp [(p/main) (p/length 4)])";
    const printed = withCompiled(source, (script) =>
      outputOf(runJanet(["-e", importer], { cwd: dirname(script) })),
    );
    expect(printed).toBe("(:mine 8)\n");
  });
});
