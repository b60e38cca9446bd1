import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withCompiled } from "../support/engines.ts";

/** The functions for boxing that the compiled program names. */
function boxingIn(source: string): string[] {
  const text = withCompiled(source, (script) => readFileSync(script, "utf8"));
  return [...new Set(text.match(/box-(int|byte|float)|aget-boxed|keep-widths! \w+/g))].sort();
}

const ordinary = `(defn sizes [s] [(count s) (map int s) (Integer/parseInt s) (.indexOf s "a") (compare s "a")])`;

describe("a program pays only for the widths that it can see", () => {
  test.each([
    ["nothing", "", []],
    ["a template of decimal digits", '(def fmt format) (format "%d %s" 1 (fmt "%5d" 2))', []],
    ["the class of an exception", "(try (sizes 1) (catch Exception e (class e)))", []],
    ["a float", "(prn (float 1))", ["box-float"]],
    ["a float in arithmetic", "(let [x (float 1)] (prn (* x 2)))", []],
    ["hexadecimal digits", '(format "%02x" 1)', ["box-int", "keep-widths! false"]],
    ["a class", "(instance? Long 1)", ["box-int", "keep-widths! true"]],
    ["a search of a Java list", "(java.util.ArrayList.)", ["box-int", "keep-widths! true"]],
  ])("%s", (_, observer, expected) => {
    expect(boxingIn(`${ordinary} ${observer}`)).toEqual(expected);
  });

  test("a var that holds one is boxed only where its class shows", () => {
    const source = `(def width (count "abc")) (defn column [i] (rem i width)) (class 1)`;
    expect(boxingIn(source)).toEqual(["keep-widths! true"]);
    expect(boxingIn(`${source} (class width)`)).toEqual(["box-int", "keep-widths! true"]);
  });

  test("and not for those that meet only arithmetic, an index or an array of primitives", () => {
    const source = `(defn step [^ints cells s]
      (let [n (count s)]
        (aset cells (int (nth s (dec n))) (int (+ n (aget cells 0))))
        (class s)))`;
    expect(boxingIn(source)).toEqual(["keep-widths! true"]);
  });
});
