import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import { attempt } from "../../system/file-errors.ts";
import { isDirectory, isFile } from "../../system/files.ts";
import { Jar } from "../../system/jar.ts";
import { installWhole } from "../../system/staging.ts";
import { pathSegment } from "../coordinates.ts";
import { type Evidence, progress, remembered } from "../surroundings.ts";
import { Downloader, digest, matchesChecksum, sizeText, Unavailable } from "./download.ts";
import type { Policy, Remote } from "./remotes.ts";
import { compareVersions, versionFilter } from "./versions.ts";
import { type Element, elements, readXml, textAt } from "./xml.ts";

/** No repository gave the file. */
export class Missing extends CompileError {
  /** The repositories that said they have no such file, and whether any other could not be asked. */
  readonly lacking: readonly Remote[];
  readonly isCertain: boolean;

  constructor(message: string, lacking: readonly Remote[], isCertain: boolean) {
    super(message, undefined, "Check the name, the version and :mvn/repos.");
    this.lacking = lacking;
    this.isCertain = isCertain;
  }
}

/** How long an answer that was reached without some repository is kept. */
export const retryAfterMs = 5 * 60_000;

export interface StoredFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

function namesOf(library: string): { folder: string; artifact: string; classifier: string | undefined } {
  const [, group = "", artifact = "", classifier] = /^([^/]*)\/([^$]*)(?:\$(.*))?$/s.exec(library) ?? [];
  return { folder: [...group.split("."), artifact].map(pathSegment).join("/"), artifact, classifier };
}

function policyFor(remote: Remote, version: string): Policy {
  return version.endsWith("-SNAPSHOT") ? remote.snapshots : remote.releases;
}

/** A listing of versions is rewritten from time to time, so a checksum beside it may be out of step. */
function isFixed(path: string): boolean {
  return !path.endsWith(".xml");
}

function checkContents(path: string, bytes: Uint8Array): void {
  if (!path.endsWith(".jar")) readXml(path, bytes, path.endsWith(".pom") ? "project" : "metadata");
  else {
    try {
      new Jar(path, bytes);
    } catch {
      throw new CompileError(`${path} is corrupt: it is not a valid jar`);
    }
  }
}

/** The local Maven repository, which downloads what it lacks. */
export class Repository {
  readonly #folder: string;
  readonly #remotes: () => readonly Remote[];
  readonly #evidence: Evidence;
  readonly #downloader = new Downloader();
  readonly #files = new Map<string, Promise<StoredFile>>();
  readonly #listings = new Map<string, Promise<Element[]>>();

  constructor(folder: string, remotes: () => readonly Remote[], evidence: Evidence) {
    this.#folder = folder;
    this.#remotes = remotes;
    this.#evidence = evidence;
  }

  /** The newest version that a range, `RELEASE` or `LATEST` allows. Any other version is itself. */
  async exactVersion(library: string, requirement: string): Promise<string> {
    const allows = versionFilter(requirement);
    if (allows === undefined) return requirement;
    const only = /^\[([^,]*)\]$/.exec(requirement)?.[1];
    if (only) return only;
    const { folder } = namesOf(library);
    const listed = (await this.#metadata(folder, "")).flatMap((metadata) =>
      elements(metadata, "versioning/versions/version").map(({ text }) => text.trim()),
    );
    const local = join(this.#folder, folder);
    const stored = isDirectory(local)
      ? readdirSync(local).filter((name) => isDirectory(join(local, name)))
      : [];
    const newest = [...listed, ...stored].filter(allows).sort(compareVersions).at(-1);
    if (newest === undefined) throw new CompileError("no repository that answers lists such a version");
    return newest;
  }

  file(
    library: string,
    version: string,
    extension: "jar" | "pom",
    remotes?: readonly Remote[],
  ): Promise<StoredFile> {
    const name = extension === "pom" ? library.replace(/\$.*/, "") : library;
    return remembered(this.#files, `${name} ${version} ${extension}`, async () => {
      const path = await this.#pathOf(name, version, extension);
      return this.#stored(path) ?? this.#download(path, version, remotes ?? this.#remotes());
    });
  }

