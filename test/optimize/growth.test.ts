import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { outputOf, withCompiled } from "../support/engines.ts";
import { janet, runJanet } from "../support/processes.ts";

const times = (count: number, piece: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => piece(index)).join(" ");

/** Each would double the work or the output at every repetition. */
const forms = [
  {
    name: "a function that is made of two copies of the one before",
    code: `(let [f inc ${times(30, () => "f (comp second (juxt f f))")}] (mapv f (range (count *command-line-args*))))`,
    value: "[]",
  },
  {
    name: "a loop of many pairs that each take two ways",
    code: `(loop [${times(20, (index) => `p${index} [0 0]`)} i 0]
             (if (< i 2) (recur ${times(20, () => "(if (odd? i) [1 i] [i 2])")} (inc i)) p19))`,
    value: "[1 1]",
  },
  {
    name: "a chain of locals that each read the one before twice",
    code: `(loop [p [0] i 0]
             (if (< i 2) (recur (let [${times(40, () => "p (if (odd? i) (conj p 1) p)")}] p) (inc i)) (count p)))`,
    value: "41",
  },
];

describe.skipIf(!janet)("the optimiser keeps within bounds", () => {
  test.each(forms)("on $name", ({ code, value }) => {
    withCompiled(`(prn ${code})`, (script) => {
      expect(readFileSync(script, "utf8").length).toBeLessThan(1_000_000);
      expect(outputOf(runJanet([script]))).toBe(`${value}\n`);
    });
  });
});
