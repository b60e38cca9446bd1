import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { pollInterrupt } from "../system/interrupt-flag.ts";
import type { FromWorker, ToWorker } from "./worker-protocol.ts";

/** The worker's end of its port, which it can also read without returning to the event loop. */
export class Mailbox {
  /** Handles a message that nothing is waiting for. */
  onMessage: (message: ToWorker) => void = () => {};
  readonly #port: MessagePort;
  readonly #doorbell: Int32Array;
  readonly #postponed: ToWorker[] = [];

  constructor(port: MessagePort, doorbell: Int32Array) {
    this.#port = port;
    this.#doorbell = doorbell;
    port.on("message", (message: ToWorker) => {
      this.#postponed.push(message);
      for (let next = this.#postponed.shift(); next; next = this.#postponed.shift()) this.onMessage(next);
    });
  }

  send(message: FromWorker): void {
    this.#port.postMessage(message);
  }

  /** Blocks until a message of this kind comes. Only a wait for input can be interrupted. */
  receive<Kind extends "janet" | "input" | "shown">(kind: Kind): Extract<ToWorker, { kind: Kind }> {
    for (;;) {
      const rings = Atomics.load(this.#doorbell, 0);
      if (kind === "input") pollInterrupt();
      const index = this.#postponed.findIndex((message) => message.kind === kind);
      const message: ToWorker | undefined =
        index >= 0 ? this.#postponed.splice(index, 1)[0] : receiveMessageOnPort(this.#port)?.message;
      if (!message) Atomics.wait(this.#doorbell, 0, rings);
      else if (message.kind === kind) return message as Extract<ToWorker, { kind: Kind }>;
      else if (message.kind === "query") this.onMessage(message);
      else if (message.kind !== "input") this.#postponed.push(message);
    }
  }

  show(message: Extract<FromWorker, { kind: "form-outcome" | "warning" }>): void {
    this.send(message);
    this.receive("shown");
  }

  readInput(listener: number): string | null {
    this.send({ kind: "need-input", listener });
    return this.receive("input").text;
  }
}
