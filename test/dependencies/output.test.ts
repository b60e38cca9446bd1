// What of a dependency reaches the output, and how files that need each other are linked.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { jar, readTree, type Tree, temporaryFolder } from "../support/files.ts";
import { janet, runJanet } from "../support/processes.ts";

/** Compiles main.clj against lib.jar and src, and runs it. */
function build(tree: Tree): { stdout: string; stderr: string; output: string } {
  const cwd = temporaryFolder({ "lib.jar": jar({}), ...tree });
  const outDir = join(cwd, "out");
  const { diagnostics } = compileProject({ paths: ["main.clj"], searchPaths: ["lib.jar"], outDir, cwd });
  expect(diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message)).toEqual(
    [],
  );
  return { ...runJanet([join(outDir, "main.janet")]), output: Object.values(readTree(outDir)).join("\n") };
}

const shapes = jar({
  "lib.clj": `(ns lib)
    (println "loaded")
    (def noisy (do (println "effect") 1))
    (defprotocol Area (area [x]))
    (defrecord Square [side] Area (area [_] (* side side)))
    (defrecord Unused [] Area (area [_] "UNUSED method"))
    (extend-protocol Area String (area [s] (count s)))
    (defmethod print-method Unused [_ w] (.write w "UNUSED printer"))
    (defmethod print-method Square [_ w] (.write w "square"))
    (defmulti kind class)
    (defmethod kind Square [_] :square)
    (defmulti idle identity)
    (defmethod idle 1 [_] "UNUSED multimethod")
    (def table {:f (fn [] "UNUSED table")})
    (defn- wrap [f] (fn [] (str (f) "!")))
    (defn greet [] "hi")
    (alter-var-root #'greet wrap)
    (defn spare [] "UNUSED function")
    (alter-var-root #'spare wrap)
    (defn- known? [s] (boolean (resolve s)))
    (defmacro defined? [s] (known? s))`,
});

describe.skipIf(!janet)("a dependency", () => {
  test("keeps its effects and what the program reaches, and nothing else", () => {
    const { stdout, output } = build({
      "lib.jar": shapes,
      "main.clj": `(require '[lib :as l])
        (prn (l/area (l/->Square 2)) (l/area "abc") (l/kind (l/->Square 1)) (l/->Square 1) (l/greet) (l/defined? map))`,
    });
    expect(stdout).toBe('loaded\neffect\n4 3 :square square "hi!" true\n');
    expect(output).not.toMatch(/UNUSED|register-library/);
  });

  test("is whole when the program finds vars by name", () => {
    const main = `(require 'lib) (prn ((resolve (symbol "lib" "spare"))))`;
    expect(build({ "lib.jar": shapes, "main.clj": main }).stdout).toMatch(/"UNUSED function!"\n$/);
  });

  test("keeps the records that the reader may build", () => {
    const main = `(require 'lib) (prn (read-string "#lib.Unused{}"))`;
    expect(build({ "lib.jar": shapes, "main.clj": main }).stdout).toMatch(/UNUSED printer\n$/);
  });

  test("keeps a var that is resolved by a quoted name", () => {
    const { stdout, output } = build({
      "lib.jar": shapes,
      "main.clj": `(defn hello [] ((requiring-resolve 'lib/greet))) (prn (hello) (resolve 'lib/absent))`,
    });
    expect(stdout).toBe('loaded\neffect\n"hi!" nil\n');
    expect(output).not.toMatch(/UNUSED|register-library/);
  });

  test("loads when a def needs the JVM, and throws where that is used", () => {
    const { stdout } = build({
      "lib.jar": jar({
        "lib.clj": `(ns lib) (def zone (javax.swing.Box/of "UTC")) (def options {:zone zone})
          (defn zoned [] (:zone options)) (defn plain [] 1)`,
      }),
      "main.clj": `(require 'lib) (prn (lib/plain) (try (lib/zoned) (catch Error e (ex-message e))))`,
    });
    expect(stdout).toBe('1 "javax.swing.Box/of is not available in Jolt"\n');
  });

  test("has the resources that it names embedded", () => {
    const { stdout } = build({
      "lib.jar": jar({
        "lib.clj": `(ns lib (:require [clojure.java.io :as io])) (defn words [] (slurp (io/resource "data/words.txt")))`,
        "data/words.txt": "é\r\nb",
      }),
      "main.clj": `(require 'lib) (prn (lib/words) (clojure.java.io/resource "absent.txt"))`,
    });
    expect(stdout).toBe('"é\\r\\nb" nil\n');
  });
});

describe.skipIf(!janet)("a project", () => {
  test("leaves out a function that resolves names only for a macro, and keeps its other functions", () => {
    const { stdout, output } = build({
      "main.clj": `(defn macro? [s] (boolean (:macro (meta (resolve s)))))
        (defn label [x] (str "KEPT " x))
        (defmacro describe [s] (label (macro? s)))
        (prn (describe when))`,
    });
    expect(stdout).toBe('"KEPT true"\n');
    expect(output).toContain("(defn label");
    expect(output).not.toContain("register-library");
  });

  test("may require its parent namespace", () => {
    const { stdout } = build({
      "src/a/b.clj": "(ns a.b) (def x 1)",
      "src/a/b/c.clj": "(ns a.b.c (:require [a.b :as b])) (def y (inc b/x))",
      "main.clj": "(require 'a.b.c) (prn a.b.c/y)",
    });
    expect(stdout).toBe("2\n");
  });

  test("may use a namespace that is still requiring it", () => {
    const { stdout, stderr } = build({
      "src/app.clj": `(ns app) (defmulti draw identity) (def size 2) (require 'app.plugins) (def ready (draw :dot))`,
      "src/app/plugins.clj": "(ns app.plugins (:require app.dots app.more)) (def size 5)",
      "src/app/dots.clj": "(ns app.dots (:require app)) (defmethod app/draw :dot [_] app/size) (def size 3)",
      "src/app/more.clj": "(ns app.more (:require app.dots)) (def size (inc app.dots/size))",
      "main.clj": "(require 'app 'app.more) (prn app/ready app.dots/size app.more/size app.plugins/size)",
    });
    expect(stdout, stderr).toBe("2 3 4 5\n");
  });
});
