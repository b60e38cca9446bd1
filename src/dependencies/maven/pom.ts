import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import { attempt } from "../../system/file-errors.ts";
import { isDirectory, isFile } from "../../system/files.ts";
import type { Dependency } from "../coordinates.ts";
import { type Evidence, progress } from "../surroundings.ts";
import type { NamedRepository } from "./remotes.ts";
import { Missing, type Repository, type StoredFile } from "./repository.ts";
import { type Element, elements, readXml, textAt } from "./xml.ts";

/** A `<dependency>`, with its properties filled in. */
interface Entry {
  readonly library: string;
  readonly type: string;
  readonly version: string | undefined;
  readonly scope: string | undefined;
  readonly isOptional: boolean;
  readonly exclusions: readonly string[];
}

function keyOf({ library, type }: Entry): string {
  return `${library} ${type}`;
}

/** Maven too goes on without such a dependency, and some published POMs rely on that. */
function isWellFormed(dependency: Element): boolean {
  const isNamed = ["groupId", "artifactId"].every((part) => elements(dependency, part).length === 1);
  if (!isNamed) progress("warning: skipping a <dependency> that lacks exactly one groupId and artifactId");
  return isNamed;
}

/** Whether the condition holds of a property that is not set. With a value, Maven ignores a `!` on the name. */
function holdsWhenUnset(profile: Element): boolean {
  const condition =
    textAt(profile, "activation/property/value") ?? textAt(profile, "activation/property/name");
  return condition?.startsWith("!") ?? false;
}

/** Profiles that turn on with the JDK, the system or a file concern Java code, and stay off. */
function activeProfiles(project: Element): Element[] {
  const profiles = elements(project, "profiles/profile");
  const byUnsetProperty = profiles.filter(
    (profile) =>
      holdsWhenUnset(profile) &&
      elements(profile, "activation/*").every(
        ({ name }) => name === "property" || name === "activeByDefault",
      ),
  );
  if (byUnsetProperty.length > 0) return byUnsetProperty;
  return profiles.filter((profile) => textAt(profile, "activation/activeByDefault") === "true");
}

/** A POM together with its ancestors. */
export class Pom {
  readonly #lineage: readonly Element[];
  /** The POMs and their active profiles. Of two declarations, the earlier counts. */
  readonly #layers: readonly Element[];

  constructor(lineage: readonly Element[]) {
    this.#lineage = lineage;
    this.#layers = lineage.flatMap((project) => [project, ...activeProfiles(project)].reverse());
  }

  text(element: Element, path: string): string | undefined {
    const text = textAt(element, path);
    return (text && this.#interpolate(text, [])) || undefined;
  }

  /** The `<dependency>` elements under `path`, own and inherited. */
  entries(path: string): Entry[] {
    const entries = new Map<string, Entry>();
    for (const layer of this.#layers) {
      // Within one POM, the last of two duplicates counts.
      const own = elements(layer, `${path}/dependency`)
        .filter(isWellFormed)
        .map((element) => this.#entry(element));
      for (const [key, entry] of new Map(own.map((entry) => [keyOf(entry), entry]))) {
        if (!entries.has(key)) entries.set(key, entry);
      }
    }
    return [...entries.values()];
  }

  repositories(): NamedRepository[] {
    return this.#layers
      .flatMap((layer) => elements(layer, "repositories/repository"))
      .map((element) => ({ id: this.text(element, "id") ?? "", url: this.text(element, "url") ?? "" }));
  }

  /** Where the library has moved to, if it has. */
  relocation(): Dependency | undefined {
    const [moved] = elements(this.#lineage[0], "distributionManagement/relocation");
    const part = (name: string): string =>
      this.text(moved, name) ?? this.#interpolate(`\${project.${name}}`, []);
    if (moved === undefined) return undefined;
    const coordinate = { kind: "maven", version: part("version"), extension: "jar" } as const;
    return { library: `${part("groupId")}/${part("artifactId")}`, coordinate, exclusions: [] };
  }

  /** The source and resource folders of a project that is not built. */
  sourcePaths(): string[] {
    const declared = (path: string): string[] | undefined =>
      this.#layers
        .map((layer) =>
          elements(layer, `build/${path}`).map(({ text }) => this.#interpolate(text.trim(), [])),
        )
        .find((paths) => paths.length > 0);
    return [
      ...(declared("sourceDirectory") ?? ["src/main/java"]),
      "src/main/clojure",
      ...(declared("resources/resource/directory") ?? ["src/main/resources"]),
      ...(declared("plugins/plugin/executions/execution/configuration/sources/source") ?? []),
    ];
  }

  #entry(element: Element): Entry {
    const nameOf = (named: Element): string =>
      `${this.text(named, "groupId")}/${this.text(named, "artifactId")}`;
    const type = this.text(element, "type") ?? "jar";
    const classifier = this.text(element, "classifier") ?? (type === "test-jar" ? "tests" : undefined);
    return {
      library: classifier ? `${nameOf(element)}$${classifier}` : nameOf(element),
      type,
      version: this.text(element, "version"),
      scope: this.text(element, "scope"),
      isOptional: this.text(element, "optional") === "true",
      exclusions: elements(element, "exclusions/exclusion").map(nameOf),
    };
  }

  /** An unknown or circular property stays as it is written. */
  #interpolate(text: string, within: readonly string[]): string {
    return text.replace(/\$\{([^}]+)\}/g, (whole, name: string) => {
      const value = within.includes(name) ? undefined : this.#property(name);
      return value === undefined ? whole : this.#interpolate(value, [...within, name]);
    });
  }

  #property(name: string): string | undefined {
    const field = name.replace(/^(project|pom)\./, "");
    if (field === "basedir") return ".";
    const path = field.replaceAll(".", "/");
    const modelled = textAt(this.#lineage[0], path) ?? textAt(this.#lineage[0], `parent/${path}`);
    const declared = this.#layers
      .flatMap((layer) => elements(layer, "properties/*").reverse())
      .find((property) => property.name === name)
      ?.text.trim();
    return field === name ? (declared ?? modelled) : (modelled ?? declared);
  }
}

function parentOf(project: Element): { library: string; version: string } {
  const library = `${textAt(project, "parent/groupId")}/${textAt(project, "parent/artifactId")}`;
  return { library, version: textAt(project, "parent/version") ?? "" };
}

const jarTypes = ["jar", "test-jar", "ejb", "maven-plugin"];

export class PomReader {
  readonly #repository: Repository;
  readonly #evidence: Evidence;

