import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import { isFile } from "../../system/files.ts";
import { progress } from "../surroundings.ts";
import { isSecure, type Policy, type Remote } from "./remotes.ts";

/** A repository gave no answer, so whether it has the file is unknown. */
export class Unavailable extends Error {}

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

async function receive(url: URL, remote: Remote, signal: AbortSignal, onData: (size: number) => void) {
  const headers = {
    "user-agent": "jolt",
    ...(remote.authorization && { authorization: remote.authorization }),
  };
  const response = await fetch(url, { headers, signal });
  if (!isSecure(new URL(response.url))) throw new Unavailable("it redirects to plain http");
  if (!response.ok) {
    await response.body?.cancel();
    if (response.status === 404 || response.status === 410) return undefined;
    throw new Unavailable(`it answers ${response.status} ${response.statusText}`);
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
      const checksum = await this.#get(remote, `${path}.${algorithm}`);
      if (checksum === undefined) continue;
      if (matchesChecksum(algorithm, bytes, checksum)) return bytes;
      throw new CompileError(
        `${path} from ${remote.id} is corrupt: it does not match its ${algorithm} checksum`,
      );
    }
    if (policy.checksum === "fail") throw new CompileError(`${remote.id} has no checksum for ${path}`);
    if (remote.url.protocol !== "file:") progress(`warning: ${remote.id} has no checksum for ${path}`);
    return bytes;
  }

  async #get(remote: Remote, path: string): Promise<Uint8Array | undefined> {
    const url = new URL(path.split("/").map(encodeURIComponent).join("/"), remote.url);
    if (this.#freeSlots-- <= 0) await new Promise<void>((proceed) => this.#waiting.push(proceed));
    try {
      if (url.protocol !== "file:") return await this.#request(remote, url);
      return isFile(fileURLToPath(url)) ? readFileSync(url) : undefined;
    } catch (error) {
      throw error instanceof Unavailable ? error : new Unavailable((error as Error).message);
    } finally {
      this.#freeSlots++;
      this.#waiting.shift()?.();
    }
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
