import { CompileError } from "../diagnostics/diagnostic.ts";
import type { Bencoded, Dictionary } from "./bencode.ts";
import { diagnosticText } from "./failures.ts";

export type Reply = (response: Dictionary) => void;

function isDictionary(value: Bencoded | undefined): value is Dictionary {
  return typeof value === "object" && !Array.isArray(value);
}

/** The fields of a message, or of a dictionary in it. */
export class Fields {
  readonly entries: Dictionary;

  constructor(entries: Dictionary) {
    this.entries = entries;
  }

  /** Clients write nil as an empty list, so a value of another type counts as absent. */
  text(key: string): string | undefined {
    const value = this.entries[key];
    return typeof value === "string" ? value : undefined;
  }

  number(key: string): number | undefined {
    const value = this.entries[key];
    return typeof value === "number" ? value : undefined;
  }

  texts(key: string): string[] {
    const value = this.entries[key];
    return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
  }

  /** Bencode has no booleans, and clients spell false in several ways. */
  flag(key: string): boolean {
    return ![undefined, 0, "", "false"].includes(this.text(key) ?? this.number(key));
  }

  within(key: string): Fields {
    const value = this.entries[key];
    return new Fields(isDictionary(value) ? value : {});
  }
}

/** A client's socket. */
export interface Connection {
  readonly send: Reply;
  /** By number, the way to answer each request whose code may still write. */
  readonly listeners: Map<number, Reply>;
}

/** It keeps none of the request's code alive. */
function replier({ send }: Connection, address: Dictionary): Reply {
  return (response) => send({ ...address, ...response });
}

/** A message from a client, and the way to answer it. */
export class Request extends Fields {
  readonly connection: Connection;
  readonly reply: Reply;

  constructor(message: Dictionary, connection: Connection) {
    super(message);
    this.connection = connection;
    this.reply = replier(connection, { id: this.identifier("id"), session: this.text("session") });
  }

  /** An id may be a string or a number. */
  identifier(key: string): string | number | undefined {
    const number = this.number(key);
    return this.text(key) ?? (Number.isSafeInteger(number) ? number : undefined);
  }

  /** For a file of the project that cannot be read. Anything else is rethrown. */
  fail(error: unknown): void {
    if (!(error instanceof CompileError)) throw error;
    this.reply({ err: diagnosticText(error.diagnostic) });
    this.finish({}, "error");
  }

  finish(response: Dictionary = {}, ...statuses: string[]): void {
    this.reply({ ...response, status: [...statuses, "done"] });
  }
}
