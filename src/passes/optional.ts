/** The passes that only make a program faster. */
export const optionalPasses = [
  "inline",
  "expand-calls",
  "fuse",
  "reduce-loops",
  "steady-results",
  "update-in-place",
  "chain-assocs",
  "destructure",
  "specialize",
  "fast-paths",
  "lift-functions",
  "walk-loops",
  "stride-loops",
] as const;

export type OptionalPass = (typeof optionalPasses)[number];

/** For tests, which compare a program's results with and without each pass. */
export const disabledPasses = new Set<OptionalPass>();
