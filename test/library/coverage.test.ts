import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { absentVarsPage, clojureVars, isProvided, pagePath } from "../../scripts/absent-vars/page.ts";
import { partId } from "../../src/analyzer/globals.ts";
import { standardLibrary } from "../../src/library/built-library.ts";
import { temporaryFolder } from "../support/files.ts";
import { engines, runJolt } from "../support/processes.ts";
import { ways } from "../support/ways.ts";

test("docs/reference/absent-vars.md is current (npm run docs:absent)", () => {
  expect(readFileSync(pagePath, "utf8")).toBe(absentVarsPage());
});

test("each public var has a docstring", () => {
  const ids = clojureVars().flatMap(({ ns, names }) => names.map((name) => `${ns}/${name}`));
  const isDocumented = (id: string): boolean =>
    JSON.stringify(standardLibrary().code(partId(id, "described-var"))).includes('"name":"doc"');
  expect(ids.filter((id) => isProvided(id) && !isDocumented(id))).toEqual([]);
});

test("an absent var is a warning, and throws only when it is reached", () => {
  const source = "(defn f [x] (proxy-mappings x)) (try (f 1) (catch Error e (ex-message e)))";
  const { stdout, stderr } = runJolt(["eval", "--engine", "interpreter", source]);
  expect(stderr).toContain("1:14: warning: clojure.core/proxy-mappings is not available in Jolt");
  expect(stdout).toContain("clojure.core/proxy-mappings is not available in Jolt");
});

test.each(ways)(
  "%s, what only the JVM has is an Error, and what it lacks too is its exception",
  async (_, run) => {
    const outcomes = {
      "(.intBitsToFloat 1)": "IllegalArgumentException",
      "(.wait (Object.) 1 2 3)": "IllegalArgumentException",
      '(.describeConstable "a")': "UnavailableError",
      "(javax.swing.Box/createGlue)": "UnavailableError",
      '(javax.swing.JLabel. "a")': "UnavailableError",
      "@(future (javax.swing.Box/createGlue))": "UnavailableError",
      "(.join (java.util.concurrent.CompletableFuture/supplyAsync #(javax.swing.Box/createGlue)))":
        "UnavailableError",
      "(#'clojure.core/asm-type 1)": "UnavailableError",
      "(doall (map resultset-seq [1]))": "UnavailableError",
      "(binding [*fn-loader* 1] 2)": "UnavailableError",
      "(clojure.inspector/inspect 1)": "UnavailableError",
      '(Class/forName "no.Such")': "ClassNotFoundException",
      "(require 'no.such)": "FileNotFoundException",
    };
    const probe = (form: string): string =>
      `(try ${form} (catch Throwable e (println (.getSimpleName (class e)) (instance? Exception e))))`;
    const source = `(require 'clojure.inspector) ${Object.keys(outcomes).map(probe).join("\n")}`;
    const printed = (await run(temporaryFolder({ "main.clj": source }))).match(/^\w+ (true|false)$/gm);
    expect(printed).toEqual(Object.values(outcomes).map((name) => `${name} ${name.endsWith("Exception")}`));
  },
);

test("a name that Clojure lacks too is a compile error", () => {
  for (const name of ["clojure.core/no-such", "#'clojure.set/no-such", "(Math/noSuch 1)", "Long/NO_SUCH"])
    expect(runJolt(["eval", "--engine", "interpreter", `(defn f [] ${name})`]).stderr).toContain("error:");
});

test.each(engines)("on %s, a library in a --path folder loads when a def needs the JVM", (engine) => {
  const cwd = temporaryFolder({
    "vendor/lib.clj": `(ns lib) (defn- make [] (javax.swing.JLabel.)) (def label (make))
      (def rows (resultset-seq nil)) (def cache @#'clojure.core/prim->class) (defn plain [] 1)`,
    "main.clj": `(require 'lib) (prn (lib/plain) (try lib/label (catch Error e (ex-message e))))`,
  });
  expect(runJolt(["run", "--engine", engine, "--path", "vendor", "main.clj"], { cwd }).stdout).toBe(
    '1 "the constructor of javax.swing.JLabel is not available in Jolt"\n',
  );
});

test("the library's vars have Clojure's :arglists", () => {
  const source = "(mapv (comp :arglists meta) [#'when #'nth #'clojure.set/join])";
  expect(runJolt(["eval", "--engine", "interpreter", `(require 'clojure.set) ${source}`]).stdout).toContain(
    "[([test & body]) ([coll index] [coll index not-found]) ([xrel yrel] [xrel yrel km])]",
  );
});
