import type { Sources } from "./engines.ts";
import type { Trait } from "./expressions.ts";
import { changes, effectfulTools, macroState, reducibleTools, tools } from "./preludes.ts";

const others = 'v [1 2 3] m {:p 1 :r 5} s "x,1"';
const unknownOperands = ["3 -4 5", "0.5 2.0 -1.25", "9007199254740991 2 -9007199254740992"];
const knownOperands = ["a 7 b -2 x 0", "a 1.5 b 9007199254740991 x 2", "a 2 b 3 x 1"];

/** How many lines a program prints for each expression. */
export const linesPerExpression: number = unknownOperands.length + 1;

const readsMacroState = /-now\)|enrol|level/;

/** Moves each `«code»` to a function, which goes to the other namespace at every second time that it can. */
function factor(code: string, index: number): { body: string; near: string[]; far: string[] } {
  const [near, far]: [string[], string[]] = [[], []];
  const innermost = /«([^«»]*)»/;
  let body = code;
  while (innermost.test(body))
    body = body.replace(innermost, (_, inner: string) => {
      const count = near.length + far.length;
      const isFar = (index + count) % 2 === 0 && !readsMacroState.test(inner) && !inner.includes("near-");
      const name = `${isFar ? "far" : "near"}-${index}-${count}`;
      const params = [..."abxvms"].filter((local) => inner.split(/[\s()[\]{}]/).includes(local)).join(" ");
      (isFar ? far : near).push(`(defn ${name} [${params}] ${inner})`);
      return `(${name} ${params})`;
    });
  return { body, near, far };
}

function namespace(name: string, used: readonly string[], forms: readonly string[]): string {
  const referred = used.map((other) => `[${other} :refer :all]`).join(" ");
  return `(ns ${name} (:require clojure.string clojure.core.protocols ${referred}))\n${forms.join("\n")}\n`;
}

/**
 * Prints the value or failure of each expression, and its effects: called from a loop with operands that the compiler
 * does not know, and once with operands that it does.
 */
export function programOf(expressions: readonly string[], traits: readonly Trait[]): Sources {
  const hasEffects = traits.includes("effects");
  const factored = expressions.map(factor);
  const cases = factored.flatMap(({ body, near }, index) => [
    hasEffects ? (changes[index % changes.length] as string).replace("INDEX", String(index)) : "",
    ...near,
    `(defn case-${index} [a b x v m s] ${body})`,
    `(loop [i 0] (when-let [[a b x v m s] (get operands i)] (report ${index} (case-${index} a b x v m s)) (recur (inc i))))`,
    `(report ${index} (let [${knownOperands[index % knownOperands.length]} ${others}] ${body}))`,
  ]);
  const operands = unknownOperands.map((numbers) => `[${numbers} ${others.replace(/\b[vms] /g, "")}]`);
  return {
    "tools.clj": namespace(
      "tools",
      [],
      [tools, hasEffects ? effectfulTools : "", traits.includes("reducibles") ? reducibleTools : ""],
    ),
    "stages.clj": namespace(
      "stages",
      ["tools"],
      factored.flatMap(({ far }) => far),
    ),
    "program.clj": namespace(
      "program",
      ["tools", "stages"],
      [hasEffects ? macroState : "", `(def operands [${operands.join(" ")}])`, ...cases],
    ),
  };
}

/** The expressions for which two runs of their program printed different lines. */
export function differences(expressions: readonly string[], expected: string, actual: string) {
  const [wanted, got] = [expected.split("\n"), actual.split("\n")];
  return expressions.flatMap((code, index) => {
    const lines = Array.from(
      { length: linesPerExpression },
      (_, offset) => index * linesPerExpression + offset,
    );
    const line = lines.find((number) => wanted[number] !== got[number]);
    return line === undefined
      ? []
      : [{ code, operands: line % linesPerExpression, expected: wanted[line], actual: got[line] }];
  });
}
