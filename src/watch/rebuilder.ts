import { resolve } from "node:path";
import { type Build, buildProject, type ProjectOptions } from "../compile/project.ts";
import { type Finding, loggingAccess } from "../system/file-access.ts";
import { BuildMemory } from "./build-memory.ts";

export interface Rebuild extends Build {
  /** The absolute paths that the build looked at, with what it found. */
  readonly inputs: ReadonlyMap<string, Finding>;
}

/** Compiles one project again and again, each time doing only the work that the changes call for. */
export class Rebuilder {
  readonly #options: ProjectOptions & { readonly outDir: string };
  readonly #memory = new BuildMemory();
  #lastWritten: readonly string[] = [];

  constructor(options: ProjectOptions & { readonly outDir: string }) {
    this.#options = options;
  }

  /** A build that writes nothing. V8 optimises the code that it runs, which makes the next one quicker. */
  rehearse(): void {
    buildProject({ ...this.#options, outDir: undefined, onProgress: undefined }, this.#memory);
  }

  build(): Rebuild {
    const log = new Map<string, Finding>();
    const build = loggingAccess(log, () => buildProject(this.#options, this.#memory, this.#lastWritten));
    const inputs = new Map([...log].map(([path, finding]) => [resolve(path), finding]));
    if (build.ok) this.#lastWritten = [...build.files.keys()];
    return { ...build, inputs };
  }
}
