import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { packageRoot } from "../../src/system/package-paths.ts";
import { readTree, temporaryFolder } from "../support/files.ts";
import { janet, joltScript, type Outcome, runJanet, runJolt, runProcess } from "../support/processes.ts";

const withoutJanet = { PATH: "", JOLT_JANET: "" };
const printed = (stdout: string): Outcome => ({ status: 0, stdout, stderr: "" });

describe("usage", () => {
  test("--version and --help go to standard output", () => {
    expect(runJolt(["--version"])).toEqual(printed(`${manifest.version}\n`));
    expect(runJolt(["--help"])).toEqual(printed(expect.stringMatching(/compile.*run.*eval.*check/s)));
  });

  test.each(["", "compiel a", "compile", "run -m", "eval 1 2", "eval --engine jvm 1", "check --nope a"])(
    "`jolt %s` is wrong usage",
    (line) => {
      const outcome = runJolt(line.split(" ").filter(Boolean));
      expect(outcome).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(/usage/i) });
    },
  );

  test("--engine janet needs one", () => {
    const outcome = runJolt(["eval", "--engine", "janet", "1"], { env: withoutJanet });
    expect(outcome).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("janet-lang.org") });
  });
});

describe("the project fixture", () => {
  const fixture = join(packageRoot, "fixtures/conformance/project");
  const expected = readFileSync(join(fixture, "expected.out"), "utf8");
  const [namespace = "", ...args] = readFileSync(join(fixture, "cmd"), "utf8").trim().split(" ");

  function compileCopy(env: NodeJS.ProcessEnv = {}): string {
    const cwd = temporaryFolder();
    cpSync(fixture, cwd, { recursive: true });
    expect(runJolt(["compile", "src/"], { cwd, env })).toEqual(printed(""));
    return join(cwd, "out");
  }

  test.skipIf(!janet)("runs on janet alone, from any folder", () => {
    const main = join(compileCopy(), "ledger/main.janet");
    expect(runJanet([main, ...args], { cwd: temporaryFolder() })).toEqual(printed(expected));
  });

  test("compiles to the same bytes elsewhere, and without janet", () => {
    expect(readTree(compileCopy(withoutJanet))).toEqual(readTree(compileCopy()));
  });

  test.skipIf(!janet)("runs with -m", () => {
    expect(runJolt(["run", "-m", namespace, ...args], { cwd: fixture })).toEqual(printed(expected));
  });

  test("runs on the interpreter without janet, and says so in one line", () => {
    const outcome = runJolt(["run", "-m", namespace, ...args], { cwd: fixture, env: withoutJanet });
    expect(outcome).toEqual({ ...printed(expected), stderr: expect.stringMatching(/^.*interpreter.*\n$/) });
  });
});

