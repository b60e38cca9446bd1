import { randomUUID } from "node:crypto";
import { Arrivals } from "../repl/console.ts";
import { ReplSession, type ReplSessionOptions } from "../repl/repl-session.ts";
import type { Streams } from "../session/session.ts";
import type { Failure } from "../session/worker-protocol.ts";
import { writeError, writeOut } from "../system/streams.ts";
import { diagnosticText } from "./failures.ts";
import type { Connection, Request } from "./request.ts";
import { Stopped, Turn } from "./turn.ts";
import { Workspace } from "./workspace.ts";

export type EngineSetup = Pick<ReplSessionOptions, "engine" | "searchPath" | "onExit">;

/** What nREPL calls a session. All of them share the namespaces of one engine. */
export class Client {
  readonly id: string = randomUUID();
  readonly input = new Arrivals<string>();
  ns = "user";
  lastFailure: Failure | undefined;
}

export interface Job {
  readonly request: Request;
  readonly client: Client;
  /** Finishes the request, unless it throws `Stopped`. */
  work(turn: Turn): Promise<void>;
}

const graceMs = 10_000;

/** Runs the clients' code, one request at a time, and sends each its own output. */
export class Evaluations {
  readonly setup: EngineSetup;
  readonly session: ReplSession;
  readonly workspace: Workspace;
  readonly clients = new Map<string, Client>();
  readonly connections = new Set<Connection>();
  /** The first one is running. */
  #jobs: Job[] = [];
  /** The listener of the running job, or of the last. */
  #listener = 0;
  #turn: Turn | undefined;

  constructor(setup: EngineSetup) {
    this.setup = setup;
    this.workspace = new Workspace(setup.searchPath);
    this.session = new ReplSession({
      ...setup,
      // What belongs to no request goes to the server's own streams.
      onOutput: writeOut,
      onError: writeError,
      onWarning: (warning) => writeError(diagnosticText(warning)),
      readInput: async () => null,
      streamsOf: (listener) => this.#streamsOf(listener),
      onRestart: (notice) => {
        for (const client of this.clients.values()) client.ns = "user";
        this.workspace.forget();
        (this.#listener ? this.#streamsOf(this.#listener).onError : writeError)?.(notice);
      },
    });
  }

  /** Starts the engine, and so loads user.clj, before any client asks. */
  start(): void {
    this.session.open(new Client().id);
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
    if (test(running)) this.#turn?.interrupt();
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
      const { request, client } = job;
      request.connection.listeners.set(++this.#listener, request.reply);
      this.#turn = new Turn(this.session, request, client, this.#listener);
      await job.work(this.#turn).catch((error: unknown) => {
        if (error instanceof Stopped) request.finish(error.response, ...error.statuses);
        else request.fail(error);
      });
      if (!this.clients.has(client.id)) this.session.release(client.id);
      this.#jobs.shift();
    }
  }

  /** Output for a connection that has closed is dropped. */
  #streamsOf(listener: number): Streams {
    const reply = [...this.connections].map(({ listeners }) => listeners.get(listener)).find(Boolean);
    return {
      onOutput: (out) => reply?.({ out }),
      onError: (err) => reply?.({ err }),
      onWarning: (warning) => reply?.({ err: diagnosticText(warning) }),
      readInput: async () => (listener === this.#listener ? this.#readInput() : null),
    };
  }

  async #readInput(): Promise<string | null> {
    const job = this.#jobs[0];
    // No stdin message can name a session that the client did not clone.
    if (!job || !this.clients.has(job.client.id)) return null;
    if (job.client.input.isEmpty) job.request.reply({ status: ["need-input"] });
    return (await job.client.input.take()) || null;
  }
}
