import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { compareVersions, versionFilter } from "../../src/dependencies/maven/versions.ts";
import { artifact, dependencies, needs, Sandbox, serve } from "../support/dependencies.ts";
import { readTree, type Tree, temporaryFolder } from "../support/files.ts";

const usesA = ':deps {g/a {:mvn/version "1"}}';
const jarOfA = "g/a/1/a-1.jar";
const excluding = (name: string): string =>
  `<exclusions><exclusion><groupId>g</groupId><artifactId>${name}</artifactId></exclusion></exclusions>`;
const managing = (...entries: string[]): string =>
  `<dependencyManagement>${dependencies(...entries)}</dependencyManagement>`;
const parent = (id: string): string =>
  `<parent><groupId>g</groupId><artifactId>${id}</artifactId><version>1</version></parent>`;
const property = (name: string): string => `\${${name}}`;
const leaves = (...names: string[]) => names.map((name) => artifact(name));

describe("versions", () => {
  test("are in Maven's order", () => {
    const ascending = "1-alpha2 1-a10 1-beta 1-M1 1.0-RC1 1-SNAPSHOT 1 1-sp 1-jre 1.0.1 1.9 1.10".split(" ");
    expect([...ascending].reverse().sort(compareVersions)).toEqual(ascending);
    expect(compareVersions("1", "1.0.0.Final")).toBe(0);
  });

  test.each([
    ["[1,2)", "1 1.5"],
    ["(1,]", "1.5 2 3-SNAPSHOT"],
    ["(,1], [2]", "1 2"],
    ["RELEASE", "1 1.5 2"],
  ])("%s allows %s", (range, allowed) => {
    expect(["1", "1.5", "2", "3-SNAPSHOT"].filter((version) => versionFilter(range)?.(version))).toEqual(
      allowed.split(" "),
    );
  });
});

test("spec.alpha is fetched only when it is required, in the project's version or else Clojure's", async () => {
  const spec = (version: string): Tree => {
    const stem = `org/clojure/spec.alpha/${version}/spec.alpha-${version}`;
    const source = `(ns clojure.spec.alpha) (def version "${version}")`;
    return {
      [`${stem}.pom`]: `<project><groupId>org.clojure</groupId><artifactId>spec.alpha</artifactId><version>${version}</version></project>`,
      [`${stem}.jar`]: zipSync({ "clojure/spec/alpha.clj": strToU8(source) }),
    };
  };
  const server = await serve([spec("0.5.238"), spec("0.1")]);
  const sandbox = new Sandbox(':deps {org.clojure/spec.alpha {:mvn/version "0.1"}}', server);
  expect((await sandbox.versions("other")).stdout).toBe("-");
  expect(server.requests).toEqual([]);
  expect((await sandbox.versions("clojure.spec.alpha")).stdout).toBe("0.1");
  sandbox.configure("");
  expect((await sandbox.versions("clojure.spec.alpha")).stdout).toBe("0.5.238");
});

