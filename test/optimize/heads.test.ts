// Walking a lazy sequence does not hold its head.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../../src/system/package-paths.ts";
import { outputOf, withCompiled } from "../support/engines.ts";
import { lacks } from "../support/needs.ts";
import { janet, runJolt, runProcess } from "../support/processes.ts";

const calls = join(packageRoot, "fixtures", "memory", "heads.clj");
const source = readFileSync(calls, "utf8");
const expected = readFileSync(calls.replace(/clj$/, "out"), "utf8");

describe.skipIf(lacks("janet", "linux"))("on janet", () => {
  const capped = (script: string) =>
    runProcess("/bin/sh", ["-c", 'ulimit -d 85000; exec "$@"', "sh", janet, script]);

  test("no loop holds a head", () => {
    // Holding any one of these takes 160 MB.
    const loops = `(defn items [] (map (fn [_] (object-array 10000)) (iterate inc 0)))
      (defn tally [n _] (inc n))
      (defn total [xs] (when (seq xs) (inc (reduce tally 0 xs))))
      (defn walk [xs] (loop [[x & more] xs n 0] (if x (recur more (inc n)) n)))
      (defn deep [xs n] (if (pos? n) (inc (deep xs (dec n))) (total xs)))
      (def n 2000)
      (def ^:dynamic *n* 0)
      (defn bound [xs] (total xs))
      (defn caught [xs] (total xs))
      (prn (bound (binding [*n* n] (take *n* (items))))
           (caught (try (quot 1 *n*) (catch ArithmeticException _ (take n (items))))))
      (prn (deep (take n (items)) 2) (walk (take n (items))) (count (nth (items) n))
           (transduce (take n) (completing tally) 0 (items))
           (reduce tally 0 (eduction (take n) (items)))
           (let [make (identity #(take n (items)))] (reduce tally 0 (make))))
      (let [all (items) some (take n all)] (doseq [x some] x))`;
    expect(outputOf(withCompiled(loops, capped))).toBe("2001 2001\n2003 2000 10000 2000 2000 2000\n");
  });

  test.each([
    "(defn pass [xs] (inc (total xs))) (prn (dec (pass (items))))",
    "(defn made [] (items)) (prn (let [xs (made)] (total (rest (cons nil xs)))))",
    "(defn either ([xs] (either 0 xs)) ([n xs] (+ n (total xs)))) (prn ((peek (shuffle [either])) (items)))",
    "(prn ((peek (shuffle [(comp #(reduce (fn [n _] (inc n)) 0 %) (fn [_] (items)))])) 1))",
  ])("a lazy sequence is followed to where it is walked, in %s", (use) => {
    const program = `(defn items [] (lazy-seq (take 2000 (map (fn [_] (object-array 10000)) (iterate inc 0)))))
      (defn total [xs] (if (nil? xs) (total []) (count xs))) ${use}`;
    expect(outputOf(withCompiled(program, capped))).toBe("2000\n");
  });

  test("no call holds a head", () => {
    expect(outputOf(withCompiled(source, capped))).toBe(expected);
  });

  test("no call holds a head in the REPL", () => {
    const input = `${source}(println (re-find #"VmHWM.*" (slurp "/proc/self/status")))\n`;
    const stdout = outputOf(runJolt(["repl", "--engine", "janet"], { input }));
    expect(stdout.match(/^:.*\n/gm)?.join("")).toBe(expected);
    expect(Number(/VmHWM:\s*(\d+) kB/.exec(stdout)?.[1])).toBeLessThan(120_000);
  });
});

test("no call holds a head on the interpreter", () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=100" };
  expect(outputOf(runJolt(["run", "--engine", "interpreter", calls], { env }))).toBe(expected);
});
