import { writeSync } from "node:fs";
import { errorCode } from "./file-errors.ts";
import { pause } from "./interrupt-flag.ts";

/** Repeats an operation on a non-blocking descriptor until the descriptor is ready. */
export function whenReady<Result>(operation: () => Result): Result {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      pause(1);
    }
  }
}

export function writeAll(descriptor: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  let written = 0;
  while (written < bytes.length) {
    written += whenReady(() => writeSync(descriptor, bytes, written));
  }
}
