// The larger examples, as native executables.

import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "../support/files.ts";
import { startServer } from "../support/http.ts";
import { lacks } from "../support/needs.ts";
import { runJolt, runProcess } from "../support/processes.ts";
import { canLink } from "../support/toolchain.ts";

function built(name: string): string {
  const cwd = temporaryFolder();
  const outcome = runJolt(["build", join(packageRoot, `examples/${name}.clj`), "-o", name], { cwd });
  expect(outcome).toEqual({ status: 0, stdout: "", stderr: "" });
  return join(cwd, name);
}

describe.skipIf(!canLink)("as an executable", () => {
  test("the to-do service keeps its list, and explains what it refuses", async () => {
    const { child, port, log } = await startServer(built("todo_service"), ["0"]);
    onTestFinished(() => void child.kill());
    const ask = async (method: string, path: string, body?: string) => {
      const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body });
      return [response.status, response.status === 204 ? null : await response.json()];
    };
    const tea = { id: 1, done: false, title: "Thé 🍵" };
    expect(await ask("POST", "/todos", '{"title": "Thé 🍵"}')).toEqual([201, tea]);
    expect(await ask("POST", "/todos", '{"title": "Cake"}')).toMatchObject([201, { id: 2 }]);
    expect(await ask("PATCH", "/todos/1", '{"done": true}')).toEqual([200, { ...tea, done: true }]);
    expect(await ask("DELETE", "/todos/2")).toEqual([204, null]);
    expect(await ask("POST", "/todos", '{\n"title": }')).toEqual([
      400,
      { error: expect.stringMatching(/line:? 2/) },
    ]);
    expect(await ask("POST", "/todos", "[".repeat(50_000))).toMatchObject([400, {}]);
    expect(await ask("PATCH", "/todos/1", '{"id": 5}')).toEqual([422, { error: "id is not a field" }]);
    expect(await ask("GET", "/todos/99999999999999999999")).toMatchObject([404, {}]);
    expect(await ask("PUT", "/todos")).toMatchObject([405, {}]);
    expect(await ask("GET", "/todos")).toEqual([200, [{ ...tea, done: true }]]);
    expect(log()).toBe("");
  });

  test.skipIf(lacks("zones"))(
    "the log analyser reads globs and gzip, and counts by the hours of a zone",
    () => {
      const line = (client: string, time: string, path: string, rest: string) =>
        `${client} - - [${time}] "GET ${path} HTTP/1.1" ${rest}`;
      // Clocks in Paris went back at 01:00 UTC on 27 October 2024.
      const recent = [
        line("10.0.0.1", "27/Oct/2024:00:30:00 +0000", "/café?q=1", '200 100 "-" "curl"'),
        line("10.0.0.2", "26/Oct/2024:21:30:00 -0400", "/café", "304 -"),
        "not a log line",
      ];
      const older = [
        line("10.0.0.1", "26/Oct/2024:22:10:00 +0000", "/", "404 20"),
        line("10.0.0.3", "26/Oct/2024:21:59:59 +0000", "/too-early", "200 1"),
      ];
      const cwd = temporaryFolder({
        "my logs/access.log": `\ufeff${recent.join("\r\n")}\r\n`,
        "my logs/old/access.log.1.gz": gzipSync(older.join("\n")),
        "my logs/notes.txt": "not a log",
        "cut.gz": gzipSync(older.join("\n")).subarray(0, 40),
      });
      const program = built("log_report");
      const run = (...args: string[]) => runProcess(program, args, { cwd });
      const { stdout } = run(
        "--zone",
        "Europe/Paris",
        "--since",
        "2024-10-27",
        "--top",
        "1",
        "--json",
        "my logs/**.log*",
      );
      expect(JSON.parse(stdout)).toEqual({
        files: 2,
        requests: 3,
        clients: 2,
        bytes: 120,
        unreadable: 1,
        statuses: { 200: 1, 304: 1, 404: 1 },
        paths: [{ path: "/café", requests: 2 }],
        hours: ["00:00+02:00", "02:00+02:00", "02:00+01:00"].map((time) => ({
          hour: `2024-10-27T${time}`,
          requests: 1,
        })),
      });
      expect(run("my logs/*.log").stdout).toContain(
        "Hours\n       1  2024-10-27T00:00Z\n       1  2024-10-27T01:00Z\n",
      );
      expect(run("--zone", "Mars/Olympus", "x")).toMatchObject({
        status: 2,
        stderr: "log-report: --zone cannot be Mars/Olympus\n",
      });
      expect(run("cut.gz")).toMatchObject({
        status: 2,
        stdout: "",
        stderr: expect.stringContaining("cannot read cut.gz"),
      });
    },
  );
});
