import { join } from "node:path";
import { expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { temporaryFolder } from "../support/files.ts";
import { janet, runJanet, runJolt } from "../support/processes.ts";

const prelude = "(ns app (:require [clojure.core.async :as a :refer [<! <!! >! chan go]]))\n";

function compiled(text: string): string {
  const cwd = temporaryFolder({ "app.clj": prelude + text });
  expect(compileProject({ paths: ["app.clj"], outDir: ".", cwd }).diagnostics).toEqual([]);
  return cwd;
}

test("on the interpreter, core.async says that it needs janet", () => {
  const { status, stderr } = runJolt(["eval", "--engine", "interpreter", `${prelude}(go 1)`]);
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringContaining("core.async needs janet"),
  });
});

test.skipIf(!janet)("100,000 go blocks wait on one channel, and one that fails is reported", () => {
  const folder = compiled(`(let [c (chan)]
    (<!! (go (throw (ex-info "boom" {}))))
    (dotimes [i 100000] (go (>! c i)))
    (println (<!! (a/reduce + 0 (a/take 100000 c)))))`);
  expect(runJanet([join(folder, "app.janet")])).toEqual({
    status: 0,
    stdout: "4999950000\n",
    stderr: expect.stringMatching(/boom.*\n.*app\.clj:3/),
  });
});

test.skipIf(!janet)("a parked go block does not keep a Janet program that imports it alive", () => {
  const cwd = compiled("(go (<! (chan))) (defn twice [n] (<!! (go (* 2 n))))");
  expect(runJanet(["-e", "(import /app) (print (app/twice 21))"], { cwd })).toMatchObject({
    status: 0,
    stdout: "42\n",
  });
});

test.skipIf(!janet)("blocks that are ready run before a read of standard input", () => {
  const folder = compiled('(go (println "name?")) (println (read-line))');
  expect(runJanet([join(folder, "app.janet")], { input: "Ada\n" }).stdout).toBe("name?\nAda\n");
});
