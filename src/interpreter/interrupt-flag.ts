/** Ends an evaluation at the user's wish. `finally` runs for it, but no `catch` sees it. */
export class Interrupted extends Error {
  override name = "Interrupted";

  constructor() {
    super("interrupted");
  }
}

/** Another thread sets the flag to 1 to ask for an interrupt. Whoever acts on that clears it. */
let flag: Int32Array = new Int32Array(new SharedArrayBuffer(4));

export function shareInterruptFlag(shared: Int32Array): void {
  flag = shared;
}

export function takeInterrupt(): void {
  flag[0] = 0;
}

export function pollInterrupt(): void {
  if (flag[0] === 0) return;
  takeInterrupt();
  throw new Interrupted();
}

/** Blocks this thread. */
export function pause(millis: number): void {
  Atomics.wait(flag, 0, 0, millis);
  pollInterrupt();
}
