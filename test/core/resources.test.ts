import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jar, temporaryFolder } from "../support/files.ts";
import { engines, runJolt } from "../support/processes.ts";

const program = `(require '[clojure.java.io :as io])
  (doseq [name ["a b+é%.bin" "in/jar.txt" "absent" "../secret" "/a b+é%.bin"]
          :let [url (io/resource name)]]
    (prn (when url [(.getProtocol url) (.getContentLength (.openConnection url)) (vec (.readAllBytes (.openStream url)))])))
  (prn (.isDirectory (io/file (io/resource (str "folder")))))
  (let [loader (java.net.URLClassLoader. (into-array [(.toURL (io/file "other.jar"))]))]
    (prn (map slurp (enumeration-seq (.getResources loader "in/jar.txt")))))`;

test.for(engines)("on %s, a computed resource is a URL of a file or into a jar", (engine) => {
  const cwd = temporaryFolder({
    "main.clj": program,
    secret: "",
    "my files/a b+é%.bin": Uint8Array.of(255, 0),
    "my files/folder/x": "",
    "lib.jar": jar({ "in/jar.txt": "a" }),
    "other.jar": jar({ "in/jar.txt": "b" }),
  });
  expect(
    runJolt(["run", "--engine", engine, "--path", "my files", "--path", "lib.jar", "main.clj"], { cwd }),
  ).toEqual({
    status: 0,
    stdout: '["file" 2 [-1 0]]\n["jar" 1 [97]]\nnil\nnil\nnil\ntrue\n("a" "b")\n',
    stderr: "",
  });
});

test.for(engines)("on %s, a resource with a literal name is its file, as it is at each run", (engine) => {
  const main = `(require '[clojure.java.io :as io])
    (let [url (io/resource "a b.txt")] (print (.getName (io/file url)) (slurp (.toURI url)) (slurp (io/resource "in.txt")) (io/resource "new")))`;
  const cwd = temporaryFolder({ "main.clj": main, "src/a b.txt": "1", "lib.jar": jar({ "in.txt": "é" }) });
  const run = (): string =>
    runJolt(["run", "--engine", engine, "--path", "lib.jar", "main.clj"], { cwd }).stdout;
  expect(run()).toBe("a b.txt 1 é nil");
  writeFileSync(join(cwd, "src/a b.txt"), "2");
  writeFileSync(join(cwd, "src/new"), "");
  expect(run()).toMatch(/^a b.txt 2 é #object.*file:.*src\/new/);
});
