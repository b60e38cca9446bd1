import type { Form } from "../reader/forms.ts";
import { readAll } from "../reader/reader.ts";
import type { ReplSession } from "../repl/repl-session.ts";
import type { Json } from "../runner/messages.ts";
import type { Entry, Failure, FormOutcome } from "../session/worker-protocol.ts";
import type { Bencoded, Dictionary } from "./bencode.ts";
import type { Client } from "./evaluations.ts";
import { failureText } from "./failures.ts";
import type { Request } from "./request.ts";

/** Ends a job early, with its last response. */
export class Stopped extends Error {
  readonly statuses: readonly string[];
  readonly response: Dictionary;

  constructor(statuses: readonly string[], response: Dictionary = {}) {
    super(statuses.join(" "));
    this.statuses = statuses;
    this.response = response;
  }
}

/** Its keys become keywords, and one that cannot is left out. */
export function toEdn(value: Bencoded | undefined): string {
  if (typeof value !== "object") return JSON.stringify(value) ?? "nil";
  if (Array.isArray(value)) return `[${value.map(toEdn).join(" ")}]`;
  const entries = Object.entries(value).filter(([key]) => /^[a-z][\w?*-]*$/i.test(key));
  return `{${entries.map(([key, item]) => `:${key} ${toEdn(item)}`).join(" ")}}`;
}

/** Undoes `editor-data`. */
function fromData(data: Json | undefined): Bencoded | undefined {
  if (!Array.isArray(data)) return (data ?? undefined) as Bencoded | undefined;
  const items = data.slice(1).map(fromData);
  if (data[0] === "list") return items.map((item) => item ?? []);
  return Object.fromEntries(
    items.flatMap((key, index) => (index % 2 === 0 ? [[key, items[index + 1]]] : [])),
  );
}

/** A job's use of the engine. */
export class Turn {
  readonly #session: ReplSession;
  readonly #request: Request;
  readonly #client: Client;
  readonly #listener: number;
  #isInterrupted = false;

  constructor(session: ReplSession, request: Request, client: Client, listener: number) {
    this.#session = session;
    this.#request = request;
    this.#client = client;
    this.#listener = listener;
  }

  interrupt(): void {
    this.#isInterrupted = true;
    this.#session.interrupt();
  }

  /** Without `ns`, the code runs in the session's namespace, which only a plain evaluation changes. */
  async enter(
    { ns, ...entry }: Omit<Entry, "client" | "ns"> & { readonly ns?: string | undefined },
    onForm: (outcome: FormOutcome) => void,
  ): Promise<void> {
    if (this.#isInterrupted) throw new Stopped(["interrupted"]);
    const client = this.#client;
    const whole = { ...entry, client: client.id, ns: ns ?? client.ns, listener: this.#listener };
    const end = await this.#session.enter(whole, (outcome) => {
      if (outcome.kind === "exception" || outcome.kind === "compile-error") client.lastFailure = outcome;
      onForm(outcome);
    });
    if (!end) throw new Stopped(["error"]);
    if (end.status === "namespace-not-found") {
      if (ns === undefined) client.ns = "user";
      throw new Stopped(["error", "namespace-not-found"], { ns: end.ns });
    }
    if (ns === undefined && !entry.isFile && !entry.tool) client.ns = end.ns;
    if (end.status === "interrupted") throw new Stopped(["interrupted"]);
  }

  /** Calls a function of `jolt.editor`. */
  async attempt(
    name: string,
    argument: Dictionary,
    ns = "user",
  ): Promise<{ value?: Dictionary; failure?: Failure }> {
    const tool = { name, argument: readAll(toEdn(argument))[0] as Form };
    let result = {};
    await this.enter({ source: { path: "<nrepl>", text: "" }, tool, ns }, (outcome) => {
      result = outcome.kind === "data" ? { value: fromData(outcome.data) } : { failure: outcome };
    });
    return result;
  }

  /** Like `attempt`, but a failure is shown and ends the job. */
  async call(name: string, argument: Dictionary, ns?: string): Promise<Dictionary | undefined> {
    const { value, failure } = await this.attempt(name, argument, ns);
    if (!failure) return value;
    this.#request.reply({ err: failureText(failure) });
    throw new Stopped(["error", `${this.#request.text("op")}-error`]);
  }
}
