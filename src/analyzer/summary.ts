// What is known of a function without reading its code. src/analysis has the meaning of the bits.

/** What some code may do when it runs, as bits. */
export type Effects = number;

/** What a value may be, and what it may do later. */
export interface Shape {
  /** One bit for each kind of value. */
  readonly kinds: number;
  /** The effects of realising it, and all that it holds. */
  readonly force: Effects;
  /** The effects of calling it. */
  readonly call: Effects;
  /** One bit for each parameter that it may be. */
  readonly params: number;
}

/** One arity of a function. A rest parameter stands for each argument that it takes. */
export interface Summary {
  readonly required: number;
  readonly isVariadic?: boolean | undefined;
  readonly effects: Effects;
  readonly result: Shape;
  /** One bit for each argument that may be stored, or given to code that is not known. */
  readonly escapes: number;
  /** For each argument that is only ever called, with how many arguments. */
  readonly callArities?: readonly (number | null)[] | undefined;
  /** One bit for each argument that may be called with no arguments. */
  readonly thunks?: number | undefined;
  /** One bit for each argument that becomes a multimethod's method. */
  readonly methods?: number | undefined;
  /** It gives a `reduced` value, or a function that may. */
  readonly stops?: boolean | undefined;
}

export function summaryFor(summaries: readonly Summary[] | undefined, count: number): Summary | undefined {
  if (!summaries) return undefined;
  let variadic: Summary | undefined;
  for (let index = 0; index < summaries.length; index++) {
    const summary = summaries[index] as Summary;
    if (!summary.isVariadic && summary.required === count) return summary;
    if (summary.isVariadic && summary.required <= count) variadic = summary;
  }
  return variadic;
}
