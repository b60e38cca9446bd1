import { spawn } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { Rebuilder } from "../../src/watch/rebuilder.ts";
import { readTree, temporaryFolder } from "../support/files.ts";
import { janet, joltScript, runJanet, runJolt } from "../support/processes.ts";

interface Matcher {
  readonly pattern: { readonly regexp: string } & Record<string, number>;
  readonly background: { readonly beginsPattern: string; readonly endsPattern: string };
}

function initialised(): { cwd: string; matcherOf(label: string): Matcher } {
  const parent = temporaryFolder();
  expect(runJolt(["init", "Mön App"], { cwd: parent }).status).toBe(0);
  const cwd = join(parent, "Mön App");
  const { tasks } = JSON.parse(readFileSync(join(cwd, ".vscode/tasks.json"), "utf8"));
  const taskOf = (label: string) => tasks.find((task: { label: string }) => task.label === label);
  return { cwd, matcherOf: (label) => [taskOf(label).problemMatcher].flat().at(-1) };
}

/** What an editor would make of the output. */
function problems({ pattern: { regexp, ...groups } }: Matcher, output: string): Record<string, unknown>[] {
  return output.split("\n").flatMap((line) => {
    const match = new RegExp(regexp).exec(line);
    return match
      ? [Object.fromEntries(Object.entries(groups).map(([key, group]) => [key, match[group]]))]
      : [];
  });
}

describe("init", () => {
  test("its project passes its test, and its matchers find real faults", () => {
    const { cwd, matcherOf } = initialised();
    expect(runJolt(["test"], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Ran 1 tests"),
    });
    appendFileSync(join(cwd, "test/mon_app/core_test.clj"), "(deftest wrong\n  (is (= 1 2)))\n");
    expect(problems(matcherOf("jolt: test"), runJolt(["test"], { cwd }).stdout)).toEqual([
      { file: "test/mon_app/core_test.clj", line: "8", message: "FAIL in (wrong)" },
    ]);
    writeFileSync(join(cwd, "src/my file.clj"), '(inc)\n (prinln "a.clj:1:1: error: no")');
    expect(problems(matcherOf("jolt: build"), runJolt(["compile", "src"], { cwd }).stderr)).toEqual([
      {
        file: "src/my file.clj",
        line: "1",
        column: "1",
        severity: "warning",
        message: expect.stringContaining("inc"),
      },
      {
        file: "src/my file.clj",
        line: "2",
        column: "3",
        severity: "error",
        message: expect.stringContaining("prinln"),
      },
    ]);
  });

  test("it overwrites nothing", () => {
    const mine = { "deps.edn": "{}", ".vscode/tasks.json": "[]" };
    const cwd = temporaryFolder(mine);
    expect(runJolt(["init"], { cwd }).stdout).toContain("kept     deps.edn");
    expect(readTree(cwd)).toMatchObject(mine);
  });
});

describe("test", () => {
  const header = (ns: string): string => `(ns ${ns} (:require [clojure.test :refer :all]))\n`;
  const tree = {
    "test/a/core_test.clj": `${header("a.core-test")}(use-fixtures :each (fn [run] (println "around") (run)))
      (deftest passes (is (= 3 (eval '(+ 1 2)))))\n(deftest fails (is false))`,
    "test/b/core_test.clj": `${header("b.core-test")}(deftest throws (throw (ex-info "no" {})))`,
    "test/misplaced.clj": `${header("c.other")}(deftest passes (is true)) (deftest lost (is nil))`,
    "none/helper.clj": "(ns helper)",
  };

  test.for(["janet", "interpreter"])("on %s, it reports each failure at its own path", (engine, { skip }) => {
    if (engine === "janet" && !janet) skip();
    const { status, stdout } = runJolt(["test", "--engine", engine], { cwd: temporaryFolder(tree) });
    expect(stdout).toContain("FAIL in (fails) (test/a/core_test.clj:4)");
    expect(stdout).toContain("ERROR in (throws) (test/b/core_test.clj:2)");
    expect(stdout).toContain("FAIL in (lost) (test/misplaced.clj:2)");
    expect(stdout).toContain("Ran 5 tests containing 5 assertions.\n2 failures, 1 errors.");
    expect(status).toBe(1);
  });

  test.each([
    [["-t", "passes"], 0, /around.*Ran 2 tests/s],
    [["-n", "a.*", "-t", "a.core-test/fails"], 1, /Ran 1 tests/],
    [["-t", "absent"], 1, /no test named absent/],
    [["-n", "absent"], 1, /no test namespace matches absent/],
    [["none"], 1, /no test was found/],
  ])("%j exits with %i", (args, expected, output) => {
    const { status, stdout, stderr } = runJolt(["test", "--engine", "interpreter", ...args], {
      cwd: temporaryFolder(tree),
    });
    expect(stdout + stderr).toMatch(output);
    expect(status).toBe(expected);
  });
});

