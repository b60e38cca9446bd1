import { writeSync } from "node:fs";
import { signalStatus } from "../runner/signals.ts";

/**
 * Writes at once, unlike `process.stdout`. The interpreter never returns to the event loop while a
 * program runs, so this keeps the two streams in order and notices a closed pipe.
 */
function write(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EPIPE" || code === "ECONNRESET") process.exit(signalStatus("SIGPIPE"));
      if (code !== "EAGAIN") throw error;
      // The pipe is full: sleep for a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function writeOut(text: string): void {
  write(1, text);
}

export function writeError(text: string): void {
  write(2, text);
}
