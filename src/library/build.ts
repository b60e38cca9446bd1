// Analyses and lowers core/ and macros/ into dist/library/.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Library, namespaceIndex } from "../analyzer/globals.ts";
import { readerIndex } from "../analyzer/traits.ts";
import type { Diagnostic, Source } from "../diagnostics/diagnostic.ts";
import { renderDiagnostic } from "../diagnostics/render.ts";
import { builtLibraryPath, packageRoot } from "../system/package-paths.ts";
import { janetDefinitions } from "./janet-sources.ts";
import { jvmTables, readJvmClasses } from "./jvm-classes.ts";
import { readJvmVars } from "./jvm-vars.ts";
import { optimizeLibrary } from "./optimize.ts";
import { libraryRegistration, spreadReflection } from "./reflection.ts";
import { SourceLibrary } from "./source-library.ts";
import { serializeRecords } from "./store.ts";
import { summarizeLibrary } from "./summaries.ts";
import { readerTable } from "./traits.ts";
import { isInertValue, UnitBuilder } from "./units.ts";

function readSources(extension: string): Source[] {
  return ["core", "macros"].flatMap((folder) =>
    readdirSync(join(packageRoot, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(extension))
      .map((file) => `${folder}/${file.replaceAll("\\", "/")}`)
      .sort()
      .map((path) => ({ path, text: readFileSync(join(packageRoot, path), "utf8") })),
  );
}

const source = new SourceLibrary(readSources(".clj"), readJvmVars());
const publicNamespaces = [...source.namespaces.keys()].filter((name) => name.startsWith("clojure."));
source.namespaces.set(namespaceIndex, new Map(publicNamespaces.map((name) => [name, name])));
const globals = [...source.globals.values()];
for (const [name, table] of jvmTables(source, globals)) source.namespaces.set(name, table);
source.namespaces.set(readerIndex, readerTable(globals));
summarizeLibrary(source);
const templates = source.templateIds().map((id) => [id, source.code(id)] as const);
const code = optimizeLibrary(source, source.codeIds());
for (const problem of source.diagnostics) console.error(renderDiagnostic(problem, { colour: false }));
code.set("clojure.core/register-library", libraryRegistration(source, globals));
const library: Library = {
  global: (id) => source.global(id),
  namespace: (name) => source.namespace(name),
  primitive: (name) => source.primitive(name),
  code: (id) => code.get(id),
};

spreadReflection(library, globals);
for (const global of globals) {
  global.lazy =
    !global.class && !global.signature && code.has(global.id) && !isInertValue(global.id, library);
}

const builder = new UnitBuilder(library);
for (const id of code.keys()) builder.add(id);
builder.addHandWritten(
  readSources(".janet").flatMap((file) => janetDefinitions(source.slotNames.inJanet(file))),
);
for (const selector of new Set([...readJvmClasses().values()].flatMap(({ members }) => members)))
  if (!selector.startsWith("-")) builder.addJvmOwners(selector);
builder.letLongFunctionsWait();
builder.resolveInheritance();

const problems: Diagnostic[] = [];
for (const [name, { janet, isCompileTime }] of source.primitives) {
  if (isCompileTime) continue;
  const lacking = [
    ...(janet.startsWith("kernel/") && !builder.units.has(janet) && name !== "array" && name !== "make"
      ? ["Janet"]
      : []),
    ...(name in source.runtime.primitives ? [] : ["the interpreter"]),
  ];
  for (const host of lacking)
    problems.push({ severity: "error", message: `the primitive ${name} is missing from ${host}` });
}

const records = new Map<string, unknown>();
const record = (kind: string, entries: Iterable<readonly [string, unknown]>): void => {
  for (const [key, value] of entries) records.set(`${kind} ${key}`, value);
};
record("global", source.globals);
record(
  "namespace",
  [...source.namespaces].map(([name, table]) => [
    name,
    [...table].filter(([, id]) => !source.global(id)?.isTemplate),
  ]),
);
record("primitive", source.primitives);
record("code", code);
record("code", templates);
record("unit", builder.units);
mkdirSync(dirname(builtLibraryPath), { recursive: true });
writeFileSync(`${builtLibraryPath}.partial`, serializeRecords(records));
renameSync(`${builtLibraryPath}.partial`, builtLibraryPath);

for (const problem of problems) console.error(renderDiagnostic(problem, { colour: false }));
process.exitCode = problems.length + source.diagnostics.length > 0 ? 1 : 0;
