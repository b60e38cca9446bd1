import { host } from "../host.ts";
import { pause } from "../interrupt-flag.ts";
import type { Fn, Primitives, Value } from "../values.ts";

// The interpreter cannot suspend, so a task runs to its end inside whatever waits for it. A task's sleep
// only moves its own clock ahead, and a signal remembers when it was raised, so that timeouts still hold.

interface Signal {
  raisedAt: number | null;
  polls: number;
}

interface Task {
  frame: Value;
  /** Who hears it, unless its frame says otherwise. */
  listener: number;
  /** How far the task's clock is ahead of the real one, in milliseconds. */
  lead: number;
  sleeps: number;
}

interface Job {
  task: Task;
  run: () => Value;
  done: Signal;
  spawnedAt: number;
}

class Claim {
  holder: Task | undefined = running;
}

/** What is polled this often is being waited for. */
const pollsInAWait = 20;
/** A task that sleeps this often is waiting for the code that it interrupted. */
const maxSleeps = 10_000;

const newTask = (listener: number): Task => ({ frame: null, listener, lead: 0, sleeps: 0 });

const mainTask = newTask(0);
let running = mainTask;
let heldLocks = 0;
let sleepsUnderLock = 0;
const queue = new Map<Signal, Job>();

/** How far the running task's clock is ahead of the real one, in milliseconds. */
export const clockLead = (): number => running.lead;

/** The number of the editor's request that the running code works for, or 0. The lowest frame may hold it. */
export function currentListener(): number {
  let frame = running.frame as Value[] | null;
  while (frame?.[1]) frame = frame[1] as Value[];
  return (frame?.[2] as number | undefined) ?? running.listener;
}

export function forListener<Result>(listener: number, action: () => Result): Result {
  const [task, outer] = [running, running.listener];
  task.listener = listener;
  try {
    return action();
  } finally {
    task.listener = outer;
  }
}

const now = (): number => performance.now() + running.lead;

function advanceTo(time: number): void {
  const millis = time - now();
  if (millis <= 0) return;
  if (running === mainTask) {
    host.current.flush();
    pause(millis);
  } else {
    running.lead += millis;
  }
}

function raise(signal: Signal): null {
  signal.raisedAt = Math.min(signal.raisedAt ?? Number.POSITIVE_INFINITY, now());
  return null;
}

function runJob(job: Job): void {
  queue.delete(job.done);
  const interrupted = running;
  running = job.task;
  running.lead = Math.max(0, job.spawnedAt - performance.now());
  try {
    job.run();
  } finally {
    raise(job.done);
    running = interrupted;
  }
}

function runJobs(until: () => boolean = () => false): void {
  for (const job of queue.values()) {
    if (until()) return;
    runJob(job);
  }
}

function runJobsFor(signal: Signal): void {
  const own = queue.get(signal);
  if (own) runJob(own);
  runJobs(() => signal.raisedAt !== null);
}

function cannotSuspend(): never {
  throw new Error("Nothing can end this wait, as the interpreter cannot suspend a task: use --engine janet");
}

export const taskPrimitives = {
  "current-task": (): Task => running,
  "main-task?": (): boolean => running === mainTask,
  bindings: (): Value => running.frame,
  "set-bindings": (frame: Value): null => {
    running.frame = frame;
    return null;
  },
  "table-clone": (table: Map<Value, Value>): Map<Value, Value> => new Map(table),

  signal: (): Signal => ({ raisedAt: null, polls: 0 }),
  raise,
  "raised?": (signal: Signal): boolean => {
    if (++signal.polls >= pollsInAWait) {
      runJobsFor(signal);
      if (running !== mainTask) advanceTo(signal.raisedAt ?? 0);
    }
    return signal.raisedAt !== null && signal.raisedAt <= now();
  },
  await: (signal: Signal, millis: number | null): boolean => {
    const deadline = millis === null ? Number.POSITIVE_INFINITY : now() + millis;
    const wasRaised = signal.raisedAt !== null && signal.raisedAt <= now();
    if (wasRaised) return true;
    runJobsFor(signal);
    if (signal.raisedAt === null && millis === null) cannotSuspend();
    const raisedAt = signal.raisedAt ?? Number.POSITIVE_INFINITY;
    // Time spent computing does not count against the deadline, as it could not be cut short.
    const isInTime = raisedAt <= Math.max(deadline, now());
    advanceTo(Math.min(raisedAt, deadline));
    return isInTime;
  },

  spawn: (run: () => Value, done: Signal): Task => {
    const task = newTask(currentListener());
    queue.set(done, { task, run, done, spawnedAt: now() });
    return task;
  },
  // No task is ever found asleep: it has either not started, or ended, or is running.
  interrupt: (): null => null,
  "count-locks": (change: number): null => {
    heldLocks += change;
    sleepsUnderLock = 0;
    return null;
  },
  sleep: (millis: number): null => {
    if (running !== mainTask && ++running.sleeps > maxSleeps) cannotSuspend();
    const wakeAt = now() + millis;
    // A task that started now could not wait for a lock that is held beneath it.
    if (heldLocks === 0 || ++sleepsUnderLock >= pollsInAWait) runJobs();
    advanceTo(wakeAt);
    return null;
  },
  "call-claiming": (object: unknown[], slot: number, f: Fn, argument?: Value): Value => {
    const claim = new Claim();
    // A task's sleep takes no time, so it loses little by starting no task that might need this value.
    const locks = running === mainTask ? 0 : 1;
    object[slot] = claim;
    heldLocks += locks;
    try {
      return argument === undefined ? f() : f(argument);
    } finally {
      heldLocks -= locks;
      claim.holder = undefined;
    }
  },
  "claim?": (x: unknown): boolean => x instanceof Claim,
  "await-claim": ({ holder }: Claim): boolean =>
    holder !== undefined && holder !== running && cannotSuspend(),
  "finish-tasks": (): null => {
    runJobs();
    return null;
  },
} satisfies Primitives;
