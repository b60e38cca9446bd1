import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { isDirectory } from "../system/files.ts";
import { installWhole } from "../system/staging.ts";
import { type GitCoordinate, pathSegment } from "./coordinates.ts";
import { progress, withoutCredentials } from "./surroundings.ts";

/** A git hook sets these, and they would point our commands at the user's own repository. */
const repositoryVariables = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE|PREFIX)$/;

function git(args: readonly string[], env: NodeJS.ProcessEnv = {}): { ok: boolean; text: string } {
  const inherited = Object.entries(process.env).filter(([name]) => !repositoryVariables.test(name));
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    env: { GIT_TERMINAL_PROMPT: "0", ...Object.fromEntries(inherited), ...env },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
  });
  if (error)
    throw new CompileError(`cannot run git: ${error.message}`, undefined, "Git dependencies need git.");
  return { ok: status === 0, text: (status === 0 ? stdout : stderr).trim() };
}

function gitOrFail(action: string, args: readonly string[], env?: NodeJS.ProcessEnv): void {
  const { ok, text } = git(args, env);
  if (!ok) throw new CompileError(withoutCredentials(`cannot ${action}: ${text.split("\n")[0]}`));
}

/** Where the Clojure CLI keeps its own mirror of a URL, under `_repos`. */
function clojureMirrorPath(url: string): string[] {
  const [, scheme = "ssh", host = "", path = ""] = /^(file):\/\/()(.*)$/.exec(url) ??
    /^([\w+.-]+):\/\/(?:[^@/]*@)?([^/:]*)(?::\d*)?(.*)$/.exec(url) ??
    /^(ssh:\/\/)?(?:[^@]*@)?([^:]+):(.*)$/.exec(url) ?? ["", "file", "", url];
  const parts = path
    .replace(/\.git\/?$/, "")
    .replaceAll("~", "_TILDE_")
    .split("/");
  return [
    scheme,
    host,
    ...parts.map((part) => (/^\.\.?$/.test(part) ? `_${"DOT".repeat(part.length)}_` : part)),
  ];
}

/** A commit, and a mirror that has it. */
interface Commit {
  readonly sha: string;
  readonly mirror: string;
}

/** Mirrors of git repositories, and one checkout for each commit, where the Clojure CLI also keeps them. */
export class GitLibraries {
  readonly #folder: string;
  readonly #fetched = new Set<string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The coordinate with its full sha, once the tag is known to agree. */
  pin(coordinate: GitCoordinate): GitCoordinate {
    const { url, sha, tag } = coordinate;
    if (tag === undefined) return coordinate;
    const tagged = this.#commit(url, `refs/tags/${tag}`, sha)?.sha;
    if (tagged === undefined) throw new CompileError(`${withoutCredentials(url)} has no tag ${tag}`);
    // The sha may also be that of an annotated tag.
    if (!tagged.startsWith(sha) && this.#commit(url, sha)?.sha !== tagged) {
      throw new CompileError(`the tag ${tag} is the commit ${tagged}, not ${sha}`);
    }
    return { ...coordinate, sha: tagged };
  }

  /** The folder that holds the commit's files. */
  checkOut(library: string, { url, sha }: GitCoordinate): string {
    const target = join(this.#folder, "libs", ...library.split("/").map(pathSegment), sha);
    if (isDirectory(target)) return target;
    const shown = withoutCredentials(url);
    const commit = this.#commit(url, sha);
    if (commit === undefined) throw new CompileError(`${shown} has no commit ${sha}`);
    progress(`Checking out ${library} at ${sha.slice(0, 7)}`);
    installWhole(target, (staged) => {
      const index = `${staged}.index`;
      try {
        mkdirSync(staged);
        const place = ["--git-dir", commit.mirror, "--work-tree", staged, "-c", "core.autocrlf=false"];
        gitOrFail(`check out ${shown}`, [...place, "read-tree", "--reset", "-u", sha], {
          GIT_INDEX_FILE: index,
        });
      } finally {
        rmSync(index, { force: true });
      }
    });
    return target;
  }

  descendsFrom(later: GitCoordinate, earlier: GitCoordinate): boolean {
    const mirror = this.#commit(later.url, later.sha)?.mirror;
    return (
      mirror !== undefined &&
      git(["--git-dir", mirror, "merge-base", "--is-ancestor", earlier.sha, later.sha]).ok
    );
  }

  #mirror(url: string): string {
    const mirror = join(this.#folder, "_repos", "jolt", createHash("sha1").update(url).digest("hex"));
    if (!isDirectory(mirror)) {
      progress(`Cloning ${withoutCredentials(url)}`);
      installWhole(mirror, (staged) =>
        gitOrFail(`clone ${url}`, ["clone", "--quiet", "--mirror", "--", url, staged]),
      );
      this.#fetched.add(url);
    }
    return mirror;
  }

  /** The commit that a revision names. The remote is asked only if no mirror has the `expected` one. */
  #commit(url: string, revision: string, expected = ""): Commit | undefined {
    const lookIn = (mirror: string): Commit | undefined => {
      const { ok, text } = git([
        "--git-dir",
        mirror,
        "rev-parse",
        "--verify",
        "--quiet",
        `${revision}^{commit}`,
      ]);
      return ok ? { sha: text, mirror } : undefined;
    };
    const clojureMirror = join(this.#folder, "_repos", ...clojureMirrorPath(url));
    const shared = isDirectory(clojureMirror) ? lookIn(clojureMirror) : undefined;
    if (shared?.sha.startsWith(expected)) return shared;
    const mirror = this.#mirror(url);
    const own = lookIn(mirror);
    if (own?.sha.startsWith(expected) || this.#fetched.has(url)) return own;
    progress(`Fetching ${withoutCredentials(url)}`);
    gitOrFail(`fetch ${url}`, ["--git-dir", mirror, "fetch", "--quiet", "origin"]);
    this.#fetched.add(url);
    return lookIn(mirror);
  }
}
