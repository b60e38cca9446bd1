import type { Readable } from "node:stream";

/** Passes a stream's text on, except for a marker that says which output came before a message. */
export class MarkedStream {
  #held = "";
  #unclaimedMarkers = 0;
  #onMarker: (() => void) | undefined;
  readonly #marker: string;
  readonly #onText: (text: string) => void;

  constructor(stream: Readable, marker: string, onText: (text: string) => void) {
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
    const pieces = (this.#held + chunk).split(this.#marker);
    const rest = pieces.pop() ?? "";
    for (const piece of pieces) {
      this.#deliver(piece);
      this.#count(1);
    }
    // A chunk can end in the middle of a marker.
    const start = rest.lastIndexOf("\0");
    const end = start >= 0 && this.#marker.startsWith(rest.slice(start)) ? start : rest.length;
    this.#held = rest.slice(end);
    this.#deliver(rest.slice(0, end));
  }

  #deliver(text: string): void {
    if (text !== "") this.#onText(text);
  }
}
