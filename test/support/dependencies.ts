import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { strToU8, zipSync } from "fflate";
import { onTestFinished } from "vitest";
import { type Tree, temporaryFolder } from "./files.ts";
import { joltScript, type Outcome } from "./processes.ts";

/** A `<dependency>`, from `artifact` or `artifact:version` in the group `g`. */
export function needs(name: string, more = ""): string {
  const [artifact, version] = name.split(":");
  const versionElement = version ? `<version>${version}</version>` : "";
  return `<dependency><groupId>g</groupId><artifactId>${artifact}</artifactId>${versionElement}${more}</dependency>`;
}

export function dependencies(...entries: string[]): string {
  return `<dependencies>${entries.join("")}</dependencies>`;
}

/** The POM and jar of `artifact:version`. The jar has the namespace `artifact`, whose `version` is that text. */
export function artifact(name: string, body = "", build = name.split(":")[1]): Tree {
  const [id, version] = name.split(":");
  const stem = `g/${id}/${version}/${id}-${build}`;
  const identity = `<groupId>g</groupId><artifactId>${id}</artifactId><version>${version}</version>`;
  return {
    [`${stem}.pom`]: `<project><modelVersion>4.0.0</modelVersion>${identity}${body}</project>`,
    [`${stem}.jar`]: zipSync({ [`${id}.clj`]: strToU8(`(ns ${id}) (def version "${build}")`) }),
  };
}

export interface Server {
  readonly url: string;
  readonly files: Record<string, Tree[string]>;
  readonly requests: string[];
  /** Files whose connection is dropped halfway. */
  readonly truncated: Set<string>;
  /** May answer a request in the server's place, and then gives something truthy. */
  intercept?: (path: string, response: ServerResponse, request: IncomingMessage) => unknown;
}

/** A Maven repository on the loopback address. It has a SHA-1 for each file, unless `files` has its own. */
export async function serve(trees: readonly Tree[], authorization?: string): Promise<Server> {
  const files: Server["files"] = Object.assign({}, ...trees);
  const [requests, truncated]: [string[], Set<string>] = [[], new Set()];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url?.slice(1) ?? "");
    requests.push(path);
    if (repository.intercept?.(path, response, request)) return;
    const summed = files[path.replace(/\.sha1$/, "")];
    const body = files[path] ?? (summed && createHash("sha1").update(summed).digest("hex"));
    if (request.headers.authorization !== authorization) response.writeHead(401).end();
    else if (body === undefined) response.writeHead(404).end();
    else if (!truncated.has(path)) response.end(body);
    else
      response
        .writeHead(200, { "content-length": body.length })
        .write(body.slice(0, 9), () => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const repository: Server = { url, files, requests, truncated };
  return repository;
}

/** A project with a home folder of its own, and with the public repositories turned off. */
export class Sandbox {
  readonly folder: string;
  readonly home: string;
  readonly #repository: string;

  /** `server` is the repository "own", or the text of several entries of `:mvn/repos`. */
  constructor(config: string, server?: Pick<Server, "url"> | string, tree: Tree = {}) {
    this.folder = temporaryFolder(tree);
    this.home = join(this.folder, "home");
    this.#repository = typeof server === "object" ? `"own" {:url "${server.url}"}` : (server ?? "");
    this.configure(config);
  }

  configure(config: string): void {
    const text = `{${config}\n :mvn/repos {"central" nil "clojars" nil ${this.#repository}}}`;
    writeFileSync(join(this.folder, "deps.edn"), text);
  }

  async node(...args: string[]): Promise<Outcome> {
    const env = {
      PATH: process.env.PATH,
      JOLT_JANET: process.env.JOLT_JANET,
      HOME: this.home,
    } as NodeJS.ProcessEnv;
    const options = { cwd: this.folder, env, extendEnv: false, reject: false, stdin: "ignore" } as const;
    const { exitCode, stdout, stderr } = await execa(process.execPath, args, options);
    return { status: exitCode ?? null, stdout, stderr };
  }

  jolt(...args: string[]): Promise<Outcome> {
    return this.node(joltScript, ...args);
  }

  /** Prints the `version` of each namespace that can be loaded, and `-` for each that cannot. */
  versions(namespaces: string, ...options: string[]): Promise<Outcome> {
    const program = `(symbol (apply str (interpose " " (for [n '[${namespaces}]]
      (try @(requiring-resolve (symbol (str n) "version")) (catch Exception _ "-"))))))`;
    return this.jolt("eval", "--engine", "interpreter", ...options, program);
  }
}
