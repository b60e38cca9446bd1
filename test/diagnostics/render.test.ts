import { describe, expect, test } from "vitest";
import type { Diagnostic } from "../../src/diagnostics/diagnostic.ts";
import { diagnosticData, renderDiagnostic } from "../../src/diagnostics/render.ts";
import { nearestName } from "../../src/diagnostics/suggest.ts";
import { Locator } from "../../src/reader/locator.ts";

function errorAt(text: string, marked: string, hint?: string): Diagnostic {
  const start = text.indexOf(marked);
  const span = new Locator({ path: "a.clj", text }).span(start, start + marked.length);
  return { severity: "error", message: "bad", span, hint };
}

function lines(diagnostic: Diagnostic): string[] {
  return renderDiagnostic(diagnostic, { colour: false }).split("\n");
}

describe("renderDiagnostic", () => {
  test("shows the place, the line, a caret and the hint", () => {
    expect(lines(errorAt("1\r\n(foo bar)\r\n2", "bar", "Try baz."))).toEqual([
      "a.clj:2:6: error: bad",
      "  2 | (foo bar)",
      "    |      ^^^",
      "  hint: Try baz.",
    ]);
  });

  test("marks only the first line of a longer span", () => {
    expect(lines(errorAt("(a\n b)", "(a\n b)")).slice(1)).toEqual(["  1 | (a", "    | ^^"]);
  });

  test("keeps the caret under its text after tabs and wide characters", () => {
    expect(lines(errorAt('\t"日" x', "x")).slice(1)).toEqual(['  1 |     "日" x', "    |          ^"]);
  });

  test("cuts a long line around the span", () => {
    const [, source = "", caret = ""] = lines(errorAt(`${"a ".repeat(500)}X${" b".repeat(500)}`, "X"));
    expect(source.length).toBeLessThan(120);
    expect(source.indexOf("X")).toBe(caret.indexOf("^"));
  });

  test("needs no span", () => {
    expect(lines({ severity: "warning", message: "odd" })).toEqual(["warning: odd"]);
  });

  test("colours on request", () => {
    expect(renderDiagnostic(errorAt("x", "x"), { colour: true })).toContain("\x1b[1;31merror:\x1b[0m");
  });
});

test("diagnosticData gives both ends of the span", () => {
  expect(diagnosticData(errorAt(" (a\n b)", "(a\n b)"))).toEqual({
    path: "a.clj",
    line: 1,
    column: 2,
    endLine: 2,
    endColumn: 4,
    severity: "error",
    message: "bad",
    hint: null,
  });
});

test.each([
  ["prinln", "println"],
  ["mpa", "map"],
  ["redcue", "reduce"],
  ["x", undefined],
  ["frobnicate", undefined],
])("the name nearest to %s is %s", (name, nearest) => {
  expect(nearestName(name, ["print", "println", "max", "map", "reduced", "reduce", "y"])).toBe(nearest);
});
