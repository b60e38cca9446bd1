import { randomUUID } from "node:crypto";
import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import { renderDiagnostic } from "../diagnostics/render.ts";
import { Arrivals } from "../repl/console.ts";
import { ReplSession, type ReplSessionOptions } from "../repl/repl-session.ts";
import type { FormOutcome } from "../session/worker-protocol.ts";
import type { Request } from "./request.ts";

export type EngineSetup = Pick<ReplSessionOptions, "engine" | "searchPath" | "onExit">;

/** What nREPL calls a session. All of them share the namespaces of one engine. */
export class Client {
  readonly id: string = randomUUID();
  readonly input = new Arrivals<string>();
  ns = "user";
}

export interface Job {
  readonly request: Request;
  readonly client: Client;
  readonly source: Source;
  readonly isFile: boolean;
}

const graceMs = 10_000;

/** The class that editors know a compile error by. */
const compilerException = "class clojure.lang.Compiler$CompilerException";

/** Runs the clients' code, one request at a time, and sends each its own output. */
export class Evaluations {
  readonly session: ReplSession;
  readonly clients = new Map<string, Client>();
  /** The first one is running. */
  #jobs: Job[] = [];
  /** Output from the background goes to the request that ran last. */
  #listener: Request | undefined;

  constructor(setup: EngineSetup) {
    this.session = new ReplSession({
      ...setup,
      onOutput: (out) => this.#listener?.reply({ out }),
      onError: (err) => this.#listener?.reply({ err }),
      onWarning: (warning) => this.#listener?.reply({ err: diagnosticText(warning) }),
      readInput: () => this.#readInput(),
      onRestart: (err) => {
        for (const client of this.clients.values()) client.ns = "user";
        this.#listener?.reply({ err });
      },
    });
  }

  add(job: Job): void {
    if (this.#jobs.push(job) === 1) void this.#work();
  }

  /** The oldest of a client's requests that has not ended. */
  current(client: Client): Job | undefined {
    return this.#jobs.find((job) => job.client === client);
  }

  /** Stops the jobs that pass the test, whether they run or wait. */
  stop(test: (job: Job) => boolean): void {
    const [running, ...waiting] = this.#jobs;
    if (!running) return;
    this.#jobs = [running, ...waiting.filter((job) => !test(job))];
    for (const job of waiting.filter(test)) job.request.finish({}, "interrupted");
    if (test(running)) this.session.interrupt();
  }

  /** Nobody is left to stop these jobs. They may finish, but may not keep the others waiting for ever. */
  disown(test: (job: Job) => boolean): void {
    if (!this.#jobs.some(test)) return;
    setTimeout(() => {
      if (!this.#jobs.every(test)) this.stop(test);
      this.disown(test);
    }, graceMs).unref();
  }

  close(): Promise<void> {
    this.#jobs = [];
    return this.session.close();
  }

  async #work(): Promise<void> {
    for (let job = this.#jobs[0]; job; job = this.#jobs[0]) {
      await this.#run(job);
      if (!this.clients.has(job.client.id)) this.session.release(job.client.id);
      this.#jobs.shift();
    }
  }

  async #run({ request, client, source, isFile }: Job): Promise<void> {
    this.#listener = request;
    const chosenNs = isFile ? undefined : request.text("ns");
    const entry = { source, client: client.id, ns: chosenNs ?? client.ns, isFile };
    const end = await this.session.enter(entry, (outcome) => report(outcome, request, isFile));
    if (!end) return request.finish({}, "error");
    if (end.status === "namespace-not-found") {
      if (chosenNs === undefined) client.ns = "user";
      return request.finish({ ns: end.ns }, "error", "namespace-not-found");
    }
    if (chosenNs === undefined && !isFile) client.ns = end.ns;
    request.finish({}, ...(end.status === "interrupted" ? ["interrupted"] : []));
  }

  async #readInput(): Promise<string | null> {
    const job = this.#jobs[0];
    // No stdin message can name a session that the client did not clone.
    if (!job || !this.clients.has(job.client.id)) return null;
    if (job.client.input.isEmpty) job.request.reply({ status: ["need-input"] });
    return (await job.client.input.take()) || null;
  }
}

function diagnosticText(diagnostic: Diagnostic): string {
  return `${renderDiagnostic(diagnostic, { colour: false })}\n`;
}

function report(outcome: FormOutcome, request: Request, isFile: boolean): void {
  if (outcome.kind === "printed") {
    request.reply({ value: outcome.text, ns: isFile ? undefined : outcome.ns });
    return;
  }
  const [err, ex, root] =
    outcome.kind === "exception"
      ? [`${outcome.details[0]}\n`, `class ${outcome.details[1]}`, `class ${outcome.details[2]}`]
      : [diagnosticText(outcome.diagnostic), compilerException, compilerException];
  request.reply({ err });
  request.reply({ ex, "root-ex": root, status: ["eval-error"] });
}
