import type { Completion } from "../session/completion.ts";
import type { SymbolInfo, VarSearch } from "../session/name-lookup.ts";
import { ProgramExit } from "../session/program-error.ts";
import type { Entry, EntryEnd, FormOutcome } from "../session/worker-protocol.ts";
import { WorkerSession, type WorkerSessionOptions } from "../session/worker-session.ts";

export interface ReplSessionOptions extends WorkerSessionOptions {
  readonly readInput: () => Promise<string | null>;
  /** The engine has died with all its state. `notice` says so. */
  readonly onRestart: (notice: string) => void;
  /** The program has called `System/exit`. */
  readonly onExit: (status: number) => void;
}

/** Code that has not taken an interrupt by now is stuck in a built-in function. */
const patienceMs = 1000;

/** A session for people, shared by the terminal and nREPL. When its engine dies, it starts another. */
export class ReplSession {
  readonly #options: ReplSessionOptions;
  readonly #clients = new Set<string>();
  #session: WorkerSession | undefined;
  #interruptedAt = 0;

  constructor(options: ReplSessionOptions) {
    this.#options = options;
  }

  /** Gives a client its own `*1` and other settings, which start as those of `model`. */
  open(client: string, model?: string): void {
    const session = this.#started();
    if (this.#clients.has(client)) return;
    const known = model !== undefined && this.#clients.has(model) ? model : undefined;
    this.#clients.add(client);
    session
      .request({ kind: "open-client", client, model: known })
      .catch((error: Error) => session.abandon(error));
  }

  release(client: string): void {
    // A failure means that the session has ended, which is reported once, by `onRestart`.
    if (this.#clients.delete(client))
      this.#session?.request({ kind: "close-client", client }).catch(() => {});
  }

  /** Gives undefined if the engine ended first. */
  async enter(entry: Entry, onForm: (outcome: FormOutcome) => void): Promise<EntryEnd | undefined> {
    this.open(entry.client);
    const session = this.#started();
    try {
      return (await session.request({ kind: "enter", entry }, onForm)) as EntryEnd;
    } catch (error) {
      session.abandon(error as Error);
      await session.ended;
      return undefined;
    }
  }

  interrupt(): void {
    const session = this.#session;
    if (!session?.isInterrupting) {
      this.#interruptedAt = Date.now();
      session?.interrupt();
    } else if (Date.now() - this.#interruptedAt > patienceMs) {
      session.abandon(new Error("the code did not stop when it was interrupted"));
    }
  }

  async complete(prefix: string, ns: string): Promise<Completion[]> {
    return ((await this.#started().query({ kind: "complete", text: prefix, ns })) as Completion[]) ?? [];
  }

  async lookUp(name: string, ns: string): Promise<SymbolInfo | undefined> {
    return (await this.#started().query({ kind: "look-up", text: name, ns })) as SymbolInfo | undefined;
  }

  async apropos(search: VarSearch): Promise<SymbolInfo[]> {
    return ((await this.#started().query({ kind: "apropos", search })) as SymbolInfo[]) ?? [];
  }

  async namespaces(): Promise<string[]> {
    return ((await this.#started().query({ kind: "namespaces" })) as string[]) ?? [];
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    await session?.close();
  }

  /** Starts an engine only when one is needed, so that one which cannot start is not tried without end. */
  #started(): WorkerSession {
    if (this.#session) return this.#session;
    const session = new WorkerSession(this.#options);
    this.#session = session;
    void session.ended.then((reason) => {
      if (this.#session !== session) return;
      this.#session = undefined;
      this.#clients.clear();
      if (reason instanceof ProgramExit) this.#options.onExit(reason.status);
      else
        this.#options.onRestart(
          `error: ${reason.message}. Jolt starts afresh, without the earlier definitions.\n`,
        );
    });
    return session;
  }
}
