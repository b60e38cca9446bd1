import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { withCompiled } from "../support/engines.ts";
import { temporaryFolder } from "../support/files.ts";
import { lacks } from "../support/needs.ts";
import { janet, joltScript, runJanet, runJolt, runProcess } from "../support/processes.ts";

describe.skipIf(!janet)("the end of a script", () => {
  const hosts = {
    "with ffi": "nil",
    "without ffi":
      "(each name (keys root-env) (if (string/has-prefix? `ffi/` name) (put root-env name nil)))",
    "with ffi forbidden": "(sandbox :ffi)",
  };
  test.each([
    ["", 0],
    ["(System/exit 3)", 3],
  ])("flushes Janet's open files: %s", (ending, status) => {
    const source = `(janet.file/write (janet.file/open "open.txt" :w) "kept") (print "out") ${ending}`;
    withCompiled(source, (script) => {
      for (const [host, setup] of Object.entries(hosts)) {
        const cwd = temporaryFolder();
        expect(runJanet(["-e", setup, script], { cwd }), host).toEqual({ status, stdout: "out", stderr: "" });
        expect(readFileSync(join(cwd, "open.txt"), "utf8"), host).toBe("kept");
      }
    });
  });
});

test.skipIf(!janet)("a file larger than the memory is copied, and read by lines", () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "large"), `${"x".repeat(9999)}\n`.repeat(12_000));
  const source = `
    (require '[clojure.java.io :as io])
    (io/copy (io/file "large") (io/file "copy"))
    (with-open [in (io/reader "copy")] (prn (transduce (map count) + (line-seq in))))`;
  withCompiled(source, (script) => {
    const capped = ["-c", 'ulimit -v 100000; exec "$@"', "sh", janet, script];
    expect(runProcess("/bin/sh", capped, { cwd })).toEqual({ status: 0, stdout: "119988000\n", stderr: "" });
  });
});

const ways = [
  { way: "interpreted", args: ["run", "--engine", "interpreter", "main.clj"] },
  ...(janet
    ? [
        { way: "compiled", args: ["run", "main.clj"] },
        { way: "live on janet", args: ["eval", '(load-file "main.clj")'] },
      ]
    : []),
];

describe.each(ways)("$way", ({ way, args }) => {
  const hook = (body: string): string => `(.addShutdownHook (Runtime/getRuntime) (Thread. (fn [] ${body})))`;
  const ready = '(.mkdir (java.io.File. "ready"))';

  function folderWith(source: string): string {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, "main.clj"), source);
    return cwd;
  }

  function inShell(line: string, source: string) {
    const cwd = folderWith(source);
    return runProcess("/bin/sh", ["-c", line, "sh", process.execPath, joltScript, ...args], { cwd });
  }

  /** Sends the signal soon after the program has made the folder `ready`. Its input is a pipe that stays open. */
  async function signalled(signal: NodeJS.Signals, source: string, redirection = "> out") {
    const cwd = folderWith(source);
    const line = `mkfifo in stuck; : > out; exec "$@" <> in ${redirection}`;
    const child = spawn("/bin/sh", ["-c", line, "sh", process.execPath, joltScript, ...args], { cwd });
    onTestFinished(() => void child.kill("SIGKILL"));
    const ending = new Promise((resolve) => child.on("exit", (status, by) => resolve(status ?? by)));
    await vi.waitUntil(() => existsSync(join(cwd, "ready")), { timeout: 30_000, interval: 10 });
    setTimeout(() => child.kill(signal), 200);
    return [await ending, readFileSync(join(cwd, "out"), "utf8")];
  }

  test("printed lines survive a signal in a busy loop", async () => {
    const source = `${ready} (println "one") (try (loop [] (recur)) (finally (println "no")))`;
    expect(await signalled("SIGTERM", source)).toEqual([143, "one\n"]);
  });

  test("shutdown hooks run for a signal, and may wait", async () => {
    const slowHook = hook('(Thread/sleep 20) (println "hook")');
    const [busy, reading] = await Promise.all([
      signalled("SIGINT", `${slowHook} ${ready} (println "one") (loop [] (recur))`),
      signalled("SIGHUP", `${slowHook} ${ready} (read-line) (println "no")`),
    ]);
    expect([busy, reading]).toEqual([
      [130, "one\nhook\n"],
      [129, "hook\n"],
    ]);
  });

  test("a signal ends a program whose reader is stuck", async () => {
    const [ending] = await signalled("SIGTERM", `${ready} (while true (println "line"))`, "1<> stuck");
    expect([143, "SIGTERM"]).toContain(ending);
  });

  test.each(["(endless)", "@(future (endless))"])("a closed pipe unwinds past every catch: %s", (call) => {
    const source = `
      (defn say [text] (binding [*out* *err*] (println text)))
      (defn endless [] (try (while true (println "line")) (catch Throwable _ (say "caught")) (finally (say "inner"))))
      ${hook('(say "hook")')}
      (try ${call} (finally (println "dropped") (say "outer")))`;
    expect(inShell('("$@"; echo $? >&2) | head -n 1', source)).toEqual({
      status: 0,
      stdout: "line\n",
      stderr: "inner\nouter\nhook\n141\n",
    });
  });

  test.skipIf(lacks("/dev/full"))("a failed write gives its cause, and hooks run after an exception", () => {
    const source = `
      ${hook('(.println System/err "hook")')}
      (try (spit "/dev/full" "x") (catch java.io.IOException e (.println System/err (ex-message e))))
      (println "lost") (flush)`;
    const { status, stderr } = inShell('"$@" > /dev/full', source);
    expect(stderr, way).toMatch(
      /^No space left on device\njava.io.IOException: No space left on device\n.*hook\n$/s,
    );
    expect(status).toBe(1);
  });

  test("System/out and System/in pass bytes unchanged", () => {
    const source = "(.transferTo System/in System/out) (System/exit 0)";
    const { stdout } = inShell(String.raw`printf '\377\0\303\r\n' | "$@" | od -An -tx1`, source);
    expect(stdout.trim().split(/\s+/)).toEqual(["ff", "00", "c3", "0d", "0a"]);
  });
});

test("java.util.logging writes a record to standard error", () => {
  const source = '(.warning (java.util.logging.Logger/getLogger "a.b") "careful")';
  expect(runJolt(["eval", "--engine", janet ? "janet" : "interpreter", source]).stderr).toMatch(
    /^\w{3} \d\d, \d{4} \d+:\d\d:\d\d [AP]M a\.b\nWARNING: careful\n$/,
  );
});