test("--watch follows saves, broken saves, new files and deleted ones", async () => {
  const { cwd, matcherOf } = initialised();
  const child = spawn(process.execPath, [joltScript, "compile", "src", "--watch", "--path", "lib"], { cwd });
  onTestFinished(() => void child.kill());
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const output = (): Record<string, string> => readTree(join(cwd, "out"));
  const until = (check: () => void): Promise<void> => vi.waitFor(check, { timeout: 20_000, interval: 20 });
  const catchesUp = (): Promise<void> => {
    const fresh = Object.fromEntries(compileProject({ cwd, paths: ["src"], searchPaths: ["lib"] }).files);
    return until(() => expect(output()).toEqual(fresh));
  };
  const saveByRename = (name: string, text: string): void => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, `${name}~`), text);
    renameSync(join(cwd, `${name}~`), join(cwd, name));
  };
  await catchesUp();

  const good = output();
  saveByRename("src/new/user.clj", "(ns new.user (:require [far.macros :as m])) (def x (m/answer))");
  await until(() => expect(log).toContain("jolt: 1 error;"));
  expect(output()).toEqual(good);

  for (const answer of [41, 42]) {
    saveByRename("lib/far/macros.clj", `(ns far.macros) (defmacro answer [] ${answer})`);
    await until(() => expect(output()["new/user.janet"]).toContain(`x ${answer}`));
  }
  for (const value of [1, 2, 3])
    appendFileSync(join(cwd, "src/mon_app/core.clj"), `(def v${value} ${value})`);
  await catchesUp();
  rmSync(join(cwd, "src/new"), { recursive: true });
  await catchesUp();
  for (const name of ["replaced", "added"]) {
    if (name === "replaced") rmSync(join(cwd, "src"), { recursive: true });
    saveByRename(`src/mon_app/${name}.clj`, `(ns mon-app.${name})`);
    await catchesUp();
  }

  const { beginsPattern, endsPattern } = matcherOf("jolt: watch").background;
  const [begun, ended] = [beginsPattern, endsPattern].map(
    (pattern) => () => log.match(new RegExp(pattern, "gm"))?.length,
  );
  await until(() => expect(ended?.()).toBe(begun?.()));
  expect(begun?.()).toBeGreaterThan(4);
});

test("compile removes the output of a deleted source, and nothing else", () => {
  const cwd = temporaryFolder({
    "src/app/kept.clj": "(ns app.kept)",
    "src/app/deep/gone.clj": "(ns app.deep.gone)",
    "test/app/kept_test.clj": "(ns app.kept-test)",
    "elsewhere/deep/script.clj": "1",
    "out/app/mine.janet": "(print 1)",
  });
  compileProject({ cwd, paths: ["src", "test", "elsewhere"], outDir: "out" });
  rmSync(join(cwd, "src/app/deep"), { recursive: true });
  compileProject({ cwd, paths: ["src"], outDir: "out" });
  expect(Object.keys(readTree(join(cwd, "out"))).sort()).toEqual([
    "app/kept.janet",
    "app/kept_test.janet",
    "app/mine.janet",
    "jolt-runtime.janet",
    "script.janet",
  ]);
});

