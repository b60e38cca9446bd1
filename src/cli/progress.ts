import { isatty } from "node:tty";
import type { Progress } from "../compile/progress.ts";
import { writeError } from "../system/streams.ts";

const silentMillis = 400;
const redrawMillis = 80;
const clearLine = "\r\x1b[K";

/** Runs `work`, and if it takes long, shows on a terminal how far it is. The line is erased afterwards. */
export function withProgress<Result>(work: (onProgress: (progress: Progress) => void) => Result): Result {
  const isVisible = isatty(2) && process.env.TERM !== "dumb";
  let due = performance.now() + silentMillis;
  let isShown = false;
  try {
    return work(({ stage, done, total }) => {
      if (!isVisible || performance.now() < due) return;
      due = performance.now() + redrawMillis;
      isShown = true;
      writeError(`${clearLine}${stage} ${done}/${total} files`);
    });
  } finally {
    if (isShown) writeError(clearLine);
  }
}
