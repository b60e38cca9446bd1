import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "../support/files.ts";
import { engines, janet, runJanet, runJolt } from "../support/processes.ts";

test.each(engines)("running code calls the compiler on %s", (engine) => {
  const cwd = join(packageRoot, "fixtures", "live");
  const stdout = readFileSync(join(cwd, "evaluating.out"), "utf8");
  expect(runJolt(["run", "--engine", engine, "evaluating.clj"], { cwd })).toEqual({
    status: 0,
    stdout,
    stderr: "",
  });
});

test.each(engines)("running code catches compile errors on %s", (engine) => {
  const cwd = join(packageRoot, "fixtures", "live");
  const { stdout } = runJolt(["run", "--engine", engine, "compile_errors.clj"], { cwd });
  expect(stdout).toBe(readFileSync(join(cwd, "compile_errors.out"), "utf8"));
});

describe("a program that uses eval", () => {
  const program = `(ns app)
(defmacro noisy [] (println "expanding") 1)
(defn helper [form] (eval form))
(defmacro computed [form] (helper form))
(defn -main [& args]
  (prn args (noisy) (computed (+ 1 2)) (macroexpand '(when a)) (eval (read)))
  (System/exit 3))`;

  test.skipIf(!janet)("runs with its arguments, input and status, and expands each macro once", () => {
    const cwd = temporaryFolder({ "app.clj": program });
    expect(runJolt(["run", "app.clj", "a"], { cwd, input: "(* 2 3)" })).toEqual({
      status: 3,
      stdout: 'expanding\n("a") 1 3 (if a (do)) 6\n',
      stderr: "",
    });
  });

  test("compiles with a warning where only the compiler would do, and throws there", () => {
    const cwd = temporaryFolder({ "app.clj": program.replace('(println "expanding") ', "") });
    const { ok, diagnostics } = compileProject({ paths: ["app.clj"], outDir: "out", cwd });
    expect(ok).toBe(true);
    expect(diagnostics).toMatchObject([
      { severity: "warning", message: expect.stringContaining("eval needs the compiler"), span: { line: 6 } },
    ]);
    if (!janet) return;
    const { status, stderr } = runJanet(["out/app.janet"], { cwd, input: "1" });
    expect([status, stderr]).toEqual([1, expect.stringContaining("eval needs the compiler")]);
  });

  test.skipIf(!janet)("compiled, runs a literal that is evaluated outside any function", () => {
    const source = `(def x 1) (let [x 2] (prn x (eval '(when x (inc x)))))
      (prn (try (eval '(missing)) (catch Throwable _ :failed)))`;
    const cwd = temporaryFolder({ "app.clj": source });
    compileProject({ paths: ["app.clj"], outDir: "out", cwd });
    expect(runJanet(["out/app.janet"], { cwd }).stdout).toBe("2 2\n:failed\n");
  });

  test.skipIf(!janet)("compiled, throws what no handler of exceptions swallows", () => {
    const source =
      "(prn (try (try (eval (list '+ 1)) (catch Exception _ :swallowed)) (catch Error e (class e))))";
    const cwd = temporaryFolder({ "app.clj": source });
    compileProject({ paths: ["app.clj"], outDir: "out", cwd });
    expect(runJanet(["out/app.janet"], { cwd }).stdout).toBe("jolt.UnavailableError\n");
  });
});
