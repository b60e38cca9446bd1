// `(requiring-resolve 'a/b)` loads `a` when it is reached, so a compiled program has to carry `a`.
// It is how code names an optional dependency or breaks a cycle, so neither may be an error.
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { calledCore, quotedSymbol } from "../analyzer/nodes.ts";
import { referenceTest } from "../analyzer/references.ts";
import { visit } from "../analyzer/walk.ts";
import { type Form, itemsOf } from "../reader/forms.ts";
import { namespaceForm } from "./declared-namespace.ts";
import type { SearchPath } from "./search-path.ts";

const resolvesLazily = referenceTest(({ id }) => id === "clojure.core/requiring-resolve-registered");

export class LazyRequires {
  readonly #searchPath: SearchPath;
  readonly #library: Library;
  readonly #wanted = new Set<string>();

  constructor(searchPath: SearchPath, library: Library) {
    this.#searchPath = searchPath;
    this.#library = library;
  }

  note(statement: Node): void {
    if (!resolvesLazily(statement)) return;
    visit(statement, (node) => {
      if (node.op !== "invoke" || calledCore(node) !== "requiring-resolve-registered") return;
      const ns = quotedSymbol(node.args[0])?.ns;
      if (ns !== undefined) this.#wanted.add(ns);
    });
  }

  /** The noted namespaces that can be loaded now. One that needs a half-loaded namespace waits for it. */
  takeReady(loading: readonly (string | undefined)[], except?: string): string[] {
    return [...this.#wanted].filter((ns) => {
      if (ns === except) return false;
      const needed = this.#closure(ns);
      if (needed && loading.some((open) => open !== undefined && needed.has(open))) return false;
      this.#wanted.delete(ns);
      return needed !== undefined;
    });
  }

  /** The namespace and all that it requires. Undefined if one is missing. */
  #closure(root: string): Set<string> | undefined {
    const found = new Set([root]);
    for (const ns of found) {
      if (this.#library.namespace(ns)) continue;
      const source = this.#searchPath.find(ns);
      if (!source) return undefined;
      for (const required of requiredBy(namespaceForm(source))) found.add(required);
    }
    return found;
  }
}

function requiredBy(nsForm: Form | undefined): string[] {
  return itemsOf(nsForm).flatMap((clause) => {
    const [head, ...specs] = itemsOf(clause);
    const loads = head?.kind === "keyword" && (head.name === "require" || head.name === "use");
    return loads ? specs.flatMap((spec) => namesIn(spec, "")) : [];
  });
}

function namesIn(spec: Form, prefix: string): string[] {
  const [lib, ...rest] = spec.kind === "symbol" ? [spec] : itemsOf(spec);
  if (lib?.kind !== "symbol") return [];
  if (rest[0] && rest[0].kind !== "keyword") return rest.flatMap((inner) => namesIn(inner, `${lib.name}.`));
  const isOnlyAlias = rest.length === 2 && rest[0]?.name === "as-alias";
  return isOnlyAlias ? [] : [prefix + lib.name];
}
