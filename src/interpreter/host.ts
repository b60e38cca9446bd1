import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { pause } from "./interrupt-flag.ts";

/** Where an interpreted program's effects go. */
export interface Host {
  writeOut(text: string): void;
  writeError(text: string): void;
  flush(): void;
  /** Replaces standard input. Gives null at the end. */
  readInput?: (() => string | null) | undefined;
  /** Throws if the interpreter is only replaying forms for a macro. */
  permit(effect: string): void;
}

/** Thrown for `System/exit`. Clojure's `try` neither catches it nor runs `finally` for it. */
export class ProgramExit {
  readonly status: number;

  constructor(status: number) {
    this.status = status;
  }
}

const stdout = 1;
const stderr = 2;
const bufferedCharacters = 16_384;

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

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

export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  let written = 0;
  while (written < bytes.length) {
    written += whenReady(() => writeSync(descriptor, bytes, written));
  }
}

/** The host of this process. A program whose reader has gone away ends quietly. */
export function processHost(): Host {
  const isTerminal = isatty(stdout);
  let pending = "";

  /** False when the pipe is closed. */
  const send = (descriptor: number, text: string): boolean => {
    try {
      writeAll(descriptor, text);
      return true;
    } catch (error) {
      if (errorCode(error) === "EPIPE") return false;
      throw error;
    }
  };
  const drain = (): boolean => {
    const text = pending;
    pending = "";
    return send(stdout, text);
  };

  return {
    writeOut(text: string): void {
      pending += text;
      const isDue = pending.length >= bufferedCharacters || (isTerminal && text.includes("\n"));
      if (isDue && !drain()) throw new ProgramExit(0);
    },
    writeError(text: string): void {
      drain();
      send(stderr, text);
    },
    flush(): void {
      if (!drain()) throw new ProgramExit(0);
    },
    permit(): void {},
  };
}

export const host: { current: Host } = { current: processHost() };

/** Runs `action` with the interpreter's effects going to `target`. */
export function withHost<Result>(target: Host, action: () => Result): Result {
  const outer = host.current;
  host.current = target;
  try {
    return action();
  } finally {
    host.current = outer;
    target.flush();
  }
}
