import { realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { isDirectory, isFile } from "../system/files.ts";
import { Jar } from "../system/jar.ts";
import { readSource } from "../system/read-source.ts";
import {
  type Coordinate,
  type Dependency,
  declaredDependency,
  type MavenCoordinate,
  textSetting,
  versionOf,
} from "./coordinates.ts";
import { type Project, readProject } from "./deps-edn.ts";
import { GitLibraries } from "./git.ts";
import type { Catalogue } from "./graph.ts";
import { type Pom, PomReader } from "./maven/pom.ts";
import { Remotes } from "./maven/remotes.ts";
import { Missing, Repository, retryAfterMs } from "./maven/repository.ts";
import { Settings } from "./maven/settings.ts";
import { compareVersions } from "./maven/versions.ts";
import type { Request } from "./protocol.ts";
import { type Evidence, progress, remembered } from "./surroundings.ts";

interface Contents {
  readonly dependencies: readonly Dependency[];
  /** Deferred, so that only the jars of selected versions are downloaded. */
  roots(): Promise<readonly string[]>;
}

/** Finds out what a library holds and needs, whatever the kind of its coordinate. */
export class Libraries implements Catalogue {
  readonly #project: Project;
  readonly #folder: string;
  readonly #evidence: Evidence;
  readonly #git: GitLibraries;
  readonly #repository: Repository;
  readonly #poms: PomReader;
  readonly #pins = new Map<string, Promise<Coordinate>>();
  readonly #contents = new Map<string, Promise<Contents>>();

  constructor(project: Project, { folder, home, gitLibraries }: Request, evidence: Evidence) {
    this.#project = project;
    this.#folder = folder;
    this.#evidence = evidence;
    this.#git = new GitLibraries(gitLibraries);
    const localRepository = project.configs.reduce(
      (earlier, config) => textSetting(config, "mvn/local-repo", "deps.edn") ?? earlier,
      join(home, ".m2", "repository"),
    );
    let remotes: Remotes | undefined;
    const readSettings = (): Settings =>
      new Settings(evidence.watch(join(home, ".m2", "settings.xml")), home);
    const findRemotes = (): Remotes => (remotes ??= new Remotes(project.configs, readSettings(), folder));
    this.#repository = new Repository(resolve(folder, localRepository), findRemotes, evidence);
    this.#poms = new PomReader(this.#repository, evidence);
  }

  adjust(dependency: Dependency): Dependency {
    const { overrideDeps, defaultDeps } = this.#project;
    const fallback = dependency.coordinate ? undefined : defaultDeps.get(dependency.library);
    const declared = overrideDeps.get(dependency.library) ?? fallback;
    return declared ? declaredDependency(declared, this.#folder) : dependency;
  }

  pin(library: string, coordinate: Coordinate): Promise<Coordinate> {
    return remembered(this.#pins, JSON.stringify([library, coordinate]), async () => {
      if (coordinate.kind === "git") return this.#git.pin(coordinate);
      if (coordinate.kind === "maven") {
        return { ...coordinate, version: await this.#repository.exactVersion(library, coordinate.version) };
      }
      const root = this.#evidence.watch(coordinate.root);
      if (!isFile(root) && !isDirectory(root)) throw new CompileError(`${root} does not exist`);
      return { ...coordinate, root: realpathSync(root) };
    });
  }

  isNewer(candidate: Coordinate, other: Coordinate): boolean {
    if (candidate.kind === "maven" && other.kind === "maven") {
      return compareVersions(candidate.version, other.version) > 0;
    }
    if (candidate.kind === "git" && other.kind === "git") {
      if (this.#git.descendsFrom(candidate, other)) return true;
      if (this.#git.descendsFrom(other, candidate)) return false;
    }
    throw new CompileError(
      `both ${versionOf(other)} and ${versionOf(candidate)} are asked for, and neither is a later version of the other`,
      undefined,
      "Name the one you want under :deps.",
    );
  }

  async dependenciesOf(library: string, coordinate: Coordinate): Promise<readonly Dependency[]> {
    return (await this.#open(library, coordinate)).dependencies;
  }

  async rootsOf(library: string, coordinate: Coordinate): Promise<readonly string[]> {
    const override = this.#project.classpathOverrides.get(library)?.coordinate;
    if (override === undefined) return (await this.#open(library, coordinate)).roots();
    if (override.kind === "nil") return [];
    if (override.kind !== "string") throw new CompileError("its override must be a path", override.span);
    return override.value.trim() === "" ? [] : [resolve(this.#folder, override.value)];
  }

  #open(library: string, coordinate: Coordinate): Promise<Contents> {
    return remembered(this.#contents, JSON.stringify([library, coordinate]), async () => {
      if (coordinate.kind === "maven") return this.#artifact(library, coordinate);
      if (coordinate.kind === "local") {
        const { root, manifest } = coordinate;
        return isFile(root) ? this.#jar(root) : this.#sourceFolder(root, manifest);
      }
      const checkout = this.#evidence.watch(this.#git.checkOut(library, coordinate));
      const root = resolve(checkout, coordinate.subfolder ?? "");
      const way = relative(checkout, root);
      if (/^\.\.($|[/\\])/.test(way) || isAbsolute(way) || !isDirectory(root)) {
        throw new CompileError(`its :deps/root, ${coordinate.subfolder}, is not a folder of that commit`);
      }
      return this.#sourceFolder(root, coordinate.manifest);
    });
  }

  async #artifact(library: string, { version, extension }: MavenCoordinate): Promise<Contents> {
    const roots = async (): Promise<string[]> =>
      extension === "jar" ? [(await this.#repository.file(library, version, "jar")).path] : [];
    let pom: Pom;
    try {
      pom = await this.#poms.fromRepository(library, version);
    } catch (error) {
      if (!(error instanceof Missing) || extension !== "jar") throw error;
      // A repository that failed to answer may well have the POM, so its jar proves nothing.
      await this.#repository
        .file(library, version, "jar", () => error.lacking)
        .catch((failure) => {
          throw failure instanceof Missing && !error.isCertain ? error : failure;
        });
      progress(`warning: ${library} ${version} has no POM, so its dependencies are unknown`);
      if (!error.isCertain) this.#evidence.expireAt(Date.now() + retryAfterMs);
      return { dependencies: [], roots };
    }
    const moved = pom.relocation();
    if (moved && moved.library !== library) return { dependencies: [moved], roots: async () => [] };
    return { dependencies: await this.#poms.dependencies(pom), roots };
  }

  async #jar(path: string): Promise<Contents> {
    const jar = new Jar(path);
    const entry = [...jar.names].find((name) => /^META-INF\/.*\/pom\.xml$/.test(name));
    const bytes = entry && jar.read(entry);
    const pom = bytes && (await this.#poms.fromBytes(`${path}!/${entry}`, bytes));
    return { dependencies: pom ? await this.#poms.dependencies(pom) : [], roots: async () => [path] };
  }

  async #sourceFolder(folder: string, manifest: string | undefined): Promise<Contents> {
    const place = (name: string): string => this.#evidence.watch(join(folder, name));
    const contents = (dependencies: Dependency[], paths: readonly string[]): Contents => ({
      dependencies,
      roots: async () => paths.map((path) => resolve(folder, path)),
    });
    const [depsEdn, pomXml] = [place("deps.edn"), place("pom.xml")];
    if (manifest === "pom" || (manifest === undefined && !isFile(depsEdn) && isFile(pomXml))) {
      const pom = await this.#poms.fromFile(pomXml);
      return contents(await this.#poms.dependencies(pom), pom.sourcePaths());
    }
    if (manifest === undefined && !isFile(depsEdn) && !isDirectory(place("src"))) {
      throw new CompileError(`${folder} has no deps.edn, pom.xml or src`);
    }
    const { deps, paths } = readProject({ project: isFile(depsEdn) ? readSource(depsEdn) : undefined });
    return contents(
      [...deps.values()].map((declared) => declaredDependency(declared, folder)),
      paths,
    );
  }
}
