import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { artifact, dependencies, needs, Sandbox, serve } from "../support/dependencies.ts";
import type { Tree } from "../support/files.ts";

const uses = (...names: string[]): string =>
  `:deps {${names.map((name) => name.replace(/(.*):(.*)/, 'g/$1 {:mvn/version "$2"}')).join(" ")}}`;
const under = (folder: string, ...trees: Tree[]): Tree =>
  Object.fromEntries(trees.flatMap(Object.entries).map(([path, bytes]) => [`${folder}/${path}`, bytes]));
const listing = (id: string, versions: string[], more = ""): Tree => ({
  [`g/${id}/maven-metadata.xml`]: `<metadata><versioning>${more}<versions>
    ${versions.map((version) => `<version>${version}</version>`).join("")}</versions></versioning></metadata>`,
});
const localRepository = "home/.m2/repository";

describe("a private repository that refuses", () => {
  test.each([
    [401, "1", /./],
    [403, "1", /\.jar$/],
    [401, "1", /\.sha1$/],
    [503, "1", /./],
    [401, "RELEASE", /metadata/],
    [403, "1-SNAPSHOT", /./],
  ])("with %i for %s at %s is not passed over", async (status, version, refused) => {
    const own = await serve([artifact("a:1")]);
    own.intercept = (path, response) =>
      refused.test(path) && response.writeHead(status, { "retry-after": 0 }).end();
    const other = await serve([
      listing("a", ["9"]),
      ...["1", "9", "1-SNAPSHOT"].map((v) => artifact(`a:${v}`)),
    ]);
    const project = new Sandbox(
      uses(`a:${version}`),
      `"own" {:url "${own.url}"} "other" {:url "${other.url}"}`,
    );
    expect(await project.versions("a")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(new RegExp(`error: cannot resolve g/a .*own.* answers ${status}`)),
    });
    expect(other.requests).toEqual([]);
  });

  test("by dropping the connection is not passed over, unlike one that lacks the artifact", async () => {
    const [own, other] = [await serve([]), await serve([artifact("a:1")])];
    const project = new Sandbox(uses("a:1"), `"own" {:url "${own.url}"} "other" {:url "${other.url}"}`);
    own.intercept = (_, response) => response.destroy();
    expect((await project.versions("a")).status).toBe(1);
    expect(other.requests).toEqual([]);
    own.intercept = () => false;
    expect((await project.versions("a")).stdout).toBe("1");
  });
});

test("a busy repository is asked again, and a forbidden checksum counts as absent", async () => {
  const server = await serve([artifact("a:1")]);
  const statuses = [429, 503];
  server.intercept = (path, response) => {
    const status = statuses.shift() ?? (!/\.(jar|pom)$/.test(path) && 403);
    return status && response.writeHead(status, status === 429 ? { "retry-after": 0 } : {}).end();
  };
  expect((await new Sandbox(uses("a:1"), server).versions("a")).stdout).toBe("1");
});

test.each([
  ["warn", true],
  ["ignore", false],
])("a wrong checksum passes with :checksum :%s", async (policy, warns) => {
  const { url } = await serve([artifact("a:1"), { "g/a/1/a-1.jar.sha1": "0".repeat(40) }]);
  const project = new Sandbox(uses("a:1"), `"own" {:url "${url}" :releases {:checksum :${policy}}}`);
  const { stdout, stderr } = await project.versions("a");
  expect([stdout, stderr.includes("does not match")]).toEqual(["1", warns]);
});

test("what other tools leave in the local repository is understood", async () => {
  const server = await serve([listing("a", ["1"]), artifact("a:1")]);
  const left = { "g/a/2/a-2.pom.lastUpdated": "", "g/b/1/b-1.jar.sha1": "0", "g/b/1/b-1.pom.sha1": "0" };
  const project = new Sandbox(uses("a:[1,)", "b:1"), server, under(localRepository, left, artifact("b:1")));
  expect((await project.versions("a b")).stdout).toBe("1 1");
});

test("versions, exclusions, profiles and jars mean what they do to tools.deps", async () => {
  const everything =
    "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>";
  const profile = (id: string, name: string, value: string): string =>
    `<profile><id>${id}</id><activation><property><name>${name}</name><value>${value}</value></property></activation>
     ${dependencies(needs(`${id}:1`))}</profile>`;
  const profiles = `<profiles>${profile("on", "mode", "!fast")}${profile("off", "!mode", "fast")}</profiles>`;
  const script = artifact("script:1");
  const jar = "g/script/1/script-1.jar";
  const build = "1.0-20240101.120000-1";
  const files = under(
    "my repo",
    listing("a", ["1", "2"], "<release>1</release>"),
    artifact("a:1", dependencies(needs("b:1", everything)) + profiles),
    artifact("b:1", dependencies(needs("kept:1"))),
    artifact("pinned:1.0-SNAPSHOT", "", build),
    {
      ...script,
      [jar]: Buffer.concat([Buffer.from('#!/bin/sh\nexec java -jar "$0"\n'), script[jar] as Uint8Array]),
    },
    ...["a:2", "kept:1", "on:1", "off:1"].map((name) => artifact(name)),
  );
  const project = new Sandbox(
    uses("a:RELEASE", `pinned:${build}`, "script:1"),
    { url: "file:my repo" },
    files,
  );
  expect((await project.versions("a kept on off pinned script")).stdout).toBe(`1 1 1 - ${build} 1`);
});

test("a parent comes from its child's repositories, which get no credentials", async () => {
  const elsewhere = await serve([
    artifact("base:1", `<packaging>pom</packaging>${dependencies(needs("b:1"))}`),
  ]);
  const child = `<parent><groupId>g</groupId><artifactId>base</artifactId><version>1</version></parent>
    <repositories><repository><id>theirs</id><url>${elsewhere.url}</url></repository></repositories>`;
  const project = new Sandbox(uses("a:1"), await serve([artifact("a:1", child), artifact("b:1")]), {
    "home/.m2/settings.xml": `<settings><servers><server><id>theirs</id>
      <username>me</username><password>secret</password></server></servers></settings>`,
  });
  expect((await project.versions("a b")).stdout).toBe("1 1");
});

describe("settings.xml", () => {
  test("gives headers, which do not follow a redirect to another server", async () => {
    const [own, store] = [await serve([]), await serve([artifact("a:1")])];
    own.intercept = (path, response, { headers }) =>
      response.writeHead(headers["private-token"] === "t" ? 302 : 401, { location: store.url + path }).end();
    store.intercept = (_, response, { headers }) => headers["private-token"] && response.writeHead(400).end();
    const project = new Sandbox(uses("a:1"), own, {
      "home/.m2/settings.xml": `<settings><servers><server><id>own</id><configuration><httpHeaders>
        <property><name>Private-Token</name><value>t</value></property>
        </httpHeaders></configuration></server></servers></settings>`,
    });
    expect((await project.versions("a")).stdout).toBe("1");
  });

  test("may name the home folder", async () => {
    const project = new Sandbox(uses("a:1"), await serve([]), {
      ...under("home/mirror", artifact("a:1")),
      "home/.m2/settings.xml": `<settings><mirrors><mirror><id>near</id><mirrorOf>*</mirrorOf>
        <url>file://\${user.home}/mirror</url></mirror></mirrors></settings>`,
    });
    expect((await project.versions("a")).stdout).toBe("1");
    expect(existsSync(join(project.folder, localRepository, "g/a/1/a-1.jar"))).toBe(true);
  });
});
