import { isAbsolute, resolve } from "node:path";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import type { Form } from "../reader/forms.ts";
import { type Declared, libraryName, setting } from "./deps-edn.ts";

export interface MavenCoordinate {
  readonly kind: "maven";
  readonly version: string;
  /** Only a `jar` adds to the search path; a `pom` just brings dependencies. */
  readonly extension: string;
}

export interface GitCoordinate {
  readonly kind: "git";
  readonly url: string;
  readonly sha: string;
  readonly tag: string | undefined;
  readonly subfolder: string | undefined;
  readonly manifest: string | undefined;
}

export interface LocalCoordinate {
  readonly kind: "local";
  readonly root: string;
  readonly manifest: string | undefined;
}

export type Coordinate = MavenCoordinate | GitCoordinate | LocalCoordinate;

export interface Dependency {
  /** `group/artifact`, or `group/artifact$classifier`. */
  readonly library: string;
  /** Absent when it is left to `:default-deps`. */
  readonly coordinate: Coordinate | undefined;
  readonly exclusions: readonly string[];
  /** Where a deps.edn names it. */
  readonly span?: Span | undefined;
}

const gitHosts: readonly (readonly [RegExp, (owner: string, project: string) => string])[] = [
  [/^(?:com|io)\.github\.([^.]+)$/, (owner, project) => `https://github.com/${owner}/${project}.git`],
  [/^(?:com|io)\.gitlab\.([^.]+)$/, (owner, project) => `https://gitlab.com/${owner}/${project}.git`],
  [/^(?:org|page)\.codeberg\.([^.]+)$/, (owner, project) => `https://codeberg.org/${owner}/${project}.git`],
  [/^(?:org|io)\.bitbucket\.([^.]+)$/, (owner, project) => `https://bitbucket.org/${owner}/${project}.git`],
  [
    /^(?:com|io)\.beanstalkapp\.([^.]+)$/,
    (owner, project) => `https://${owner}.git.beanstalkapp.com/${project}.git`,
  ],
  [/^ht\.sr\.([^.]+)$/, (owner, project) => `https://git.sr.ht/~${owner}/${project}`],
];

export function inferredGitUrl(library: string): string | undefined {
  const [group = "", project = ""] = library.split("/");
  for (const [pattern, url] of gitHosts) {
    const owner = pattern.exec(group)?.[1];
    if (owner) return url(owner, project);
  }
  return undefined;
}

/** A name or version becomes part of a path, so it must not be able to lead out of its folder. */
export function pathSegment(text: string): string {
  if (/^\.*$|[/\\:\p{Cc}]/u.test(text)) {
    throw new CompileError(`${JSON.stringify(text)} is not a valid name or version`);
  }
  return text;
}

export function textSetting(map: Form | undefined, key: string, what: string): string | undefined {
  const value = setting(map, key, what);
  if (value === undefined || value.kind === "string") return value?.value;
  throw new CompileError(`:${key} must be a string`, value.span);
}

export function keywordSetting(
  map: Form | undefined,
  key: string,
  choices: readonly string[],
): string | undefined {
  const value = setting(map, key, `the value that holds :${key}`);
  if (value === undefined || (value.kind === "keyword" && choices.includes(value.name))) return value?.name;
  throw new CompileError(`:${key} must be one of :${choices.join(" :")}`, value.span);
}

/** `folder` is what relative paths start from. */
export function declaredDependency({ name, coordinate }: Declared, folder: string): Dependency {
  const library = libraryName(name);
  if (coordinate.kind === "nil") return { library, coordinate: undefined, exclusions: [], span: name.span };
  const exclusions = setting(coordinate, "exclusions", `the coordinate of ${library}`);
  if (exclusions && (exclusions.kind === "map" || !("items" in exclusions))) {
    throw new CompileError(":exclusions must be a vector of library names", exclusions.span);
  }
  return {
    library,
    coordinate: readCoordinate(library, coordinate, folder),
    exclusions: exclusions?.items.map(libraryName) ?? [],
    span: name.span,
  };
}

function readCoordinate(library: string, form: Form, folder: string): Coordinate {
  const text = (key: string): string | undefined => textSetting(form, key, "a coordinate");
  const fault = (problem: string, hint?: string): CompileError =>
    new CompileError(`the coordinate of ${library} ${problem}`, form.span, hint);
  const [version, root, givenUrl] = [text("mvn/version"), text("local/root"), text("git/url")];
  const [sha, tag] = [text("git/sha") ?? text("sha"), text("git/tag") ?? text("tag")];
  if ([version, root, givenUrl ?? sha ?? tag].filter((part) => part !== undefined).length !== 1) {
    throw fault("must have exactly one of :mvn/version, :git/sha and :local/root");
  }
  if (version !== undefined) {
    if (text("classifier")) throw fault("has a :classifier", `Name it ${library}$${text("classifier")}.`);
    return { kind: "maven", version, extension: text("extension") ?? "jar" };
  }
  const manifest = keywordSetting(form, "deps/manifest", ["deps", "pom", "jar"]);
  if (root !== undefined) return { kind: "local", root: resolve(folder, root), manifest };

  const url = givenUrl ?? inferredGitUrl(library);
  if (!url) throw fault("needs a :git/url", "Only a name such as io.github.owner/project implies one.");
  if (sha === undefined) throw fault("needs a :git/sha", "A tag or branch can move, so it pins nothing.");
  if (!/^[0-9a-f]{4,64}$/i.test(sha)) throw fault("has a :git/sha that is not a commit's sha");
  if (sha.length < 40 && tag === undefined) {
    throw fault("has a short :git/sha", "Give all 40 digits, or add the commit's :git/tag.");
  }
  const isRelativePath = !url.includes(":") && !url.startsWith("~") && !isAbsolute(url);
  return {
    kind: "git",
    url: isRelativePath ? resolve(folder, url) : url,
    sha: sha.toLowerCase(),
    tag,
    subfolder: text("deps/root"),
    manifest,
  };
}

/** What tells one version of a library from another. */
export function versionOf(coordinate: Coordinate): string {
  if (coordinate.kind === "maven") return coordinate.version;
  return coordinate.kind === "git" ? coordinate.sha : coordinate.root;
}
