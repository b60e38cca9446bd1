import { join } from "node:path";
import type { Node } from "../analyzer/ast.ts";
import type { Global } from "../analyzer/globals.ts";
import type { Source, Span } from "../diagnostics/diagnostic.ts";
import { isSymbolNamed } from "../reader/forms.ts";
import { readAll } from "../reader/reader.ts";
import { packageRoot } from "../system/package-paths.ts";
import { readSource } from "../system/read-source.ts";
import { listSources } from "./source-files.ts";

/** Where the form that defined each var stands. */
export class DefinitionSites {
  readonly #spans = new Map<string, Span | undefined>();
  #librarySources: Source[] | undefined;

  note(statement: Node, span: Span | undefined): void {
    if (statement.op === "def" && (statement.init || !this.#spans.has(statement.id)))
      this.#spans.set(statement.id, span);
  }

  /** The sources that define something. */
  sources(): Set<Source> {
    return new Set([...this.#spans.values()].flatMap((span) => span?.source ?? []));
  }

  find(global: Global | undefined): Span | undefined {
    if (global?.library && !this.#spans.has(global.id))
      this.#spans.set(global.id, this.#searchLibrary(global));
    return global && this.#spans.get(global.id);
  }

  #searchLibrary({ ns, name }: Global): Span | undefined {
    this.#librarySources ??= listSources(["core", "macros"].map((folder) => join(packageRoot, folder))).map(
      (path) => readSource(path),
    );
    for (const { path, text } of this.#librarySources) {
      if (/^\(ns ([^\s)]+)/m.exec(text)?.[1] !== ns || !text.includes(` ${name}`)) continue;
      const found = readAll(text, path).find((form) => {
        const [head, defined] = form.kind === "list" ? form.items : [];
        return head?.kind === "symbol" && /^def(?!method)/.test(head.name) && isSymbolNamed(defined, name);
      });
      if (found) return found.span;
    }
    return undefined;
  }
}
