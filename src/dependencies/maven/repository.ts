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
import type { NamedRepository, Policy, Remote, Remotes } from "./remotes.ts";
import { baseVersion, compareVersions, versionFilter } from "./versions.ts";
import { type Element, elements, readXml, textAt } from "./xml.ts";

const refusalHint =
  "No later repository is asked, as a stranger may have taken the name there. Check the credentials in ~/.m2/settings.xml, and the order of :mvn/repos.";

/** No repository gave the file. */
export class Missing extends CompileError {
  /** The repositories that said they have no such file, and whether that is all of them. */
  readonly lacking: readonly Remote[];
  readonly isCertain: boolean;

  constructor(message: string, lacking: readonly Remote[], isCertain: boolean) {
    super(message, undefined, isCertain ? "Check the name, the version and :mvn/repos." : refusalHint);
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

/** What the repositories say of a folder. */
interface Listings {
  readonly metadata: readonly Element[];
  /** Why some were not heard. */
  readonly failure: string | undefined;
}

function namesOf(library: string): { folder: string; artifact: string; classifier: string | undefined } {
  const [, group = "", artifact = "", classifier] = /^([^/]*)\/([^$]*)(?:\$(.*))?$/s.exec(library) ?? [];
  return { folder: [...group.split("."), artifact].map(pathSegment).join("/"), artifact, classifier };
}

function policyFor(remote: Remote, version: string): Policy {
  return baseVersion(version).endsWith("-SNAPSHOT") ? remote.snapshots : remote.releases;
}

/** A failed lookup leaves a folder too, with only notes in it. */
function holdsArtifact(folder: string): boolean {
  return isDirectory(folder) && readdirSync(folder).some((name) => /\.(jar|pom)$/.test(name));
}

/** The version that the most recently updated listing gives as its `<release>` or `<latest>`. */
function announced(metadata: readonly Element[], field: string): string | undefined {
  const updated = (listing: Element): number => Number(textAt(listing, "versioning/lastUpdated") ?? 0);
  const announcing = metadata.filter((listing) => textAt(listing, `versioning/${field}`));
  return textAt(announcing.sort((a, b) => updated(b) - updated(a))[0], `versioning/${field}`);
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
  readonly #remotes: () => Remotes;
  readonly #evidence: Evidence;
  readonly #downloader = new Downloader();
  readonly #files = new Map<string, Promise<StoredFile>>();
  readonly #listings = new Map<string, Promise<Listings>>();

  constructor(folder: string, remotes: () => Remotes, evidence: Evidence) {
    this.#folder = folder;
    this.#remotes = remotes;
    this.#evidence = evidence;
  }

  /** The version that a range, `RELEASE` or `LATEST` stands for. Any other version is itself. */
  async exactVersion(library: string, requirement: string): Promise<string> {
    const allows = versionFilter(requirement);
    if (allows === undefined) return requirement;
    const only = /^\[([^,]*)\]$/.exec(requirement)?.[1];
    if (only) return only;
    const { folder } = namesOf(library);
    const { metadata, failure } = await this.#metadata(folder, "");
    const fields = { RELEASE: ["release"], LATEST: ["latest", "release"] }[requirement] ?? [];
    const listed = metadata.flatMap((listing) =>
      elements(listing, "versioning/versions/version").map(({ text }) => text.trim()),
    );
    const local = join(this.#folder, folder);
    const stored = isDirectory(local)
      ? readdirSync(local).filter((name) => holdsArtifact(join(local, name)))
      : [];
    const version =
      fields.map((field) => announced(metadata, field)).find(Boolean) ??
      [...listed, ...stored].filter(allows).sort(compareVersions).at(-1);
    if (version !== undefined) return version;
    if (failure) throw new CompileError(failure, undefined, refusalHint);
    throw new CompileError("no repository lists such a version");
  }

  /** `remotes` picks the repositories to ask, should the file have to be downloaded. */
  file(
    library: string,
    version: string,
    extension: "jar" | "pom",
    remotes: (known: Remotes) => readonly Remote[] = ({ all }) => all,
  ): Promise<StoredFile> {
    const name = extension === "pom" ? library.replace(/\$.*/, "") : library;
    return remembered(this.#files, `${name} ${version} ${extension}`, async () => {
      const path = await this.#pathOf(name, version, extension);
      return this.#stored(path) ?? this.#download(path, version, remotes(this.#remotes()));
    });
  }

  /** A parent or a BOM, which may also be in the repositories that its heir names. */
  async inheritedPom(
    library: string,
    requirement: string,
    named: readonly NamedRepository[],
  ): Promise<StoredFile> {
    const version = await this.exactVersion(library, requirement);
    return this.file(library, version, "pom", (known) => known.including(named));
  }

  /** A snapshot is the latest build of any repository, unless one that was installed locally is later. */
  async #pathOf(library: string, version: string, extension: string): Promise<string> {
    const plain = artifactPath(library, version, extension);
    if (!version.endsWith("-SNAPSHOT")) return plain;
    const builds = (await this.#metadata(`${namesOf(library).folder}/${version}`, version)).metadata
      .flatMap((metadata) => elements(metadata, "versioning/snapshot"))
      .filter((snapshot) => textAt(snapshot, "timestamp"))
      .map((snapshot) => `${textAt(snapshot, "timestamp")}-${textAt(snapshot, "buildNumber")}`);
    const latest = builds.sort(compareVersions).at(-1);
    const installed = statSync(this.#evidence.watch(join(this.#folder, plain)), { throwIfNoEntry: false });
    const installedAt = installed?.mtime.toISOString().replace(/[-:]/g, "").replace("T", ".") ?? "";
    if (latest === undefined || installedAt > latest) return plain;
    return artifactPath(
      library,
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
      checkContents(path, bytes);
      // Installing a jar again leaves the old checksum beside it, so a mismatch alone proves nothing.
      const isSuspect =
        path.endsWith(".jar") && isFile(checksum) && !matchesChecksum("sha1", bytes, readFileSync(checksum));
      if (isSuspect && !new Jar(path, bytes).isIntact()) {
        throw new CompileError(`${path} is corrupt: it does not match the checksum beside it`);
      }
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
        break;
      }
    }
    const message = [`${relativePath} is not in ${this.#folder}`, ...answers].join("; ");
    throw new Missing(message, lacking, lacking.length === answers.length);
  }

  #store(relativePath: string, bytes: Uint8Array): string {
    checkContents(relativePath, bytes);
    const path = join(this.#folder, relativePath);
    // A listing of versions is rewritten from time to time, so a checksum beside it could fall out of step.
    if (!path.endsWith(".xml"))
      installWhole(`${path}.sha1`, (staged) => writeFileSync(staged, digest("sha1", bytes)));
    installWhole(path, (staged) => writeFileSync(staged, bytes));
    return this.#evidence.watch(path);
  }

  /**
   * Each repository's maven-metadata.xml for a folder. A stored copy serves while it is fresh, and offline.
   * Once a repository has failed, the later ones are not asked.
   */
  #metadata(folder: string, version: string): Promise<Listings> {
    const copyOf = (id: string): string => `${folder}/maven-metadata-${encodeURIComponent(id)}.xml`;
    return remembered(this.#listings, folder, async () => {
      const remotes = this.#remotes().all.filter((remote) => policyFor(remote, version).isEnabled);
      let failure: string | undefined;
      for (const remote of remotes) {
        try {
          await this.#refresh(copyOf(remote.id), folder, remote, policyFor(remote, version));
        } catch (error) {
          if (!(error instanceof Unavailable)) throw error;
          failure = `cannot ask ${remote.id} for the versions in ${folder}: ${error.message}`;
          progress(`warning: ${failure}`);
          this.#evidence.expireAt(Date.now() + retryAfterMs);
          break;
        }
      }
      const copies = ["local", ...remotes.map(({ id }) => id)].flatMap(
        (id) => this.#stored(copyOf(id)) ?? [],
      );
      return { metadata: copies.map(({ path, bytes }) => readXml(path, bytes, "metadata")), failure };
    });
  }

  async #refresh(copy: string, folder: string, remote: Remote, policy: Policy): Promise<void> {
    const storedAt = statSync(join(this.#folder, copy), { throwIfNoEntry: false })?.mtimeMs;
    const isFresh = storedAt !== undefined && Date.now() - storedAt < policy.maxAge;
    this.#evidence.expireAt((isFresh ? storedAt : Date.now()) + policy.maxAge);
    const bytes =
      !isFresh && (await this.#downloader.verified(remote, policy, `${folder}/maven-metadata.xml`));
    if (bytes) this.#store(copy, bytes);
  }
}

function artifactPath(library: string, version: string, extension: string): string {
  const { folder, artifact, classifier } = namesOf(library);
  const name = `${artifact}-${version}${classifier ? `-${classifier}` : ""}.${extension}`;
  return `${folder}/${pathSegment(baseVersion(version))}/${pathSegment(name)}`;
}
