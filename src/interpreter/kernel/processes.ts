import * as fs from "node:fs";
import { delimiter, resolve } from "node:path";
import { pause } from "../../system/interrupt-flag.ts";
import { host } from "../host.ts";
import { readReports, startInKeeper } from "../keeper-link.ts";
import type { StartOrder } from "../process-keeper.ts";
import { type Fn, Keyword, type Primitives } from "../values.ts";
import { Octets } from "./bytes.ts";
import { attempt, fail, type Handle } from "./files.ts";
import { makePipes, Pipe } from "./pipes.ts";
import { cannotSuspend, type Tasks } from "./tasks.ts";

interface Child {
  readonly input: Pipe | null;
  readonly outputs: readonly Pipe[];
  readonly onExit: Fn;
}

/** A write that has been stuck for this long is left for later, as its reader may be a task that has yet to run. */
const stuckWriteMs = 50;
/** A read that has been stuck for this long lets other tasks run, though they may never end. */
const stuckReadMs = 1000;
/** A task that waits this long for a process which others talk to is taken to wait for the code beneath it. */
const hopelessReadMs = 5000;
/** No pipe holds more, so the rest comes from a process that has inherited it. */
const piecesInAPipe = 16;

/** Node would search the PATH of the new process. */
function findProgram(name: string, directory: string): string {
  if (name.includes("/")) return name;
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => resolve(directory, folder, name));
  const isProgram = (path: string): boolean =>
    attempt(() => fs.statSync(path).isFile() && fs.accessSync(path, fs.constants.X_OK) === undefined) ===
    true;
  return candidates.find(isProgram) ?? (candidates[0] as string);
}

/** The processes that one interpreter has started. */
export class Processes {
  readonly #tasks: Tasks;
  readonly #children = new Map<number, Child>();
  readonly #owners = new WeakMap<Pipe, Child>();
  /** The pipes that tasks are waiting to read, the innermost last. */
  readonly #awaited: Pipe[] = [];
  /** The ends that the program has yet to hear of. */
  readonly #ended: [id: number, status: number][] = [];

  constructor(tasks: Tasks) {
    this.#tasks = tasks;
  }

