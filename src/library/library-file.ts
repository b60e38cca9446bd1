// Reads one file of core/ or macros/, whose `ns` forms only name a namespace and its aliases.
import { qualify } from "../analyzer/resolve.ts";
import type { Analysis } from "../analyzer/scope.ts";
import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { type Form, itemsOf, type ListForm, nilForm, type SymbolForm } from "../reader/forms.ts";
import { readForms } from "../reader/reader.ts";

export interface TopLevel {
  readonly head: string;
  readonly form: ListForm;
  readonly analysis: Analysis;
}

export function readLibraryFile(
  source: Source,
  analysisFor: (ns: string, aliases: Map<string, string>) => Analysis,
): TopLevel[] {
  const tops: TopLevel[] = [];
  let analysis = analysisFor("clojure.core", aliasesOf(nilForm));
  const context = {
    currentNamespace: () => analysis.ns.name,
    resolveAlias: (alias: string) => analysis.ns.aliases.get(alias),
    qualify: (name: SymbolForm) => qualify(analysis, name),
  };
  for (const form of readForms(source, context)) {
    const [head, name] = itemsOf(form);
    if (form.kind !== "list" || head?.kind !== "symbol")
      throw new CompileError("expected a definition", form.span);
    if (head.name === "ns") analysis = analysisFor((name as SymbolForm).name, aliasesOf(form));
    else tops.push({ head: head.name, form, analysis });
  }
  return tops;
}

function aliasesOf(nsForm: Form): Map<string, string> {
  const aliases = new Map([["k", "jolt.kernel"]]);
  for (const [lib, , alias] of itemsOf(nsForm).flatMap(itemsOf).map(itemsOf)) {
    if (lib?.kind === "symbol" && alias?.kind === "symbol") aliases.set(alias.name, lib.name);
  }
  return aliases;
}
