// Reads the log that sampler.janet writes.

export interface Site {
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

export interface Sample {
  readonly microseconds: number;
  /** Indexes of sites, innermost first. */
  readonly stack: readonly number[];
}

export interface Profile {
  readonly sites: readonly Site[];
  readonly samples: readonly Sample[];
}

/** It stands for the time when none of the program's code is running. */
const outside: Site = { name: "(loading, or in Janet code)", file: "", line: 0 };

export function readSamples(log: string): Profile {
  const sites: Site[] = [];
  const samples: Sample[] = [];
  // A signal may have cut the last line short.
  for (const row of log.split("\n").slice(0, -1)) {
    const [, name = "", file, line] = /^site\t(.*?)\t(.*)\t(\d+)$/s.exec(row) ?? [];
    if (file !== undefined) sites.push({ name, file, line: Number(line) });
    else {
      const [microseconds = 0, ...stack] = row.split(" ").map(Number);
      samples.push({ microseconds, stack });
    }
  }
  return {
    sites: [...sites, outside],
    samples: samples.map((sample) =>
      sample.stack.length > 0 ? sample : { ...sample, stack: [sites.length] },
    ),
  };
}

export function totalMicroseconds({ samples }: Profile): number {
  return samples.reduce((sum, { microseconds }) => sum + microseconds, 0);
}

export function siteLabel({ name, file, line }: Site): string {
  return file ? `${name} (${file}:${line})` : name;
}
