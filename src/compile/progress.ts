// How far a build has come. It is apart from the other options because the public types include it.
export interface Progress {
  readonly stage: "reading" | "compiling";
  /** In files. The total grows when a file requires one that was not listed. */
  readonly done: number;
  readonly total: number;
}
