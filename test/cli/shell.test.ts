import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../support/files.ts";
import { engines, janet, joltScript, runJolt, runProcess } from "../support/processes.ts";

const project = {
  "deps.edn": `{:aliases {:first {:main-opts ["-e" ":passed-over"]}
                          :app {:extra-paths ["app"] :main-opts ["-i" "set up.clj" "-e" "(require 'tool) level" "-m" "tool" "a b"]}
                          :prompt {:main-opts ["-e" "(def x 7)" "-r"]}
                          :bad {:main-opts ["-m" tool]}}}`,
  "set up.clj": "(def level 2)",
  "app/tool.clj": "(ns tool) (prn :loaded) (defn -main [& args] (prn args))",
  "my scrïpt": "\uFEFF(prn *command-line-args*)\r\n",
};

test.each(engines)("-e, - and -M on %s", (engine) => {
  const cwd = temporaryFolder(project);
  const run = (words: string[], input = "") => runJolt(["--engine", engine, ...words], { cwd, input }).stdout;
  expect(run(["-e", '(println "a") "b" (read-line)', "-e", "*command-line-args*", "x", "--help"], "in")).toBe(
    'a\n"b"\n"in"\n("x" "--help")\n',
  );
  expect(run(["-", "-e"], "(defn -main [& args] (prn (eval '(+ 1 2)) args))")).toBe('3 ("-e")\n');
  expect(run(["-M:first:app", "--help"])).toBe(':loaded\n2\n("a b" "--help")\n');
});

test("a file needs no command, and may be one", () => {
  const cwd = temporaryFolder({
    ...project,
    "bin/greet": '#!/usr/bin/env jolt\n(defn -main [who] (println "hi" who))',
  });
  expect(runJolt(["my scrïpt", "-m"], { cwd }).stdout).toBe('("-m")\n');
  chmodSync(join(cwd, "bin/greet"), 0o755);
  chmodSync(joltScript, 0o755);
  symlinkSync(joltScript, join(cwd, "bin/jolt"));
  const env = { PATH: join(cwd, "bin") + delimiter + process.env.PATH };
  expect(runProcess("greet", ["-V"], { cwd, env }).stdout).toBe("hi -V\n");
});

test("-r starts a REPL after the other options", () => {
  const options = { cwd: temporaryFolder(project), input: "[x *command-line-args*]" };
  expect(runJolt(["-M:prompt", '"\\'], options).stdout).toBe(`#'user/x\n[7 ("\\"\\\\")]\n`);
});

test.each([
  [
    ["run", "--engine", janet ? "janet" : "interpreter", "-"],
    1,
    /^<stdin>:2:2: error: unable to resolve symbol: oops/,
  ],
  [["-M:bad"], 1, /^deps.edn:4:50: error: :main-opts must be/],
  [["--nope", "a.clj"], 2, /unknown option '--nope'/],
  [["--profile-output", "set up.clj", "-e", "1"], 1, janet ? /refusing to overwrite/ : /needs janet/],
])("jolt %j fails", (words, status, message) => {
  const outcome = runJolt(words, { cwd: temporaryFolder(project), input: "\n(oops)" });
  expect(outcome).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
});

describe.skipIf(!janet)("--profile", () => {
  const program = `(ns app)
    (defn pause []
      (Thread/sleep 30)
      (println "paused"))
    (defn spin [deadline]
      (when (< (System/nanoTime) deadline)
        (recur deadline)))
    (defn -main []
      (pause)
      (spin (+ (System/nanoTime) 1e8))
      (throw (ex-info "the end" {})))`;

  test.each([
    ["a compiled program", program],
    ["a live one", `${program} (eval 1)`],
  ])("charges the lines of %s, however it ends", (_, source) => {
    const cwd = temporaryFolder({ "app.clj": source });
    const { status, stdout, stderr } = runJolt(["run", "--profile-output", "p.json", "app.clj"], { cwd });
    expect([status, stdout]).toEqual([1, "paused\n"]);
    expect(stderr).toMatch(/the end.*function\n.*% {2}app\/spin\n.*line\n.*% {2}app\/pause \(app.clj:3\)/s);
    const { shared, profiles } = JSON.parse(readFileSync(join(cwd, "p.json"), "utf8"));
    const { samples, weights } = profiles[1] as { samples: number[][]; weights: number[] };
    const stacks = samples.map((stack) => stack.map((frame) => shared.frames[frame].name).join(" "));
    const asleep = weights.filter((_, index) => stacks[index] === "app/-main:9 app/pause:3");
    expect(asleep.reduce((a, b) => a + b, 0)).toBeGreaterThan(25_000);
  });
});
