// Input past the limits, awkward text, and a janet or a disk that fails.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readlinkSync, symlinkSync, utimesSync, watch } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { largestSourceBytes } from "../../src/diagnostics/limits.ts";
import { oldestJanet } from "../../src/janet/version-check.ts";
import { JanetProcess } from "../../src/runner/janet-process.ts";
import { onInterpreter, onJanet, outputOf, withCompiled } from "../support/engines.ts";
import { readTree, temporaryFolder } from "../support/files.ts";
import { lacks } from "../support/needs.ts";
import { engines, janet, joltScript, runJanet, runJolt, runProcess } from "../support/processes.ts";

test.each([
  [
    "a macro that nests without end",
    "(defmacro m [x] `(inc (m ~x)))\n(m 1)",
    /^a.clj:2:1: error: .*nested too deeply/,
  ],
  ["a macro that gives an endless sequence", "(defmacro m [] (range))\n(m)", /^a.clj:2:1: error: .*endless/],
  [
    "a source that is too large",
    " ".repeat(largestSourceBytes + 1),
    /^a.clj:1:1: error: .*larger than 16 MiB/,
  ],
  [
    "a bad byte after a replacement character",
    Buffer.concat([Buffer.from('\ufeff"\ufffd"\n"é'), Buffer.from([0xe9, 0x22])]),
    /^a.clj:2:3: error: .*not valid UTF-8/,
  ],
])("%s is refused where it stands", (_, source, heading) => {
  const { status, stderr } = runJolt(["check", "a.clj"], { cwd: temporaryFolder({ "a.clj": source }) });
  expect(stderr).toMatch(heading);
  expect(status).toBe(1);
});

describe("a macro that never ends", () => {
  const env = { JOLT_MACRO_SECONDS: "0.2" };
  const stopped = "error: the macro user/m did not finish within 0.2 s";

  test.each([
    ["loops", "(defmacro m [] (loop [] (recur)))"],
    ["sleeps", "(defmacro m [] (while true (Thread/sleep 50)))"],
    ["catches everything", "(defmacro m [] (while true (try (dorun (range)) (catch Throwable _))))"],
    ["returns a sequence that has no first item", "(defmacro m [] (filter neg? (range)))"],
    ["reads a var that has no value", "(def x (last (range))) (defmacro m [] x)"],
    ["expands another", "(defmacro n [] (last (range))) (defmacro m [] (macroexpand (list 'n)))"],
  ])("is stopped, once, when it %s", (_, definition) => {
    const cwd = temporaryFolder({ "a.clj": `${definition}\n(m)\n(m)\n(defmacro fine [] 'typo)\n(fine)` });
    const { status, stderr } = runJolt(["check", "a.clj"], { cwd, env });
    expect(stderr.match(/^a.clj.*/gm)).toEqual([`a.clj:2:1: ${stopped}`, expect.stringContaining("typo")]);
    expect(status).toBe(1);
  });

  test.each(engines)("leaves a session on %s as it was", (engine) => {
    const input =
      '(defmacro m [] (with-out-str (dorun (range))))\n(m)\n(defmacro n [] (println "seen"))\n(n)\n';
    const { stdout, stderr } = runJolt(["repl", "--engine", engine], { env, input });
    expect(stderr).toContain(stopped);
    expect(stdout).toContain("seen");
  });
});

describe("running out of memory", () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=64 --max-semi-space-size=16" };
  const hoard = "(doall (iterate inc 0))";

  test.each([
    ["the program", ["run", "--engine", "interpreter"], `(defn -main []\n${hoard})`],
    ["the program", ["run", "--engine", "interpreter"], "\n(object-array 2000000000)"],
    ["the macro user/m", ["check"], `(defmacro m [] ${hoard})\n(m)`],
  ])("is reported for %s", (culprit, command, source) => {
    const cwd = temporaryFolder({ "a.clj": source });
    const { status, stderr } = runJolt([...command, "a.clj"], { cwd, env });
    expect(stderr.split("\n")[0]).toBe(`a.clj:2:1: error: ${culprit} ran out of memory`);
    expect(status).toBe(1);
  });

  test("leaves the interpreter's session usable", () => {
    const input = `(def n 300000)\n${hoard}\n(reduce + (map inc (range n)))\n`;
    const { stdout, stderr } = runJolt(["repl", "--engine", "interpreter"], { env, input });
    expect(stderr.match(/ran out of memory/g)).toHaveLength(1);
    expect(stdout).toContain("45000150000");
  });
});

