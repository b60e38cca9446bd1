import type { Client, Evaluations } from "./evaluations.ts";
import type { Request } from "./request.ts";
import type { Turn } from "./turn.ts";

export interface Call {
  readonly request: Request;
  /** A request that names no session gets one for itself. */
  readonly client: Client;
  readonly evaluations: Evaluations;
}

export interface Operation {
  readonly doc: string;
  perform(call: Call): void | Promise<void>;
}

export type Operations = Readonly<Record<string, Operation>>;

/** An operation that runs code, and so waits for its turn. */
export function queued(doc: string, work: (call: Call, turn: Turn) => Promise<void>): Operation {
  return { doc, perform: (call) => call.evaluations.add({ ...call, work: (turn) => work(call, turn) }) };
}
