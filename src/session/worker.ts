// The thread behind a WorkerSession.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { type Host, processHost, withHost } from "../interpreter/host.ts";
import { searchPathOf } from "../load/search-path.ts";
import { shareInterruptFlag } from "../system/interrupt-flag.ts";
import { complete } from "./completion.ts";
import type { EvaluatorOptions } from "./evaluator.ts";
import { InterpreterSession } from "./interpreter-session.ts";
import { JanetSession } from "./janet-session.ts";
import { Mailbox } from "./mailbox.ts";
import { apropos, lookUp } from "./name-lookup.ts";
import { ProgramExit } from "./program-error.ts";
import { despiteInterrupts, failureOf, ReadEvalPrint } from "./read-eval-print.ts";
import type { RequestOutcome, WorkerQuery, WorkerRequest, WorkerSetup } from "./worker-protocol.ts";

const port = parentPort as MessagePort;
const setup = workerData as WorkerSetup;
const mailbox = new Mailbox(port, setup.doorbell);
const currentListener = (): number => system.tasks.currentListener();

const host: Host = processHost();
if (setup.forwardsOutput) {
  host.writeOut = (text) => mailbox.send({ kind: "output", text, listener: currentListener() });
  host.writeOutBytes = undefined;
}
if (setup.forwardsErrors) {
  host.writeError = (text) => mailbox.send({ kind: "error-output", text, listener: currentListener() });
  host.writeErrorBytes = undefined;
}
if (setup.forwardsInput) host.readInput = () => mailbox.readInput(currentListener());

const options: EvaluatorOptions = {
  searchPath: searchPathOf(setup.layout),
  host,
  report: (diagnostic) => mailbox.show({ kind: "warning", diagnostic, listener: currentListener() }),
};
const janet = setup.engine === "janet" ? new JanetSession(options, mailbox) : undefined;
const evaluator = janet ?? new InterpreterSession(options);
const { system } = evaluator.loader.runtime;
shareInterruptFlag(setup.interruptFlag, (status) => system.exit(status));
const repl = new ReadEvalPrint(evaluator, options);

function perform(request: WorkerRequest): unknown {
  switch (request.kind) {
    case "evaluate":
      return repl.evaluate(request.source);
    case "run":
      return evaluator.runProgram(request.start);
    case "enter":
      return repl.enter(request.entry, (outcome) => mailbox.show({ kind: "form-outcome", outcome }));
    case "open-client":
      return despiteInterrupts(() => repl.openClient(request.client, request.model));
    case "close-client":
      return despiteInterrupts(() => repl.closeClient(request.client));
  }
}

function carryOut(request: WorkerRequest): RequestOutcome {
  try {
    return { kind: "value", value: perform(request) };
  } catch (error) {
    return error instanceof ProgramExit ? { kind: "exit", status: error.status } : failureOf(error);
  }
}

function consult(query: WorkerQuery): unknown {
  const { state } = evaluator.loader;
  switch (query.kind) {
    case "complete":
      return complete(state, query.text, query.ns, repl.recent);
    case "look-up":
      return lookUp(state, query.text, query.ns);
    case "apropos":
      return apropos(state, query.search);
    case "namespaces":
      return state.env.namespaceNames();
  }
}

function answer(query: WorkerQuery): unknown {
  try {
    return withHost(host, () => consult(query));
  } catch {
    // A var's metadata is the user's code, and may throw.
    return undefined;
  }
}

function close(): void {
  try {
    withHost(host, () => system.shutDown());
  } catch (error) {
    if (!(error instanceof ProgramExit)) throw error;
  }
  port.close();
}

mailbox.onMessage = (message) => {
  if (message.kind === "request") mailbox.send({ kind: "outcome", outcome: carryOut(message.request) });
  else if (message.kind === "query") mailbox.send({ kind: "answer", value: answer(message.query) });
  else if (message.kind === "janet") janet?.receive(message.envelope);
  else if (message.kind === "close") close();
};
