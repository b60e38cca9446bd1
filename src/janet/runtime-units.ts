// The pieces that a runtime is linked from.
import type { Needs } from "./needs.ts";

export interface Reach extends Needs {
  /** In the order of the text. What only they need is not among the other needs. */
  readonly branches?: readonly Branch[];
}

/** Code that runs only for an instance of one of some classes. */
export interface Branch extends Reach {
  readonly classes: readonly string[];
  /** The text to replace where there is no such instance: by a string, or by its own last operand, which starts there. */
  readonly cut: readonly [start: number, end: number, replacement: string | number];
}

export type Methods = Readonly<Record<string, string>>;

/** One top-level form of the runtime. */
export interface Unit extends Reach {
  readonly text: string;
  /** For a class: the unit behind each selector that its instances answer to. */
  readonly methods?: Methods;
  /** For a method: the selectors that it sends only to its own receiver. They are not among its other selectors. */
  readonly ownSelectors?: readonly string[];
  /** For a class: itself, and all above it. */
  readonly ancestors?: readonly string[];
  /** A function that Janet may compile when it is first called. */
  readonly canWait?: boolean;
}

export interface UnitSource {
  /** Undefined for a name that Janet itself defines. */
  unit(name: string): Unit | undefined;
}

/** The text of a unit, with only the branches that can be taken. */
export function textWith({ text, branches }: Unit, canBeTaken: (branch: Branch) => boolean): string {
  if (!branches) return text;
  const cutsIn = (branch: Branch): Branch["cut"][] =>
    canBeTaken(branch) ? (branch.branches ?? []).flatMap(cutsIn) : [branch.cut];
  const cuts = branches.flatMap(cutsIn);
  const columnOf = (offset: number): number => offset - text.lastIndexOf("\n", offset);
  let next = 0;
  const between = (from: number, to: number): string => {
    const cut = cuts[next];
    if (!cut || cut[0] >= to) return text.slice(from, to);
    next++;
    const [start, end, replacement] = cut;
    const kept =
      typeof replacement === "string"
        ? replacement
        : between(replacement, end - 1).replaceAll(
            `\n${" ".repeat(Math.max(0, columnOf(replacement) - columnOf(start)))}`,
            "\n",
          );
    return text.slice(from, start) + kept + between(end, to);
  };
  return between(0, text.length);
}
