// Programs far larger than people write, through the command line, whose stack is small.
import { describe, expect, test } from "vitest";
import { onInterpreter, onJanet, outputOf, withSourceFile } from "../support/engines.ts";
import { janet, joltScript, runJolt, runProcess } from "../support/processes.ts";
import { repeat } from "../support/text.ts";

const programs: [name: string, source: string, printed: string][] = [
  [
    "a cond of 1,500 clauses that all recur",
    `(defn f [n] (loop [i 0 sum 0]
       (cond (= i n) sum ${repeat(1500, (i) => `(= i ${i}) (recur (inc i) (+ sum ${i}))`)} :else (recur (inc i) sum))))
     (prn (f 1600))`,
    "1124250",
  ],
  [
    "a case of 1,000 clauses, a -> of 1,500 steps, and an or of 300 operands",
    `(defmacro noisy [x] (println "expanded") x)
     (defn f [x] [(noisy x) (case x ${repeat(1000, (i) => `${i} :k${i}`)}) (-> x ${repeat(1500, () => "inc")})
                  (or ${repeat(300, (i) => `(get {} ${i})`)} x)])
     (prn (f 999))`,
    "expanded\n[999 :k999 2499 999]",
  ],
  [
    "a letfn of 300 functions, a let of 1,200 names, and a vector of 1,200 calls",
    `(defn f [z] (letfn [${repeat(300, (i) => `(g${i} [n] (g${i + 1} (inc n)))`)} (g300 [n] (+ z n))] (g0 0)))
     (defn g [a] (loop [i 0 a a] (if (< i 2) (let [${repeat(1200, () => "a (f a)")}] (recur (inc i) a)) a)))
     (defn h [n] [${repeat(1200, () => "(swap! n inc)")}])
     (prn (f 1) (g 0) (= (range 1 1201) (h (atom 0))))`,
    "301 720000 true",
  ],
  [
    "100 doseqs that each make a closure",
    `(defn f [xs out] ${repeat(100, (i) => `(doseq [x xs] (swap! out conj (fn [] (+ x ${i}))))`)} @out)
     (prn (reduce + (map #(%) (f [1 2] (atom [])))))`,
    "10200",
  ],
  [
    "a branch of 650 nths in a loop",
    `(defn f [s] (dotimes [i 2] (when (odd? i) ${repeat(650, () => "(nth s i)")} (prn i))))
     (f "abc")`,
    "1",
  ],
  [
    "an index loop and regular expressions over 400,000 non-ASCII characters",
    `(let [s (apply str (repeat 200000 "é€"))]
       (prn (loop [i 0 n 0] (if (< i (count s)) (recur (inc i) (if (= (.charAt s i) \\é) (inc n) n)) n))
            (count (re-matches #"(?:é|€)*" s)) (re-find #"x" s)))`,
    "200000 400000 nil",
  ],
  [
    "endless recursion, in futures and through try",
    `(defn plain [n] (inc (plain n)))
     (defn guarded [n] (try (inc (guarded n)) (finally nil)))
     (defn outcome [f] (try (f 1) (catch StackOverflowError _ :overflow)))
     (prn (outcome plain) @(future (outcome guarded)))
     (shutdown-agents)`,
    ":overflow :overflow",
  ],
];

describe.each(programs)("%s", (_, source, printed) => {
  test.skipIf(!janet)("on janet", () => {
    expect(withSourceFile(source, (file) => outputOf(runJolt(["run", file])))).toBe(`${printed}\n`);
  });

  test("on the interpreter", () => {
    expect(onInterpreter(source)).toBe(`${printed}\n`);
  });
});

test.skipIf(!janet)("a loop of 300 variables makes a closure", () => {
  const source = `(defn f [z] (loop [${repeat(300, (i) => `v${i} (+ z ${i})`)} fs []]
    (if (< (count fs) 2) (recur ${repeat(300, (i) => `(inc v${i})`)} (conj fs (fn [] 1))) [v0 v299 (count fs)])))
    (prn (f 1))`;
  expect(onJanet(source)).toBe("[3 302 2]\n");
});

test("the interpreter does not hold the head of a sequence, and a redefined function gets it whole", () => {
  const source = `(defn numbers [n] (lazy-seq (cons n (numbers (inc n)))))
    (defn total [xs] (reduce + xs))
    (defn sum-below [n] (total (take n (numbers 0))))
    (prn (sum-below 300000) (with-redefs [total vec] (sum-below 3)))`;
  // Holding it takes about 100 MB.
  const run = (file: string) =>
    runProcess(process.execPath, [
      "--max-old-space-size=60",
      joltScript,
      "run",
      "--engine",
      "interpreter",
      file,
    ]);
  expect(outputOf(withSourceFile(source, run))).toBe("44999850000 [0 1 2]\n");
});

test.skipIf(!janet)("a chain of arithmetic stays exact wherever it is cut", () => {
  const chain = (length: number): string =>
    `(fn [x] (-> x ${repeat(length, (i) => (i % 2 ? "inc" : "(+ 1)"))}))`;
  const source = `(def chains [${repeat(8, (i) => chain(300 + i))}]) (prn (map #(% 1/2) chains))`;
  expect(onJanet(source)).toBe(`(${repeat(8, (i) => `${601 + 2 * i}/2`)})\n`);
});
