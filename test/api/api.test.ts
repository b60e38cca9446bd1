import { describe, expect, onTestFinished, test } from "vitest";
import {
  analyze,
  CompileError,
  type ContextOptions,
  compileAndEval,
  compileAst,
  compileForm,
  createContext,
  ProgramError,
  readAll,
} from "../../src/index.ts";
import { janet } from "../support/processes.ts";

function context(options?: ContextOptions) {
  const opened = createContext(options);
  onTestFinished(() => opened.close());
  return opened;
}

test("compileForm gives Janet text", () => {
  expect(compileForm("(+ 1 2)")).toBe("(+ 1 2)\n");
});

test("compileAst keeps a core function apart from a symbol", () => {
  expect(compileAst("(defn f [x] (first x))")).toEqual({
    tuple: [
      { global: "defn" },
      { symbol: "f" },
      { brackets: [{ symbol: "x" }] },
      { tuple: [{ global: "clj/first" }, { symbol: "x" }] },
    ],
  });
});

test("analyze expands macros and resolves names", () => {
  expect(analyze("(when true inc)")).toMatchObject({
    op: "if",
    consequent: { op: "global", id: "clojure.core/inc" },
  });
});

test("readAll locates each form", () => {
  expect(readAll("a\n [1]")).toMatchObject([{ name: "a" }, { kind: "vector", span: { line: 2, column: 2 } }]);
});

test("bad source throws a located CompileError", () => {
  expect(() => compileForm("(inc\n  nope)")).toThrow(CompileError);
  expect(() => compileForm("(inc\n  nope)")).toThrow(
    expect.objectContaining({
      diagnostic: expect.objectContaining({ span: expect.objectContaining({ line: 2, column: 3 }) }),
    }),
  );
});

test("a macro sees a def that an earlier call compiled", () => {
  const shared = context();
  compileForm("(def base 40) (defmacro answer [] (+ base 2))", shared);
  expect(compileForm("[(answer) base]", shared)).toBe("(jolt/vector 42 base)\n");
});

for (const engine of ["janet", "interpreter"] as const) {
  describe.skipIf(engine === "janet" && !janet)(`compileAndEval on ${engine}`, () => {
    test("gives the printed value, and its data where that reads back", async () => {
      const session = context({ engine });
      expect(await compileAndEval("(def n 2) [n 1.0]", session)).toMatchObject({
        printed: "[2 1.0]",
        value: {
          kind: "vector",
          items: [
            { kind: "long", value: 2 },
            { kind: "double", text: "1" },
          ],
        },
      });
      expect((await compileAndEval("(def n 3)", session)).printed).toBe("#'user/n");
      expect((await compileAndEval("[inc]", session)).value).toBeUndefined();
    });

    test("shares definitions with compileForm, and repeats no effect", async () => {
      let output = "";
      const session = context({ engine, onOutput: (text) => (output += text) });
      compileForm('(println "only compiled") (def a 20)', session);
      await compileAndEval("(def b (do (println :once) (inc a))) (defmacro both [] (+ a b))", session);
      expect(compileForm("(both)", session)).toBe("41\n");
      expect(output).toBe(":once\n");
    });

    test("goes on after an exception, and a redefinition reaches callers", async () => {
      const session = context({ engine });
      await compileAndEval("(defn f [] 1) (defn g [] (f))", session);
      await expect(compileAndEval('(throw (ex-info "no" {}))', session)).rejects.toThrow(ProgramError);
      expect((await compileAndEval("(defn f [] 2) (g)", session)).printed).toBe("2");
    });
  });
}
