import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compileProject } from "../src/project/compile-project.ts";
import { temporaryFolder } from "./support/files.ts";

function compile(source: (target: string) => string) {
  const folder = temporaryFolder();
  const target = join(folder, "written.txt");
  const project = temporaryFolder({ "a.clj": source(JSON.stringify(target)) });
  return { ...compileProject({ paths: ["a.clj"], cwd: project }), wroteFile: existsSync(target) };
}

test("compiling does not run the program", () => {
  const { ok, wroteFile } = compile(
    (
      target,
    ) => `(def config {:n 1}) (def saved (spit ${target} config)) (spit ${target} config) (System/exit 3)
      (defmacro n [] (:n config)) (defmacro known? [s] (some? (resolve s))) (prn (n) (known? saved))`,
  );
  expect({ ok, wroteFile }).toEqual({ ok: true, wroteFile: false });
});

test("a form that a macro depends on may not write a file", () => {
  const { diagnostics, wroteFile } = compile(
    (target) => `(def seen (atom 0))\n(spit ${target} (swap! seen inc))\n(defmacro m [] @seen)\n(m)`,
  );
  expect(wroteFile).toBe(false);
  expect(diagnostics).toMatchObject([
    { severity: "error", message: expect.stringContaining("user/m"), span: { line: 2 } },
  ]);
});

test("scripts without a namespace do not see each other", () => {
  const project = temporaryFolder({ "s/a.clj": "(def only-a 1) (def x 1)", "s/b.clj": "(def x 2) only-a" });
  const { diagnostics } = compileProject({ paths: ["s"], cwd: project });
  expect(diagnostics.map(({ message }) => message)).toEqual(["unable to resolve symbol: only-a"]);
});
