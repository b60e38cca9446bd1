// The simplifier guesses, and where a guess proves wrong it notes that and starts the form again.

/** How a loop's variable is carried. Each way gives up more than the one before. */
export type Carrying = "unchanged" | "in parts" | "whole";

/** What is assumed of a loop's variable. */
export interface Guess {
  carrying: Carrying;
  kinds: number;
  /** How many times over it may be reduced, each with a flag. Undefined once it has to be carried in its wrappers. */
  wrappers: number | undefined;
}

/** A node, as reached by one path of inlined calls. It keeps what earlier attempts have learnt. */
export class Site {
  /** The call here stays a call, the sequence stays lazy, or the function is made once and shared. */
  staysAsWritten = false;
  /** Inlining the call here would show its result to something that can use that. */
  isWorthOpening = false;
  /** The pipeline here can stop early, and its stages must still finish their chunk. */
  finishesChunks = false;
  variables: Guess[] | undefined;
  #children: Map<object, Site> | undefined;

  at(node: object): Site {
    this.#children ??= new Map();
    let child = this.#children.get(node);
    if (!child) {
      child = new Site();
      this.#children.set(node, child);
    }
    return child;
  }
}