  /** A snapshot is the latest build of any repository, unless one that was installed locally is later. */
  async #pathOf(library: string, version: string, extension: string): Promise<string> {
    const plain = artifactPath(library, version, version, extension);
    if (!version.endsWith("-SNAPSHOT")) return plain;
    const builds = (await this.#metadata(`${namesOf(library).folder}/${version}`, version))
      .flatMap((metadata) => elements(metadata, "versioning/snapshot"))
      .filter((snapshot) => textAt(snapshot, "timestamp"))
      .map((snapshot) => `${textAt(snapshot, "timestamp")}-${textAt(snapshot, "buildNumber")}`);
    const latest = builds.sort(compareVersions).at(-1);
    const installed = statSync(this.#evidence.watch(join(this.#folder, plain)), { throwIfNoEntry: false });
    const installedAt = installed?.mtime.toISOString().replace(/[-:]/g, "").replace("T", ".") ?? "";
    if (latest === undefined || installedAt > latest) return plain;
    return artifactPath(
      library,
      version,
      version.replace(/SNAPSHOT$/, () => latest),
      extension,
    );
  }

  #stored(relativePath: string): StoredFile | undefined {
    const path = this.#evidence.watch(join(this.#folder, relativePath));
    if (!isFile(path)) return undefined;
    const bytes = attempt(`read ${path}`, () => readFileSync(path));
    const checksum = `${path}.sha1`;
    try {
      if (isFixed(path) && isFile(checksum) && !matchesChecksum("sha1", bytes, readFileSync(checksum))) {
        throw new CompileError(`${path} is corrupt: it does not match the checksum beside it`);
      }
      checkContents(path, bytes);
    } catch (error) {
      throw new CompileError((error as Error).message, undefined, "Delete it, and it is downloaded again.");
    }
    return { path, bytes };
  }

  async #download(relativePath: string, version: string, remotes: readonly Remote[]): Promise<StoredFile> {
    const answers: string[] = [];
    const lacking: Remote[] = [];
    for (const remote of remotes.filter((candidate) => policyFor(candidate, version).isEnabled)) {
      try {
        const bytes = await this.#downloader.verified(remote, policyFor(remote, version), relativePath);
        if (bytes) {
          const path = this.#store(relativePath, bytes);
          progress(`Downloaded ${relativePath} from ${remote.id} (${sizeText(bytes.length)})`);
          return { path, bytes };
        }
        answers.push(`${remote.id} (${remote.url}) does not have it`);
        lacking.push(remote);
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        answers.push(`${remote.id} (${remote.url}) failed: ${error.message}`);
      }
    }
    const message = [`${relativePath} is not in ${this.#folder}`, ...answers].join("; ");
    throw new Missing(message, lacking, lacking.length === answers.length);
  }

  #store(relativePath: string, bytes: Uint8Array): string {
    checkContents(relativePath, bytes);
    const path = join(this.#folder, relativePath);
    if (isFixed(path)) installWhole(`${path}.sha1`, (staged) => writeFileSync(staged, digest("sha1", bytes)));
    installWhole(path, (staged) => writeFileSync(staged, bytes));
    return this.#evidence.watch(path);
  }

  /** Each repository's maven-metadata.xml for a folder. A stored copy serves while it is fresh, and offline. */
  #metadata(folder: string, version: string): Promise<Element[]> {
    const read = async (remote: Remote): Promise<Element> => {
      const policy = policyFor(remote, version);
      if (!policy.isEnabled) return undefined;
      const copy = `${folder}/maven-metadata-${encodeURIComponent(remote.id)}.xml`;
      const path = join(this.#folder, copy);
      const storedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
      const isFresh = storedAt !== undefined && Date.now() - storedAt < policy.maxAge;
      this.#evidence.expireAt((isFresh ? storedAt : Date.now()) + policy.maxAge);
      try {
        const bytes =
          !isFresh && (await this.#downloader.verified(remote, policy, `${folder}/maven-metadata.xml`));
        if (bytes) this.#store(copy, bytes);
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        progress(`warning: cannot ask ${remote.id} for the versions in ${folder}: ${error.message}`);
        this.#evidence.expireAt(Date.now() + retryAfterMs);
      }
      const stored = this.#stored(copy);
      return stored && readXml(path, stored.bytes, "metadata");
    };
    return remembered(this.#listings, folder, () => {
      // Installing a version locally rewrites this.
      this.#evidence.watch(join(this.#folder, folder, "maven-metadata-local.xml"));
      return Promise.all(this.#remotes().map(read));
    });
  }
}

/** `build` is the version in the file's name, which for a snapshot differs from its folder's. */
function artifactPath(library: string, version: string, build: string, extension: string): string {
  const { folder, artifact, classifier } = namesOf(library);
  const name = `${artifact}-${build}${classifier ? `-${classifier}` : ""}.${extension}`;
  return `${folder}/${pathSegment(version)}/${pathSegment(name)}`;
}
