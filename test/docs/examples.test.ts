// Runs the examples of the manual as they are written there.
import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { packageRoot } from "../../src/system/package-paths.ts";
import { artifact, Sandbox, serve } from "../support/dependencies.ts";
import { onInterpreter, outputOf, withCompiled } from "../support/engines.ts";
import { readTree, temporaryFolder } from "../support/files.ts";
import {
  blocksOf,
  codeInTable,
  inShell,
  installedEnvironment,
  pages,
  readPage,
  splitReplTranscript,
} from "../support/manual.ts";
import { lacks } from "../support/needs.ts";
import { engines, janet, joltScript, runJanet, runJolt, runProcess } from "../support/processes.ts";
import { canLink } from "../support/toolchain.ts";

const used = new Set();

/** The first fenced block of the page that holds `text`. Call it outside a test, so that a skipped one counts too. */
function example(page, text) {
  const block = blocksOf(page).find((candidate) => candidate.includes(text));
  if (block === undefined) throw new Error(`${page} has no example with ${text}`);
  used.add(block);
  return block;
}

const wordCount = { "examples/word_count.clj": readPage("examples/word_count.clj") };
const app = { "src/app/main.clj": "(ns app.main) (defn -main [& args] (prn args))" };
const appArguments = '("--verbose" "input.txt")\n';
const misspelt = { "src/app.clj": '(ns app)\n(prinln "hello")\n' };

/** The project of `jolt init greeter`, in which the test fails. */
function failingProject() {
  const parent = temporaryFolder();
  outputOf(runJolt(["init", "greeter"], { cwd: parent }));
  const source = join(parent, "greeter/src/greeter/core.clj");
  writeFileSync(source, readFileSync(source, "utf8").replace("Hello", "Goodbye"));
  return join(parent, "greeter");
}

/** Starts a `jolt` command that does not end, and gives a function for what it has written. */
function started(command, cwd) {
  const child = spawn(process.execPath, [joltScript, ...command.split(" ").slice(1)], { cwd });
  onTestFinished(() => void child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  return () => output;
}

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

test("every example for users has a test here", () => {
  // The tutorial has its own test, and the others give the commands that test and measure Jolt itself.
  const elsewhere = /^CONTRIBUTING|\/internals\/|\/(compatibility|performance|tutorial)\.md$/;
  const blocks = pages.filter((page) => !elsewhere.test(page)).flatMap(blocksOf);
  expect(blocks.filter((block) => !used.has(block))).toEqual([]);
});

describe("README", () => {
  const [setup, project, clojure, compiled] = ["npm ci", "jolt init", "(defn fib [", "fib:int"].map((text) =>
    example("README.md", text),
  );

  // CI itself installs, tests and packs.
  test("the first command runs an example", () => {
    expect(inShell(/npm ci && (node .*)/.exec(setup)[1], packageRoot)).toMatch(/^\d+ words, \d+ distinct\n/);
  });

  test.skipIf(!janet)("the first project compiles, runs and passes its test", () => {
    expect(inShell(project, temporaryFolder())).toMatch(/Hello.*0 failures, 0 errors/s);
  });

  test("its Clojure becomes its Janet", () => {
    const cwd = temporaryFolder({ "fib.clj": clojure });
    runJolt(["compile", "fib.clj"], { cwd });
    expect(readFileSync(join(cwd, "out/fib.janet"), "utf8")).toContain(compiled);
  });
});

describe("api.md", () => {
  const script = example("docs/reference/api.md", "createContext");

  test("it compiles and evaluates", () => {
    const cwd = temporaryFolder({ "example.mjs": script });
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(packageRoot, join(cwd, "node_modules/jolt"));
    expect(runProcess(process.execPath, ["example.mjs"], { cwd }).stdout).toMatch(/twice[\s\S]*\n42\n$/);
  });
});

describe("async.md and http.md", () => {
  const examples = [
    example("docs/reference/async.md", "Executors"),
    example("docs/reference/async.md", "(go "),
    example("docs/reference/http.md", "run-server"),
  ].map((block) => block.split(";; "));

  test.skipIf(!janet).for(examples)("example %# gives the value in its comment", ([source, value]) => {
    expect(runJolt(["eval", source], { cwd: temporaryFolder(), env: { no_proxy: "*" } }).stdout).toBe(value);
  });
});

describe.each([
  ["docs/reference/json.md", ["parse-string", "add-encoder"]],
  ["docs/reference/java-streams.md", [".lines"]],
  ["docs/reference/digests-and-zip.md", ["MD5"]],
])("%s", (page, texts) => {
  const source = texts.map((text) => example(page, text)).join("");

  test("each form gives the value in its comment", () => {
    const expected = [...source.matchAll(/;=> (.*\n)/g)].map(([, value]) => value).join("");
    expect(onInterpreter(source.replace(/^(.*\)) +;=>.*/gm, "(prn $1)"))).toBe(expected);
  });
});

