const newline = 10;
const tab = 9;

/** Lines of `key TAB json`, sorted by key, so that a record is found without reading the others. */
export function serializeRecords(records: ReadonlyMap<string, unknown>): Buffer {
  const withoutSpans = (key: string, value: unknown): unknown => (key === "span" ? undefined : value);
  const lines = [...records].map(([key, value]) =>
    Buffer.from(`${key}\t${JSON.stringify(value, withoutSpans)}\n`),
  );
  return Buffer.concat(lines.sort(Buffer.compare));
}

export class RecordStore {
  readonly #bytes: Buffer;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get<Value>(key: string): Value | undefined {
    return this.#search(Buffer.from(key)) as Value | undefined;
  }

  #search(key: Buffer): unknown {
    const bytes = this.#bytes;
    let low = 0;
    let high = bytes.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const start = middle === 0 ? 0 : bytes.lastIndexOf(newline, middle - 1) + 1;
      let length = 0;
      while (length < key.length && key[length] === bytes[start + length]) length++;
      const keyEnd = start + length;
      // A tab ends the line's key, and sorts before any character in one.
      const order = (key[length] ?? tab) - (bytes[keyEnd] as number);
      if (order < 0) {
        high = start;
        continue;
      }
      const end = bytes.indexOf(newline, keyEnd);
      if (order === 0) return JSON.parse(bytes.toString("utf8", keyEnd + 1, end));
      low = end + 1;
    }
    return undefined;
  }
}