for (const engine of ["janet", "interpreter"]) {
  describe.skipIf(engine === "janet" && !janet)(`on the engine ${engine}`, () => {
    const run = ["run", "--engine", engine];
    const evaluate = ["eval", "--engine", engine];
    const script = (source: string): string => join(temporaryFolder({ "a.clj": source }), "a.clj");

    test("eval prints the last value after the output", () => {
      expect(runJolt([...evaluate, '(def x 2) (print "a ") [x "é"]'])).toEqual(printed('a [2 "é"]\n'));
      expect(runJolt([...evaluate, "-1"])).toEqual(printed("-1\n"));
    });

    test("all that follows the file or the namespace is the program's", () => {
      const cwd = temporaryFolder({ "src/app.clj": "(ns app) (defn -main [& args] (prn args))" });
      const args = ["--help", "-m", "--", "a b", ""];
      const expected = printed('("--help" "-m" "--" "a b" "")\n');
      expect(runJolt([...run, "src/app.clj", ...args], { cwd })).toEqual(expected);
      expect(runJolt([...run, "-m", "app", ...args], { cwd })).toEqual(expected);
    });

    test("-m needs a namespace with a -main", () => {
      const cwd = temporaryFolder({ "src/app.clj": "(ns app)" });
      expect(runJolt([...run, "-m", "app"], { cwd })).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("no -main"),
      });
      expect(runJolt([...run, "-m", "gone"], { cwd })).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("gone"),
      });
    });

    test("the streams and the exit status are the program's", () => {
      const source = '(print (read-line)) (flush) (binding [*out* *err*] (println "e")) (System/exit 7)';
      const expected = { status: 7, stdout: "in", stderr: "e\n" };
      expect(runJolt([...run, script(source)], { input: "in\n" })).toEqual(expected);
      expect(runJolt([...evaluate, source], { input: "in\n" })).toEqual(expected);
    });

    test.each([
      ['(throw (ex-info "boom" {}))', "boom"],
      ["((fn f [] (inc (f))))", "StackOverflowError"],
    ])("%s is reported, with status 1", (form, message) => {
      const source = `(println 1) ${form} (println 2)`;
      for (const outcome of [runJolt([...run, script(source)]), runJolt([...evaluate, source])]) {
        expect(outcome).toEqual({ status: 1, stdout: "1\n", stderr: expect.stringContaining(message) });
        expect(outcome.stderr).not.toMatch(/cli\.cjs|unexpectedly/);
      }
    });

    test("the example counts words", () => {
      const file = join(temporaryFolder({ "text.txt": "Get the cat, the CAT! The end" }), "text.txt");
      const { stdout } = runJolt([...run, join(packageRoot, "examples/word_count.clj"), file]);
      expect(stdout).toBe("7 words, 4 distinct\nthe    3  ###\ncat    2  ##\nend    1  #\nget    1  #\n");
    });

    test("--path takes folders and jars", () => {
      const cwd = temporaryFolder({
        "lib/a.clj": "(ns a) (def x 1)",
        "b.jar": zipSync({ "b/c_d.cljc": strToU8("(ns b.c-d) (def y #?(:jolt 2))") }),
        "main.clj": "(ns main (:require a b.c-d)) (prn a/x b.c-d/y)",
      });
      expect(runJolt([...run, "--path", "lib:b.jar", "main.clj"], { cwd })).toEqual(printed("1 2\n"));
    });

    test("a byte order mark, CRLF, and spaces and accents in paths", () => {
      const cwd = temporaryFolder({
        "mes données/été/main.clj":
          "\ufeff(ns été.main\r\n  (:require [été.mots :as m]))\r\n; c\r\n(prn m/x)\r\n",
        "mes données/été/mots.clj": '\ufeff(ns été.mots)\r\n(def x "à")',
        "un script.clj": "(prn 1)",
      });
      expect(runJolt([...run, "mes données/été/main.clj"], { cwd })).toEqual(printed('"à"\n'));
      expect(runJolt([...run, "un script.clj"], { cwd })).toEqual(printed("1\n"));
    });

    test("a closed pipe ends an endless program quietly", () => {
      const source = "(doseq [n (range)] (println n))";
      for (const args of [
        [...run, script(source)],
        [...evaluate, source],
      ]) {
        const pipeline = ["-c", '"$@" | head -n 1', "sh", process.execPath, joltScript, ...args];
        expect(runProcess("/bin/sh", pipeline)).toEqual(printed("0\n"));
      }
    });

    test("a signal ends the program, and nothing is left behind", async () => {
      const TMPDIR = temporaryFolder();
      const file = script('(println "busy") (flush) (loop [] (recur))');
      const jolt = spawn(process.execPath, [joltScript, ...run, file], { env: { ...process.env, TMPDIR } });
      onTestFinished(() => void jolt.kill());
      await once(jolt.stdout, "data");
      jolt.kill("SIGTERM");
      // The streams close only when janet has ended too.
      const [status, signal] = await once(jolt, "close");
      expect(status === 143 || signal === "SIGTERM").toBe(true);
      expect(readdirSync(TMPDIR)).toEqual([]);
    });
  });
}
