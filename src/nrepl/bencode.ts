// Bencode, as nREPL uses it. The packages for it cannot decode a stream.

export type Bencoded = number | string | readonly Bencoded[] | Dictionary;

/** An entry whose value is undefined is left out. */
export interface Dictionary {
  readonly [key: string]: Bencoded | undefined;
}

export class MalformedMessage extends Error {}

const maximumBytes = 64 * 2 ** 20;
const maximumDepth = 64;
const maximumDigits = 20;

export function encode(value: Bencoded): string {
  if (typeof value === "number") return `i${value}e`;
  if (typeof value === "string") return `${Buffer.byteLength(value)}:${value}`;
  if (Array.isArray(value)) return `l${value.map(encode).join("")}e`;
  const entries = Object.entries(value).sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  return `d${entries.map(([key, item]) => (item === undefined ? "" : encode(key) + encode(item))).join("")}e`;
}

/** Decodes values from bytes that arrive in pieces of any size, and reads each byte once. */
export class Decoder {
  readonly #open: { isDictionary: boolean; items: Bencoded[] }[] = [];
  /** The start of an integer or of a string's length. */
  #token = "";
  #text: { pieces: Buffer[]; missing: number } | undefined;
  #size = 0;

  /** Yields the values that `chunk` completes, and throws a `MalformedMessage` at the first fault. */
  *push(chunk: Buffer): Generator<Bencoded> {
    for (let position = 0; position < chunk.length; ) {
      const length = this.#text ? Math.min(this.#text.missing, chunk.length - position) : 1;
      const value = this.#text
        ? this.#readText(this.#text, chunk.subarray(position, position + length))
        : this.#readMark(String.fromCharCode(chunk[position] as number));
      position += length;
      this.#size += length;
      if (this.#size + (this.#text?.missing ?? 0) > maximumBytes)
        throw new MalformedMessage("it is too large");
      if (value === undefined) continue;
      const parent = this.#open.at(-1);
      if (parent?.isDictionary && parent.items.length % 2 === 0 && typeof value !== "string")
        throw new MalformedMessage("a key is not a string");
      parent?.items.push(value);
      if (parent) continue;
      this.#size = 0;
      yield value;
    }
  }

  #readText(text: { pieces: Buffer[]; missing: number }, piece: Buffer): string | undefined {
    text.pieces.push(piece);
    text.missing -= piece.length;
    if (text.missing > 0) return undefined;
    this.#text = undefined;
    return Buffer.concat(text.pieces).toString();
  }

  #readMark(mark: string): Bencoded | undefined {
    const token = this.#token + mark;
    this.#token = "";
    if (/^(i-?\d*|\d+)$/.test(token) && token.length <= maximumDigits + 1) this.#token = token;
    else if (/^i(0|-?[1-9]\d*)e$/.test(token)) return Number(token.slice(1, -1));
    else if (token === "0:") return "";
    else if (/^[1-9]\d*:$/.test(token)) this.#text = { pieces: [], missing: Number(token.slice(0, -1)) };
    else if (token === "e") return this.#close();
    else if (token !== "l" && token !== "d")
      throw new MalformedMessage(`${JSON.stringify(token)} is not bencode`);
    else if (this.#open.push({ isDictionary: token === "d", items: [] }) > maximumDepth)
      throw new MalformedMessage("it is nested too deeply");
    return undefined;
  }

  #close(): Bencoded {
    const closed = this.#open.pop();
    if (!closed) throw new MalformedMessage("it ends something that it did not start");
    const { isDictionary, items } = closed;
    if (!isDictionary) return items;
    if (items.length % 2 === 1) throw new MalformedMessage("a key has no value");
    return Object.fromEntries(
      items.flatMap((key, index) => (index % 2 === 0 ? [[key, items[index + 1]]] : [])),
    );
  }
}