describe("cli.md, compiling.md and errors.md", () => {
  const run = example("docs/reference/cli.md", "jolt run");
  const compile = example("docs/guide/compiling.md", "janet out/");
  const diagnostic = example("docs/guide/errors.md", "prinln");

  test("options after the namespace go to the program", () => {
    expect(inShell(run, temporaryFolder({ "lib/app/main.clj": app["src/app/main.clj"] }))).toBe(appArguments);
  });

  test.skipIf(!janet)("compiled output takes arguments", () => {
    expect(inShell(compile, temporaryFolder(app))).toBe(appArguments);
  });

  test("the diagnostic is what check prints", () => {
    expect(runJolt(["check", "src"], { cwd: temporaryFolder(misspelt) }).stderr).toContain(diagnostic);
  });
});

describe("the everyday loop", () => {
  const project = example("docs/guide/projects.md", "jolt init");
  const failure = example("docs/guide/tests.md", "FAIL in (greets");
  const watching = example("docs/guide/compiling.md", "--watch");
  const [vimScript, elisp] = ["makeprg", "with-eval"].map((text) => example("docs/guide/editors.md", text));
  const [, failedFile, failedLine] = /\((\S+):(\d+)\)/.exec(failure);

  test("a new project runs and passes its test", () => {
    expect(inShell(project, temporaryFolder())).toMatch(/Hello.*0 failures, 0 errors/s);
  });

  test.each(codeInTable("docs/guide/tests.md", "Command"))("%s reports the failure", (command) => {
    expect(inShell(`! ${command}`, failingProject())).toContain(failure);
  });

  test("watching starts as in the transcript", async () => {
    const [, command, transcript] = /^\$ (.*?)\n(.*)/s.exec(watching);
    const output = started(command, temporaryFolder(app));
    await eventually(() => expect(output().replace(/\d+ ms/, "")).toBe(transcript.replace(/\d+ ms/, "")));
  });

  test.skipIf(lacks("vim"))("Vim finds errors and failed tests", () => {
    const [home, cwd] = [temporaryFolder({ ".vim/compiler/jolt.vim": vimScript }), failingProject()];
    const note = "call writefile(map(getqflist(), {_, e -> bufname(e.bufnr) . ':' . e.lnum}), 'found', 'a')";
    const misspell = `call writefile(['', '(prinln)'], 'src/app.clj')`;
    const steps = ["compiler jolt", "make! test", note, misspell, "make! compile src", note, "qall!"];
    const env = { ...installedEnvironment(), HOME: home };
    runProcess("vim", ["-N", "-es", ...steps.flatMap((step) => ["-c", step])], { cwd, env });
    expect(readFileSync(join(cwd, "found"), "utf8")).toBe(`${failedFile}:${failedLine}\nsrc/app.clj:2\n`);
  });

  test.skipIf(lacks("emacs"))("Emacs finds errors and failed tests", () => {
    const report = failure + example("docs/guide/errors.md", "prinln");
    const script = `${elisp} (require 'subr-x) (find-file "report") (compilation-mode) (compilation--ensure-parse (point-max))
      (while (not (eobp))
        (when-let* ((found (text-property-not-all (point) (line-end-position) 'compilation-message nil))
                    (place (compilation--message->loc (get-text-property found 'compilation-message))))
          (princ (format "%s:%d\\n" (caar (compilation--loc->file-struct place)) (compilation--loc->line place))))
        (forward-line))`;
    const cwd = temporaryFolder({ report, "script.el": script });
    expect(outputOf(runProcess("emacs", ["-Q", "--script", "script.el"], { cwd }))).toBe(
      `${failedFile}:${failedLine}\nsrc/app.clj:2\n`,
    );
  });
});

