import { isUtf8 } from "node:buffer";
import type { Primitives } from "../values.ts";

/** Growable bytes. */
export class Octets {
  storage: Buffer;
  count: number;

  /** Takes over the storage. */
  constructor(storage: Buffer) {
    this.storage = storage;
    this.count = storage.length;
  }

  /** The same memory, not a copy. */
  get view(): Buffer {
    return this.storage.subarray(0, this.count);
  }

  reserve(capacity: number): void {
    if (capacity <= this.storage.length) return;
    const larger = Buffer.allocUnsafe(Math.max(capacity, 2 * this.storage.length));
    this.storage.copy(larger, 0, 0, this.count);
    this.storage = larger;
  }
}

const loneSurrogate = /\p{Surrogate}/gu;

export function encodeUtf8(text: string): Buffer {
  return Buffer.from(text.replace(loneSurrogate, "?"));
}

/** The global `crypto` loads only when it is used, and fills at most 64 KiB a call. */
function randomOctets(count: number): Octets {
  const storage = Buffer.alloc(count);
  for (let start = 0; start < count; start += 65536)
    crypto.getRandomValues(storage.subarray(start, start + 65536));
  return new Octets(storage);
}

export const bytePrimitives = {
  "new-octets": (count: number): Octets => new Octets(Buffer.alloc(count)),
  "random-octets": randomOctets,
  "octet-count": (octets: Octets): number => octets.count,
  "octet-at": (octets: Octets | null, key: unknown): number | null =>
    octets && typeof key === "number" && key < octets.count ? (octets.storage[key] ?? null) : null,
  "set-octet": (octets: Octets, index: number, n: number): Octets => {
    octets.storage[index] = n;
    return octets;
  },
  "push-octet": (octets: Octets, n: number): Octets => {
    octets.reserve(octets.count + 1);
    octets.storage[octets.count++] = n;
    return octets;
  },
  "octet-slice": (octets: Octets, start: number, end: number): Octets =>
    new Octets(Buffer.from(octets.storage.subarray(start, end))),
  "copy-octets": (target: Octets, source: Octets, index: number, start: number, end: number): Octets => {
    target.reserve(index + end - start);
    source.storage.copy(target.storage, index, start, end);
    target.count = Math.max(target.count, index + end - start);
    return target;
  },
  "clear-octets": (octets: Octets): Octets => {
    octets.count = 0;
    return octets;
  },

  "text->utf-8": (text: string): Octets => new Octets(encodeUtf8(text)),
  "utf-8->text": ({ view }: Octets): string | null => (isUtf8(view) ? view.toString() : null),
} satisfies Primitives;
