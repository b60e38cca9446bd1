import { resolve } from "node:path";
import type { Source } from "../diagnostics/diagnostic.ts";
import { declaredNamespace, namespaceForm } from "../load/declared-namespace.ts";
import type { SearchPath } from "../load/search-path.ts";
import { listCode } from "../load/source-files.ts";
import type { Form } from "../reader/forms.ts";
import { isDirectory } from "../system/files.ts";
import { readSource } from "../system/read-source.ts";

/** Every name that a clause of an `ns` form may require, also by way of a prefix. */
function namesIn(form: Form | undefined): string[] {
  if (form?.kind === "symbol") return [form.name];
  if (form?.kind !== "list" && form?.kind !== "vector") return [];
  const [head, ...rest] = form.items;
  const inner = rest.flatMap(namesIn);
  if (head?.kind !== "symbol") return [...namesIn(head), ...inner];
  return rest[0]?.kind === "keyword"
    ? [head.name]
    : [head.name, ...inner.map((name) => `${head.name}.${name}`)];
}

function requiredBy(source: Source): string[] {
  return namespaceForm(source)?.items.slice(2).flatMap(namesIn) ?? [];
}

export interface RefreshPlan {
  readonly unload: readonly string[];
  /** Each comes after those that it requires. */
  readonly load: readonly string[];
}

/** The project's own namespaces, and which of them have changed since the last refresh. */
export class Workspace {
  readonly #searchPath: SearchPath;
  /** The text of each namespace at the last refresh. */
  #seen = new Map<string, string>();
  readonly #unloaded = new Set<string>();

  constructor(searchPath: SearchPath) {
    this.#searchPath = searchPath;
  }

  /** By namespace, each file that a `require` would find. */
  sources(folders: readonly string[] = []): Map<string, Source> {
    const { roots, dependencies } = this.#searchPath;
    const own = folders.length > 0 ? folders : roots.filter((root) => !dependencies.includes(root));
    return new Map(
      listCode(own.filter(isDirectory)).flatMap((path) => {
        const source = readSource(path);
        const ns = declaredNamespace(source);
        const found = ns && this.#searchPath.find(ns);
        return found && resolve(found.path) === resolve(path) ? [[ns, source] as const] : [];
      }),
    );
  }

  /** What has changed, with all that depends on it. A namespace stays due until `noteLoaded`. */
  planRefresh(folders: readonly string[]): RefreshPlan {
    const sources = this.sources(folders);
    const gone = [...this.#seen.keys()].filter((ns) => !sources.has(ns) && !this.#searchPath.find(ns));
    const verdicts = new Map(gone.map((ns) => [ns, true]));
    const load: string[] = [];
    const isDue = (ns: string): boolean => {
      const source = sources.get(ns);
      if (!source || verdicts.has(ns)) return verdicts.get(ns) ?? false;
      verdicts.set(ns, false);
      const followsChange = requiredBy(source).map(isDue).includes(true);
      if (!followsChange && this.#seen.get(ns) === source.text && !this.#unloaded.has(ns)) return false;
      verdicts.set(ns, true);
      load.push(ns);
      return true;
    };
    for (const ns of sources.keys()) isDue(ns);
    for (const ns of gone) this.#seen.delete(ns);
    for (const [ns, { text }] of sources) this.#seen.set(ns, text);
    for (const ns of load) this.#unloaded.add(ns);
    return { unload: [...gone, ...load], load };
  }

  noteLoaded(ns: string): void {
    this.#unloaded.delete(ns);
  }

  /** Makes every namespace due. */
  forget(): void {
    for (const ns of this.#seen.keys()) this.#unloaded.add(ns);
  }
}