describe("quotes, backticks, spaces and NULs in strings, names and docstrings stay data", () => {
  const text = String.raw`"a \" ${"``"} \u0000)(error 1)\n#"`;
  const source = `(defmacro define [] (list 'def (symbol ${text}) ${text} (keyword ${text})))
    (defmacro local [] (list 'let [(symbol ${text}) (list 'str ${text})] (symbol ${text})))
    (let [v (define)]
      (prn (= ${text} (name @v) (name (:name (meta v))) (:doc (meta v)) (local))))
    (define)`;
  test.skipIf(!janet)("on janet", () => expect(onJanet(source)).toBe("true\n"));
  test("on the interpreter", () => expect(onInterpreter(source)).toBe("true\n"));
});

describe("compile", () => {
  const tree = { "a.clj": "(prn (sort [2 1]))" };

  test("keeps a link that leads nowhere", () => {
    const cwd = temporaryFolder(tree);
    symlinkSync("elsewhere", join(cwd, "a.janet"));
    expect(runJolt(["compile", "a.clj", "-o", "."], { cwd }).stderr).toContain(
      "refusing to overwrite a.janet",
    );
    expect(readlinkSync(join(cwd, "a.janet"))).toBe("elsewhere");
  });

  test("keeps the earlier output when a file cannot be written whole", () => {
    const cwd = temporaryFolder({ ...tree, "out/a.janet": "# Generated by Jolt from a.clj.\n" });
    const before = readTree(cwd);
    const limited = ["-c", 'ulimit -f 4; exec "$@"', "sh", process.execPath, joltScript, "compile", "a.clj"];
    expect(runProcess("/bin/sh", limited, { cwd }).stderr).toMatch(/^error: cannot write out/);
    expect(readTree(cwd)).toEqual(before);
  });

  test("gives whole output when two run at once", async () => {
    const cwd = temporaryFolder(tree);
    const compile = () => once(spawn(process.execPath, [joltScript, "compile", "a.clj"], { cwd }), "exit");
    expect((await Promise.all([compile(), compile()])).map(([status]) => status)).toEqual([0, 0]);
    outputOf(runJolt(["compile", "a.clj", "-o", "alone"], { cwd }));
    expect(readTree(join(cwd, "out"))).toEqual(readTree(join(cwd, "alone")));
  });

  test.skipIf(!janet)("serves every program when different ones are written at once", async () => {
    const programs = { a: "(sort [2 1])", b: '(re-find #"b+" "abb")', c: "(/ 1 2)", d: "(sorted-set 1)" };
    const names = Object.keys(programs);
    // The macro holds each compile back until all have come that far.
    const meeting = (name) => `(defmacro meet [] (spit "${name}.here" "")
      (while (not-every? #(.exists (java.io.File. (str % ".here"))) '[${names.join(" ")}]))) (meet)`;
    const cwd = temporaryFolder(
      Object.fromEntries(names.map((name) => [`${name}.clj`, `${meeting(name)} (prn ${programs[name]})`])),
    );
    const env = { ...process.env, JOLT_MACRO_SECONDS: "50" };
    const compile = (name) => spawn(process.execPath, [joltScript, "compile", `${name}.clj`], { cwd, env });
    await Promise.all(names.map((name) => once(compile(name), "exit")));
    const printed = names.map((name) => outputOf(runJanet([`out/${name}.janet`], { cwd })));
    expect(printed.join("")).toBe('(1 2)\n"bb"\n1/2\n#{1}\n');
  });

  test("clears the claim on a folder of a process that is dead, or that is too old to be its owner's", () => {
    const dead = spawnSync(process.execPath, ["--version"]).pid;
    const [ofDead, outdated] = [`out/.jolt.${dead}.1.lock`, `out/.jolt.${process.pid}.1.lock`];
    const cwd = temporaryFolder({ ...tree, [ofDead]: "", [outdated]: "" });
    utimesSync(join(cwd, outdated), 0, 0);
    // This one stays fresh for longer than the test may take.
    const freshAt = new Date(Date.now() + 29_000);
    utimesSync(join(cwd, ofDead), freshAt, freshAt);
    outputOf(runJolt(["compile", "a.clj"], { cwd }));
    expect(Object.keys(readTree(join(cwd, "out"))).sort()).toEqual(["a.janet", "jolt-runtime.janet"]);
  });

  test("leaves only whole files when it is killed while writing", async () => {
    const sources = Array.from({ length: 300 }, (_, n) => [`src/m${n}.clj`, `(ns m${n}) (def x ${n})`]);
    const cwd = temporaryFolder({ ...Object.fromEntries(sources), "out/.keep": "" });
    const modulesIn = (folder) =>
      Object.fromEntries(Object.entries(readTree(join(cwd, folder))).filter(([name]) => name[0] !== "."));
    outputOf(runJolt(["compile", "src", "-o", "alone"], { cwd }));

    const compiler = spawn(process.execPath, [joltScript, "compile", "src"], { cwd });
    const watcher = watch(join(cwd, "out"), (_, name) => name.endsWith(".janet") && compiler.kill("SIGKILL"));
    await once(compiler, "exit");
    watcher.close();
    expect(modulesIn("out")).not.toEqual({});
    expect(modulesIn("alone")).toMatchObject(modulesIn("out"));

    outputOf(runJolt(["compile", "src"], { cwd }));
    expect(modulesIn("out")).toEqual(modulesIn("alone"));
  });
});

