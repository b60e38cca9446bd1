import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "../support/files.ts";
import { janet, runJanet, runJolt, runProcess } from "../support/processes.ts";
import { canLink, hasSpork } from "../support/toolchain.ts";

const project = {
  "src/app/main.clj": `(ns app.main (:require [app.words :as words] ["./tools" :as tools]))
    (def greeting (System/getenv "GREETING"))
    (def line (read-line))
    (defrecord Named [text])
    (defn- never-called [] "unreached text")
    (defn -main [& args]
      (println greeting (words/shout line) (->Named (tools/fence)) args (= args *command-line-args*))
      (throw (ex-info "the end" {})))`,
  "src/app/words.clj": `(ns app.words (:require [clojure.string :as str]))
    (println "loading words")
    (defn shout [text] (str/upper-case text))
    (defn whisper [text] "unreached text")`,
  "src/app/tools.janet": '(import ./inner) (print "loading tools") (defn fence [] inner/text)',
  "src/app/inner.janet": "(use vendor) (def text (string ticks more-ticks))",
  "mödules/vendor/init.janet": `(import ./parts/ticks :prefix "" :export true) (import vendor/frozen :prefix "" :export true)
    (protect (require "optional")) (comment (import never))`,
  "mödules/vendor/parts/ticks.janet": '\uFEFF(def ticks "```")\r\n',
};

describe.each([
  ["app.janet", janet !== "", (file: string): string[] => [janet, file]],
  ["app.jimage", janet !== "", (file: string): string[] => [janet, "-i", file]],
  ["my äpp", canLink, (file: string): string[] => [file]],
] as const)("-o %s", (name, isPossible, command) => {
  test.skipIf(!isPossible)("holds what is reached, and leaves every effect to the run", () => {
    const cwd = temporaryFolder(project);
    const freeze = '(spit "mödules/vendor/frozen.jimage" (make-image @{\'more-ticks @{:value "`"}}))';
    runJanet(["-e", freeze], { cwd });
    const options = { cwd, env: { GREETING: "build", JANET_PATH: join(cwd, "mödules") }, input: "build\n" };
    const built = runJolt(["build", "-m", "app.main", "-o", `dist/${name}`], options);
    expect(built).toEqual({ status: 0, stdout: "", stderr: "" });
    for (const folder of ["src", "mödules"]) rmSync(join(cwd, folder), { recursive: true });
    expect(readdirSync(join(cwd, "dist"))).toEqual([name]);
    const file = join(cwd, "dist", name);
    for (const absent of ["unreached text", cwd]) expect(readFileSync(file).includes(absent)).toBe(false);
    const [program = "", ...args] = command(file);
    const env = { GREETING: "hi", PATH: "" };
    expect(runProcess(program, [...args, "-h", "é b"], { cwd: "/", env, input: "there\n" })).toEqual({
      status: 1,
      stdout: "loading words\nloading tools\nhi THERE #app.main.Named{:text ````} (-h é b) true\n",
      stderr: "clojure.lang.ExceptionInfo: the end {}\n  at app.main/-main (main.clj:8)\n",
    });
  });
});

test.skipIf(!canLink)(
  "the word counter builds into a small executable, and replaces an earlier build",
  () => {
    const cwd = temporaryFolder({ "text.txt": "b a b", "old.clj": "1" });
    expect(runJolt(["build", "old.clj", "-o", "count"], { cwd }).status).toBe(0);
    const source = join(packageRoot, "examples/word_count.clj");
    expect(runJolt(["build", source, "-o", "count"], { cwd }).status).toBe(0);
    expect(statSync(join(cwd, "count")).size).toBeLessThan(1_500_000);
    expect(runProcess(join(cwd, "count"), ["text.txt"], { cwd }).stdout).toContain("b    2  ##\na    1  #\n");
  },
);

test.skipIf(!canLink || !hasSpork)("an executable links spork's json", () => {
  const cwd = temporaryFolder({
    "a.clj": `(require '["spork/json" :as json] '["./via" :as via])
      (println (str (json/encode {:a [1 "x"]})) (get (via/decode "{\\"b\\": 2}") "b"))`,
    "via.janet": "(import spork/json) (def decode json/decode)",
  });
  expect(runJolt(["build", "a.clj", "-o", "app"], { cwd })).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(runProcess(join(cwd, "app"), [], { env: { JANET_PATH: cwd } }).stdout).toBe('{"a":[1,"x"]} 2\n');
});

