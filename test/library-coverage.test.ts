import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { absentVarsPage, clojureVars, isProvided, pagePath } from "../scripts/absent-vars/page.ts";
import { partId } from "../src/analyzer/globals.ts";
import { standardLibrary } from "../src/library/built-library.ts";
import { runJolt } from "./support/processes.ts";

test("docs/absent-vars.md is current (npm run docs:absent)", () => {
  expect(readFileSync(pagePath, "utf8")).toBe(absentVarsPage());
});

test("each public var has a docstring", () => {
  const ids = clojureVars().flatMap(({ ns, names }) => names.map((name) => `${ns}/${name}`));
  const isDocumented = (id: string): boolean =>
    JSON.stringify(standardLibrary().code(partId(id, "described-var"))).includes('"name":"doc"');
  expect(ids.filter((id) => isProvided(id) && !isDocumented(id))).toEqual([]);
});

test("an absent var is a warning, and throws only when it is reached", () => {
  const source = "(defn f [x] (bean x)) (try (f 1) (catch Error e (ex-message e)))";
  const { stdout, stderr } = runJolt(["eval", "--engine", "interpreter", source]);
  expect(stderr).toContain("1:14: warning: clojure.core/bean is not available in Jolt");
  expect(stdout).toContain("clojure.core/bean is not available in Jolt");
});