  #noteEnd(id: number, status: number): void {
    const child = this.#children.get(id) as Child;
    this.#children.delete(id);
    child.input?.send();
    for (const pipe of child.outputs) for (let n = 0; n <= piecesInAPipe && pipe.receive(); ) n++;
    child.onExit(status);
  }

  #noteEnds(): void {
    for (let end = this.#ended.shift(); end; end = this.#ended.shift()) this.#noteEnd(...end);
  }

  /** Gives null once no process is left, and otherwise says whether any bytes moved. */
  attend(): boolean | null {
    if (this.#children.size === 0 && this.#awaited.length === 0) return null;
    let hasMoved = false;
    for (const { input } of this.#children.values()) hasMoved = input?.send() || hasMoved;
    for (const pipe of this.#awaited) hasMoved = pipe.receive() || hasMoved;
    readReports();
    this.#noteEnds();
    return this.#children.size > 0 ? hasMoved : null;
  }

  /** One turn of a wait for a child's pipe. Says whether any bytes moved. */
  #turnFor({ outputs }: Child): boolean {
    const hasMoved = [this.attend(), ...outputs.map((pipe) => pipe.receive())].includes(true);
    pause(hasMoved ? 0 : 0.2);
    return hasMoved;
  }

  #startProcess(
    command: string[],
    directory: string | null,
    environment: Map<string, string> | null,
    streams: (Keyword | Handle | null)[],
    onExit: Fn,
  ): (number | Pipe | null)[] | null {
    host.current.permit("start a process");
    host.current.flush();
    const isPipe = (stream: unknown): boolean => stream === Keyword.of("pipe");
    const spare = makePipes(streams.filter(isPipe).length);
    const descriptors: number[] = [];
    const pipes = streams.map((stream, index) => {
      const ends = isPipe(stream) ? spare.pop() : undefined;
      if (ends) descriptors.push(index === 0 ? ends.reading : ends.writing);
      else
        descriptors.push(
          stream instanceof Keyword ? (descriptors[1] as number) : (stream?.descriptor ?? index),
        );
      return ends ? new Pipe(index === 0 ? ends.writing : ends.reading) : null;
    });
    const order: StartOrder = {
      file: findProgram(command[0] as string, directory ?? "."),
      command,
      cwd: directory ?? undefined,
      env: environment ? Object.fromEntries(environment) : { ...process.env },
      descriptors,
    };
    const report = startInKeeper(order, (id, status) => this.#ended.push([id, status]));
    this.#noteEnds();
    for (const [index, pipe] of pipes.entries()) if (pipe) fs.closeSync(descriptors[index] as number);
    if (report.kind !== "started") {
      for (const pipe of pipes) pipe?.close();
      return fail(report);
    }
    const [input = null, ...others] = pipes;
    const child: Child = { input, outputs: others.filter((pipe) => pipe !== null), onExit };
    this.#children.set(report.id, child);
    for (const pipe of pipes) if (pipe) this.#owners.set(pipe, child);
    return [report.id, ...pipes];
  }

  #awaitBytes(pipe: Pipe): void {
    const child = this.#owners.get(pipe) as Child;
    let movedAt = performance.now();
    while (pipe.isOpen && pipe.held.length === 0) {
      if (this.#turnFor(child)) movedAt = performance.now();
      this.#tasks.checkDeadlineBeneath();
      const stuckMs = performance.now() - movedAt;
      const mayWantInput = child.input?.isOpen === true && !child.input.isClosing;
      const isTalkedTo = mayWantInput && child.input.wasWritten;
      if (stuckMs > stuckReadMs || (mayWantInput && !isTalkedTo)) this.#tasks.runReadyJobs();
      if (stuckMs > hopelessReadMs && isTalkedTo && !this.#tasks.isMainTask()) cannotSuspend();
    }
  }

  #readPipe(pipe: Pipe, waits: boolean): Octets {
    host.current.flush();
    if (pipe.held.length === 0 && !pipe.receive() && waits) {
      this.#awaited.push(pipe);
      try {
        this.#awaitBytes(pipe);
      } finally {
        this.#awaited.pop();
      }
    }
    return new Octets(pipe.held.shift() ?? Buffer.alloc(0));
  }

  #writePipe(pipe: Pipe, { storage }: Octets, start: number, end: number): boolean {
    host.current.flush();
    const wasStuck = pipe.held.length > 0;
    pipe.wasWritten = true;
    pipe.held.push(Buffer.from(storage.subarray(start, end)));
    pipe.send();
    for (let movedAt = performance.now(); !wasStuck && pipe.held.length > 0; ) {
      if (pipe.send() || this.#turnFor(this.#owners.get(pipe) as Child)) movedAt = performance.now();
      else if (performance.now() - movedAt > stuckWriteMs) break;
    }
    return pipe.failure === undefined || fail(pipe.failure) !== null;
  }

  #closePipe(pipe: Pipe): null {
    pipe.isClosing = true;
    if (pipe === this.#owners.get(pipe)?.input) pipe.send();
    else pipe.close();
    return null;
  }

  /** Sends what was written and left for later, which the end of the program would lose. */
  finishWrites(): void {
    for (const child of this.#children.values()) {
      while (child.input?.held.length) this.#turnFor(child);
    }
  }

  readonly primitives = {
    "start-process": this.#startProcess.bind(this),
    "read-pipe": this.#readPipe.bind(this),
    "write-pipe": this.#writePipe.bind(this),
    "close-pipe": this.#closePipe.bind(this),
    "signal-process": (id: number, signal: number): boolean => {
      host.current.permit("signal a process");
      host.current.flush();
      return attempt(() => process.kill(id, signal)) !== null;
    },
    "process-id": (): number => process.pid,
  } satisfies Primitives;
}
