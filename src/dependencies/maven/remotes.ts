import { readFileSync } from "node:fs";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import type { Form, MapForm } from "../../reader/forms.ts";
import { attempt } from "../../system/file-errors.ts";
import { isFile } from "../../system/files.ts";
import { keywordSetting, textSetting } from "../coordinates.ts";
import { entriesOf, setting } from "../deps-edn.ts";
import { withoutCredentials } from "../surroundings.ts";
import { type Element, elements, readXml, textAt } from "./xml.ts";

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
  readonly authorization: string | undefined;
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

function settingsText(element: Element, path: string): string | undefined {
  return textAt(element, path)?.replace(/\$\{env\.(\w+)\}/g, (whole, name) => process.env[name] ?? whole);
}

function mirrorOf(settings: Element, id: string, url: URL): Element {
  const mirrors = elements(settings, "mirrors/mirror");
  const covers = (mirror: Element): boolean => {
    const patterns = textAt(mirror, "mirrorOf")?.split(/\s*,\s*/) ?? [];
    const names = [id, "*", ...(isOnThisMachine(url) ? [] : ["external:*"])];
    return !patterns.includes(`!${id}`) && names.some((name) => patterns.includes(name));
  };
  return mirrors.find((mirror) => textAt(mirror, "mirrorOf") === id) ?? mirrors.find(covers);
}

function readRemote(name: string, form: Form | undefined, settings: Element): Remote {
  const parse = (text = ""): URL => {
    if (URL.canParse(text)) return new URL(text.endsWith("/") ? text : `${text}/`);
    throw new CompileError(`the repository ${name} needs a valid :url`, form?.span);
  };
  const declared = parse(form ? textSetting(form, "url", "a repository") : defaultUrls.get(name));
  const mirror = mirrorOf(settings, name, declared);
  const id = textAt(mirror, "id") ?? name;
  const url = mirror ? parse(settingsText(mirror, "url")) : declared;
  if (!isSecure(url)) {
    const problem = `the repository ${id} must use https: or file:, unlike ${withoutCredentials(url.href)}`;
    throw new CompileError(problem, form?.span, "Plain http: is accepted for this machine's own addresses.");
  }
  const server = elements(settings, "servers/server").find((entry) => textAt(entry, "id") === id);
  const user = settingsText(server, "username") ?? decodeURIComponent(url.username);
  const password = settingsText(server, "password") ?? decodeURIComponent(url.password);
  [url.username, url.password] = ["", ""];
  return {
    id,
    url,
    authorization: user ? `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` : undefined,
    releases: readPolicy(form, "releases"),
    snapshots: readPolicy(form, "snapshots"),
  };
}

/** The declared repositories come before the public ones, so that no stranger can take over a private name. */
export function readRemotes(configs: readonly MapForm[], settingsFile: string): Remote[] {
  const read = (): Uint8Array => attempt(`read ${settingsFile}`, () => readFileSync(settingsFile));
  const settings = isFile(settingsFile) ? readXml(settingsFile, read(), "settings") : undefined;
  const declared = new Map<string, Form | undefined>();
  for (const config of configs) {
    for (const [key, value] of entriesOf(setting(config, "mvn/repos", "deps.edn"), ":mvn/repos")) {
      if (key.kind !== "string") throw new CompileError("a repository's name must be a string", key.span);
      declared.set(key.value, value);
    }
  }
  for (const name of defaultUrls.keys()) declared.set(name, declared.get(name));
  return [...declared].flatMap(([name, form]) =>
    form?.kind === "nil" ? [] : [readRemote(name, form, settings)],
  );
}
