// Properties of the standard library. Each samples its cases into one program, which runs on both engines.
// PROPERTY_SCALE=50 takes fifty times as many.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CompileError } from "../../src/diagnostics/diagnostic.ts";
import { printForm } from "../../src/reader/print.ts";
import { readAll } from "../../src/reader/reader.ts";
import { onInterpreter, onJanet } from "../support/engines.ts";
import { janet } from "../support/processes.ts";

const scale = Number(process.env.PROPERTY_SCALE ?? 1);

function sample<Value>(arbitrary: fc.Arbitrary<Value>, count: number): Value[] {
  return fc.sample(arbitrary, { seed: 7, numRuns: count * scale });
}

function literal(value: string): string {
  return printForm({ kind: "string", value });
}

const nearPowerOfTwo = fc
  .tuple(
    fc.constantFrom(0n, 24n, 31n, 32n, 48n, 53n, 63n, 64n, 128n),
    fc.bigInt(-2n, 2n),
    fc.constantFrom(1n, -1n),
  )
  .map(([power, offset, sign]) => sign * (2n ** power + offset));
const integer = fc.oneof(nearPowerOfTwo, fc.bigInt(), fc.bigInt(-(2n ** 64n), 2n ** 64n));

function gcd(a: bigint, b: bigint): bigint {
  return b === 0n ? (a < 0n ? -a : a) : gcd(b, a % b);
}

function arithmetic(a: bigint, b: bigint): string {
  const common = gcd(a, b) * (b < 0n ? -1n : 1n);
  const ratio = b === common ? `${a / common}` : `${a / common}/${b / common}`;
  return [a + b, a - b, a * b, a / b, a % b, ((a % b) + b) % b, ratio, a < b, a === b].join(" ");
}

const name = fc.stringMatching(/^[a-zé*!?<][a-z0-9é*+!?<'-]{0,4}$/).filter((word) => word !== "nil");
const scalar = fc.oneof(
  integer.map(String),
  fc.tuple(integer, fc.integer({ min: 1, max: 99 })).map(([top, bottom]) => `${top}/${bottom}`),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential()),
  fc.tuple(fc.integer(), fc.nat(999)).map(([whole, part]) => `${whole}.${part}M`),
  fc.string({ unit: "binary" }).map(literal),
  fc.integer({ min: 0, max: 0x2fff }).map((code) => `\\u${code.toString(16).padStart(4, "0")}`),
  fc.tuple(fc.constantFrom("", ":", "a.b/", ":a.b/"), name).map((parts) => parts.join("")),
  fc.constantFrom("nil", "true", "0x1F", "017", "2r101", "7N", "##Inf", "\\newline", "\\o101", "\\(", "/"),
);
const { data } = fc.letrec<{ data: string }>((tie) => ({
  data: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("data"), { maxLength: 3 }).map((items) => `[${items.join(" ")}]`),
    fc.array(tie("data"), { maxLength: 3 }).map((items) => `(${items.join(", ")})`),
    fc.tuple(tie("data"), tie("data")).map(([key, value]) => `{${key} ; note\n ${value}}`),
    fc.tuple(fc.constantFrom("'", "@", "#_x ", "#'"), tie("data")).map((parts) => parts.join("")),
    tie("data").map((item) => `#{${item}}`),
  ),
}));

const scraps = [
  ..."()[]{}\"\\#^'@~:;/.-+%_ \n0189aeNMrxué",
  "#{",
  "#:",
  "##",
  "#_",
  "^:a ",
  "nil",
  "\\u00",
  "1/",
];
// The compiler's reader leaves a tag for the analyzer to judge, and does not look into a discarded ##.
const noise = fc
  .array(fc.constantFrom(...scraps), { maxLength: 7 })
  .map((parts) => parts.join(""))
  .filter((text) => !/#[^{("#:_'^]/.test(text.replaceAll("##", "")) && !/#_.*##/s.test(text));

function compilerReads(text: string): boolean {
  try {
    return readAll(text).length > 0;
  } catch (error) {
    if (error instanceof CompileError && error.diagnostic.span) return false;
    throw error;
  }
}

describe.each([
  ["janet", onJanet, !janet],
  ["the interpreter", onInterpreter, false],
] as const)("on %s", (_, run, isSkipped) => {
  const check = test.skipIf(isSkipped);
  const lines = (source: string): string[] => run(source).trimEnd().split("\n");

  check("integer arithmetic agrees with BigInt", () => {
    const pairs = sample(fc.tuple(integer, integer), 300).filter(([, b]) => b !== 0n);
    const source = `(doseq [[a b] (partition 2 [${pairs.flat().join(" ")}])]
      (apply println (map str [(+' a b) (-' a b) (*' a b) (quot (bigint a) b) (rem a b) (mod a b)
                               (/ (bigint a) b) (< a b) (= a b)])))`;
    expect(lines(source)).toEqual(pairs.map(([a, b]) => arithmetic(a, b)));
  });

  check("the program reads data as the compiler does, and reads back what it prints", () => {
    const cases = sample(data, 200).map((text) => `[${literal(text)} (quote ${text})]`);
    const source = `(def cases [${cases.join("\n")}])
      (doseq [[text form] cases
              :let [printed (pr-str form)]
              :when (not (and (= form (read-string text) (read-string printed)) (= printed (pr-str (read-string text)))))]
        (prn text))
      (prn (count cases))`;
    expect(lines(source)).toEqual([String(cases.length)]);
  });

  check("the program rejects the same noise as the compiler, with an exception of its own", () => {
    const texts = sample(noise, 400).map((text) => `[${text}]`);
    const source = `(doseq [text [${texts.map(literal).join(" ")}]]
      (println (try (let [in (java.io.PushbackReader. (java.io.StringReader. text) 4)]
                      (while (not= ::end (read in false ::end)))
                      true)
                    (catch RuntimeException e
                      (if (some #(or (instance? NullPointerException %) (instance? ClassCastException %)) [e (ex-cause e)])
                        :fault
                        false)))))`;
    const differing = lines(source).flatMap((verdict, index) => {
      const text = texts[index] as string;
      return verdict === String(compilerReads(text)) ? [] : [`${text} gives ${verdict}`];
    });
    expect(differing).toEqual([]);
  });
});