describe("a Maven dependency", () => {
  test("is downloaded once, with progress, and Clojure never is", async () => {
    const clojure = needs("clojure:1.11.1").replace(">g<", ">org.clojure<");
    const server = await serve([artifact("a:1", dependencies(needs("b:2"), clojure)), artifact("b:2")]);
    const project = new Sandbox(
      ':mvn/local-repo "m 2é" :deps {g/a {:mvn/version "1"} org.clojure/core.async {:mvn/version "1.6.681"}}',
      server,
    );
    const first = await project.versions("a b");
    expect(first).toMatchObject({
      stdout: "1 2",
      stderr: expect.stringContaining(`Downloaded ${jarOfA} from own`),
    });
    expect(server.requests.filter((path) => !path.startsWith("g/"))).toEqual([]);
    server.requests.length = 0;
    expect(await project.versions("a b")).toMatchObject({ stdout: "1 2", stderr: "" });
    expect(server.requests).toEqual([]);
    rmSync(join(project.folder, "m 2é", jarOfA));
    expect((await project.versions("a")).stdout).toBe("1");
    expect(server.requests).toEqual([jarOfA, `${jarOfA}.sha1`]);
  });

  test("follows parents, properties, managed versions, BOMs, profiles and scopes", async () => {
    const own = dependencies(
      needs("managed"),
      needs("imported"),
      needs(`same:${property("project.version")}`, "<scope>runtime</scope>"),
      needs("optional:1", "<optional>true</optional>"),
      needs("provided:1", "<scope>provided</scope>"),
      needs("tested"),
      needs("malformed:1", "<artifactId>again</artifactId>"),
      needs("group:1", "<type>pom</type>"),
    );
    const profile = `<profiles><profile><id>p</id><activation><activeByDefault>true</activeByDefault></activation>
      ${dependencies(needs("moved:1"))}</profile></profiles>`;
    const inherited = managing(
      needs("bom:1", "<type>pom</type><scope>import</scope>"),
      needs(`managed:${property("v")}`, excluding("excluded")),
      needs("tested:1", "<scope>test</scope>"),
    );
    const relocation = "<relocation><artifactId>renamed</artifactId></relocation>";
    const server = await serve([
      artifact("a:1", `${parent("base")}<properties><v>3</v></properties>${own}${profile}`),
      artifact(
        "base:1",
        `<properties><v>2</v></properties>${inherited}${dependencies(needs("inherited:1"))}`,
      ),
      artifact("bom:1", managing(needs("imported:4"), needs("managed:9"))),
      artifact("managed:3", dependencies(needs("excluded:1"))),
      artifact("group:1", dependencies(needs("member:1"))),
      artifact("moved:1", `<distributionManagement>${relocation}</distributionManagement>`),
      ...leaves("imported:4", "same:1", "inherited:1", "member:1", "renamed:1"),
      ...leaves("optional:1", "provided:1", "tested:1", "excluded:1"),
    ]);
    const present = "managed imported same inherited member renamed";
    const { stdout } = await new Sandbox(usesA, server).versions(
      `${present} optional provided tested excluded group moved`,
    );
    expect(stdout).toBe("3 4 1 1 1 1 - - - - - -");
  });

  test("has the direct version, or else the newest, and is excluded only if every route excludes it", async () => {
    const server = await serve([
      artifact("a:1", dependencies(needs("direct:2"), needs("shared:1.9"), needs("c:1"), needs("banned:1"))),
      artifact("b:1", dependencies(needs("deep:1"), needs("b:1"))),
      artifact("deep:1", dependencies(needs("shared:1.10"), needs("c:1"))),
      artifact("shared:1.9", dependencies(needs("orphan:1"), needs("nowhere:1"), needs("kept:2"))),
      artifact("shared:1.10", dependencies(needs("kept:1"))),
      artifact("c:1", dependencies(needs("half:1"))),
      ...leaves("direct:1", "direct:2", "orphan:1", "kept:1", "kept:2", "half:1", "banned:1"),
    ]);
    const project = new Sandbox(
      `:deps {g/a {:mvn/version "1" :exclusions [g/half g/banned]} g/b {:mvn/version "1"} g/direct {:mvn/version "1"}}
       :aliases {:old {:override-deps {g/kept {:mvn/version "2"}}}}`,
      server,
    );
    expect((await project.versions("direct shared kept half orphan banned")).stdout).toBe("1 1.10 1 1 - -");
    expect(server.requests).not.toContain("g/shared/1.9/shared-1.9.jar");
    expect((await project.versions("kept", "-A:old")).stdout).toBe("2");
  });

  test("may be a range or a snapshot, and may need credentials", async () => {
    const versioning = (body: string): string => `<metadata><versioning>${body}</versioning></metadata>`;
    const build = "<snapshot><timestamp>20240102.030405</timestamp><buildNumber>7</buildNumber></snapshot>";
    const listings = {
      "g/a/maven-metadata.xml": versioning(
        "<versions><version>1.10</version><version>1.9</version><version>2</version></versions>",
      ),
      "g/b/1-SNAPSHOT/maven-metadata.xml": versioning(build),
    };
    const server = await serve(
      [listings, artifact("a:1.10"), artifact("b:1-SNAPSHOT", "", "1-20240102.030405-7")],
      `Basic ${btoa("me:secret")}`,
    );
    const project = new Sandbox(
      ':deps {g/a {:mvn/version "[1,2)"} g/b {:mvn/version "1-SNAPSHOT"}}',
      server,
      {
        "home/.m2/settings.xml": `<settings><servers><server><id>own</id>
        <username>me</username><password>secret</password></server></servers></settings>`,
      },
    );
    expect((await project.versions("a b")).stdout).toBe("1.10 1-20240102.030405-7");
  });

  test("may come from a folder, and lack a POM", async () => {
    const url = pathToFileURL(temporaryFolder({ [jarOfA]: artifact("a:1")[jarOfA] ?? "" })).href;
    expect(await new Sandbox(usesA, { url }).versions("a")).toMatchObject({
      stdout: "1",
      stderr: expect.stringContaining("g/a 1 has no POM"),
    });
  });
});

describe("a faulty Maven dependency", () => {
  test.each([
    ["a wrong checksum", { [`${jarOfA}.sha1`]: "0".repeat(40) }, "does not match its sha1 checksum"],
    ["a jar that is none", { [jarOfA]: "<html>" }, "not a valid jar"],
    ["a dropped connection", {}, "cut short"],
  ])("with %s is named, and not stored", async (_, changes, message) => {
    const server = await serve([artifact("a:1"), changes]);
    if (message === "cut short") server.truncated.add(jarOfA);
    const project = new Sandbox(usesA, server);
    const { status, stderr } = await project.versions("a");
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^deps.edn:1:9: error: cannot resolve g/a 1: .*${message}`, "m"));
    expect(Object.keys(readTree(join(project.home, ".m2/repository/g/a/1"))).sort()).toEqual([
      "a-1.pom",
      "a-1.pom.sha1",
    ]);
  });

  test.each([
    [dependencies(needs("b:2")), /g\/b 2 \(needed by g\/a 1\): .*own .* does not have it/],
    [parent("lost"), /g\/a 1: g\/lost\/1\/lost-1.pom is not in/],
    [parent("a"), /its own ancestor/],
    [dependencies(needs("b:../../../x")), /not a valid name or version/],
    ["<unclosed>", /a-1.pom is corrupt/],
  ])("whose POM has %s is an error", async (body, message) => {
    const project = new Sandbox(usesA, await serve([artifact("a:1", body)]));
    expect(await project.versions("a")).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(existsSync(join(project.home, ".m2/repository/g/b"))).toBe(false);
  });

  test("is noticed when it is damaged in the local repository", async () => {
    const project = new Sandbox(usesA, await serve([artifact("a:1")]));
    await project.versions("a");
    const path = join(project.home, ".m2/repository", jarOfA);
    const bytes = readFileSync(path);
    const firstContent = 30 + "a.clj".length;
    writeFileSync(path, bytes.fill(7, firstContent + 8, firstContent + 9));
    expect((await project.versions("a")).stderr).toMatch(/g\/a 1: .*a-1.jar is corrupt/);
  });
});
