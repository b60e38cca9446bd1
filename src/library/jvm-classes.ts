// Compares the library's classes with the JVM's, so that a member which Jolt lacks is told from one that both lack.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Global, type Library, partId } from "../analyzer/globals.ts";
import { jvmIndex } from "../analyzer/jvm-index.ts";
import { packageRoot } from "../system/package-paths.ts";

interface JvmClass {
  readonly ancestors: readonly string[];
  /** Selectors, and `-name` for a field. */
  readonly members: readonly string[];
  readonly statics: readonly string[];
}

function linesOf(file: string): string[] {
  return readFileSync(join(packageRoot, "core", "jvm", file), "utf8").match(/^[^#\s].*/gm) ?? [];
}

export function readJvmClasses(): Map<string, JvmClass> {
  return new Map(
    linesOf("classes.txt").map((line) => {
      const [[name = ""] = [], ancestors = [], members = [], statics = []] = line
        .split("|")
        .map((words) => words.match(/\S+/g) ?? []);
      return [name, { ancestors, members, statics }];
    }),
  );
}

/** The tables that `jvmIndex` names. */
export function jvmTables(library: Library, globals: readonly Global[]): Map<string, Map<string, string>> {
  const jvm = readJvmClasses();
  const tables = new Map<string, Map<string, string>>();
  const add = (table: string, entry: string): void => {
    tables.set(table, (tables.get(table) ?? new Map()).set(entry, ""));
  };
  const membersOf = (id: string): string[] =>
    [id, ...(jvm.get(id)?.ancestors ?? [])].flatMap((owner) => jvm.get(owner)?.members ?? []);
  // The library acts on the other classes that it has, so it would call methods that a late descendant lacks.
  const isMarker = (id: string): boolean =>
    !library.global(id) || /^java\.(io\.|util\.function\.|lang\.(Enum|Cloneable)$)|\.IType$/.test(id);
  for (const { id, class: shape } of globals) {
    if (!shape) continue;
    for (const ancestor of shape.ancestors.flatMap((own) => jvm.get(own)?.ancestors ?? []))
      if (!shape.ancestors.includes(ancestor) && isMarker(ancestor)) add(jvmIndex.descendants(ancestor), id);
    if (!jvm.has(id)) continue;
    tables.set(jvmIndex.statics(id), new Map(jvm.get(id)?.statics.map((member) => [member, ""])));
    const inherited = new Set(shape.ancestors.slice(1).flatMap(membersOf));
    const isProvided = (member: string): boolean =>
      shape.ancestors.some((owner) => library.code(partId(owner, member)));
    add(jvmIndex.members(id), [...new Set(membersOf(id))].join(" "));
    for (const member of membersOf(id))
      if (!inherited.has(member) && !isProvided(member)) add(jvmIndex.owners(member), id);
  }
  for (const [home = "", ...classes] of linesOf("packages.txt").map((line) => line.split(" ")))
    add(jvmIndex.classesIn(home), classes.join(" "));
  for (const [bases = "", classes = ""] of linesOf("bases.txt").map((line) => line.split("|")))
    for (const id of classes.trim().split(" "))
      if (!library.global(id)) add(jvmIndex.bases(id), bases.trim());
  return tables;
}
