import { pause } from "../../system/interrupt-flag.ts";
import { host } from "../host.ts";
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
  holder: Task | undefined;

  constructor(holder: Task) {
    this.holder = holder;
  }
}

const forever = Number.POSITIVE_INFINITY;
/** What is polled this often is being waited for. */
const pollsInAWait = 20;
/** A task that sleeps this often is waiting for the code that it interrupted. */
const maxSleeps = 10_000;

const graceMs = 250;

const newTask = (listener: number): Task => ({ frame: null, listener, lead: 0, sleeps: 0 });

export function cannotSuspend(): never {
  throw new Error("Nothing can end this wait, as the interpreter cannot suspend a task: use --engine janet");
}

/** The tasks of one interpreter. */
export class Tasks {
  readonly #attendOutside: () => boolean | null;
  readonly #mainTask = newTask(0);
  readonly #queue = new Map<Signal, Job>();
  /** The jobs that must not start before their `spawnedAt`. */
  readonly #timers = new Map<Signal, Job>();
  #running = this.#mainTask;
  #heldLocks = 0;
  #sleepsUnderLock = 0;
  #pollsWithoutTurn = 0;
  /** When the code beneath the running task should have stopped waiting. */
  #deadlineBeneath = forever;
  #overruns = 0;

  /** `attendOutside` attends to other processes. It gives null when there are none, and otherwise whether there was work to do. */
  constructor(attendOutside: () => boolean | null) {
    this.#attendOutside = attendOutside;
  }

  /** How far the running task's clock is ahead of the real one, in milliseconds. */
  clockLead(): number {
    return this.#running.lead;
  }

  /** The number of the editor's request that the running code works for, or 0. The lowest frame may hold it. */
  currentListener(): number {
    let frame = this.#running.frame as Value[] | null;
    while (frame?.[1]) frame = frame[1] as Value[];
    return (frame?.[2] as number | undefined) ?? this.#running.listener;
  }

  forListener<Result>(listener: number, action: () => Result): Result {
    const [task, outer] = [this.#running, this.#running.listener];
    task.listener = listener;
    try {
      return action();
    } finally {
      task.listener = outer;
    }
  }

  #now(): number {
    return performance.now() + this.#running.lead;
  }

  /** A task that went on waiting for a process would hide a timeout from the code beneath it. */
  checkDeadlineBeneath(): void {
    if (performance.now() <= this.#deadlineBeneath + graceMs) return;
    this.#overruns++;
    cannotSuspend();
  }

  #withDeadline(deadline: number, action: () => void): void {
    const outer = this.#deadlineBeneath;
    this.#deadlineBeneath = Math.min(outer, deadline);
    try {
      action();
    } finally {
      this.#deadlineBeneath = outer;
    }
  }

