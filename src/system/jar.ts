import { CompileError } from "../diagnostics/diagnostic.ts";
import { readBytes } from "./read-source.ts";

/** A jar, read in memory. No entry is ever written to disk. */
export class Jar {
  readonly names = new Set<string>();
  readonly #path: string;
  readonly #bytes: Uint8Array;

  constructor(path: string, bytes: Uint8Array = readBytes(path)) {
    this.#path = path;
    this.#bytes = bytes;
    this.#inflate((name) => {
      this.names.add(name);
      return false;
    });
  }

  read(entry: string): Uint8Array | undefined {
    return this.names.has(entry) ? this.#inflate((name) => name === entry)[0] : undefined;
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
