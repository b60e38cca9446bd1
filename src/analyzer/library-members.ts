// The names of the members of the library's classes.
import type { Library } from "./globals.ts";

/** Under this pseudo-namespace the library lists, by class, its own `staticMember`s and `.method`s between spaces. */
export const memberIndex = "jolt.members";

function membersOf(library: Library, classes: Iterable<string>): string[] {
  const index = library.namespace(memberIndex);
  return [...classes].flatMap((id) => index?.get(id)?.split(" ") ?? []);
}

export function staticMembersOf(library: Library, id: string): string[] {
  return membersOf(library, [id]).filter((name) => !name.startsWith(".") && name !== "construct");
}

/** Those that the classes themselves define, without their dots. */
export function methodsOf(library: Library, classes: Iterable<string>): string[] {
  return [
    ...new Set(membersOf(library, classes).flatMap((name) => (name.startsWith(".") ? name.slice(1) : []))),
  ];
}
