/** Ends an evaluation at the user's wish. `finally` runs for it, but no `catch` sees it. */
export class Interrupted extends Error {
  override name = "Interrupted";

  constructor(message = "interrupted") {
    super(message);
  }
}

/**
 * Another thread sets the flag to 1 to ask for an interrupt, or to the status that a signal ends the program with.
 * Whoever acts on that clears it.
 */
let flag: Int32Array = new Int32Array(new SharedArrayBuffer(4));
let endProgram = (_status: number): void => {};

/** For a session's thread, which runs one program. */
export function shareInterruptFlag(shared: Int32Array, end: (status: number) => never): void {
  flag = shared;
  endProgram = end;
}

export function takeInterrupt(): void {
  flag[0] = 0;
}

const pollsBetweenChecks = 512;
let pollsUntilCheck = pollsBetweenChecks;
let periodicCheck = (): void => {};

/** `check` may throw to end the running code. */
export function checkPeriodically(check: () => void): void {
  periodicCheck = check;
}

/** Every call and every turn of a loop comes here. */
export function pollInterrupt(): void {
  if (--pollsUntilCheck < 0 || flag[0] !== 0) attend();
}

function attend(): void {
  pollsUntilCheck = pollsBetweenChecks;
  if (flag[0] !== 0) {
    const status = flag[0] as number;
    takeInterrupt();
    if (status > 1) endProgram(status);
    throw new Interrupted();
  }
  periodicCheck();
}

/** Blocks this thread. */
export function pause(millis: number): void {
  Atomics.wait(flag, 0, 0, millis);
  attend();
}
