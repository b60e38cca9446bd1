// The interpreter cannot suspend a task that waits for a pipe. So whatever waits keeps the other pipes moving.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "../../system/file-errors.ts";

const pieceBytes = 65_536;
const { O_NONBLOCK, O_RDONLY, O_WRONLY } = fs.constants;

/** The descriptors of new pipes, which do not block. Node makes only sockets, which `/dev/stdin` cannot open. */
export function makePipes(count: number): { reading: number; writing: number }[] {
  if (count === 0) return [];
  const folder = fs.mkdtempSync(join(tmpdir(), "jolt-"));
  try {
    const paths = Array.from({ length: count }, (_, index) => join(folder, String(index)));
    execFileSync("mkfifo", paths, { env: { PATH: `${process.env.PATH}:/usr/bin:/bin` } });
    return paths.map((path) => ({
      reading: fs.openSync(path, O_RDONLY | O_NONBLOCK),
      writing: fs.openSync(path, O_WRONLY | O_NONBLOCK),
    }));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** This process's end of a pipe. */
export class Pipe {
  /** What was read early, or has yet to be written. */
  readonly held: Buffer[] = [];
  /** Why writing has stopped. */
  failure: unknown;
  wasWritten = false;
  isClosing = false;
  #descriptor: number | undefined;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
  }

  get isOpen(): boolean {
    return this.#descriptor !== undefined;
  }

  /** Reads a piece if one has come, and says whether it did. */
  receive(): boolean {
    if (this.#descriptor === undefined) return false;
    const piece = Buffer.allocUnsafe(pieceBytes);
    try {
      const count = fs.readSync(this.#descriptor, piece);
      if (count === 0) this.close();
      else this.held.push(count === pieceBytes ? piece : Buffer.from(piece.subarray(0, count)));
      return count > 0;
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      return false;
    }
  }

  /** Writes as much as there is room for, and says whether that was anything. */
  send(): boolean {
    let hasMoved = false;
    try {
      for (let piece = this.held[0]; piece && this.#descriptor !== undefined; piece = this.held[0]) {
        const count = fs.writeSync(this.#descriptor, piece);
        hasMoved = true;
        if (count < piece.length) this.held[0] = piece.subarray(count);
        else this.held.shift();
      }
    } catch (error) {
      if (errorCode(error) === "EAGAIN") return hasMoved;
      this.failure = error;
    }
    this.held.length = 0;
    if (this.isClosing) this.close();
    return hasMoved;
  }

  close(): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
