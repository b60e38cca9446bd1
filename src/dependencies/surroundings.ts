import { stampOf } from "../system/files.ts";
import { writeError } from "../system/streams.ts";
import type { Resolution } from "./protocol.ts";

/** Notes what a resolution rests on, so that it can be reused until one of those things changes. */
export class Evidence {
  readonly #stamps: Record<string, string> = {};
  #expires: number | undefined;

  /** Returns the path. */
  watch(path: string): string {
    this.#stamps[path] = stampOf(path);
    return path;
  }

  expireAt(time: number): void {
    this.#expires = Math.min(this.#expires ?? time, time);
  }

  resolution(roots: readonly string[]): Resolution {
    return { roots, stamps: this.#stamps, expires: this.#expires };
  }
}

/** One line on standard error. */
export function progress(line: string): void {
  writeError(`${line}\n`);
}

export function withoutCredentials(text: string): string {
  return text.replace(/(?<=:\/\/)[^/@\s]*@/g, "");
}

/** The value under `key`, which is computed only the first time. */
export function remembered<Value>(memo: Map<string, Value>, key: string, compute: () => Value): Value {
  if (!memo.has(key)) memo.set(key, compute());
  return memo.get(key) as Value;
}
