import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import { progress } from "../surroundings.ts";
import { isSecure, type Policy, type Remote } from "./remotes.ts";

/** A repository gave no answer, so whether it has the file is unknown. */
export class Unavailable extends Error {}

/** It answered, with neither the file nor word that it has none. */
class Refused extends Unavailable {
  readonly status: number;
  /** How long it asks to be left alone, in seconds, or NaN. */
  readonly retryAfter: number;

  constructor({ status, statusText, headers }: Response) {
    super(`it answers ${status} ${statusText}`.trim());
    this.status = status;
    const wait = headers.get("retry-after") ?? "";
    this.retryAfter = /^\d+$/.test(wait) ? Number(wait) : (Date.parse(wait) - Date.now()) / 1000;
  }
}

const passingStatuses = [408, 429, 500, 502, 503, 504];
const retryPausesSeconds = [0.5, 2, 5];
const longestPauseSeconds = 60;
const redirectStatuses = [301, 302, 303, 307, 308];
const redirectLimit = 20;
const silenceLimitSeconds = 20;
const progressIntervalMs = 2000;
const parallelRequests = 8;

export function digest(algorithm: string, bytes: Uint8Array): string {
  return createHash(algorithm).update(bytes).digest("hex");
}

/** Checksum files come as `SUM`, `SUM  name` and `SHA1(name)= SUM`. */
export function matchesChecksum(algorithm: string, bytes: Uint8Array, checksumFile: Uint8Array): boolean {
  return Buffer.from(checksumFile).toString().toLowerCase().includes(digest(algorithm, bytes));
}

/** fetch itself would pass a header such as Private-Token on to another host. */
async function follow(url: URL, remote: Remote, signal: AbortSignal, redirects = 0): Promise<Response> {
  const headers = { "user-agent": "jolt", ...(url.origin === remote.url.origin && remote.credentials) };
  const response = await fetch(url, { headers, signal, redirect: "manual" });
  const location = redirectStatuses.includes(response.status) && response.headers.get("location");
  if (!location) return response;
  await response.body?.cancel();
  const target = new URL(location, url);
  if (!isSecure(target)) throw new Unavailable("it redirects to plain http");
  if (redirects === redirectLimit) throw new Unavailable("it redirects without end");
  return follow(target, remote, signal, redirects + 1);
}

/** A folder that may not be read is not one that lacks the file. */
function readIfPresent(url: URL): Uint8Array | undefined {
  try {
    return readFileSync(fileURLToPath(url));
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

async function receive(url: URL, remote: Remote, signal: AbortSignal, onData: (size: number) => void) {
  const response = await follow(url, remote, signal);
  if (!response.ok) {
    await response.body?.cancel();
    if (response.status === 404 || response.status === 410) return undefined;
    throw new Refused(response);
  }
  const chunks: Uint8Array[] = [];
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    onData(chunk.length);
  }
  return Buffer.concat(chunks);
}

export class Downloader {
  /** Why each repository that could not be reached failed. It is not waited for twice. */
  readonly #unreachable = new Map<Remote, Unavailable>();
  readonly #waiting: (() => void)[] = [];
  #freeSlots = parallelRequests;

  /** The file's bytes, checked against the repository's checksum; undefined if it has no such file. */
  async verified(remote: Remote, policy: Policy, path: string): Promise<Uint8Array | undefined> {
    const bytes = await this.#get(remote, path);
    if (bytes === undefined || policy.checksum === "ignore") return bytes;
    for (const algorithm of ["sha1", "sha256", "sha512", "md5"]) {
      const checksum = await this.#get(remote, `${path}.${algorithm}`).catch((error) => {
        // Object stores answer so for a file that they lack.
        if (error instanceof Refused && error.status === 403) return undefined;
        throw error;
      });
      if (checksum === undefined) continue;
      if (matchesChecksum(algorithm, bytes, checksum)) return bytes;
      const problem = `${path} from ${remote.id} is corrupt: it does not match its ${algorithm} checksum`;
      if (policy.checksum !== "warn") throw new CompileError(problem);
      progress(`warning: ${problem}`);
      return bytes;
    }
    if (policy.checksum === "fail") throw new CompileError(`${remote.id} has no checksum for ${path}`);
    if (remote.url.protocol !== "file:") progress(`warning: ${remote.id} has no checksum for ${path}`);
    return bytes;
  }

  async #get(remote: Remote, path: string): Promise<Uint8Array | undefined> {
    const url = new URL(path.split("/").map(encodeURIComponent).join("/"), remote.url);
    if (this.#freeSlots-- <= 0) await new Promise<void>((proceed) => this.#waiting.push(proceed));
    try {
      return url.protocol === "file:" ? readIfPresent(url) : await this.#requestPatiently(remote, url);
    } catch (error) {
      throw error instanceof Unavailable ? error : new Unavailable((error as Error).message);
    } finally {
      this.#freeSlots++;
      this.#waiting.shift()?.();
    }
  }

  async #requestPatiently(remote: Remote, url: URL): Promise<Uint8Array | undefined> {
    for (const usualPause of retryPausesSeconds) {
      try {
        return await this.#request(remote, url);
      } catch (error) {
        if (!(error instanceof Refused && passingStatuses.includes(error.status))) throw error;
        const pause = Number.isNaN(error.retryAfter) ? usualPause : Math.max(0, Math.ceil(error.retryAfter));
        if (pause > longestPauseSeconds) throw error;
        progress(`  ${remote.id}: ${error.message}; asking again in ${pause} s`);
        await sleep(pause * 1000);
      }
    }
    return this.#request(remote, url);
  }

  async #request(remote: Remote, url: URL, retries = 1): Promise<Uint8Array | undefined> {
    const known = this.#unreachable.get(remote);
    if (known) throw known;
    const controller = new AbortController();
    const silence = setTimeout(() => controller.abort(), silenceLimitSeconds * 1000);
    let received = 0;
    const name = url.pathname.split("/").at(-1);
    const ticker = setInterval(
      () =>
        progress(
          received ? `  ${name}: ${sizeText(received)} so far` : `  ${name}: waiting for ${remote.id}`,
        ),
      progressIntervalMs,
    );
    try {
      return await receive(url, remote, controller.signal, (size) => {
        received += size;
        silence.refresh();
      });
    } catch (error) {
      if (error instanceof Unavailable) throw error;
      const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      // A server may close a kept connection just as it is used again.
      const wasDropped = cause.code === "UND_ERR_SOCKET" || cause.code === "ECONNRESET";
      if (wasDropped && retries > 0) return this.#request(remote, url, retries - 1);
      const reason = controller.signal.aborted
        ? `no answer in ${silenceLimitSeconds} seconds`
        : cause.message;
      const failure = new Unavailable(wasDropped ? "the download was cut short" : reason || cause.code);
      if (!wasDropped) this.#unreachable.set(remote, failure);
      throw failure;
    } finally {
      clearTimeout(silence);
      clearInterval(ticker);
    }
  }
}

export function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