describe("a janet", () => {
  function scriptedJanet(body: string): string {
    const path = join(temporaryFolder({ janet: `#!/bin/sh\n${body}\n` }), "janet");
    chmodSync(path, 0o755);
    return path;
  }

  test("that crashes is reported", () => {
    const cwd = temporaryFolder({ "a.clj": "1" });
    const env = { JOLT_JANET: scriptedJanet("ulimit -c 0; kill -SEGV $$") };
    const { status, stderr } = runJolt(["run", "a.clj"], { cwd, env });
    expect(stderr).toMatch(/^error: .*janet crashed with SIGSEGV/);
    expect(status).toBe(139);
  });

  test("that never answers is given up on", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    const hurry = setInterval(() => vi.advanceTimersByTime(5000), 10);
    onTestFinished(() => {
      clearInterval(hurry);
      vi.useRealTimers();
    });
    const { ended } = new JanetProcess({ executable: scriptedJanet("exec sleep 60"), onMessage() {} });
    expect((await ended).message).toContain("did not answer within 15 seconds");
  });

  test.skipIf(!janet)("that is too old is reported by compiled output", () => {
    const pretend = `(put root-env 'janet/version @{:value "1.9.1"})`;
    expect(withCompiled("(prn 1)", (script) => runJanet(["-e", pretend, script]))).toEqual({
      status: 1,
      stdout: "",
      stderr: `error: Janet 1.9.1 is too old: Jolt needs ${oldestJanet} or later\n`,
    });
  });

  test.skipIf(lacks("janet", "/dev/full"))("whose output is lost fails", () => {
    const toFullDisk = (script: string) =>
      runProcess("/bin/sh", ["-c", '"$@" >/dev/full', "sh", janet, script]);
    expect(withCompiled("(prn 1)", toFullDisk).status).toBe(1);
  });
});