describe("errors.md", () => {
  const trace = example("docs/guide/errors.md", "Caused by");
  const catching = example("docs/reference/interop.md", "orders/total");
  const shop = {
    "src/shop/orders.clj": `(ns shop.orders)

      (defn unit-price [line]
        (/ (:price line) (:quantity line)))

      (defn total [lines]
        (when (empty? lines) (throw (ex-info "bad order" {})))
        (try
          (apply +
                 (mapv (fn [line] (unit-price line)) lines))
          (catch ArithmeticException cause
            (throw (ex-info "bad order" {:id 7} cause)))))`,
    "src/shop/main.clj": `(ns shop.main
        (:require [shop.orders :as orders]))

      (defn -main []
        (println (orders/total [{:price 1 :quantity 0}])))`,
  };

  test.each(engines)("the trace is what %s prints", (engine) => {
    expect(
      runJolt(["run", "--engine", engine, "-m", "shop.main"], { cwd: temporaryFolder(shop) }).stderr,
    ).toBe(trace);
  });

  test.skipIf(!janet)("Janet catches the exception as the text in the comment", () => {
    const cwd = temporaryFolder({ ...shop, "main.janet": catching });
    expect(inShell("jolt compile src; janet main.janet", cwd)).toBe(catching.split("# ")[1]);
  });
});

describe.skipIf(!janet)("interop.md and shipping.md", () => {
  const [callsJanet, library, calls, converting] = [
    "(ns app.main",
    "(ns geo.area)",
    "./out/geo/area",
    "jolt/->janet",
  ].map((text) => example("docs/reference/interop.md", text));
  const [building, compiling, info, bundle, jpmProject] = [
    "jolt build",
    "-o shapes",
    "info.jdn",
    "bundle.janet",
    "declare-project",
  ].map((text) => example("docs/guide/shipping.md", text));
  const commented = (block, marker) =>
    block
      .split("\n")
      .flatMap((line) => line.split(marker).slice(1))
      .map((value) => `${value}\n`)
      .join("");
  const printing = calls.replace(/^(\(area.*\)) +#.*/gm, "(pp $1)");
  const shapes = {
    "src/geo/area.clj": library,
    "tree/.keep": "",
    "installed.janet": printing.replace("./out", "shapes"),
  };

  test("calls to Janet give the values in their comments", () => {
    const cwd = temporaryFolder({
      "src/app/main.clj": callsJanet.replace(/^(.*\)) +;=>.*/gm, "(prn $1)"),
      "src/app/tools.janet": "(defn checksum [text] (sum text))",
      // Enough of spork for this one text.
      "modules/spork/json.janet":
        '(defn decode [text] (parse (string/replace-all "," "" (string/replace ":" "" text))))',
    });
    expect(inShell("JANET_PATH=modules jolt run src/app/main.clj", cwd)).toBe(commented(callsJanet, ";=> "));
  });

  test("calls from Janet give the values in their comments", () => {
    const cwd = temporaryFolder({ ...shapes, "main.janet": printing });
    expect(inShell("jolt compile src; janet main.janet", cwd)).toBe(commented(calls, "# "));
  });

  test("Janet converts a result", () => {
    const cwd = temporaryFolder({
      "src/lib.clj": "(ns lib) (def result [1 2])",
      "main.janet": `(use ./out/lib) ${converting.replace(/\(jolt\/.*/g, "(pp $&)")}`,
    });
    expect(inShell("jolt compile src; janet main.janet", cwd)).toBe("(1 2)\n@[1 2]\n");
  });

  test.skipIf(!canLink)("builds run", () => {
    const cwd = temporaryFolder({ ...wordCount, ...app, "README.md": "b a b" });
    expect(inShell(`${building} janet app.janet x`, cwd)).toMatch(/^3 words, 2 distinct\n.*\("x"\)\n$/s);
  });

  test.skipIf(lacks("bundles"))("a library installs as a bundle", () => {
    const cwd = temporaryFolder({ ...shapes, "info.jdn": info, "bundle.janet": bundle });
    const script = `${compiling} export JANET_PATH="$PWD/tree"; janet --install . >&2; janet installed.janet`;
    expect(inShell(script, cwd)).toBe(commented(calls, "# "));
  });

  test.skipIf(lacks("jpm"))("a library installs with jpm", () => {
    const cwd = temporaryFolder({ ...shapes, "project.janet": jpmProject });
    const script = `${compiling} jpm --tree="$PWD/tree" install >&2; JANET_PATH=tree/lib janet installed.janet`;
    expect(inShell(script, cwd)).toBe(commented(calls, "# "));
  });
});

describe.skipIf(!janet)("profiling.md", () => {
  const report = example("docs/guide/profiling.md", "self  total");

  test("has the rows that the page shows", () => {
    const source = `(ns app) (defn fib [n] (Thread/sleep n))${"\n".repeat(15)}(defn work []
      (Thread/sleep 200)) (work) (fib 100)`;
    const { stderr } = runJolt(["run", "--profile", "app.clj"], {
      cwd: temporaryFolder({ "app.clj": source }),
    });
    const rows = (text) => text.replace(/ *[\d.]+%/g, "%").split("\n");
    expect(rows(stderr)).toEqual(expect.arrayContaining(rows(report)));
  });
});

