import { CompileError } from "../diagnostics/diagnostic.ts";
import { readBytes } from "./read-source.ts";

const directoryEnd = { signature: "PK\x05\x06", length: 22, sizeAt: 12, offsetAt: 16 };

/** An executable jar starts with a shell script, which the offsets of its archive do not count. */
function withoutPreamble(bytes: Buffer): Buffer {
  const end = bytes.lastIndexOf(directoryEnd.signature, -directoryEnd.length);
  if (end < 0 || bytes.length < directoryEnd.length || bytes.toString("latin1", 0, 2) === "PK") return bytes;
  const counted =
    bytes.readUInt32LE(end + directoryEnd.sizeAt) + bytes.readUInt32LE(end + directoryEnd.offsetAt);
  return bytes.subarray(Math.max(0, end - counted));
}

/** A jar, read in memory. No entry is ever written to disk. */
export class Jar {
  readonly names = new Set<string>();
  readonly #path: string;
  readonly #bytes: Buffer;

  constructor(path: string, bytes: Uint8Array = readBytes(path)) {
    this.#path = path;
    this.#bytes = withoutPreamble(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    this.#inflate((name) => {
      this.names.add(name);
      return false;
    });
  }

  read(entry: string): Uint8Array | undefined {
    return this.names.has(entry) ? this.#inflate((name) => name === entry)[0] : undefined;
  }

  /** Whether every entry has a CRC-32 that the archive records. */
  isIntact(): boolean {
    const { gzipSync }: typeof import("fflate") = require("fflate");
    // A gzip stream ends with the CRC-32 and the length, and Node 20 has no other way to the former.
    const crcOf = (entry: Uint8Array): Buffer => Buffer.from(gzipSync(entry, { level: 0 }).subarray(-8, -4));
    try {
      return this.#inflate(() => true).every((entry) => this.#bytes.includes(crcOf(entry)));
    } catch {
      return false;
    }
  }

  #inflate(wants: (name: string) => boolean): Uint8Array[] {
    // fflate builds its tables as it loads, which a project without jars should not wait for.
    const { unzipSync }: typeof import("fflate") = require("fflate");
    try {
      return Object.values(unzipSync(this.#bytes, { filter: ({ name }) => wants(name) }));
    } catch {
      throw new CompileError(
        `cannot read ${this.#path}: it is not a valid jar`,
        undefined,
        "A search path holds folders and jars.",
      );
    }
  }
}
