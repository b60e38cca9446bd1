import type { SymbolForm } from "./forms.ts";

export interface ReadContext {
  currentNamespace(): string;
  resolveAlias(alias: string): string | undefined;
  /** How syntax-quote qualifies a symbol. It is not asked about auto-gensyms. */
  qualify(symbol: SymbolForm): SymbolForm;
}