  /** Time has to pass for real while another process runs. */
  #waitOutside(time: number, until: () => boolean = () => false): void {
    for (
      let isBusy = this.#attendOutside();
      isBusy !== null && this.#now() < time && !until();
      isBusy = this.#attendOutside()
    ) {
      host.current.flush();
      pause(isBusy ? 0 : 0.5);
    }
  }

  #advanceTo(time: number): void {
    this.#waitOutside(time);
    const millis = time - this.#now();
    if (millis <= 0) return;
    if (this.#running === this.#mainTask) {
      host.current.flush();
      pause(millis);
    } else {
      this.#running.lead += millis;
    }
  }

  #raise(signal: Signal): null {
    this.#timers.delete(signal);
    signal.raisedAt = Math.min(signal.raisedAt ?? forever, this.#now());
    return null;
  }

  #runJob(job: Job): void {
    this.#queue.delete(job.done);
    this.#timers.delete(job.done);
    const interrupted = this.#running;
    this.#running = job.task;
    this.#running.lead = Math.max(0, job.spawnedAt - performance.now());
    try {
      job.run();
    } finally {
      this.#raise(job.done);
      this.#running = interrupted;
    }
  }

  #earliestTimer(limit: number): Job | undefined {
    let earliest: Job | undefined;
    for (const job of this.#timers.values()) {
      if (job.spawnedAt <= limit && job.spawnedAt < (earliest?.spawnedAt ?? forever)) earliest = job;
    }
    return earliest;
  }

  /** Runs the jobs that are ready, and the timers that are due by `limit`. */
  #runJobs(limit: number, until: () => boolean = () => false): void {
    for (;;) {
      for (const job of this.#queue.values()) {
        if (until()) return;
        this.#runJob(job);
      }
      const timer = until() ? undefined : this.#earliestTimer(limit);
      if (!timer) return;
      this.#advanceTo(timer.spawnedAt);
      this.#runJob(timer);
    }
  }

  #runJobsFor(signal: Signal, limit: number): void {
    const own = this.#queue.get(signal);
    if (own) this.#runJob(own);
    this.#runJobs(limit, () => signal.raisedAt !== null);
  }

  #takeInterrupt(): Fn | null {
    const exception = this.#running.interrupt ?? null;
    this.#running.interrupt = undefined;
    return exception;
  }

  #checkInterrupt(isSleeping: boolean): void {
    const exception = this.#takeInterrupt();
    if (exception) throw exception(isSleeping);
  }

  #awaitSignal(signal: Signal, millis: number | null, isInterruptible: boolean): boolean {
    const deadline = millis === null ? forever : this.#now() + millis;
    const wasRaised = signal.raisedAt !== null && signal.raisedAt <= this.#now();
    if (wasRaised) return true;
    if (isInterruptible) this.#checkInterrupt(false);
    const earlierOverruns = this.#overruns;
    // A timer must not run early while the end of a process may come first.
    this.#waitOutside(deadline, () => {
      this.checkDeadlineBeneath();
      this.#withDeadline(deadline, () => this.#runJobsFor(signal, this.#now()));
      return signal.raisedAt !== null || (isInterruptible && this.#running.interrupt !== undefined);
    });
    this.#withDeadline(deadline, () => this.#runJobsFor(signal, deadline));
    if (isInterruptible && signal.raisedAt === null) this.#checkInterrupt(false);
    if (signal.raisedAt === null && millis === null) cannotSuspend();
    const raisedAt = signal.raisedAt ?? forever;
    // Time spent computing does not count against the deadline, as it could not be cut short.
    const isInTime = raisedAt <= Math.max(deadline, this.#now());
    this.#advanceTo(Math.min(raisedAt, deadline));
    return isInTime && (this.#overruns === earlierOverruns || this.#now() < deadline);
  }

  #spawn(run: () => Value, done: Signal, jobs: Map<Signal, Job>, delay: number): Task {
    const task = newTask(this.currentListener());
    jobs.set(done, { task, run, done, spawnedAt: this.#now() + delay });
    return task;
  }

  isMainTask(): boolean {
    return this.#running === this.#mainTask;
  }

  runReadyJobs(): void {
    this.#runJobs(this.#now());
  }

  readonly primitives = {
    listener: (): number => this.currentListener(),

    "current-task": (): Task => this.#running,
    "main-task?": (): boolean => this.isMainTask(),
    bindings: (): Value => this.#running.frame,
    "set-bindings": (frame: Value): null => {
      this.#running.frame = frame;
      return null;
    },
    "table-clone": (table: Map<Value, Value>): Map<Value, Value> => new Map(table),

    signal: (): Signal => ({ raisedAt: null, polls: 0 }),
    raise: (signal: Signal): null => this.#raise(signal),
    "raised?": (signal: Signal): boolean => {
      this.#attendOutside();
      if (++signal.polls >= pollsInAWait) {
        this.#runJobsFor(signal, this.#now());
        if (this.#running !== this.#mainTask) this.#advanceTo(signal.raisedAt ?? 0);
      }
      return signal.raisedAt !== null && signal.raisedAt <= this.#now();
    },
    await: (signal: Signal, millis: number | null): boolean => this.#awaitSignal(signal, millis, true),
    "await-through-interrupts": (signal: Signal): null => {
      this.#awaitSignal(signal, null, false);
      return null;
    },

    spawn: (run: () => Value, done: Signal): Task => this.#spawn(run, done, this.#queue, 0),
    "spawn-later": (run: () => Value, done: Signal, millis: number): Task =>
      this.#spawn(run, done, this.#timers, millis),
    "running-tasks": (): Task[] =>
      [...this.#queue.values(), ...this.#timers.values()].map(({ task }) => task),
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
    "take-interrupt": (): Fn | null => this.#takeInterrupt(),
    "give-way": (): null => {
      if (this.#heldLocks === 0 && ++this.#pollsWithoutTurn >= pollsInAWait) {
        this.#pollsWithoutTurn = 0;
        this.#runJobs(this.#now());
      }
      return null;
    },
    "count-locks": (change: number): null => {
      this.#heldLocks += change;
      this.#sleepsUnderLock = 0;
      return null;
    },
    sleep: (millis: number): null => {
      if (this.#running !== this.#mainTask && ++this.#running.sleeps > maxSleeps) cannotSuspend();
      this.#checkInterrupt(true);
      const wakeAt = this.#now() + millis;
      // A task that started now could not wait for a lock that is held beneath it.
      if (this.#heldLocks === 0 || ++this.#sleepsUnderLock >= pollsInAWait) this.#runJobs(wakeAt);
      this.#checkInterrupt(true);
      this.#advanceTo(wakeAt);
      return null;
    },
    "call-claiming": (object: unknown[], slot: number, f: Fn, argument?: Value): Value => {
      const claim = new Claim(this.#running);
      // A task's sleep takes no time, so it loses little by starting no task that might need this value.
      const locks = this.#running === this.#mainTask ? 0 : 1;
      object[slot] = claim;
      this.#heldLocks += locks;
      try {
        return argument === undefined ? f() : f(argument);
      } finally {
        this.#heldLocks -= locks;
        claim.holder = undefined;
      }
    },
    "claim?": (x: unknown): boolean => x instanceof Claim,
    "await-claim": ({ holder }: Claim): boolean =>
      holder !== undefined && holder !== this.#running && cannotSuspend(),
    "finish-tasks": (): null => {
      const isOver = (): boolean => {
        for (const jobs of [this.#queue, this.#timers])
          for (const done of jobs.keys()) if (!done.isDetached) return false;
        return true;
      };
      this.#runJobs(forever, isOver);
      return null;
    },
  } satisfies Primitives;
}
