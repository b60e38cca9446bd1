// The requests are those that Calva sends, and some that only CIDER does.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import type { Dictionary } from "../../src/nrepl/bencode.ts";
import { temporaryFolder } from "../support/files.ts";
import { connectTo, editedProject, startNrepl } from "../support/nrepl.ts";
import { engines, runJolt } from "../support/processes.ts";

const printing = (settings: Dictionary): Dictionary =>
  Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [`nrepl.middleware.print/${key}`, value]),
  );

test.each(engines)("Calva's requests on %s", async (engine) => {
  const { cwd, port } = await startNrepl(engine, editedProject);
  const connection = connectTo(port);
  expect((await connection.ask({ op: "eval", code: "*ns*" })).ns).toBe("user");
  const session = (await connection.ask({ op: "clone" }))["new-session"] as string;
  const ask = (message: Dictionary) => connection.ask({ session, ...message });
  const evaluate = (code: string, more: Dictionary = {}) =>
    ask({ op: "eval", ns: "user", code, pprint: 0, ...more });
  const value = async (code: string, more?: Dictionary) => String((await evaluate(code, more)).value);

  expect((await ask({ op: "describe", verbose: 1 })).ops).toHaveProperty("test-var-query");
  expect((await ask({ op: "classpath" })).classpath).toEqual(
    ["src", "test", "lib é.jar"].map((root) => join(cwd, root)),
  );
  const utilities = "(when-let [requires (resolve 'clojure.main/repl-requires)] (apply require @requires))";
  expect(await value(`${utilities} greeting`)).toBe("nil,:from-user-clj");

  const pretty = printing({ print: "cider.nrepl.pprint/pprint", options: { "right-margin": 20, length: 3 } });
  expect(await value("{:first (range) :second 2}", pretty)).toBe("{:first\n (0 1 2 ...),\n :second 2}");
  for (const print of ["cider.nrepl.pprint/pr", "cider.nrepl.pprint/clojure-pprint"]) {
    expect(await evaluate("[(range)]", printing({ print, quota: 6 }))).toMatchObject({
      value: ["[(0 1 "],
      status: ["nrepl.middleware.print/truncated", "done"],
    });
  }
  expect(await value("(take 2 (first *1))")).toBe("(0 1)");
  expect((await evaluate('(repeat (apply str (repeat 9999 "x")))')).err).toContain("cut short");
  await evaluate("(defn shout [x writer options] (.write writer (str x (:mark options))))");
  expect(await value("1", printing({ print: "user/shout", options: { mark: "!" } }))).toBe("1!");

  const inNamespace = { "ns-query": { exactly: ["app.core-test"] } };
  expect(await ask({ op: "test-var-query", "var-query": inNamespace })).toMatchObject({
    summary: { ns: 1, var: 3, test: 3, pass: 1, fail: 1, error: 1 },
    results: {
      "app.core-test": {
        passes: [{ type: "pass" }],
        fails: [{ type: "fail", context: "odd", message: "by one", line: 4, actual: "(not (= 5 4))\n" }],
        throws: [{ type: "error", index: 0, error: expect.stringContaining("boom") }],
      },
    },
  });
  expect(await ask({ op: "test-stacktrace", ns: "app.core-test", var: "throws", index: 0 })).toMatchObject({
    class: "clojure.lang.ExceptionInfo",
    data: "{:a 1}",
    stacktrace: expect.arrayContaining([expect.objectContaining({ ns: "app.core-test", line: 5 })]),
  });
  expect((await ask({ op: "retest" })).summary).toMatchObject({ var: 2, pass: 0 });
  const one = { ...inNamespace, search: "passes", "test?": 1 };
  expect((await ask({ op: "test-var-query", "var-query": one })).summary).toMatchObject({ var: 1, pass: 1 });
  expect((await ask({ op: "test-all", exclude: ["slow"] })).summary).toMatchObject({ var: 2, error: 0 });
  expect((await ask({ op: "test-all", "fail-fast": "true" })).summary).toMatchObject({ fail: 1, error: 0 });
  expect((await ask({ op: "test", ns: "none" })).status).toContain("namespace-not-found");

  const completions = async (symbol: string) =>
    ((await ask({ op: "complete", ns: "app.core", symbol })).completions as Dictionary[]).map(
      ({ candidate }) => candidate,
    );
  const prefixes = [
    "janet.os/getp",
    "Math/floorM",
    "Long/MAX",
    ".toUpperC",
    "String/.toUpperC",
    ":verbo",
    ":ultra",
    "::col",
  ];
  expect((await Promise.all(prefixes.map(completions))).join(" ")).toBe(
    "janet.os/getpid Math/floorMod Long/MAX_VALUE .toUpperCase String/.toUpperCase :verbosity :ultramarine ::colour",
  );
  const info = (symbol: string) => ask({ op: "info", ns: "app.core", symbol });
  const jar = `file://${cwd}/lib é.jar`;
  expect(await info("tools/helper")).toMatchObject({ file: `jar:${jar}!/lib/tools.clj`, line: 3 });
  expect(await info("Math/floorMod")).toMatchObject({ ns: "java.lang.Math", "arglists-str": "[a b]" });
  expect((await info(".toUpperCase")).doc).toContain("java.lang.String");
  if (engine === "janet")
    expect(await info("janet.os/cd")).toMatchObject({
      "arglists-str": "[path]",
      doc: expect.stringMatching(/directory/),
    });

  expect((await ask({ op: "apropos", query: "app.+SCALE" }))["apropos-matches"]).toEqual([
    { name: "app.core/scale", type: "function", doc: "Multiplies." },
  ]);
  expect((await ask({ op: "apropos", query: "(" })).status).toContain("apropos-regexp-error");
  const expansion = {
    op: "macroexpand",
    ns: "app.core",
    expander: "macroexpand-1",
    "display-namespaces": "tidy",
  };
  expect(
    (await ask({ ...expansion, code: "(when-not app.base/factor (clojure.core/inc 1))" })).expansion,
  ).toBe("(if base/factor nil (do (inc 1)))");
  expect((await ask({ ...expansion, code: "(let" })).status).toContain("macroexpand-error");
  await ask({ op: "undef", ns: "user", sym: "shout" });
  expect((await evaluate("shout")).err).toContain("unable to resolve");
  expect((await ask({ op: "stacktrace" })).message).toContain("unable to resolve");
  const provided = "^(clojure|jolt|babashka|cheshire|org.httpkit)";
  expect((await ask({ op: "ns-list", "filter-regexps": [provided, "test"] }))["ns-list"]).toEqual([
    "app.base",
    "app.core",
    "lib.tools",
    "user",
  ]);

  const base = join(cwd, "src/app/base.clj");
  expect((await ask({ op: "refresh" })).reloading).toEqual(["app.base", "app.core", "user", "app.core-test"]);
  expect((await ask({ op: "refresh" })).reloading).toEqual([]);
  writeFileSync(base, "(ns app.base)\n(def factor (oops))");
  expect(await ask({ op: "refresh" })).toMatchObject({
    "error-ns": "app.base",
    error: [{ "file-url": pathToFileURL(base).href, line: 2 }, { message: expect.stringContaining("oops") }],
    status: ["error", "done"],
  });
  writeFileSync(base, '(ns app.base) (def factor 10) (defn started [] (println "up"))');
  expect(await ask({ op: "refresh", after: "app.base/started" })).toMatchObject({
    reloading: ["app.base", "app.core", "app.core-test"],
    out: "up\n",
  });
  expect(await value("[(app.core/scale 2) (resolve 'app.base/retired)]")).toBe("[20 nil]");
  rmSync(join(cwd, "test/app/core_test.clj"));
  await ask({ op: "refresh" });
  expect(await value("(find-ns 'app.core-test)")).toBe("nil");
});

test.each(engines)("the prompt on %s loads user.clj, and outlives a fault in it", (engine) => {
  const cwd = temporaryFolder({ "src/user.clj": "(def answer 42)\n(oops)" });
  expect(runJolt(["repl", "--engine", engine], { cwd, input: "answer" })).toMatchObject({
    stdout: "42\n",
    stderr: expect.stringMatching(/^src.user.clj:2:2: error/),
  });
});
