// A file of JSON records by key, from which a command reads only those that it asks for.
// It starts with an index of 32-bit numbers: the count, each key's hash in order, and where each record starts and
// the last one ends. A record is `key TAB json`.
import { openSync, readSync } from "node:fs";
import { textHash } from "../reader/text-hash.ts";

export function serializeRecords(records: ReadonlyMap<string, unknown>): Buffer {
  const withoutSpans = (key: string, value: unknown): unknown => (key === "span" ? undefined : value);
  const entries = [...records]
    .map(([key, value]) => ({
      hash: textHash(key),
      bytes: Buffer.from(`${key}\t${JSON.stringify(value, withoutSpans)}`),
    }))
    .sort((a, b) => a.hash - b.hash);
  const index = Buffer.alloc(4 * (2 * entries.length + 2));
  let end = index.length;
  const numbers = [entries.length, ...entries.map(({ hash }) => hash), end];
  for (const { bytes } of entries) {
    end += bytes.length;
    numbers.push(end);
  }
  for (const [position, number] of numbers.entries()) index.writeUInt32LE(number, 4 * position);
  return Buffer.concat([index, ...entries.map(({ bytes }) => bytes)]);
}

export class RecordStore {
  /** It stays open, so a rebuild that replaces the file cannot mix two libraries. */
  readonly #file: number;
  readonly #count: number;
  readonly #index: DataView;

  constructor(path: string) {
    this.#file = openSync(path, "r");
    this.#count = this.#read(0, 4).readUInt32LE();
    const { buffer, byteOffset, length } = this.#read(4, 4 * (2 * this.#count + 2));
    this.#index = new DataView(buffer, byteOffset, length);
  }

  get<Value>(key: string): Value | undefined {
    const hash = textHash(key);
    for (let at = this.#firstAtLeast(hash); at < this.#count && this.#number(at) === hash; at++) {
      const record = this.#read(
        this.#number(this.#count + at),
        this.#number(this.#count + at + 1),
      ).toString();
      if (record.startsWith(`${key}\t`)) return JSON.parse(record.slice(key.length + 1));
    }
    return undefined;
  }

  #firstAtLeast(hash: number): number {
    let low = 0;
    let high = this.#count;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#number(middle) < hash) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #number(position: number): number {
    return this.#index.getUint32(4 * position, true);
  }

  #read(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    if (readSync(this.#file, bytes, 0, bytes.length, start) < bytes.length)
      throw new Error("the built library is incomplete; run npm run build");
    return bytes;
  }
}
