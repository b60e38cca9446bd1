import type { Dictionary } from "./bencode.ts";

/** A message from a client, and the way to answer it. */
export class Request {
  readonly #message: Dictionary;
  readonly #send: (response: Dictionary) => void;

  constructor(message: Dictionary, send: (response: Dictionary) => void) {
    this.#message = message;
    this.#send = send;
  }

  /** Clients write nil as an empty list, so a value of another type counts as absent. */
  text(key: string): string | undefined {
    const value = this.#message[key];
    return typeof value === "string" ? value : undefined;
  }

  number(key: string): number | undefined {
    const value = this.#message[key];
    return typeof value === "number" ? value : undefined;
  }

  /** An id may be a string or a number. */
  identifier(key: string): string | number | undefined {
    const number = this.number(key);
    return this.text(key) ?? (Number.isSafeInteger(number) ? number : undefined);
  }

  reply(response: Dictionary): void {
    this.#send({ id: this.identifier("id"), session: this.text("session"), ...response });
  }

  finish(response: Dictionary = {}, ...statuses: string[]): void {
    this.reply({ ...response, status: [...statuses, "done"] });
  }
}
