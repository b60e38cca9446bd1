// The interpreters of a thread share one process keeper, as a thread for each would outlive its compile.
import { join } from "node:path";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { packageRoot } from "../system/package-paths.ts";
import type { KeeperReport, StartOrder } from "./process-keeper.ts";

type StartReport = Exclude<KeeperReport, { kind: "ended" }>;

let keeper: MessagePort | undefined;
/** By the id of a running process. */
const listeners = new Map<number, (id: number, status: number) => void>();

function keeperPort(): MessagePort {
  if (keeper) return keeper;
  const { port1, port2 } = new MessageChannel();
  const script = join(packageRoot, "dist", "process-keeper.cjs");
  new Worker(script, { workerData: port2, transferList: [port2], execArgv: [] }).unref();
  keeper = port1;
  return keeper;
}

/** Tells of the processes that have ended, as far as the next report that is about a start. */
export function readReports(): StartReport | undefined {
  for (;;) {
    const report = (keeper && receiveMessageOnPort(keeper)?.message) as KeeperReport | undefined;
    if (report?.kind !== "ended") return report;
    listeners.get(report.id)?.(report.id, report.status);
    listeners.delete(report.id);
  }
}

/** `onEnd` may be called while another interpreter runs, so it must run no code of the program. */
export function startInKeeper(order: StartOrder, onEnd: (id: number, status: number) => void): StartReport {
  keeperPort().postMessage(order);
  let report = readReports();
  // An interrupt here would leave the report for the next order.
  for (const idle = new Int32Array(new SharedArrayBuffer(4)); !report; report = readReports())
    Atomics.wait(idle, 0, 0, 0.2);
  if (report.kind === "started") listeners.set(report.id, onEnd);
  return report;
}
