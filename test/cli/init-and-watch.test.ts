import { spawn } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { readTree, temporaryFolder } from "../support/files.ts";
import { joltScript, runJolt } from "../support/processes.ts";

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
