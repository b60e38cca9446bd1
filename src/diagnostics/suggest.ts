import { distance } from "fastest-levenshtein";

function isSwap(name: string, candidate: string): boolean {
  let at = 0;
  while (name[at] === candidate[at]) at++;
  return candidate === `${name.slice(0, at)}${name[at + 1]}${name[at]}${name.slice(at + 2)}`;
}

/** Edit distance, except that two neighbouring letters in the wrong order count as one slip. */
function slips(name: string, candidate: string): number {
  const edits = distance(name, candidate);
  return edits === 2 && isSwap(name, candidate) ? 0.9 : edits;
}

/** The candidate that `name` is most likely a misspelling of, if any is close. Ties go to the earliest. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let limit = Math.min(3, Math.floor(name.length / 3)) + 0.5;
  for (const candidate of candidates) {
    if (candidate === name) continue;
    // A doubled or stray last letter is likelier than a wrong one.
    const cost = slips(name, candidate) - (name.slice(0, -1) === candidate ? 0.05 : 0);
    if (cost < limit) [nearest, limit] = [candidate, cost];
  }
  return nearest;
}
