// Runs the examples of the manual as they are written there.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../src/library/location.ts";
import { temporaryFolder } from "./support/files.ts";
import { janet, runJanet, runJolt, runProcess } from "./support/processes.ts";

const read = (page) => readFileSync(join(packageRoot, page), "utf8");

/** The first fenced block of the page that holds `text`. */
function example(page, text) {
  const blocks = [...read(page).matchAll(/^ *```\w*\n([\s\S]*?)^ *```$/gm)].map(([, block]) => block);
  const block = blocks.find((candidate) => candidate.includes(text));
  if (block === undefined) throw new Error(`${page} has no example with ${text}`);
  return block;
}

/** Runs each line of a shell example, and returns what each printed. */
function followCommands(block, folder) {
  let cwd = folder;
  const commands = block
    .replace(/ +#.*/g, "")
    .trim()
    .split(/\n| && /);
  return commands.map((command) => {
    const [program, ...args] = command.split(" ");
    if (program === "cd") {
      cwd = join(cwd, args[0]);
      return "";
    }
    const outcome = { jolt: runJolt, janet: runJanet }[program](args, { cwd, input: "" });
    expect(outcome.status, `${command}: ${outcome.stderr}`).toBe(0);
    return outcome.stdout;
  });
}

test("every link between pages leads to a file, and to a heading if it names one", () => {
  const pages = ["README.md", ...readdirSync(join(packageRoot, "docs")).map((name) => `docs/${name}`)];
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/```[\s\S]*?```|`.*?`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(packageRoot, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README's Clojure becomes the README's Janet", () => {
  const cwd = temporaryFolder({ "fib.clj": example("README.md", "(defn fib [") });
  runJolt(["compile", "fib.clj"], { cwd });
  expect(readFileSync(join(cwd, "out/fib.janet"), "utf8")).toContain(example("README.md", "fib:int"));
});

test("a new project runs and passes its test", () => {
  const [, , greeting, report] = followCommands(example("docs/editors.md", "jolt init"), temporaryFolder());
  expect(greeting).toContain("Hello");
  expect(report).toContain("0 failures, 0 errors");
});

test("the sample diagnostic is what check prints", () => {
  const cwd = temporaryFolder({ "src/app.clj": '(ns app)\n(prinln "hello")\n' });
  expect(runJolt(["check", "src"], { cwd }).stderr).toContain(example("docs/cli.md", "prinln"));
});

test("the REPL answers as in the transcript", () => {
  const lines = example("docs/repl.md", "user=>").split("\n").slice(1);
  const prompt = /^(?:user| {2}#_)=> /;
  const input = lines.filter((line) => prompt.test(line)).map((line) => `${line.replace(prompt, "")}\n`);
  const answers = lines.filter((line) => !prompt.test(line)).join("\n");
  expect(runJolt(["repl"], { cwd: temporaryFolder(), input: input.join("") }).stdout).toBe(answers);
});

test("the API example compiles and evaluates", () => {
  const cwd = temporaryFolder({ "example.mjs": example("docs/api.md", "createContext") });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packageRoot, join(cwd, "node_modules/jolt"));
  expect(runProcess(process.execPath, ["example.mjs"], { cwd }).stdout).toMatch(/twice[\s\S]*\n42\n$/);
});

describe.skipIf(!janet)("on janet", () => {
  test("the README's first project compiles, runs and passes its test", () => {
    const printed = followCommands(example("README.md", "jolt init"), temporaryFolder());
    expect(printed[3]).toContain("Hello");
    expect(printed.at(-1)).toContain("0 failures, 0 errors");
  });

  test("the core.async example gives the value in its comment", () => {
    const [source, value] = example("docs/async.md", "go").split(";; ");
    expect(runJolt(["eval", source], { cwd: temporaryFolder() }).stdout).toBe(value);
  });

  test("a Clojure library answers Janet as its example says, also once installed", () => {
    const calls = example("docs/interop.md", "(import ./out/geo/area)");
    const values = [...calls.matchAll(/# (.*\n)/g)].map(([, value]) => value).join("");
    const printing = calls.replace(/^(\(area.*\)) +#.*/gm, "(pp $1)");
    const cwd = temporaryFolder({
      "src/geo/area.clj": example("docs/interop.md", "(ns geo.area)"),
      "info.jdn": example("docs/shipping.md", "info.jdn"),
      "bundle.janet": example("docs/shipping.md", "bundle.janet"),
      "tree/.keep": "",
      "main.janet": printing,
      "installed.janet": printing.replace("./out", "shapes"),
    });
    runJolt(["compile", "src"], { cwd });
    expect(runJanet(["main.janet"], { cwd }).stdout).toBe(values);

    followCommands(example("docs/shipping.md", "-o shapes"), cwd);
    const env = { JANET_PATH: join(cwd, "tree") };
    expect(runJanet(["--install", "."], { cwd, env }).status).toBe(0);
    expect(runJanet(["installed.janet"], { cwd, env }).stdout).toBe(values);
  });
});
