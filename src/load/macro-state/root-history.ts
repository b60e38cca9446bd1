import type { Value } from "../../interpreter/values.ts";

/** Forms run in the order in which macros need them, so a var keeps each root with its place in the program. */
export class RootHistory {
  readonly #roots = new Map<string, { readonly position: number; readonly root: Value }[]>();

  note(id: string, position: number, root: Value): void {
    const roots = this.#roots.get(id);
    if (roots) roots.push({ position, root });
    else this.#roots.set(id, [{ position, root }]);
  }

  /** The root as of a position, unless that is the one that was stored last. */
  before(id: string, position: number): Value | undefined {
    const roots = this.#roots.get(id);
    if (!roots || roots.length === 1) return undefined;
    let best: (typeof roots)[number] | undefined;
    for (const stored of roots)
      if (stored.position <= position && stored.position >= (best?.position ?? -1)) best = stored;
    return best === roots.at(-1) ? undefined : best?.root;
  }

  forget(id: string): void {
    this.#roots.delete(id);
  }
}