test.skipIf(!janet).each([
  ["gone", "app.janet", /^a.clj:1:12: error: cannot carry the Janet module "gone": it is not installed/],
  ["outer", "app.jimage", /outer.janet:2:11: error: cannot carry the Janet module ".\/fast": it is native/],
  ["outer", "app", /outer.janet:2:11: error: .* there is no .*fast\.a/],
])("a build that imports %s cannot be %s", (module, output, message) => {
  const cwd = temporaryFolder({
    "a.clj": `(require '["${module}" :as m])`,
    "modules/outer.janet": "(defn f []\n  (import ./fast))",
    "modules/fast.so": "",
  });
  const { status, stderr } = runJolt(["build", "a.clj", "-o", output], {
    cwd,
    env: { JANET_PATH: "modules" },
  });
  expect([status, stderr, readdirSync(cwd)]).toEqual([
    1,
    expect.stringMatching(message),
    ["a.clj", "modules"],
  ]);
});

const refusals = [
  ["app", { JOLT_JANET: "/nowhere/janet" }, "no janet was found", true],
  ["app", { CC: "no-such-cc" }, "no C compiler was found at no-such-cc", janet !== ""],
  ["app", { JANET_HEADERPATH: "." }, "Janet's header janet.h was not found", canLink],
  ["app", { JANET_LIBPATH: "." }, "Janet's static library libjanet.a was not found", canLink],
  ["a.clj", {}, "refusing to overwrite a.clj", true],
  [".", {}, "it is a folder", true],
] as const;

test.each(refusals.filter(([, , , isPossible]) => isPossible))(
  "-o %s with %o is refused",
  (output, env, message) => {
    const cwd = temporaryFolder({ "a.clj": "(prn 1)" });
    const { status, stderr } = runJolt(["build", "a.clj", "-o", output], { cwd, env });
    expect(stderr).toContain(message);
    expect([status, readdirSync(cwd), readFileSync(join(cwd, "a.clj"), "utf8")]).toEqual([
      1,
      ["a.clj"],
      "(prn 1)",
    ]);
  },
);

describe.skipIf(!janet)("compiled output", () => {
  test("of hello world has no collections, numbers' printers or Janet interop", () => {
    const cwd = temporaryFolder({ "hello.clj": '(defn -main [] (println "hello"))' });
    const runtime = compileProject({ paths: ["hello.clj"], outDir: "out", cwd }).files.get(
      "jolt-runtime.janet",
    );
    expect(runtime).not.toMatch(/PersistentVector|JanetIndexed|printTo/);
    expect(runJanet(["out/hello.janet"], { cwd }).stdout).toBe("hello\n");
  });

  test("runs after its line ends are changed to CRLF", () => {
    const source = temporaryFolder({ "a.clj": "(prn (sorted-map :a 1.5))" });
    const { files } = compileProject({ paths: ["a.clj"], cwd: source });
    const cwd = temporaryFolder(
      Object.fromEntries([...files].map(([name, text]) => [name, text.replaceAll("\n", "\r\n")])),
    );
    expect(runJanet(["a.janet"], { cwd }).stdout).toBe("{:a 1.5}\n");
  });

  test("of the echo server answers one client while another is silent", async () => {
    const outDir = temporaryFolder();
    const { entry = "" } = compileProject({ paths: [join(packageRoot, "examples/echo_server.clj")], outDir });
    const server = spawn(janet, [join(outDir, entry)]);
    onTestFinished(() => void server.kill());
    const port = Number(/\d+$/m.exec(String(await once(server.stdout, "data")))?.[0]);
    const ask = async (client: Socket, text: string): Promise<string> => {
      client.write(text);
      return String(await once(client, "data"));
    };
    const [slow, quick] = [connect(port, "127.0.0.1"), connect(port, "127.0.0.1")];
    slow.write("half ");
    expect(await ask(quick, "héllo\n")).toBe("1: HÉLLO\n");
    expect(await ask(slow, "a line\n")).toBe("2: HALF A LINE\n");
    for (const client of [slow, quick]) client.destroy();
  });
});

test.skipIf(!janet)(
  "a build keeps the effects of what it drops, and loads a namespace when it is required",
  () => {
    const cwd = temporaryFolder({
      "src/late.clj": '(ns late) (def unused (str (doall (map print [:late])))) (defn f [] "f")',
      "a.clj": `(def a (atom 1 :validator #(do (print :validated) %))) (def ^{:x (print :meta)} b 1)
      (def c (str (map print [:lazy]))) (defn -main [] (print :main) (print ((requiring-resolve 'late/f))))`,
    });
    runJolt(["build", "a.clj", "-o", "a.janet"], { cwd });
    expect(runJanet(["a.janet"], { cwd }).stdout).toBe(":validated:meta:lazy:main:latef");
  },
);
