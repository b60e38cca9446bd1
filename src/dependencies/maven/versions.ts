import { CompileError } from "../../diagnostics/diagnostic.ts";

/** A release ranks 0, and a word that is not here ranks above them all. */
const qualifierRanks: ReadonlyMap<string, number> = new Map(
  Object.entries({
    alpha: -5,
    beta: -4,
    milestone: -3,
    rc: -2,
    cr: -2,
    snapshot: -1,
    ga: 0,
    final: 0,
    release: 0,
    sp: 1,
  }),
);
const abbreviations: Readonly<Record<string, string>> = { a: "alpha", b: "beta", m: "milestone" };

/** Alternate runs of numbers and of words, starting with numbers. */
function runsOf(version: string): string[][] {
  const spelled = version
    .toLowerCase()
    .replace(/(?<![^\d._-])[abm](?=\d)/g, (letter) => abbreviations[letter] ?? letter);
  const runs: string[][] = [[]];
  for (const token of spelled.split(/[._-]/).flatMap((part) => part.match(/\d+|\D+/g) ?? ["0"])) {
    if (/^\d/.test(token) !== (runs.length % 2 === 1)) runs.push([]);
    runs.at(-1)?.push(token);
  }
  return runs;
}

function order<Key>(a: Key, b: Key): number {
  return a < b ? -1 : Number(a > b);
}

function compareNumbers(a = "0", b = "0"): number {
  return order(BigInt(a), BigInt(b));
}

function compareWords(a = "ga", b = "ga"): number {
  const [left, right] = [qualifierRanks.get(a), qualifierRanks.get(b)];
  return left === undefined && right === undefined ? order(a, b) : order(left ?? Infinity, right ?? Infinity);
}

/** Maven's order: 1.0-alpha1 < 1.0-RC1 < 1.0-SNAPSHOT < 1 = 1.0 < 1.0.1 < 1.9 < 1.10. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [runsOf(a), runsOf(b)];
  for (let run = 0; run < Math.max(left.length, right.length); run++) {
    const [these = [], those = []] = [left[run], right[run]];
    for (let index = 0; index < Math.max(these.length, those.length); index++) {
      const result = (run % 2 === 0 ? compareNumbers : compareWords)(these[index], those[index]);
      if (result !== 0) return result;
    }
  }
  return 0;
}

/** `1.0-SNAPSHOT` for one of its builds, such as `1.0-20240101.120000-1`. Any other version is itself. */
export function baseVersion(version: string): string {
  return version.replace(/-\d{8}\.\d{6}-\d+$/, "-SNAPSHOT");
}

/** The test for a range such as `[1.0,2.0)`, `RELEASE` or `LATEST`. A plain version has none. */
export function versionFilter(requirement: string): ((version: string) => boolean) | undefined {
  if (requirement === "LATEST") return () => true;
  if (requirement === "RELEASE") return (version) => !version.endsWith("-SNAPSHOT");
  if (!/[[(]/.test(requirement)) return undefined;
  const interval = /([[(])([^,[\]()]*)(?:,([^,[\]()]*))?([\])]),?/g;
  const compact = requirement.replace(/\s/g, "");
  if (compact.replace(interval, "") !== "")
    throw new CompileError(`${requirement} is not a range of versions`);
  const isBelow = (low: string, high: string, orEqual: boolean): boolean =>
    low === "" || high === "" || compareVersions(low, high) < Number(orEqual);
  return (version) =>
    [...compact.matchAll(interval)].some(
      ([, open, low = "", high = low, close]) =>
        isBelow(low, version, open === "[") && isBelow(version, high, close === "]"),
    );
}
