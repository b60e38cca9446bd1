import type { Sources } from "./engines.ts";
import type { Trait } from "./expressions.ts";
import {
  changes,
  effectfulTools,
  laterDefinitions,
  macroState,
  redefinable,
  reducibleTools,
  tools,
} from "./preludes.ts";

const others = 'v [1 2 3] m {:p 1 :r 5} s "x,1"';
const unknownOperands = ["3 -4 5", "0.5 2.0 -1.25", "9007199254740991 2 -9007199254740992"];
const knownOperands = ["a 7 b -2 x 0", "a 1.5 b 9007199254740991 x 2", "a 2 b 3 x 1"];

/** How many lines a program prints for each expression. */
export const linesPerExpression: number = unknownOperands.length + 1;

const readsMacroState = /-now\)|enrol|level/;

/** Other names for the locals of some expressions: those that the compiler gives to its own, and Janet's. */
const renamings: readonly Readonly<Record<string, string>>[] = [
  {},
  { a: "result", b: "stopped", x: "value" },
  { a: "acc", b: "next-x", v: "result", m: "part" },
  { a: "value", b: "length", x: "result", v: "acc", m: "owner" },
];

function renamed(text: string, index: number): string {
  const names = renamings[index % renamings.length];
  return text.replace(/(?<=^|[\s([{])[abxvm](?=$|[\s)\]}])/g, (local) => names?.[local] ?? local);
}

const numbered = /-N\b/g;

/**
 * Moves each `«code»` and `‹code›` to a function, which goes to the other namespace at every second time that it can.
 * The vars that the code redefines go there for every third expression.
 */
function factor(code: string, index: number) {
  const [near, far]: [string[], string[]] = [[], []];
  const [redefines, areVarsFar] = [code.search(numbered) >= 0, index % 3 === 0];
  if (redefines) (areVarsFar ? far : near).push(redefinable);
  const innermost = /([«‹])([^«»‹›]*)[»›]/;
  let body = code;
  while (innermost.test(body))
    body = body.replace(innermost, (_, bracket: string, inner: string) => {
      const count = near.length + far.length;
      const staysNear = readsMacroState.test(inner) || inner.includes("near-") || (redefines && !areVarsFar);
      const isFar = (index + count) % 2 === 0 && !staysNear;
      const name = `${isFar ? "far" : "near"}-${index}-${count}`;
      const params = [..."abxvms"].filter((local) => inner.split(/[\s()[\]{}]/).includes(local)).join(" ");
      const call = `(${name} ${params})`;
      const recursion = bracket === "‹" ? `(when unlikely ${call}) ` : "";
      (isFar ? far : near).push(`(defn ${name} [${params}] ${recursion}${inner})`);
      return call;
    });
  const later = redefines && !areVarsFar ? (laterDefinitions[index % laterDefinitions.length] as string) : "";
  const own = (text: string): string => renamed(text.replace(numbered, `-${index}`), index);
  return { body: own(body), near: near.map(own), far: far.map(own), later: own(later) };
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
  const cases = factored.flatMap(({ body, near, later }, index) => [
    hasEffects ? (changes[index % changes.length] as string).replace("INDEX", String(index)) : "",
    ...near,
    `(defn case-${index} ${renamed("[a b x v m s]", index)} ${body})`,
    `(loop [i 0] (when-let [[a b x v m s] (get operands i)] (report ${index} (case-${index} a b x v m s)) (recur (inc i))))`,
    later,
    `(report ${index} (let ${renamed(`[${knownOperands[index % knownOperands.length]} ${others}]`, index)} ${body}))`,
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