describe("libraries.md", () => {
  const commands = example("docs/reference/libraries.md", "--path");
  const fixture = "fixtures/libraries/honeysql";

  test.skipIf(lacks("janet", "honeysql"))("a jar on the path is compiled in", () => {
    const cwd = temporaryFolder({ "report.clj": readPage(`${fixture}.clj`) });
    expect(inShell(commands, cwd)).toBe(readPage(`${fixture}.out`));
  });
});

describe("limits.md", () => {
  const refusal = example("docs/reference/limits.md", "too old");

  test.skipIf(!janet)("an old Janet is refused in those words", () => {
    const pretend = `(put root-env 'janet/version @{:value "${/Janet (\S+)/.exec(refusal)[1]}"})`;
    expect(withCompiled("1", (script) => runJanet(["-e", pretend, script])).stderr).toBe(refusal);
  });
});

describe.skipIf(lacks("zones"))("time.md", () => {
  const [source, value] = example("docs/reference/time.md", "java.time").split(";=> ");

  test.each(engines)("the example has the value in its comment on %s", (engine) => {
    expect(runJolt(["eval", "--engine", engine, source]).stdout).toBe(value);
  });
});

// The repositories that the examples name are replaced by local ones.
describe("projects.md and dependencies.md", () => {
  const config = example("docs/guide/projects.md", ":paths");
  const repositories = example("docs/reference/dependencies.md", ":mvn/repos");
  const versioned = (name) => `(ns ${name}) (def version "${name}")`;

  test("each path, dependency and alias is searched, and the declared repository is asked", async () => {
    const remote = temporaryFolder({ "deps.edn": "{}", "src/cloned.clj": versioned("cloned") });
    const commit = "git -c user.name=T -c user.email=t@localhost -c commit.gpgsign=false commit -qm v";
    const sha = inShell(
      `git init -q; git add .; ${commit}; git tag v1.2; git rev-parse --short HEAD`,
      remote,
    );
    const medley = Object.entries(artifact("medley:1.4.0")).map(([path, file]) => [
      path.replace(/^g/, "medley"),
      file,
    ]);
    const server = await serve([Object.fromEntries(medley)]);
    const outside = temporaryFolder({ "deps.edn": "{}", "src/shared.clj": versioned("shared") });
    const project = new Sandbox("", undefined, {
      "src/own.clj": versioned("own"),
      "dev/aliased.clj": versioned("aliased"),
      "home/.clojure/deps.edn": repositories
        .replace(/https:[^"]*/, server.url)
        .replace('"clojars"', '"central" nil $&'),
    });
    const local = config
      .replace(/:git\/sha "\w+"/, `:git/sha "${sha.trim()}" :git/url "${remote}"`)
      .replace("../shared", outside);
    writeFileSync(join(project.folder, "deps.edn"), local);
    const { stdout } = await project.versions("own medley cloned shared aliased", "-A:dev:test");
    expect(stdout).toBe("own 1.4.0 cloned shared aliased");
  });
});

describe("repl.md", () => {
  const transcript = example("docs/guide/repl.md", "user=>");
  const serving = example("docs/guide/editors.md", "jolt nrepl");

  test("the REPL answers as in the transcript", () => {
    const { input, answers } = splitReplTranscript(transcript.split("\n").slice(1));
    expect(runJolt(["repl"], { cwd: temporaryFolder(), input }).stdout).toBe(answers);
  });

  test.each(engines)("each helper works on %s", (engine) => {
    const cells = readPage("docs/guide/repl.md")
      .match(/^\| `[(*].*?` \|/gm)
      .join("");
    const forms = [...cells.matchAll(/`(.*?)`/g)].map(([, form]) => form);
    const input = ["(def x [1])", ...forms, ":done\n"].join("\n");
    const cwd = temporaryFolder({ "src/app/core.clj": "(ns app.core)" });
    const { stdout, stderr } = runJolt(["repl", "--engine", engine], { cwd, input });
    expect(stderr).toBe("");
    expect(stdout).toMatch(/clojure.core\/map\n.*\(defn .*map.*split-lines.*:done\n$/s);
  });

  test("the server keeps its port in a file", async () => {
    const cwd = temporaryFolder();
    const output = started(serving.replace(/ +#.*/s, ""), cwd);
    await eventually(() => expect(output()).toContain(`nrepl://127.0.0.1:${readTree(cwd)[".nrepl-port"]}\n`));
  });
});
