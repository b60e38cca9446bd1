import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { compileProject } from "../../src/compile/project.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "../support/files.ts";
import { converse, type StartedServer, startServer } from "../support/http.ts";
import { janet, runJolt } from "../support/processes.ts";

test("on the interpreter, run-server says that it needs janet", () => {
  const source = "(require '[org.httpkit.server :as http]) (http/run-server identity {:port 0})";
  expect(runJolt(["eval", "--engine", "interpreter", source]).stderr).toContain("A server needs janet");
});

describe.skipIf(!janet)("org.httpkit.server", () => {
  let outDir = "";
  let server: StartedServer;
  const start = (idleTimeout: number) => startServer(janet, [join(outDir, "server.janet"), `${idleTimeout}`]);
  const get = (path: string, more = "") => `GET ${path} HTTP/1.1\r\n${more}\r\n`;
  const last = (path: string, more = "") => get(path, `Connection: close\r\n${more}`);
  const post = (headers: string, body = "") => `POST /echo HTTP/1.1\r\n${headers}\r\n\r\n${body}`;
  const exchange = async (text: string) =>
    (await converse(server.port, text).ended).replace(/(Date: .*GMT|Server: http-kit)\r\n/g, "");
  const bodyOf = async (path: string) => (await exchange(last(path))).split("\r\n\r\n")[1];
  const fetched = (path: string, init?: RequestInit) => fetch(`http://127.0.0.1:${server.port}${path}`, init);

  beforeAll(async () => {
    outDir = mkdtempSync(join(tmpdir(), "jolt-test-"));
    const cwd = join(packageRoot, "fixtures/http");
    expect(compileProject({ paths: ["server.clj"], outDir, cwd }).diagnostics).toEqual([]);
    server = await start(60_000);
  });
  afterAll(() => {
    server?.child.kill();
    rmSync(outDir, { recursive: true, force: true });
  });

  test("a handler gets a Ring request", async () => {
    const headers =
      "Host: [::1]:80\nCookie: a\r\ncookie: b\r\nX:  \xc3\xa9 \r\nX: \xff\r\nContent-Type: a/b; Charset=x\r\n";
    const answer = await exchange(last("http://h/request?a=%20&b", headers));
    expect(Buffer.from(answer.split("\r\n\r\n")[1] ?? "", "latin1").toString()).toBe(
      '{:character-encoding "x", :content-length 0, :content-type "a/b; Charset=x", :headers {"connection" "close", ' +
        '"host" "[::1]:80", "cookie" "a; b", "x" "é,\ufffd", "content-type" "a/b; Charset=x"}, :protocol "HTTP/1.1", ' +
        ':query-string "a=%20&b", :remote-addr "127.0.0.1", :request-method :get, :scheme :http, ' +
        ':server-name "[::1]", :uri "/request", :websocket? false}',
    );
  });

  test("requests on one connection are answered in order, each framed for its kind", async () => {
    const chunks = "2;note=x\r\nab\r\n1\r\nc\r\n0\r\nTrailer: x\r\n\r\n";
    const requests = [
      get("/headers"),
      "HEAD /latin HTTP/1.1\r\n\r\n",
      get("/empty"),
      get("/later"),
      get("/parts"),
      post("Transfer-Encoding: chunked", chunks),
      "GET /latin HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n",
      "POST /echo HTTP/1.0\r\nContent-Length: 2\r\n\r\nhi",
    ];
    expect((await exchange(requests.join(""))).replaceAll("\r\n", "|").split("HTTP/1.1 ")).toEqual([
      "",
      "201 Created|Set-Cookie: a=1|Set-Cookie: b=2|x-count: 3|Server: own|Content-Length: 2||\xc3\xa9",
      "200 OK|Content-Type: text/plain; charset=ISO-8859-1|Content-Length: 1||",
      "204 No Content||",
      "202 Accepted|Content-Length: 5||later",
      "200 OK|Content-Type: text/html; charset=utf-8|Transfer-Encoding: chunked||3|one|3|two|0||",
      "200 OK|Transfer-Encoding: chunked||3|abc|0||",
      "200 OK|Content-Type: text/plain; charset=ISO-8859-1|Content-Length: 1|Connection: keep-alive||\xe9",
      "200 OK|Connection: close||hi",
    ]);
  });

  test("large bodies, files and sequences arrive whole", async () => {
    const bytes = Buffer.from(Array.from({ length: 300_000 }, (_, index) => (index * 7) % 256));
    const echoed = await fetched("/echo", { method: "POST", body: bytes });
    expect(bytes.equals(Buffer.from(await echoed.arrayBuffer()))).toBe(true);
    expect(Math.abs(Date.parse(echoed.headers.get("date") ?? "") - Date.now())).toBeLessThan(60_000);
    const file = await fetched(`/file?${join(temporaryFolder({ data: bytes }), "data")}`);
    expect(file.headers.get("content-length")).toBe("300000");
    expect(bytes.equals(Buffer.from(await file.arrayBuffer()))).toBe(true);
    expect((await (await fetched("/items?30000")).text()).split("\n").slice(-2)).toEqual(["29999", ""]);
    expect(await bodyOf("/items?2")).toBe("0\n1\n");
  });

  test("a request may come a byte at a time, and wait for 100 Continue", async () => {
    const { socket, until } = converse(server.port, "");
    for (const byte of post("Expect: 100-continue\r\nContent-Length: 2")) {
      await new Promise((resolve) => socket.write(byte, () => setImmediate(resolve)));
    }
    expect(await until("\r\n\r\n")).toBe("HTTP/1.1 100 Continue\r\n\r\n");
    socket.write("hi");
    expect(await until("0\r\n\r\n")).toContain("2\r\nhi\r\n");
    socket.destroy();
  });

  test.for([
    [400, "nonsense\r\n\r\n"],
    [400, get("relative")],
    [400, get("/", "No colon\r\n")],
    [400, get("/", "Space : before\r\n")],
    [400, get("/", "A: b\r\n folded: c\r\n")],
    [400, get("/", "A: b\rc\r\n")],
    [400, post("Content-Length: -1")],
    [400, post("Content-Length: 1\r\nContent-Length: 2", "ab")],
    [400, post("Content-Length: 5\r\nTransfer-Encoding: chunked", "0\r\n\r\n")],
    [400, post("Transfer-Encoding: chunked", "1\r\nab\r\n0\r\n\r\n")],
    [400, post("Transfer-Encoding: chunked", "1\na\r\n0\r\n\r\n")],
    [413, post("Content-Length: 300001", "x".repeat(300_001))],
    [413, post("Content-Length: 99999999999999999999999")],
    [413, post("Transfer-Encoding: chunked", `30000\r\n${"x".repeat(0x30000)}\r\n30000\r\n`)],
    [414, `GET /${"x".repeat(300)}`],
    [431, get("/", `A: ${"x".repeat(300)}\r\n`)],
    [431, get("/", "A: b\r\n".repeat(200))],
    [501, post("Transfer-Encoding: gzip")],
    [505, "GET / HTTP/2.0\r\n\r\n"],
  ] as const)("bad request %# gets %i, and its connection is closed", async ([status, text]) => {
    expect(await exchange(text)).toMatch(
      new RegExp(`^HTTP/1.1 ${status} [^]*Connection: close\r\n\r\n.+\n$`),
    );
  });

  test.for([
    ["/throw", /GET \/throw: .*the handler failed.*\n {2}at server\/handler \(server.clj:\d+\)/],
    ["/overflow", /GET \/overflow: java.lang.StackOverflowError\n {2}at server\/bottomless/],
    ["/split", /GET \/split: .*header Location has a line break/],
    ["/no-map", /must return a map/],
    ["/file?missing", /FileNotFoundException/],
  ] as const)("%s gives a 500 and a trace, and the connection goes on", async ([path, logged]) => {
    const answers = await exchange(get(path) + last("/missing"));
    expect(answers).toMatch(/^HTTP\/1.1 500 .*\r\n\r\nInternal Server Error\nHTTP\/1.1 404 /s);
    expect(answers).not.toContain("stolen");
    await expect.poll(server.log).toMatch(logged);
  });

  test.for(["/breaks", "/short"])(
    "%s fails after its head, so the client sees a broken answer",
    async (path) => {
      await expect((await fetched(path)).text()).rejects.toThrow();
    },
  );

  test("a handler that waits holds up no other", async () => {
    const waiting = bodyOf("/wait");
    expect([await bodyOf("/release"), await waiting]).toEqual(["true", ":released"]);
  });

  test("a channel learns that its client has left", async () => {
    const { socket, until } = converse(server.port, get("/open"));
    await until("open");
    socket.destroy();
    await expect.poll(() => bodyOf("/closings")).toBe("[:client-close]");
  });

  // The client's frames have a mask of ones.
  const frame = (flags: number, text: string) => {
    const size = text.length < 126 ? [text.length] : [126, text.length >> 8, text.length & 255];
    const masked = [...text].map((character) => character.charCodeAt(0) ^ 1);
    return Buffer.from([flags, 128 + (size[0] ?? 0), ...size.slice(1), 1, 1, 1, 1, ...masked]).toString(
      "latin1",
    );
  };
  const long = "\xff".repeat(40_000);

  test.for([
    [
      ":normal",
      [
        frame(0x01, "\xc3"),
        frame(0x89, "p"),
        frame(0x80, "\xa9"),
        frame(0x82, long),
        frame(0x88, "\x03\xe8"),
      ],
      `\x8a\x01p\x81\x02\xc3\xa9\x82\x7e\x9c\x40${long}\x88\x02\x03\xe8`,
    ],
    [":message-too-big", [frame(0x02, long), frame(0x80, long).slice(0, 8)], "\x88\x02\x03\xf1"],
    [":invalid-payload-data", [frame(0x81, "\xff")], "\x88\x02\x03\xef"],
    [":protocol-error", ["\x81\x00"], "\x88\x02\x03\xea"],
  ] as const)("a WebSocket ends as %s", async ([status, frames, answers]) => {
    const handshake = get("/socket", "Upgrade: websocket\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n");
    expect(await exchange(handshake + frames.join(""))).toBe(
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n" +
        `Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\nConnection: Upgrade\r\n\r\n${answers}`,
    );
    expect(await bodyOf("/closings")).toBe(`[${status}]`);
  });

  test("it listens on loopback, on a port of its own", async () => {
    expect(await bodyOf("/again")).toMatch(
      `java.net.BindException: Cannot listen on 127.0.0.1:${server.port}`,
    );
  });

  test("silent and dripping clients are dropped", async () => {
    const { child, port } = await start(100);
    onTestFinished(() => void child.kill());
    const dripping = converse(port, "GET /");
    const drip = setInterval(() => dripping.socket.write("x"), 40);
    onTestFinished(() => clearInterval(drip));
    const others = ["", post("Content-Length: 5", "ab")].map((text) => converse(port, text));
    expect(await Promise.all([dripping, ...others].map(({ ended }) => ended))).toEqual(["", "", ""]);
  });

  test("stopping answers its own request, ends the others, and lets the program end", async () => {
    const { child, port } = await start(60_000);
    onTestFinished(() => void child.kill());
    const exit = once(child, "exit");
    const [stuck, open, idle] = [
      converse(port, get("/wait")),
      converse(port, get("/open")),
      converse(port, ""),
    ];
    await open.until("open");
    expect(await converse(port, get("/stop")).ended).toMatch(/Connection: close\r\n\r\n:stopping nil$/);
    expect(await Promise.all([stuck.ended, idle.ended, exit])).toEqual(["", "", [0, null]]);
  });
});
