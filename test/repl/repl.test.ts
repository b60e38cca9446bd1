import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Draft } from "../../src/repl/draft.ts";
import { isUnfinished, trailingSymbol } from "../../src/repl/entry-text.ts";
import { History } from "../../src/repl/history.ts";
import { layOut } from "../../src/repl/screen.ts";
import { temporaryFolder } from "../support/files.ts";
import { engines, janet, joltScript, runJolt } from "../support/processes.ts";

function startRepl(engine: string, cwd = temporaryFolder()) {
  const child = spawn(
    "/bin/sh",
    ["-c", 'exec "$@" 2>&1', "sh", process.execPath, joltScript, "repl", "--engine", engine],
    { cwd },
  );
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output += text));
  /** The output up to the line, which is then forgotten. */
  const readTo = async (line: string): Promise<string> => {
    await vi.waitFor(() => expect(output).toContain(`${line}\n`), { timeout: 30_000, interval: 2 });
    const text = output.slice(0, output.indexOf(`${line}\n`));
    output = output.slice(text.length + line.length + 1);
    return text;
  };
  const send = (text: string): Promise<string> => {
    child.stdin.write(`${text}\n:end-of-entry\n`);
    return readTo(":end-of-entry");
  };
  return { child, readTo, send };
}

test.each(engines)("a session on %s", async (engine) => {
  const cwd = temporaryFolder({ "src/lib.clj": "(ns lib) (def early 1) (/ 1 0) (def late 2)" });
  const { child, readTo, send } = startRepl(engine, cwd);
  expect(await send('1 (do (println "once") 2)\n(+ 1\n2) [*1 *2 *3]')).toBe("1\nonce\n2\n3\n[3 2 1]\n");
  expect(await send('(defn f "Doubles." [x]\n  (* 2 x)) (defn g [] (f 2)) (doc f) (source f)')).toMatch(
    /user\/f\n\(\[x\]\)\n {2}Doubles.\nnil\n\(defn f "Doubles." \[x\]\n {2}\(\* 2 x\)\)\n/,
  );
  expect(await send("(defn f [x] :new) (g) (source when-not) (dir clojure.set) (apropos 'split-li)")).toMatch(
    /:new\n\(defmacro when-not.*\nunion\nnil\n\(clojure.string\/split-lines\)\n$/s,
  );
  expect(await send("(str (read-line) \\!)\ntyped")).toBe('"typed!"\n');

  expect(
    await send('(def x 1) (def x (throw (ex-info "no" {:a 1}))) (ex-data *e) (defmacro m [] x) (m)'),
  ).toMatch(/no \{:a 1\}\n.*\{:a 1\}\n#'user\/m\n1\n$/s);
  expect(await send("(prinln 1) ((fn r [] (inc (r)))) (g)")).toMatch(
    /println\?\n.*StackOverflowError.*:new\n$/s,
  );
  expect(await send("(require 'lib) lib/late")).toMatch(
    /Divide by zero.*unable to resolve symbol: lib\/late/s,
  );
  writeFileSync(join(cwd, "src/lib.clj"), "(ns lib) (def late 2)");
  expect(await send("(require 'lib) lib/late")).toBe("nil\n2\n");
  writeFileSync(join(cwd, "src/lib.clj"), "(ns lib) (def late 3)");
  expect(await send("(require 'lib) lib/late (require 'lib :reload) lib/late")).toBe("nil\n2\nnil\n3\n");

  writeFileSync(join(cwd, "src/top.clj"), "(ns top (:require lib))");
  writeFileSync(join(cwd, "src/lib.clj"), "(ns lib) (def late 4)");
  expect(await send("(require 'top :reload) lib/late (require 'top :reload-all) lib/late")).toBe(
    "nil\n3\nnil\n4\n",
  );
  expect(await send("(defn m [] typo) (m)")).toMatch(/typo.*\n1\n$/s);

  const started = '(println "started") (flush)';
  const endless = [
    `(binding [*print-length* 0] ${started} (loop [] (try (inc 1) (catch Throwable _)) (recur)))`,
    `(do ${started} (Thread/sleep 100000))`,
    `(do ${started} (read-line))`,
    `(do (defmacro stuck [] ${started} (while true)) (stuck))`,
  ];
  for (const form of endless) {
    child.stdin.write(`${form}\n`);
    await readTo("started");
    child.kill("SIGINT");
    await readTo("Interrupted.");
    expect(await send("[(g)]")).toBe("[:new]\n");
  }

  child.stdin.write("(System/exit 4)\n");
  expect(await once(child, "exit")).toEqual([4, null]);
});

test.each(engines)(
  "piped input on %s carries on after errors and ends with status 0, as on the JVM",
  (engine) => {
    const { status, stdout, stderr } = runJolt(["repl", "--engine", engine], {
      input: "(/ 1 0)\n(+ 1 2)\n(typo)\n",
    });
    expect({ status, stdout }).toEqual({ status: 0, stdout: "3\n" });
    expect(stderr).toMatch(/Divide by zero.*typo/s);
  },
);

test.skipIf(!janet)("a janet that dies is replaced, and the last one ends with the input", async () => {
  const { child, readTo, send } = startRepl("janet");
  const janetId = async (): Promise<number> => Number(await send("(.pid (java.lang.ProcessHandle/current))"));
  const first = await janetId();
  process.kill(first, "SIGKILL");
  expect(await readTo("without the earlier definitions.")).toContain("janet process was ended by SIGKILL");
  const second = await janetId();
  expect(second).not.toBe(first);
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(() => process.kill(second, 0)).toThrow("ESRCH");
});

describe("editing", () => {
  const typed = (history: string[], ...strokes: (string | [string])[]): string => {
    const draft = new Draft(history);
    for (const stroke of strokes) typeof stroke === "string" ? draft.press(stroke) : draft.insert(stroke[0]);
    return `${draft.before}|${draft.after}`;
  };

  test("an entry waits only for what more text could finish", () => {
    expect(["(a", '"a\n', "'", "[::x/y"].map(isUnfinished)).not.toContain(false);
    expect(["", "(a ; )\n)", "\\(", ") (", "(a]"].map(isUnfinished)).not.toContain(true);
    expect(["(map s/jo", "#'fo", "(f "].map(trailingSymbol)).toEqual(["s/jo", "fo", ""]);
  });

  test("keys move within an entry, and past its edge through the history", () => {
    expect(typed([], ["(let [a 1"], "return", ["b 2]"], "return", ["a"])).toBe("(let [a 1\n      b 2]\n  a|");
    expect(typed(["old"], ["abc\nd"], "up")).toBe("a|bc\nd");
    expect(typed(["old"], ["new"], "up", "backspace", "down", "up")).toBe("ol|");
    expect(typed([], ["a😀e\u0301"], "backspace", "left", "delete")).toBe("a|");
    expect(typed([], ["(f one two)"], "C-w", "C-a", "C-y")).toBe("two)|(f one ");
  });

  test("rows wrap by display width", () => {
    expect(layOut("user=> ", "日本語\nb", "c", 12)).toEqual({
      rows: ["user=> 日本", "語", "  #_=> bc"],
      cursorRow: 2,
      cursorColumn: 8,
    });
  });

  test("history keeps whole entries between runs, and passes over damage", () => {
    const file = join(temporaryFolder({ history: '"a"\n{broken\n' }), "history");
    const history = new History(file);
    for (const entry of ["(b\n c)", "(b\n c)", " "]) history.add(entry);
    expect(new History(file).entries).toEqual(["a", "(b\n c)"]);
    expect(readFileSync(file, "utf8")).toContain("{broken");
  });
});
