// npm run bench:http -- [--requests N] [SPORK-CHECKOUT]
// Loads a server on loopback with ApacheBench, and reads its processor time and memory from Linux's /proc.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { findJanet, howToGetJanet } from "../src/runner/engine.ts";
import { packageRoot } from "../src/system/package-paths.ts";
import { jolt, scratchFolder } from "./measure.ts";
import { figure, printHeader, printRow } from "./table.ts";

const { values, positionals } = parseArgs({
  options: { requests: { type: "string", default: "100000" } },
  allowPositionals: true,
});
const requests = Number(values.requests);
const [spork] = positionals;
const janet = findJanet();
const sources = join(packageRoot, "bench/http");
const parts = 4;
const ticksPerSecond = 100;

function load(port: string, count: number, options: readonly string[]): void {
  const args = ["-q", "-c", "8", "-n", String(count), ...options, `http://127.0.0.1:${port}/world`];
  const { stdout, error } = spawnSync("ab", args, { encoding: "utf8" });
  if (error) throw new Error("This benchmark needs ab, ApacheBench.");
  if (!/Failed requests: +0\n/.test(stdout) || stdout.includes("Non-2xx")) throw new Error(stdout);
}

function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / ticksPerSecond;
}

function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

async function measure(label: string, command: readonly string[], options: readonly string[]): Promise<void> {
  if (!janet) throw new Error(`This benchmark needs janet. ${howToGetJanet}`);
  const server = spawn(janet, command, { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const port = String(await once(server.stdout, "data")).trim();
    const pid = server.pid as number;
    const [cpuBefore, start] = [cpuSeconds(pid), performance.now()];
    const peaks = Array.from({ length: parts }, () => {
      load(port, requests / parts, options);
      return figure(peakMegabytes(pid));
    });
    const rate = requests / ((performance.now() - start) / 1000);
    printRow([
      label,
      figure(((cpuSeconds(pid) - cpuBefore) / requests) * 1e6),
      figure(rate),
      peaks.join(", "),
    ]);
  } finally {
    server.kill();
  }
}

const cwd = scratchFolder();
spawnSync(jolt[0], [jolt[1], "compile", join(sources, "hello.clj")], {
  cwd,
  stdio: ["ignore", "ignore", "inherit"],
});
const compiled = [join(cwd, "out/hello.janet")];
printHeader(["Server", "CPU µs a request", "Requests a second", "Peak MB after each quarter"]);
await measure("Jolt, keep-alive", compiled, ["-k"]);
await measure("Jolt, a connection for each request", compiled, []);
if (spork) {
  const command = ["-m", resolve(spork), join(sources, "hello.janet")];
  await measure("spork/http, which has no keep-alive", command, ["-k"]);
}