test.skipIf(!janet)("programs that separate commands compile into one folder all run", () => {
  const cwd = temporaryFolder({
    "first one.clj": `(ns first-one (:require ["./twice" :as twice]))
      (defrecord R [x])
      (defn fail [] (throw (ex-info "no" {})))
      (let [f (sorted-map :k 1)] (prn (f :k) (->R (twice/of 2)) (.length "abc") (re-find #"b+" "abbc") 1/2))
      (fail)`,
    "twice.janet": "(defn of [x] (* 2 x))",
    "second.clj": "(println (reduce + (range 4)))",
  });
  const compile = (file: string) => compileProject({ cwd, paths: [file], outDir: "out" }).entry;
  const run = (entry?: string) => runJanet([join("out", entry ?? "")], { cwd });
  const first = compile("first one.clj");
  const alone = run(first);
  expect(alone.stdout).toBe('1 #first_one.R{:x 4} 3 "bb" 1/2\n');
  expect(alone.stderr).toContain("first one.clj:3");

  expect(run(compile("second.clj")).stdout).toBe("6\n");
  const shared = readTree(join(cwd, "out"));
  compile("second.clj");
  expect(readTree(join(cwd, "out"))).toEqual(shared);
  expect(run(first)).toEqual(alone);
});

test("a watching build whose last source goes takes its output along, and leaves that of others", () => {
  const cwd = temporaryFolder({ "src/mine.clj": "(prn (sort [2 1]))", "other.clj": "(prn 1)" });
  compileProject({ cwd, paths: ["other.clj"], outDir: "out" });
  const rebuilder = new Rebuilder({ cwd, paths: ["src"], outDir: "out" });
  rebuilder.build();
  rmSync(join(cwd, "src/mine.clj"));
  rebuilder.build();
  expect(Object.keys(readTree(join(cwd, "out"))).sort()).toEqual(["jolt-runtime.janet", "other.janet"]);
});

describe.skipIf(!janet)("the cache of run", () => {
  const setUp = (tree: Record<string, string>) => {
    const cwd = temporaryFolder(tree);
    const cache = join(cwd, "cache");
    const run = (env: NodeJS.ProcessEnv = {}) =>
      runJolt(["run", "main.clj"], { cwd, env: { JOLT_CACHE: cache, ...env } });
    return { cwd, cache, run };
  };

  test("it repeats warnings, and notices a changed source, a nearer one and its own damage", () => {
    const { cwd, cache, run } = setUp({
      "main.clj": "(require 'lib) (fn [] (inc)) (print lib/x)",
      "src/lib.cljc": "(ns lib) (def x 1)",
    });
    const first = run();
    expect(first).toMatchObject({ stdout: "1", stderr: expect.stringContaining("warning") });
    const stored = Object.keys(readTree(cache)).map((name) => join(cache, name));
    const identities = (): number[] => stored.map((path) => statSync(path).ino);
    const before = identities();
    expect(run()).toEqual(first);
    expect(identities()).toEqual(before);
    for (const path of stored.filter((name) => name.endsWith(".janet")))
      writeFileSync(path, "(print :damaged)");
    expect(run()).toEqual(first);
    writeFileSync(join(cwd, "src/lib.cljc"), "(ns lib) (def x 2)");
    expect(run().stdout).toBe("2");
    writeFileSync(join(cwd, "src/lib.clj"), "(ns lib) (def x 3)");
    expect(run().stdout).toBe("3");
    expect(run({ JOLT_CACHE: join(cwd, "main.clj") }).stdout).toBe("3");
  });

  test("it leaves out a program whose macro reads the environment", () => {
    const { run } = setUp({ "main.clj": '(defmacro mode [] (System/getenv "MODE")) (print (mode))' });
    expect(["a", "b"].map((MODE) => run({ MODE }).stdout)).toEqual(["a", "b"]);
  });
});
