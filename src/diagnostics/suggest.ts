import { distance } from "fastest-levenshtein";

function sortedLetters(name: string): string {
  return [...name].sort().join("");
}

/** Edit distance, except that two swapped letters count as one slip. */
function slips(name: string, candidate: string): number {
  const edits = distance(name, candidate);
  return edits === 2 && sortedLetters(name) === sortedLetters(candidate) ? 0.9 : edits;
}

/** The candidate that `name` is most likely a misspelling of, if any is close. Ties go to the earliest. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let limit = Math.min(3, Math.floor(name.length / 3)) + 0.5;
  for (const candidate of candidates) {
    if (candidate === name) continue;
    const cost = slips(name, candidate);
    if (cost < limit) [nearest, limit] = [candidate, cost];
  }
  return nearest;
}
