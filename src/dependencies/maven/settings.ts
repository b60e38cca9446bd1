import { readFileSync } from "node:fs";
import { attempt } from "../../system/file-errors.ts";
import { isFile } from "../../system/files.ts";
import { type Element, elements, readXml, textAt } from "./xml.ts";

export type HttpHeaders = Readonly<Record<string, string>>;

export function basicAuthorization(user: string | undefined, password = ""): HttpHeaders {
  return user ? { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` } : {};
}

/** The user's settings.xml, which may be absent. */
export class Settings {
  readonly #root: Element;
  readonly #home: string;

  constructor(path: string, home: string) {
    const read = (): Uint8Array => attempt(`read ${path}`, () => readFileSync(path));
    this.#root = isFile(path) ? readXml(path, read(), "settings") : undefined;
    this.#home = home;
  }

  mirrorOf(id: string, isExternal: boolean): { id: string; url: string } | undefined {
    const mirrors = elements(this.#root, "mirrors/mirror");
    const covers = (mirror: Element): boolean => {
      const patterns = this.#text(mirror, "mirrorOf")?.split(/\s*,\s*/) ?? [];
      const names = [id, "*", ...(isExternal ? ["external:*"] : [])];
      return !patterns.includes(`!${id}`) && names.some((name) => patterns.includes(name));
    };
    const mirror = mirrors.find((entry) => this.#text(entry, "mirrorOf") === id) ?? mirrors.find(covers);
    return mirror && { id: this.#text(mirror, "id") ?? id, url: this.#text(mirror, "url") ?? "" };
  }

  /** What proves the user to the server of this id. */
  credentials(id: string): HttpHeaders {
    const server = elements(this.#root, "servers/server").find((entry) => this.#text(entry, "id") === id);
    const headers = elements(server, "configuration/httpHeaders/*").map((header) => [
      this.#text(header, "name")?.toLowerCase(),
      this.#text(header, "value") ?? "",
    ]);
    return {
      ...basicAuthorization(this.#text(server, "username"), this.#text(server, "password")),
      ...Object.fromEntries(headers.filter(([name]) => name)),
    };
  }

  #text(element: Element, path: string): string | undefined {
    return textAt(element, path)?.replace(/\$\{(?:env\.(\w+)|user\.home)\}/g, (whole, variable?: string) =>
      variable ? (process.env[variable] ?? whole) : this.#home,
    );
  }
}
