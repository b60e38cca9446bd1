import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CompileError } from "../../src/diagnostics/diagnostic.ts";
import { double, type Form, keyword, symbol } from "../../src/reader/forms.ts";
import { printForm } from "../../src/reader/print.ts";
import { IncompleteInput, type ReadContext, readAll, readForms } from "../../src/reader/reader.ts";

const context: ReadContext = {
  currentNamespace: () => "app",
  resolveAlias: (alias) => (alias === "s" ? "clojure.string" : undefined),
  qualify: (name) => ({ ...name, ns: name.ns ?? "app" }),
};

function read(text: string): Form[] {
  return [...readForms({ path: "a.clj", text }, context)];
}

function reprint(text: string): string {
  return read(text).map(printForm).join(" ").replaceAll("clojure.core/", "");
}

function failure(text: string): CompileError {
  try {
    read(text);
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
  throw new Error(`${text} was read without error`);
}

function withoutSpans(forms: readonly Form[]): unknown {
  return JSON.parse(JSON.stringify(forms, (key, value: unknown) => (key === "span" ? undefined : value)));
}

describe("syntax", () => {
  test.each([
    ["nil true false", "nil true false"],
    ["0 -0 +7 0x1F -017 2r101 36rZN", "0 0 7 31 -15 5 1283"],
    ["1N 0x10N 9223372036854775807 9223372036854775808", "1N 16N 9223372036854775807 9223372036854775808N"],
    ["1. 1e3 -0.0 1.5e-7 1e21 ##Inf ##-Inf ##NaN", "1.0 1000.0 -0.0 1.5E-7 1.0E21 ##Inf ##-Inf ##NaN"],
    ["4/6 -4/2 1.50M", "2/3 -2 1.50M"],
    [String.raw`\a \( \, \newline \u0041 \o101 \é \u`, String.raw`\a \( \, \newline \A \A \é \u`],
    [String.raw`"a\tb\"\\ \101 \uD83D\uDE00"`, String.raw`"a\tb\"\\ A 😀"`],
    [String.raw`#"\d\"x"`, String.raw`#"\d\"x"`],
    ["a/b / a// a' a#b % - .5 λ String/1", "a/b / a// a' a#b % - .5 λ String/1"],
    [":a :a/b :1 :/ ::a ::s/a", ":a :a/b :1 :/ :app/a :clojure.string/a"],
    ["'a @a #'a ~a ~@a", "(quote a) (deref a) (var a) (unquote a) (unquote-splicing a)"],
    ["{:a 1,, :b #{[()]}}", "{:a 1, :b #{[()]}}"],
    ["#:a{:b 1 c 2 :_/d 3 :e/f 4}", "{:a/b 1, a/c 2, :d 3, :e/f 4}"],
    ["#::{:a 1} #::s {:a 1}", "{:app/a 1} {:clojure.string/a 1}"],
    ['#inst "2020" #my/tag [1]', '#inst "2020" #my/tag [1]'],
    ["a ; b\n#!c\nd #_e #_#_f g [#_h] '#_i j", "a d [] (quote j)"],
    ["#?(:cljs 1 :clj 2) #?(:jolt 3 :clj 4) #?(:cljs 5) #?(:bb 6 :default 7)", "2 3 7"],
    ["[1 #?@(:clj [2 3]) #?@(:cljs [4])] {#?@(:clj (:a 1))}", "[1 2 3] {:a 1}"],
    ["'#?(:cljs a) b #_#?(:cljs c) d e", "(quote b) e"],
    ["#?(:cljs [::nope/a #::nope{} ^js #js {} #=(a)] :clj 1) #_::nope/a", "1"],
    ['#{#"a" #"a"} #{1 1.0}', '#{#"a" #"a"} #{1 1.0}'],
    ["`a `:k `() `[a ~b]", "(quote app/a) :k (list) [(quote app/a) b]"],
    ["`(1 ~b) `(1 2 ~@b 3)", "(template-seq 1 b) (template-concat (list 1 2) b (list 3))"],
    ["`[~@a] `#{1}", "(vec (template-concat a)) (apply hash-set (template-concat (list 1)))"],
    ["`^:k a", "(with-meta (quote app/a) (apply hash-map (template-concat (list :k true))))"],
    ["``~~a", "a"],
  ])("%s", (text, printed) => expect(reprint(text)).toBe(printed));

  test("#(…) names its parameters", () => {
    expect(reprint("#(f %2 % %&)").replace(/__\d+/g, "")).toBe("(fn* [p1# p2# & rest#] (f p2# p1# rest#))");
  });

  test("outer metadata wins", () => {
    const [form] = read('^:a ^Outer ^[long] ^{:a 1} ^"Inner" x');
    expect(form?.kind === "symbol" && form.meta && printForm(form.meta)).toBe(
      "{:tag Outer, :a true, :param-tags [long]}",
    );
  });

  test("an auto-gensym is shared within one template only, and is the same on every run", () => {
    const text = "`[x# x#] `x#";
    const [first, second, third] = reprint(text).match(/x__\d+__auto__/g) ?? [];
    expect(first).toBe(second);
    expect(third).not.toBe(first);
    expect(reprint(text)).toContain(first);
    expect(reprint("`x#")).not.toContain(first);
  });

  test("a shebang, a byte order mark and CRLF change nothing", () => {
    const text = '(a "b\nc" #"d\ne")\n`x#\n';
    expect(reprint(`\ufeff#!/usr/bin/env jolt\r\n${text.replaceAll("\n", "\r\n")}`)).toBe(reprint(text));
  });

  test("forms have spans", () => {
    const [first, second] = read('\ufeff"a\r\nb"\r\n  \'(c)');
    expect(first?.span).toMatchObject({ line: 1, column: 1, start: 1, end: 7 });
    expect(second?.span).toMatchObject({ line: 3, column: 3, start: 11, end: 15 });
  });

  test("each form is read in the context of its time, and before a later error", () => {
    let namespace = "first";
    const forms = readForms(
      { path: "a.clj", text: "::a ::a (" },
      { ...context, currentNamespace: () => namespace },
    );
    expect(forms.next().value).toMatchObject({ ns: "first" });
    namespace = "second";
    expect(forms.next().value).toMatchObject({ ns: "second" });
    expect(() => forms.next()).toThrow("unclosed (");
  });
});

describe("errors", () => {
  test.each([
    ["(a\n [b]", "1:1 unclosed ("],
    ["'#{", "1:2 unclosed #{"],
    ['(a "b', "1:4 unclosed string"],
    ['#"a', "1:1 unclosed regular expression"],
    ["a '", "1:3 expected a form after '"],
    ["#tag", "1:1 expected a form after #tag"],
    ["#?", "1:1 expected ( after #?"],
    ["\\", "1:1 expected a character after \\"],
  ])("more text could complete %j", (text, expected) => {
    const error = failure(text);
    expect(`${error.diagnostic.span?.line}:${error.diagnostic.span?.column} ${error.message}`).toBe(expected);
    expect(error).toBeInstanceOf(IncompleteInput);
  });

  test.each([
    ["a)", "2 unmatched delimiter )"],
    ["'(a]", "4 unmatched delimiter ], expected )"],
    ["(')", "2 expected a form after '"],
    ["{:a}", "1 a map needs an even number of forms"],
    ["{:a 1 :a 2}", "7 duplicate key :a in a map"],
    ["#{[1] (1N)}", "7 duplicate key (1N) in a set"],
    ["#:a{:b 1 :a/b 2}", "10 duplicate key :a/b in a map"],
    ["1x", "1 invalid number 1x"],
    ["09", "1 invalid number 09"],
    ["1/0", "1 invalid number 1/0"],
    ["a/", "1 invalid symbol a/"],
    [":a:", "1 invalid keyword :a:"],
    ["::x/a", "1 unknown alias x"],
    ["\\foo", "1 unsupported character \\foo"],
    ['"a\\qb"', "3 unsupported escape \\q in a string"],
    ["#(#())", "3 #(…) cannot be nested"],
    ["#(%x)", "3 invalid parameter %x"],
    ["^:a 1", "1 cannot attach metadata to 1"],
    ["`~@a", "2 ~@ has no collection to splice into"],
    ["#?@(:clj [1])", "1 #?@ cannot splice at the top level"],
    ["#?(clj 1)", "4 invalid feature clj"],
    ["#=(+ 1 2)", "1 #= is not supported"],
    ["##Big", "1 unknown value ##Big"],
  ])("%s", (text, expected) => {
    const error = failure(text);
    expect(`${error.diagnostic.span?.column} ${error.message}`).toBe(expected);
    expect(error).not.toBeInstanceOf(IncompleteInput);
  });

  test.each(["[", "'", "#?(:clj "])("deep nesting of %s is an error, not a stack overflow", (opener) => {
    expect(failure(`${opener.repeat(50_000)}a`).message).toMatch(/nested more than \d+ deep/);
  });
});

describe("properties", () => {
  const name = fc.stringMatching(/^[a-m*!?<>][a-z0-9*!?<>.'#-]{0,6}$/).filter((text) => text !== "false");
  const namespace = fc.option(name, { nil: undefined });
  const atom: fc.Arbitrary<Form> = fc.oneof(
    fc.constant<Form>({ kind: "nil" }),
    fc.boolean().map((value): Form => ({ kind: "boolean", value })),
    fc.maxSafeInteger().map((value): Form => ({ kind: "long", value })),
    fc.bigInt().map((value): Form => ({ kind: "bigint", digits: String(value) })),
    fc.double().map(double),
    fc.string({ unit: "binary" }).map((value): Form => ({ kind: "string", value })),
    fc.integer({ min: 0, max: 0x2fff }).map((code): Form => ({ kind: "char", code })),
    fc.tuple(name, namespace).map((parts) => symbol(...parts)),
    fc.tuple(name, namespace).map((parts) => keyword(...parts)),
  );
  const form = fc.letrec<{ form: Form }>((tie) => {
    const keys = fc.uniqueArray(atom, { selector: (key) => printForm(key).replace(/N$/, ""), maxLength: 4 });
    const items = fc.array(tie("form"), { maxLength: 4 });
    return {
      form: fc.oneof(
        { maxDepth: 4 },
        atom,
        fc.record({ kind: fc.constantFrom("list", "vector"), items }),
        fc.record({ kind: fc.constant("set"), items: keys }),
        fc
          .tuple(keys, tie("form"))
          .map(([all, value]): Form => ({ kind: "map", items: all.flatMap((key) => [key, value]) })),
      ),
    };
  }).form;

  test("a printed form reads back as itself", () => {
    const readsBack = fc.property(form, (original) => {
      expect(withoutSpans(readAll(printForm(original)))).toEqual(withoutSpans([original]));
    });
    fc.assert(readsBack, { seed: 1, numRuns: 500 });
  });

  test("any text reads, or fails with a location", () => {
    const text = fc.string({ unit: fc.constantFrom(..."()[]{}#'`~@^\\\":/%&?_; \na1.-") });
    const readsOrLocates = fc.property(text, (source) => {
      try {
        return read(source).every((item) => item.span !== undefined);
      } catch (error) {
        return error instanceof CompileError && error.diagnostic.span !== undefined;
      }
    });
    fc.assert(readsOrLocates, { seed: 1, numRuns: 5000 });
  });
});