  constructor(repository: Repository, evidence: Evidence) {
    this.#repository = repository;
    this.#evidence = evidence;
  }

  async fromRepository(library: string, version: string): Promise<Pom> {
    const { path, bytes } = await this.#repository.file(library, version, "pom");
    return this.fromBytes(path, bytes);
  }

  async fromBytes(path: string, bytes: Uint8Array): Promise<Pom> {
    return new Pom(await this.#lineage(readXml(path, bytes, "project"), undefined, []));
  }

  async fromFile(path: string): Promise<Pom> {
    return new Pom(await this.#lineage(this.#readFile(path), dirname(path), []));
  }

  /** What the library needs when it runs. */
  async dependencies(pom: Pom): Promise<Dependency[]> {
    const managed = await this.#managed(pom, []);
    return pom.entries("dependencies").flatMap((entry): Dependency[] => {
      const defaults = managed.get(keyOf(entry));
      const scope = entry.scope ?? defaults?.scope ?? "compile";
      if (entry.isOptional || (scope !== "compile" && scope !== "runtime")) return [];
      const version = entry.version ?? defaults?.version;
      const extension = jarTypes.includes(entry.type) ? "jar" : entry.type;
      const coordinate = version ? ({ kind: "maven", version, extension } as const) : undefined;
      const exclusions = entry.exclusions.length > 0 ? entry.exclusions : (defaults?.exclusions ?? []);
      return [{ library: entry.library, coordinate, exclusions }];
    });
  }

  /** `<dependencyManagement>`: the POM's own entries, then those of each BOM that it imports. */
  async #managed(pom: Pom, importers: readonly string[]): Promise<Map<string, Entry>> {
    const entries = pom.entries("dependencyManagement/dependencies");
    const isImport = ({ scope, type }: Entry): boolean => scope === "import" && type === "pom";
    const managed = new Map(
      entries.filter((entry) => !isImport(entry)).map((entry) => [keyOf(entry), entry]),
    );
    for (const { library, version = "" } of entries.filter(isImport)) {
      const name = `${library} ${version}`;
      if (importers.includes(name)) throw new CompileError(`the BOM ${name} imports itself`);
      const { path, bytes } = await this.#required(library, version, pom);
      for (const [key, entry] of await this.#managed(await this.fromBytes(path, bytes), [
        ...importers,
        name,
      ])) {
        if (!managed.has(key)) managed.set(key, entry);
      }
    }
    return managed;
  }

  /** `heirs` descend from `project`. `folder` is where a POM that is not from a repository may find its parent. */
  async #lineage(
    project: Element,
    folder: string | undefined,
    heirs: readonly Element[],
  ): Promise<Element[]> {
    const lineage = [...heirs, project];
    const [parent] = elements(project, "parent");
    if (parent === undefined) return lineage;
    const { library, version } = parentOf(project);
    if (heirs.map(parentOf).some((other) => other.library === library && other.version === version)) {
      throw new CompileError(`the POM ${library} ${version} is its own ancestor`);
    }
    if (folder !== undefined) {
      const place = resolve(folder, textAt(parent, "relativePath") ?? "..");
      const path = this.#evidence.watch(isDirectory(place) ? join(place, "pom.xml") : place);
      const nearby = isFile(path) ? this.#readFile(path) : undefined;
      const agrees = (field: string): boolean =>
        textAt(parent, field) === (textAt(nearby, field) ?? textAt(nearby, `parent/${field}`));
      if (["groupId", "artifactId", "version"].every(agrees))
        return this.#lineage(nearby, dirname(path), lineage);
    }
    const { path, bytes } = await this.#required(library, version, new Pom(lineage));
    return this.#lineage(readXml(path, bytes, "project"), undefined, lineage);
  }

  /** A library may lack a POM, but not a parent or a BOM that its POM names. */
  async #required(library: string, requirement: string, heir: Pom): Promise<StoredFile> {
    try {
      return await this.#repository.inheritedPom(library, requirement, heir.repositories());
    } catch (error) {
      throw error instanceof Missing
        ? new CompileError(error.message, undefined, error.diagnostic.hint)
        : error;
    }
  }

  #readFile(path: string): Element {
    return readXml(
      path,
      attempt(`read ${path}`, () => readFileSync(path)),
      "project",
    );
  }
}
