import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readTree, temporaryFolder } from "../support/files.ts";
import { janet, runJolt } from "../support/processes.ts";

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
