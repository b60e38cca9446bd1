// The thread behind a WorkerSession.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { searchPathOf } from "../project/search-path.ts";
import { ProgramError, ProgramExit } from "./errors.ts";
import { InterpreterSession } from "./interpreter-session.ts";
import type { WorkerMessage, WorkerOutcome, WorkerRequest, WorkerSetup } from "./worker-protocol.ts";

const port = parentPort as MessagePort;
const { roots, dependencies, forwardsOutput, forwardsErrors } = workerData as WorkerSetup;
const send = (message: WorkerMessage): void => port.postMessage(message);

const session = new InterpreterSession({
  searchPath: searchPathOf(roots, dependencies),
  onOutput: forwardsOutput ? (text) => send({ kind: "output", text }) : undefined,
  onError: forwardsErrors ? (text) => send({ kind: "error-output", text }) : undefined,
  onWarning: (diagnostic) => send({ kind: "warning", diagnostic }),
});

function carryOut(request: WorkerRequest): WorkerOutcome {
  try {
    const value =
      request.kind === "run" ? session.runProgram(request.start) : session.evaluate(request.source);
    return { kind: "value", value };
  } catch (error) {
    if (error instanceof CompileError) return { kind: "compile-error", diagnostic: error.diagnostic };
    if (error instanceof ProgramError) return { kind: "exception", message: error.message };
    if (error instanceof ProgramExit) return { kind: "exit", status: error.status };
    throw error;
  }
}

port.on("message", (request: WorkerRequest | "close") => {
  if (request === "close") port.close();
  else send(carryOut(request));
});
