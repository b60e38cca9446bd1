import { expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { temporaryFolder } from "../support/files.ts";

/** Each file's lines. Every `!` marks the start of a fault that must be reported, and nothing else may be. */
const cases: Record<string, Record<string, string>> = {
  "faulty definitions still define their names": {
    a: `(defn f [x] (let ![y] y))
        !(defn g x)
        (defrecord R [a] !Nope (x [_] 1))
        !(defprotocol P (area))
        (defn uses [x] (f (g (->R (area (list (satisfies? P (R. 1)) !typo))))))`,
    b: "(require '[a :as a :refer [f g]]) (a/g (f 1)) !a/typo",
  },
  "one form has several faults": {
    a: "(defn f [] !(if) (let ![a] a) !(recur) !(when-let [a] a) (!prinln 1))",
  },
  "a macro that repeats a fault reports it once": {
    a: "(defmacro twice [x] `(do ~x ~x)) (fn [] (twice !nope))",
  },
  "calls of a faulty macro are passed over": {
    a: `(defmacro defthing [name] (!nope name))
        (defthing made)
        (defn helper [] !(if))
        (defmacro via [x] (helper))
        (defn f [] (via (not code)) made !typo)`,
  },
  "a missing namespace leaves the other requires in force": {
    a: `(require '[!gone :as g :refer [lost]] '[clojure.string :as s :refer [!jion]] '[b :as b])
        (g/x (lost) (jion) ::g/k) (b/fine) (s/trim !s/typo)`,
    b: "(defn fine [])",
  },
  "reading goes on after a bad token": { a: "(def ^:private n !1.2.3) (def m {:a n !:a 2}) (inc m) !typo" },
  "a file that cannot be read to its end may define anything": {
    a: "(require '[b :as b :refer [late]]) (b/later (late)) !typo",
    b: "(defn early [] (inc 1!] (defn late []) (defn later [])",
  },
};

test.each(Object.entries(cases))("%s", (_, files) => {
  const marked = Object.entries(files).map(([ns, text]) => [`${ns}.clj`, `(ns ${ns}) ${text}`] as const);
  const cwd = temporaryFolder(
    Object.fromEntries(marked.map(([name, text]) => [name, text.replaceAll("!", "")])),
  );
  const expected = marked.flatMap(([name, text]) =>
    [...text.matchAll(/!/g)].map(({ index }, earlier) => `${name} ${index - earlier}`),
  );
  const errors = compileProject({ cwd, paths: ["."] }).diagnostics.filter(
    ({ severity }) => severity === "error",
  );
  const reported = errors.map(({ span }) => `${span?.source.path.slice(cwd.length + 1)} ${span?.start}`);
  expect(reported.sort(), errors.map(({ message }) => message).join("\n")).toEqual(expected.sort());
  expect(errors.filter(({ hint }) => !hint)).toEqual([]);
});
