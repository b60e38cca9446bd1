import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { declaredDependency, inferredGitUrl } from "../../src/dependencies/coordinates.ts";
import { readProject } from "../../src/dependencies/deps-edn.ts";
import { isSecure, Remotes } from "../../src/dependencies/maven/remotes.ts";
import { Settings } from "../../src/dependencies/maven/settings.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { artifact, dependencies, needs, Sandbox, serve } from "../support/dependencies.ts";
import { readTree, temporaryFolder } from "../support/files.ts";
import { janet, runJanet, runProcess } from "../support/processes.ts";

const library = (name: string, version: string): string => `(ns ${name}) (def version "${version}")`;
const source = (text: string) => ({ path: "deps.edn", text });

describe("deps.edn", () => {
  const project = source(`{:paths ["src"] :deps {a {} org.clojure/clojure {}}
    :aliases {:dev {:extra-paths ["dev" :more] :extra-deps {g/b {}}} :more ["more"] :loop [:loop]
              :my/tool {:replace-paths ["tool"] :replace-deps {g/c {}}} :bad {:extra-paths [:loop]}}}`);

  test.each([
    [[], "src", "a/a"],
    [[":dev:test"], "dev more test src", "a/a g/b"],
    [["my/tool", ":dev"], "dev more tool", "g/c g/b"],
  ])("with the aliases %j", (aliases, paths, libraries) => {
    const read = readProject({ project, aliases });
    expect([read.paths.join(" "), [...read.deps.keys()].join(" ")]).toEqual([paths, libraries]);
  });

  test("takes aliases from the user's file", () => {
    const user = source('{:paths ["other"] :aliases {:mine {:extra-paths ["mine"]}}}');
    expect(readProject({ project, user, aliases: ["mine"] }).paths).toEqual(["mine", "src"]);
  });

  test("refuses an unknown or circular alias", () => {
    expect(() => readProject({ project, aliases: [":dve"] })).toThrow("no alias :dve");
    expect(() => readProject({ project, aliases: [":bad"] })).toThrow("a known alias");
  });

  test.each([
    ['"1.0"', "must be a map"],
    ["{}", "exactly one of"],
    ["{:mvn/version 1}", "must be a string"],
    ['{:git/url "u" :git/tag "v1"}', "needs a :git/sha"],
    ['{:git/url "u" :git/sha "abcdef1"}', "short :git/sha"],
    ['{:git/url "u" :git/sha "main"}', "not a commit's sha"],
    ['{:git/sha "abcdef1"}', "needs a :git/url"],
  ])("refuses the coordinate %s", (coordinate, message) => {
    const { deps } = readProject({ project: source(`{:deps {g/a ${coordinate}}}`) });
    expect(() => [...deps.values()].map((declared) => declaredDependency(declared, "."))).toThrow(message);
  });

  test("implies git URLs", () => {
    expect(inferredGitUrl("io.github.me/lib.x")).toBe("https://github.com/me/lib.x.git");
    expect(inferredGitUrl("ht.sr.me/lib")).toBe("https://git.sr.ht/~me/lib");
  });

  test("puts its own repositories first, which a mirror can replace", () => {
    const { configs } = readProject({ project: source('{:mvn/repos {"own" {:url "file:/own"}}}') });
    const folder = temporaryFolder({
      "settings.xml": `<settings><mirrors><mirror><id>near</id><url>file:/near</url>
        <mirrorOf>*,!own,!clojars</mirrorOf></mirror></mirrors></settings>`,
    });
    const ids = (file: string): string[] =>
      new Remotes(configs, new Settings(join(folder, file), folder), folder).all.map(({ id }) => id);
    expect(ids("none.xml")).toEqual(["own", "central", "clojars"]);
    expect(ids("settings.xml")).toEqual(["own", "near", "clojars"]);
    expect(isSecure(new URL("http://repository.invalid/"))).toBe(false);
  });
});

