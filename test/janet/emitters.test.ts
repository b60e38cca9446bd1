import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { emitData } from "../../src/janet/data-emitter.ts";
import type { JanetForm } from "../../src/janet/forms.ts";
import { emitText } from "../../src/janet/text-emitter.ts";
import { temporaryFolder } from "../support/files.ts";
import { startJanet } from "../support/janet-client.ts";
import { brackets, call, root, text } from "../support/janet-forms.ts";
import { janet, runJanet } from "../support/processes.ts";

describe("layout", () => {
  test("definitions, clauses and bindings", () => {
    const recurse = (by: number): JanetForm => call("fib", root("-", "n", by));
    const long = (name: string): JanetForm => call(name, text("x".repeat(45)));
    const forms = [
      call("def", "a", 1),
      call("var", "b", { kind: "array", items: [{ kind: "nil" }, { kind: "char", code: 97 }] }),
      root(
        "defn",
        "fib",
        brackets("n"),
        call("if", root("<", "n", 2), "n", root("+", recurse(1), recurse(2))),
      ),
      root(
        "defn-",
        "f",
        text('Says "hi".\nTwice.'),
        brackets("x"),
        root("cond", "x", 1, long("p"), long("q"), 3),
      ),
      root("let", brackets("x", 1, "y", 2), call("while", "x", root("jolt/try", call("g"), call("h")))),
      call("combine", long("first"), call("fn", brackets("x"), long("second"))),
    ];
    expect(emitText(forms)).toMatchInlineSnapshot(`
      "(def a 1)
      (var b @[nil 'a])

      (defn fib [n]
        (if (< n 2)
          n
          (+ (fib (- n 1)) (fib (- n 2)))))

      (defn- f
        \`\`Says "hi".
        Twice.\`\`
        [x]
        (cond
          x 1
          (p "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx")
            (q "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx")
          3))

      (let [x 1
            y 2]
        (while x
          (jolt/try
            (g)
            (h))))

      (combine (first "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx")
               (fn [x] (second "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx")))
      "
    `);
  });

  test("long and deep forms stay linear in size", () => {
    const items = Array.from({ length: 200_000 }, (_, value): JanetForm => ({ kind: "number", value }));
    const lines = emitText([{ kind: "array", items }]).split("\n");
    expect(lines.every((line) => line.length <= 101)).toBe(true);
    expect(lines.join(" ").match(/\d+/g)).toHaveLength(items.length);

    let deep = call("f");
    for (let depth = 0; depth < 1000; depth++) deep = call("f", depth, deep);
    expect(emitText([deep]).length).toBeLessThan(300_000);
  });
});

test("the data emitter keeps globals apart from symbols", () => {
  expect(emitData(root("+", "+", brackets({ kind: "keyword", name: "k" }, { kind: "nil" })))).toEqual({
    tuple: [{ global: "+" }, { symbol: "+" }, { brackets: [{ keyword: "k" }, null] }],
  });
});

async function runAsText(forms: JanetForm[]): Promise<string> {
  const { stdout, stderr } = runJanet([join(temporaryFolder({ "a.janet": emitText(forms) }), "a.janet")]);
  return stdout + stderr;
}

async function runAsData(forms: JanetForm[]): Promise<string> {
  const { evaluate, streams } = startJanet(janet);
  expect(await evaluate(...forms)).toHaveProperty("value");
  return streams.out;
}

const awkward = fc.constantFrom(..."\"\\`\n\r\t\0 #;'~,|@:()[]{}.-+0é😀\u2028\ufeff", "nil");
const samples = (arbitrary: fc.Arbitrary<string>): string[] =>
  fc.sample(arbitrary, { numRuns: 400, seed: 1 });
const texts = [...samples(fc.string({ unit: awkward })), ...samples(fc.string({ unit: "binary" }))];
const printBytes = (form: JanetForm): JanetForm =>
  root("printf", text("%j %j"), root("type", form), root("string/bytes", form));
const bytesOf = (type: string, value: string): string => `:${type} (${Buffer.from(value).join(" ")})\n`;

describe.skipIf(!janet).each([
  ["text", runAsText],
  ["data", runAsData],
])("Janet reads back what the %s emitter writes", (_, run) => {
  test("strings", async () => {
    expect(await run(texts.map(text).map(printBytes))).toBe(texts.map((s) => bytesOf("string", s)).join(""));
  });

  test("keywords", async () => {
    const forms = texts.map((name) => printBytes({ kind: "keyword", name }));
    expect(await run(forms)).toBe(texts.map((name) => bytesOf("keyword", name)).join(""));
  });

  test("characters", async () => {
    const codes = [...Array(0x300).keys(), 0x2028, 0xfeff, 0x1f600, 0x10ffff];
    const forms = codes.map((code) => printBytes({ kind: "char", code }));
    expect(await run(forms)).toBe(
      codes.map((code) => bytesOf("symbol", String.fromCodePoint(code))).join(""),
    );
  });

  test("numbers, to the last bit", async () => {
    const edges = [0, -0, 1e23, 2 ** 53 + 2, 9007199254740993e3, 5e-324, 2.225073858507201e-308, 0.1 + 0.2];
    const doubles = fc.sample(fc.double({ noNaN: true }), { numRuns: 10_000, seed: 1 });
    const decimals = Array.from({ length: 6000 }, (_, n) =>
      Number(`${(n % 9) + 1}e${Math.floor(n / 9) - 330}`),
    );
    const numbers = [...edges, Number.MAX_VALUE, -Infinity, ...doubles, ...decimals];
    const output = await run(numbers.map((value) => root("printf", text("%.17e"), value)));
    expect(output.trimEnd().replaceAll("inf", "Infinity").split("\n").map(Number)).toEqual(numbers);
    expect(await run([root("print", root("nan?", Number.NaN))])).toBe("true\n");
  });
});

test.skipIf(!janet)("a docstring keeps its exact text", async () => {
  const docstrings = [...texts, ...samples(fc.string({ unit: fc.constantFrom(...'a \n`"') }))];
  const forms = docstrings.flatMap((docstring) => [
    call("def", "x", text(docstring), 1),
    printBytes(call(root("dyn", call("quote", "x")), { kind: "keyword", name: "doc" })),
  ]);
  expect(await runAsText(forms)).toBe(docstrings.map((docstring) => bytesOf("string", docstring)).join(""));
});
