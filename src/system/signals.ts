import { constants } from "node:os";

/** The exit status that a shell reports for a process that a signal ended. */
export function signalStatus(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** These end a program after its shutdown hooks. */
export const endingSignals: readonly NodeJS.Signals[] = ["SIGHUP", "SIGINT", "SIGTERM"];

/** How long shutdown hooks may take when a session is closed. */
export const shutdownMs = 5000;