describe("a local dependency", () => {
  test("is a folder with a deps.edn or a pom.xml, or a jar, and is read again when it changes", async () => {
    const pom = (needed: string): string => `<project>${dependencies(needs(needed))}</project>`;
    const project = new Sandbox(
      ':deps {g/a {:local/root "lib é/a"} g/jar {:local/root "x.jar"}}',
      await serve([artifact("m:1"), artifact("n:2")]),
      {
        "lib é/a/deps.edn": '\uFEFF{:paths ["code"]\r\n :deps {g/b {:local/root "../b"}}}',
        "lib é/a/code/a.clj": library("a", "A"),
        "lib é/b/pom.xml": pom("m:1"),
        "lib é/b/src/main/clojure/b.clj": library("b", "B"),
        "x.jar": zipSync({
          "x.clj": strToU8(library("x", "X")),
          "../escaped.clj": strToU8(""),
          "META-INF/maven/g/x/pom.xml": strToU8(pom("n:2")),
        }),
      },
    );
    expect((await project.versions("a b m x n")).stdout).toBe("A B 1 X 2");
    expect(Object.keys(readTree(project.folder)).join()).not.toContain("escaped");
    writeFileSync(join(project.folder, "lib é/a/deps.edn"), '{:paths ["code"]}');
    expect((await project.versions("a b")).stdout).toBe("A -");
    rmSync(join(project.folder, "x.jar"));
    expect((await project.versions("a")).stderr).toMatch(/cannot resolve g\/jar: .*x.jar does not exist/);
  });

  const aliased = (): Sandbox =>
    new Sandbox(':aliases {:dev {:extra-deps {g/a {:local/root "a"}}}}', undefined, {
      "a/deps.edn": "{}",
      "a/src/a.clj": `${library("a", "A")} (defn unused [] (java.awt.Frame/getFrames))`,
      "main.clj": "(require 'a) (println a/version)",
    });

  test.skipIf(!janet)("is compiled in, without its warnings or its location", async () => {
    const project = aliased();
    expect(await project.jolt("compile", "-A:dev", "main.clj")).toMatchObject({ status: 0, stderr: "" });
    expect(runJanet([join(project.folder, "out/main.janet")]).stdout).toBe("A\n");
    expect(Object.values(readTree(join(project.folder, "out"))).join()).not.toContain(project.folder);
  });

  test("is found by the API", async () => {
    const script = `const jolt = await import("${pathToFileURL(join(packageRoot, "dist/index.js"))}");
      const context = jolt.createContext({ engine: "interpreter", aliases: ["dev"] });
      const { printed } = await jolt.compileAndEval("(require 'a) a/version", context);
      console.log(printed, jolt.compileProject({ paths: ["main.clj"], aliases: ["dev"] }).ok);
      await context.close();`;
    expect(await aliased().node("--input-type=module", "-e", script)).toMatchObject({
      stdout: '"A" true',
      stderr: "",
    });
  });
});

describe("a git dependency", () => {
  function repository() {
    const url = temporaryFolder({ "sub/deps.edn": "{}", "sub/src/a.clj": "" });
    const env = { HOME: url, XDG_CONFIG_HOME: url };
    const git = (...args: string[]): string =>
      runProcess("git", ["-c", "user.name=T", "-c", "user.email=t@localhost", ...args], {
        cwd: url,
        env,
      }).stdout.trim();
    git("init");
    const commit = (version: string): string => {
      writeFileSync(join(url, "sub/src/a.clj"), library("a", version));
      git("add", ".");
      git("commit", "-m", version);
      git("tag", "-a", "-m", version, version);
      return git("rev-parse", "HEAD");
    };
    const at = (sha: string, more = ':deps/root "sub"'): string =>
      `:deps {g/a {:git/url "${url}" :git/sha "${sha}" ${more}}}`;
    return { url, git, commit, at };
  }

  test("is pinned by its sha, or by a tag and a prefix, and then needs no repository", async () => {
    const { url, commit, at } = repository();
    const first = commit("v1");
    const project = new Sandbox(at(first));
    expect(await project.versions("a")).toMatchObject({
      stdout: "v1",
      stderr: expect.stringContaining("Cloning"),
    });
    project.configure(at(commit("v2").slice(0, 7), ':git/tag "v2" :deps/root "sub"'));
    expect((await project.versions("a")).stdout).toBe("v2");
    rmSync(url, { recursive: true });
    project.configure(at(first));
    expect(await project.versions("a")).toMatchObject({ stdout: "v1", stderr: "" });
  });

  test("that the Clojure CLI has cloned needs no repository", async () => {
    const { url, git, commit, at } = repository();
    const project = new Sandbox(at(commit("v1").slice(0, 7), ':git/tag "v1" :deps/root "sub"'));
    git("clone", "--mirror", url, join(project.home, ".gitlibs/_repos/file", url));
    rmSync(url, { recursive: true });
    expect((await project.versions("a")).stdout).toBe("v1");
  });

  test("that two libraries need is the later commit", async () => {
    const { commit, at } = repository();
    const project = new Sandbox(':deps {g/x {:local/root "x"} g/y {:local/root "y"}}', undefined, {
      "x/deps.edn": `{${at(commit("v1"))}}`,
      "y/deps.edn": `{${at(commit("v2"))}}`,
    });
    expect((await project.versions("a")).stdout).toBe("v2");
  });

  test("that cannot be had is named, and leaves nothing half-written", async () => {
    const { url, commit, at } = repository();
    const [first] = [commit("v1"), commit("v2")];
    const project = new Sandbox("");
    for (const [config, message] of [
      [at(first).replace(url, `${url}/none`), "cannot clone"],
      [at("0".repeat(40)), "has no commit"],
      [at(first, ':git/tag "v2"'), "the tag v2 is the commit"],
      [at(first, ':deps/root ".."'), "not a folder of that commit"],
    ] as const) {
      project.configure(config);
      expect((await project.versions("a")).stderr).toMatch(
        new RegExp(`error: cannot resolve g/a: .*${message}`),
      );
    }
    expect(readdirSync(join(project.home, ".gitlibs/_repos/jolt"))).toHaveLength(1);
    expect(readdirSync(join(project.home, ".gitlibs/libs/g/a"))).toEqual([first]);
  });
});
