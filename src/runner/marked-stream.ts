import type { Readable } from "node:stream";

/** Text, and the number of the listener that it is for, or 0. */
export type TextReceiver = (text: string, listener: number) => void;

/**
 * Passes a stream's text on, except for markers, which end in a semicolon. One with a number gives the listener
 * of the text that follows. One without says which output came before a message.
 */
export class MarkedStream {
  #held = "";
  #listener = 0;
  #unclaimedMarkers = 0;
  #onMarker: (() => void) | undefined;
  readonly #marker: string;
  readonly #onText: TextReceiver;

  constructor(stream: Readable, marker: string, onText: TextReceiver) {
    this.#marker = `\0${marker}`;
    this.#onText = onText;
    stream.setEncoding("utf8");
    stream.on("data", (chunk: string) => this.#receive(chunk));
    stream.on("end", () => this.#deliver(this.#held));
    stream.on("close", () => this.#count(Number.POSITIVE_INFINITY));
  }

  /** Resolves once all the text before the next marker has been passed on. */
  nextMarker(): Promise<void> {
    return new Promise((resolve) => {
      this.#onMarker = resolve;
      this.#count(0);
    });
  }

  #count(markers: number): void {
    this.#unclaimedMarkers += markers;
    if (this.#unclaimedMarkers === 0 || !this.#onMarker) return;
    this.#unclaimedMarkers--;
    this.#onMarker();
    this.#onMarker = undefined;
  }

  #receive(chunk: string): void {
    let rest = this.#held + chunk;
    for (let start = rest.indexOf(this.#marker); start >= 0; start = rest.indexOf(this.#marker)) {
      this.#deliver(rest.slice(0, start));
      const end = rest.indexOf(";", start);
      if (end < 0) {
        this.#held = rest.slice(start);
        return;
      }
      const label = rest.slice(start + this.#marker.length, end);
      if (label === "") this.#count(1);
      else this.#listener = Number(label);
      rest = rest.slice(end + 1);
    }
    // A chunk can end in the middle of a marker.
    const start = rest.lastIndexOf("\0");
    const end = start >= 0 && this.#marker.startsWith(rest.slice(start)) ? start : rest.length;
    this.#held = rest.slice(end);
    this.#deliver(rest.slice(0, end));
  }

  #deliver(text: string): void {
    if (text !== "") this.#onText(text, this.#listener);
  }
}
