import * as fs from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { packageRoot } from "../../system/package-paths.ts";
import { host } from "../host.ts";
import { pause } from "../interrupt-flag.ts";
import type { KeeperReport, StartOrder } from "../process-keeper.ts";
import { type Fn, Keyword, type Primitives } from "../values.ts";
import { Octets } from "./bytes.ts";
import { attempt, fail, type Handle } from "./files.ts";
import { makePipes, Pipe } from "./pipes.ts";
import { cannotSuspend, checkDeadlineBeneath, isMainTask, runReadyJobs, watchOutside } from "./tasks.ts";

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

const children = new Map<number, Child>();
const owners = new WeakMap<Pipe, Child>();
/** The pipes that tasks are waiting to read, the innermost last. */
const awaited: Pipe[] = [];
let keeper: MessagePort | undefined;

function keeperPort(): MessagePort {
  if (keeper) return keeper;
  const { port1, port2 } = new MessageChannel();
  const script = join(packageRoot, "dist", "process-keeper.cjs");
  new Worker(script, { workerData: port2, transferList: [port2], execArgv: [] }).unref();
  watchOutside(attend);
  keeper = port1;
  return keeper;
}

function noteEnd(id: number, status: number): void {
  const child = children.get(id) as Child;
  children.delete(id);
  child.input?.send();
  for (const pipe of child.outputs) for (let n = 0; n <= piecesInAPipe && pipe.receive(); ) n++;
  child.onExit(status);
}

/** The next report that is not about the end of a process. */
function readReports(): KeeperReport | undefined {
  for (;;) {
    const report = receiveMessageOnPort(keeperPort())?.message as KeeperReport | undefined;
    if (report?.kind !== "ended") return report;
    noteEnd(report.id, report.status);
  }
}

/** Gives null once no process is left, and otherwise says whether any bytes moved. */
function attend(): boolean | null {
  let hasMoved = false;
  for (const { input } of children.values()) hasMoved = input?.send() || hasMoved;
  for (const pipe of awaited) hasMoved = pipe.receive() || hasMoved;
  readReports();
  return children.size > 0 ? hasMoved : null;
}

/** One turn of a wait for a child's pipe. Says whether any bytes moved. */
function turnFor({ outputs }: Child): boolean {
  const hasMoved = [attend(), ...outputs.map((pipe) => pipe.receive())].includes(true);
  pause(hasMoved ? 0 : 0.2);
  return hasMoved;
}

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

function startProcess(
  command: string[],
  directory: string | null,
  environment: Map<string, string> | null,
  streams: (Keyword | Handle | null)[],
  onExit: Fn,
): (number | Pipe | null)[] | null {
  host.current.permit("start a process");
  host.current.flush();
  const port = keeperPort();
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
  port.postMessage(order);
  let report = readReports();
  // An interrupt here would leave the report for the next order.
  for (const idle = new Int32Array(new SharedArrayBuffer(4)); !report; report = readReports())
    Atomics.wait(idle, 0, 0, 0.2);
  for (const [index, pipe] of pipes.entries()) if (pipe) fs.closeSync(descriptors[index] as number);
  if (report.kind !== "started") {
    for (const pipe of pipes) pipe?.close();
    return fail(report);
  }
  const [input = null, ...others] = pipes;
  const child: Child = { input, outputs: others.filter((pipe) => pipe !== null), onExit };
  children.set(report.id, child);
  for (const pipe of pipes) if (pipe) owners.set(pipe, child);
  return [report.id, ...pipes];
}

function awaitBytes(pipe: Pipe): void {
  const child = owners.get(pipe) as Child;
  let movedAt = performance.now();
  while (pipe.isOpen && pipe.held.length === 0) {
    if (turnFor(child)) movedAt = performance.now();
    checkDeadlineBeneath();
    const stuckMs = performance.now() - movedAt;
    const mayWantInput = child.input?.isOpen === true && !child.input.isClosing;
    const isTalkedTo = mayWantInput && child.input.wasWritten;
    if (stuckMs > stuckReadMs || (mayWantInput && !isTalkedTo)) runReadyJobs();
    if (stuckMs > hopelessReadMs && isTalkedTo && !isMainTask()) cannotSuspend();
  }
}

function readPipe(pipe: Pipe, waits: boolean): Octets {
  host.current.flush();
  if (pipe.held.length === 0 && !pipe.receive() && waits) {
    awaited.push(pipe);
    try {
      awaitBytes(pipe);
    } finally {
      awaited.pop();
    }
  }
  return new Octets(pipe.held.shift() ?? Buffer.alloc(0));
}

function writePipe(pipe: Pipe, { storage }: Octets, start: number, end: number): boolean {
  host.current.flush();
  const wasStuck = pipe.held.length > 0;
  pipe.wasWritten = true;
  pipe.held.push(Buffer.from(storage.subarray(start, end)));
  pipe.send();
  for (let movedAt = performance.now(); !wasStuck && pipe.held.length > 0; ) {
    if (pipe.send() || turnFor(owners.get(pipe) as Child)) movedAt = performance.now();
    else if (performance.now() - movedAt > stuckWriteMs) break;
  }
  return pipe.failure === undefined || fail(pipe.failure) !== null;
}

function closePipe(pipe: Pipe): null {
  pipe.isClosing = true;
  if (pipe === owners.get(pipe)?.input) pipe.send();
  else pipe.close();
  return null;
}

/** Sends what was written and left for later, which the end of the program would lose. */
export function finishWrites(): void {
  for (const child of children.values()) {
    while (child.input?.held.length) turnFor(child);
  }
}

export const processPrimitives = {
  "start-process": startProcess,
  "read-pipe": readPipe,
  "write-pipe": writePipe,
  "close-pipe": closePipe,
  "signal-process": (id: number, signal: number): boolean => {
    host.current.permit("signal a process");
    host.current.flush();
    return attempt(() => process.kill(id, signal)) !== null;
  },
  "process-id": (): number => process.pid,
} satisfies Primitives;
