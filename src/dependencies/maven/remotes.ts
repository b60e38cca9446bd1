import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { CompileError, type Span } from "../../diagnostics/diagnostic.ts";
import type { Form, MapForm } from "../../reader/forms.ts";
import { keywordSetting, textSetting } from "../coordinates.ts";
import { entriesOf, setting } from "../deps-edn.ts";
import { withoutCredentials } from "../surroundings.ts";
import { basicAuthorization, type HttpHeaders, type Settings } from "./settings.ts";

export interface Policy {
  readonly isEnabled: boolean;
  /** How long a listing of versions is trusted, in milliseconds. */
  readonly maxAge: number;
  /** `fail`, `warn` or `ignore`. */
  readonly checksum: string | undefined;
}

export interface Remote {
  readonly id: string;
  /** Ends in a slash, and holds no credentials. */
  readonly url: URL;
  readonly credentials: HttpHeaders;
  readonly releases: Policy;
  readonly snapshots: Policy;
}

const defaultUrls: ReadonlyMap<string, string> = new Map([
  ["central", "https://repo1.maven.org/maven2/"],
  ["clojars", "https://repo.clojars.org/"],
]);

const minute = 60_000;
const updateIntervals: Readonly<Record<string, number>> = {
  always: 0,
  daily: 24 * 60 * minute,
  never: Number.MAX_SAFE_INTEGER,
};

function readPolicy(repository: Form | undefined, key: string): Policy {
  const policy = setting(repository, key, "a repository");
  const [enabled, update] = [setting(policy, "enabled", `:${key}`), setting(policy, "update", `:${key}`)];
  return {
    isEnabled: !(enabled?.kind === "boolean" && !enabled.value),
    maxAge:
      update?.kind === "long"
        ? update.value * minute
        : (updateIntervals[keywordSetting(policy, "update", Object.keys(updateIntervals)) ?? "daily"] ?? 0),
    checksum: keywordSetting(policy, "checksum", ["fail", "warn", "ignore"]),
  };
}

function isOnThisMachine({ protocol, hostname }: URL): boolean {
  return protocol === "file:" || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Over plain HTTP, anyone on the way could replace the code and its checksum. */
export function isSecure(url: URL): boolean {
  if (url.protocol !== "http:") return url.protocol === "https:" || url.protocol === "file:";
  return isOnThisMachine(url) || process.env.CLOJURE_CLI_ALLOW_HTTP_REPO !== undefined;
}

/** A `<repository>` of a POM. */
export interface NamedRepository {
  readonly id: string;
  readonly url: string;
}

/** The repositories of a project, after the user's settings. */
export class Remotes {
  /** In the order they are asked. The declared ones come first, so that no stranger can take over a private name. */
  readonly all: readonly Remote[];
  readonly #settings: Settings;
  readonly #folder: string;

  /** `folder` is where a relative `file:` URL starts. */
  constructor(configs: readonly MapForm[], settings: Settings, folder: string) {
    this.#settings = settings;
    this.#folder = folder;
    const declared = new Map<string, Form | undefined>();
    for (const config of configs) {
      for (const [key, value] of entriesOf(setting(config, "mvn/repos", "deps.edn"), ":mvn/repos")) {
        if (key.kind !== "string") throw new CompileError("a repository's name must be a string", key.span);
        declared.set(key.value, value);
      }
    }
    for (const name of defaultUrls.keys()) declared.set(name, declared.get(name));
    this.all = [...declared].flatMap(([name, form]) => {
      if (form?.kind === "nil") return [];
      const url = form ? textSetting(form, "url", "a repository") : defaultUrls.get(name);
      return [this.#remote(name, url ?? "", form, settings.credentials(name))];
    });
  }

  /** Anyone can write a POM, so its repositories come last, and are not given the credentials of their ids. */
  including(named: readonly NamedRepository[]): Remote[] {
    const added = named.flatMap(({ id, url }) => {
      try {
        return [this.#remote(id, url, undefined, {})];
      } catch (error) {
        // Old POMs name repositories on plain http, which their parents are seldom in.
        if (error instanceof CompileError) return [];
        throw error;
      }
    });
    return [...this.all, ...added].filter(
      (remote, index, remotes) => remotes.findIndex(({ id }) => id === remote.id) === index,
    );
  }

  #remote(name: string, address: string, form: Form | undefined, credentials: HttpHeaders): Remote {
    const declared = this.#parse(name, address, form?.span);
    const mirror = this.#settings.mirrorOf(name, !isOnThisMachine(declared));
    const id = mirror?.id ?? name;
    const url = mirror ? this.#parse(id, mirror.url, form?.span) : declared;
    if (!isSecure(url)) {
      const problem = `the repository ${id} must use https: or file:, unlike ${withoutCredentials(url.href)}`;
      throw new CompileError(
        problem,
        form?.span,
        "Plain http: is accepted for this machine's own addresses.",
      );
    }
    const inUrl = basicAuthorization(decodeURIComponent(url.username), decodeURIComponent(url.password));
    [url.username, url.password] = ["", ""];
    return {
      id,
      url,
      credentials: { ...inUrl, ...(mirror ? this.#settings.credentials(id) : credentials) },
      releases: readPolicy(form, "releases"),
      snapshots: readPolicy(form, "snapshots"),
    };
  }

  #parse(id: string, address: string, span: Span | undefined): URL {
    const base = address.startsWith("file:") ? pathToFileURL(join(this.#folder, "/")).href : undefined;
    const text = address.endsWith("/") ? address : `${address}/`;
    if (URL.canParse(text, base)) return new URL(text, base);
    throw new CompileError(`the repository ${id} needs a valid :url`, span);
  }
}
