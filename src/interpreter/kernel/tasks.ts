import { host } from "../host.ts";
import { pause } from "../interrupt-flag.ts";
import type { Fn, Primitives, Value } from "../values.ts";

// The interpreter cannot suspend, so a task runs to its end inside whatever waits for it. A task's sleep
// only moves its own clock ahead, and a signal remembers when it was raised, so that timeouts still hold.

interface Signal {
  raisedAt: number | null;
  polls: number;
  isDetached?: boolean;
}

interface Task {
  frame: Value;
  /** Who hears it, unless its frame says otherwise. */
  listener: number;
  /** How far the task's clock is ahead of the real one, in milliseconds. */
  lead: number;
  sleeps: number;
  /** Makes the exception that its next wait throws. */
  interrupt?: Fn | undefined;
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

const forever = Number.POSITIVE_INFINITY;
/** What is polled this often is being waited for. */
const pollsInAWait = 20;
/** A task that sleeps this often is waiting for the code that it interrupted. */
const maxSleeps = 10_000;

const newTask = (listener: number): Task => ({ frame: null, listener, lead: 0, sleeps: 0 });

const mainTask = newTask(0);
let running = mainTask;
let heldLocks = 0;
let sleepsUnderLock = 0;
let pollsWithoutTurn = 0;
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

/** The jobs that must not start before their `spawnedAt`. */
const timers = new Map<Signal, Job>();

const now = (): number => performance.now() + running.lead;

/** Attends to other processes. Gives null when there are none, and otherwise whether there was work to do. */
let attendOutside = (): boolean | null => null;

export function watchOutside(attend: () => boolean | null): void {
  attendOutside = attend;
}

/** When the code beneath the running task should have stopped waiting. */
let deadlineBeneath = forever;
const graceMs = 250;
let overruns = 0;

/** A task that went on waiting for a process would hide a timeout from the code beneath it. */
export function checkDeadlineBeneath(): void {
  if (performance.now() <= deadlineBeneath + graceMs) return;
  overruns++;
  cannotSuspend();
}

function withDeadline(deadline: number, action: () => void): void {
  const outer = deadlineBeneath;
  deadlineBeneath = Math.min(outer, deadline);
  try {
    action();
  } finally {
    deadlineBeneath = outer;
  }
}

/** Time has to pass for real while another process runs. */
function waitOutside(time: number, until: () => boolean = () => false): void {
  for (let isBusy = attendOutside(); isBusy !== null && now() < time && !until(); isBusy = attendOutside()) {
    host.current.flush();
    pause(isBusy ? 0 : 0.5);
  }
}

function advanceTo(time: number): void {
  waitOutside(time);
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
  timers.delete(signal);
  signal.raisedAt = Math.min(signal.raisedAt ?? forever, now());
  return null;
}

function runJob(job: Job): void {
  queue.delete(job.done);
  timers.delete(job.done);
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

function earliestTimer(limit: number): Job | undefined {
  let earliest: Job | undefined;
  for (const job of timers.values()) {
    if (job.spawnedAt <= limit && job.spawnedAt < (earliest?.spawnedAt ?? forever)) earliest = job;
  }
  return earliest;
}

/** Runs the jobs that are ready, and the timers that are due by `limit`. */
function runJobs(limit: number, until: () => boolean = () => false): void {
  for (;;) {
    for (const job of queue.values()) {
      if (until()) return;
      runJob(job);
    }
    const timer = until() ? undefined : earliestTimer(limit);
    if (!timer) return;
    advanceTo(timer.spawnedAt);
    runJob(timer);
  }
}

function runJobsFor(signal: Signal, limit: number): void {
  const own = queue.get(signal);
  if (own) runJob(own);
  runJobs(limit, () => signal.raisedAt !== null);
}

function takeInterrupt(): Fn | null {
  const exception = running.interrupt ?? null;
  running.interrupt = undefined;
  return exception;
}

function checkInterrupt(isSleeping: boolean): void {
  const exception = takeInterrupt();
  if (exception) throw exception(isSleeping);
}

function awaitSignal(signal: Signal, millis: number | null, isInterruptible: boolean): boolean {
  const deadline = millis === null ? forever : now() + millis;
  const wasRaised = signal.raisedAt !== null && signal.raisedAt <= now();
  if (wasRaised) return true;
  if (isInterruptible) checkInterrupt(false);
  const earlierOverruns = overruns;
  // A timer must not run early while the end of a process may come first.
  waitOutside(deadline, () => {
    checkDeadlineBeneath();
    withDeadline(deadline, () => runJobsFor(signal, now()));
    return signal.raisedAt !== null || (isInterruptible && running.interrupt !== undefined);
  });
  withDeadline(deadline, () => runJobsFor(signal, deadline));
  if (isInterruptible && signal.raisedAt === null) checkInterrupt(false);
  if (signal.raisedAt === null && millis === null) cannotSuspend();
  const raisedAt = signal.raisedAt ?? forever;
  // Time spent computing does not count against the deadline, as it could not be cut short.
  const isInTime = raisedAt <= Math.max(deadline, now());
  advanceTo(Math.min(raisedAt, deadline));
  return isInTime && (overruns === earlierOverruns || now() < deadline);
}

function spawn(run: () => Value, done: Signal, jobs: Map<Signal, Job>, delay: number): Task {
  const task = newTask(currentListener());
  jobs.set(done, { task, run, done, spawnedAt: now() + delay });
  return task;
}

export const isMainTask = (): boolean => running === mainTask;

export const runReadyJobs = (): void => runJobs(now());

export function cannotSuspend(): never {
  throw new Error("Nothing can end this wait, as the interpreter cannot suspend a task: use --engine janet");
}

export const taskPrimitives = {
  listener: currentListener,

  "current-task": (): Task => running,
  "main-task?": isMainTask,
  bindings: (): Value => running.frame,
  "set-bindings": (frame: Value): null => {
    running.frame = frame;
    return null;
  },
  "table-clone": (table: Map<Value, Value>): Map<Value, Value> => new Map(table),

  signal: (): Signal => ({ raisedAt: null, polls: 0 }),
  raise,
  "raised?": (signal: Signal): boolean => {
    attendOutside();
    if (++signal.polls >= pollsInAWait) {
      runJobsFor(signal, now());
      if (running !== mainTask) advanceTo(signal.raisedAt ?? 0);
    }
    return signal.raisedAt !== null && signal.raisedAt <= now();
  },
  await: (signal: Signal, millis: number | null): boolean => awaitSignal(signal, millis, true),
  "await-through-interrupts": (signal: Signal): null => {
    awaitSignal(signal, null, false);
    return null;
  },

  spawn: (run: () => Value, done: Signal): Task => spawn(run, done, queue, 0),
  "spawn-later": (run: () => Value, done: Signal, millis: number): Task => spawn(run, done, timers, millis),
  "running-tasks": (): Task[] => [...queue.values(), ...timers.values()].map(({ task }) => task),
  detach: (signal: Signal): null => {
    signal.isDetached = true;
    return null;
  },
  "task-table": (): WeakMap<Task, Value> => new WeakMap(),

  interrupt: (task: Task, exception: Fn): null => {
    task.interrupt = exception;
    return null;
  },
  "interrupted?": (task: Task): boolean => task.interrupt !== undefined,
  // No task is ever found asleep: it has either not started, or ended, or is running.
  "task-wait": (): null => null,
  "take-interrupt": takeInterrupt,
  "give-way": (): null => {
    if (heldLocks === 0 && ++pollsWithoutTurn >= pollsInAWait) {
      pollsWithoutTurn = 0;
      runJobs(now());
    }
    return null;
  },
  "count-locks": (change: number): null => {
    heldLocks += change;
    sleepsUnderLock = 0;
    return null;
  },
  sleep: (millis: number): null => {
    if (running !== mainTask && ++running.sleeps > maxSleeps) cannotSuspend();
    checkInterrupt(true);
    const wakeAt = now() + millis;
    // A task that started now could not wait for a lock that is held beneath it.
    if (heldLocks === 0 || ++sleepsUnderLock >= pollsInAWait) runJobs(wakeAt);
    checkInterrupt(true);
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
    const isOver = (): boolean => {
      for (const jobs of [queue, timers]) for (const done of jobs.keys()) if (!done.isDetached) return false;
      return true;
    };
    runJobs(forever, isOver);
    return null;
  },
} satisfies Primitives;
