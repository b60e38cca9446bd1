import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { findExecutable } from "../../src/runner/engine.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "../support/files.ts";
import { lacks } from "../support/needs.ts";
import { engines, joltScript, runJolt } from "../support/processes.ts";

const curl = findExecutable("curl");

const answer: RequestListener = async (request, response) => {
  const body = await buffer(request);
  const { pathname, searchParams } = new URL(request.url ?? "", "http://127.0.0.1");
  if (request.url?.startsWith("/echo")) {
    const seen = { ...request.headers, method: request.method, url: request.url, body: body.toString() };
    response.end(
      `{${Object.entries(seen)
        .flat()
        .map((text) => JSON.stringify(text))
        .join(" ")}}`,
    );
  } else if (pathname === "/mirror") response.end(body);
  else if (pathname === "/zipped") {
    response.writeEarlyHints({ link: "</a>; rel=preload" });
    response
      .writeHead(200, { "Content-Encoding": "gzip", "Set-Cookie": ["a", "b"] })
      .end(gzipSync("unzipped é"));
  } else if (pathname === "/trailers") {
    response.write("only the body");
    response.addTrailers({ "X-Trailer": "after" });
    response.end();
  } else if (pathname === "/redirect") {
    response
      .writeHead(Number(searchParams.get("status")), { Location: searchParams.get("to") ?? "" })
      .end("moved");
  } else if (pathname === "/loop") response.writeHead(302, { Location: "/loop" }).end();
  else if (pathname === "/endless") response.write("first\n");
  else if (pathname === "/cut") response.write("part", () => response.destroy());
  else if (pathname !== "/silent") response.writeHead(404).end("missing");
};

async function listening(server: Server, scheme = "http"): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function jolt(args: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const options = {
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, no_proxy: "*", ...env },
    timeout: 50_000,
  };
  return (await promisify(execFile)(process.execPath, [joltScript, ...args], options)).stdout;
}

test("without curl, a request says so", () => {
  const env = { PATH: temporaryFolder() };
  const { stderr } = runJolt(["eval", "--engine", "interpreter", '(slurp "http://127.0.0.1:0")'], { env });
  expect(stderr).toContain("HTTP requests need curl");
});

describe.skipIf(lacks("curl"))("babashka.http-client", () => {
  test.for(engines)(
    "on %s it works, ignores .curlrc, and leaves no argument or file behind",
    async (engine) => {
      const home = temporaryFolder({
        ".curlrc": 'header = "Cookie: from-curlrc"\n',
        curl: `#!/bin/sh\necho "$@" >> "$CURL_HOME/arguments"\nexec "${curl}" "$@"\n`,
      });
      chmodSync(join(home, "curl"), 0o755);
      const gone = createServer();
      const urls = await Promise.all(
        [createServer(answer), createServer(answer), gone].map((server) => listening(server)),
      );
      gone.close();
      const env = {
        CURL_HOME: home,
        PATH: `${home}${delimiter}${process.env.PATH}`,
        TMPDIR: temporaryFolder(),
      };
      const output = await jolt(
        ["run", "--engine", engine, join(packageRoot, "fixtures/http/client.clj"), ...urls],
        env,
      );
      expect(output).toBe(
        "\nTesting client\n\nRan 5 tests containing 29 assertions.\n0 failures, 0 errors.\n",
      );
      expect(new Set(readFileSync(join(home, "arguments"), "utf8").trim().split("\n"))).toEqual(
        new Set(["-q --config -"]),
      );
      expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("jolt-request"))).toEqual([]);
    },
  );

  test.skipIf(lacks("openssl"))("a certificate is verified, and HTTPS is not left for HTTP", async () => {
    const cwd = temporaryFolder();
    const options =
      "-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert -subj /CN=127.0.0.1";
    execFileSync("openssl", ["req", ...options.split(" ")], { cwd, stdio: "ignore" });
    const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
    const secure = await listening(createSecureServer({ key, cert }, answer), "https");
    const plain = await listening(createServer(answer));
    const source = `(require '[babashka.http-client :as http])
      (def client (http/client (assoc http/default-client-opts :ssl-context {:insecure true})))
      (doseq [[path client] [["/trailers" nil] ["/trailers" client] ["/redirect?status=302&to=${plain}" client]]]
        (println (try (:body (http/get (str "${secure}" path) {:client client})) (catch Exception e (str e)))))`;
    expect(await jolt(["eval", source])).toMatch(
      /^javax.net.ssl.SSLHandshakeException.*\nonly the body\n.*from HTTPS to HTTP\n/,
    );
  });
});

test.skipIf(lacks("curl"))("java.net.http and HttpURLConnection answer as the JVM's do", async () => {
  const program = join(packageRoot, "fixtures/http/java_client.clj");
  expect(await jolt(["run", program, await listening(createServer(answer))])).toBe(
    readFileSync(program.replace(/clj$/, "out"), "utf8"),
  );
});

test("browse-url gives the opener the URL as one argument", () => {
  const cwd = temporaryFolder({ opener: '#!/bin/sh\nprintf "%s|" "$@" > part && mv part opened\n' });
  chmodSync(join(cwd, "opener"), 0o755);
  const source = `(require '[clojure.java.browse :as browse])
    (reset! browse/*open-url-script* "./opener")
    (browse/browse-url "file:/a b; c")
    (while (not (.exists (java.io.File. "opened"))) (Thread/sleep 10))
    (slurp "opened")`;
  expect(runJolt(["eval", source], { cwd }).stdout).toBe('"file:/a b; c|"\n');
});
