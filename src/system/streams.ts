import { writeAll } from "./descriptors.ts";
import { errorCode } from "./file-errors.ts";
import { signalStatus } from "./signals.ts";

/** Writes at once, unlike `process.stdout`, so the text stays in order with the program's own. */
function write(descriptor: number, text: string): void {
  try {
    writeAll(descriptor, text);
  } catch (error) {
    if (errorCode(error) === "EPIPE") process.exit(signalStatus("SIGPIPE"));
    if (descriptor === 2) process.exit(1);
    write(2, `error: cannot write to standard output: ${(error as Error).message}\n`);
    process.exit(1);
  }
}

export function writeOut(text: string): void {
  write(1, text);
}

export function writeError(text: string): void {
  write(2, text);
}
