import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { ProjectSources } from "./deps-edn.ts";

/** All that a resolution depends on, apart from the files that it stamps. */
export interface Request extends ProjectSources {
  /** The project's folder, as an absolute path. */
  readonly folder: string;
  readonly home: string;
  readonly gitLibraries: string;
}

export interface Resolution {
  /** Folders and jars, in the order they are searched. */
  readonly roots: readonly string[];
  /** By path, the stamp of each file that the answer rests on. */
  readonly stamps: Readonly<Record<string, string>>;
  /** When a repository is to be asked again, for a version that can move. */
  readonly expires?: number | undefined;
}

export type Reply = Resolution | { readonly diagnostic: Diagnostic };
