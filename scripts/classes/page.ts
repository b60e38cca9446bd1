// Lists the library's classes with those of the JVM's members that they have.
import { join } from "node:path";
import { classIndex, partId, shortClassName } from "../../src/analyzer/globals.ts";
import { standardLibrary } from "../../src/library/built-library.ts";
import { readJvmClasses } from "../../src/library/jvm-classes.ts";
import { packageRoot } from "../../src/system/package-paths.ts";

export const pagePath: string = join(packageRoot, "docs", "reference", "classes.md");

const library = standardLibrary();
const jvm = readJvmClasses();
const allClasses = [...(library.namespace(classIndex)?.values() ?? [])];
const ancestorsOf = (id: string): readonly string[] => library.global(id)?.class?.ancestors ?? [];
const nameOf = (member: string): string => member.replace(/:\d+$/, "");
const quoted = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(" ");

/** The classes that have a name of the JVM's, but that `core/jvm/classes.txt` does not describe. */
export function unindexedClasses(): string[] {
  return allClasses.filter((id) => /^javax?\./.test(id) && !jvm.has(id));
}

/** Often only the classes of Jolt's own below it have the methods. */
function answers(id: string, selector: string): boolean {
  const own = allClasses.filter(
    (other) => !jvm.has(other) && ancestorsOf(other).find((above) => jvm.has(above)) === id,
  );
  return [id, ...own].flatMap(ancestorsOf).some((owner) => library.code(partId(owner, selector)));
}

const known = new Map<string, string[]>();

function methodsOf(id: string): string[] {
  const declared = [id, ...(jvm.get(id)?.ancestors ?? [])].flatMap((owner) => jvm.get(owner)?.members ?? []);
  const methods = known.get(id) ?? declared.filter((selector) => answers(id, selector)).map(nameOf);
  known.set(id, methods);
  return methods;
}

function hasConstructor(id: string): boolean {
  const isMade =
    library.global(`${id}/new`) ?? ancestorsOf(id).some((above) => library.global(`${above}/construct`));
  return Boolean(isMade) && jvm.get(id)?.statics.some((member) => nameOf(member) === "new") === true;
}

function row(id: string): { name: string; statics: string[]; methods: string[] } {
  const inherited = new Set(
    ["java.lang.Object", ...(jvm.get(id)?.ancestors ?? [])]
      .filter((above) => above !== id && library.global(above))
      .flatMap(methodsOf),
  );
  const statics = (jvm.get(id)?.statics ?? [])
    .map(nameOf)
    .filter((name) => (name === "new" ? hasConstructor(id) : library.global(`${id}/${name}`)));
  return {
    name: shortClassName(id),
    statics: [...new Set(statics)],
    methods: [...new Set(methodsOf(id))].filter((name) => !inherited.has(name)).sort(),
  };
}

function section(home: string, ids: readonly string[]): string {
  const rows = ids.map(row);
  const isPlain = ({ statics, methods }: (typeof rows)[number]): boolean =>
    methods.length === 0 && statics.every((name) => name === "new");
  const lines = rows
    .filter((each) => !isPlain(each))
    .map(({ name, statics, methods }) => `| \`${name}\` | ${quoted(statics)} | ${quoted(methods)} |`);
  const table =
    lines.length > 0 ? `| Class | Static | Methods |\n| --- | --- | --- |\n${lines.join("\n")}\n` : "";
  const plain = rows.filter(isPlain).map(({ name }) => name);
  const others = plain.length > 0 ? `With no further members: ${quoted(plain)}\n` : "";
  return [`## ${home}\n`, table, others].filter(Boolean).join("\n");
}

export function classesPage(): string {
  const ids = allClasses.filter((id) => jvm.has(id)).sort();
  const packageOf = (id: string): string => id.slice(0, id.lastIndexOf("."));
  const sections = [...new Set(ids.map(packageOf))].sort().map((home) =>
    section(
      home,
      ids.filter((id) => packageOf(id) === home),
    ),
  );
  return `# Classes

The ${ids.length} classes of the JVM that Jolt provides, and their members. \`npm run docs:classes\` generates this page.

A class also has the methods that are listed for its ancestors. An interface's methods may be listed under the classes
that implement it. Any other class or member of the JVM's throws a [\`jolt.UnavailableError\`](differences.md#what-jolt-lacks).

${sections.join("\n")}`;
}
