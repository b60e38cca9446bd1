import { constants } from "node:os";
import { isatty } from "node:tty";
import { writeAll } from "../system/descriptors.ts";
import { errorCode } from "../system/file-errors.ts";

/** Where an interpreted program's effects go. */
export interface Host {
  writeOut(text: string): void;
  writeError(text: string): void;
  /** A host that takes only text has neither. */
  writeOutBytes?: ((bytes: Uint8Array) => void) | undefined;
  writeErrorBytes?: ((bytes: Uint8Array) => void) | undefined;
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

/** Ends a program whose output nothing reads any more. `finally` runs for it, but no `catch` sees it. */
export class ClosedPipe extends ProgramExit {
  constructor() {
    super(128 + constants.signals.SIGPIPE);
  }
}

/** A write to a standard stream failed for another reason, such as a full disk. */
export class FailedOutput extends Error {
  readonly code: string;

  constructor(code: string) {
    super(`cannot write to a standard stream: ${code}`);
    this.code = code;
  }
}

/** The host of this process. */
export function processHost(): Host {
  const isTerminal = isatty(stdout);
  const closed = new Set<number>();
  let pending = "";

  const send = (descriptor: number, data: string | Uint8Array): void => {
    try {
      if (!closed.has(descriptor)) writeAll(descriptor, data);
    } catch (error) {
      const code = errorCode(error);
      if (code !== "EPIPE") throw code === undefined ? error : new FailedOutput(code);
      closed.add(descriptor);
      throw new ClosedPipe();
    }
  };
  const flush = (): void => {
    const text = pending;
    pending = "";
    if (text !== "") send(stdout, text);
  };
  const sendNow = (descriptor: number, data: string | Uint8Array): void => {
    flush();
    send(descriptor, data);
  };

  return {
    writeOut(text: string): void {
      pending += text;
      if (pending.length >= bufferedCharacters || (isTerminal && text.includes("\n"))) flush();
    },
    writeOutBytes: (bytes) => sendNow(stdout, bytes),
    writeError: (text) => sendNow(stderr, text),
    writeErrorBytes: (bytes) => sendNow(stderr, bytes),
    flush,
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
