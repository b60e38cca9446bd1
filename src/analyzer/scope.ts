import { CompileError, type Diagnostic, type Span } from "../diagnostics/diagnostic.ts";
import type { Form, ListForm, SymbolForm, TaggedForm } from "../reader/forms.ts";
import type { Node } from "./ast.ts";
import type { Environment, Namespace } from "./environment.ts";
import type { Global } from "./globals.ts";

/** How the analyzer reaches the interpreter. */
export interface Expander {
  /** `twin` is the id of a macro of the library's that does the work in its name. */
  expandMacro(macro: Global, form: ListForm, scope: Scope, twin?: string): Form;
  /** Undefined when the tag has no reader. */
  readTagged(form: TaggedForm): Form | undefined;
  /** Why a regular expression is malformed, if it is. */
  regexProblem(pattern: string): string | undefined;
  /** The positions of these keys, in the order in which a hash map has them. */
  hashOrder(keys: readonly Form[]): number[];
}

export interface Analysis {
  readonly env: Environment;
  readonly expander: Expander;
  readonly ns: Namespace;
  /** Library code sees private vars, primitives, and every class by its short name. */
  readonly inLibrary: boolean;
  readonly inDependency?: boolean | undefined;
  /** A `def` whose value needs the JVM fails where it is read. */
  readonly defersFailures?: boolean | undefined;
  /** A faulty subform is reported and stands for nil, so that the rest of its form is checked too. */
  readonly recovers?: boolean | undefined;
  /** Takes a problem that need not stop the analysis. */
  report(diagnostic: Diagnostic): void;
}

export interface LexicalName {
  readonly symbol: SymbolForm;
  /** A local, or a slot of `this` for a field. */
  readonly node: Node;
  readonly assignable?: boolean | undefined;
  /** The id of the library class that it is hinted with. */
  readonly hint?: string | undefined;
  /** The hint on a `let` local, which arithmetic converts it to. */
  readonly numberHint?: string | undefined;
  /** What `let` or `loop` binds it to. */
  readonly init?: Node | undefined;
  readonly outer: LexicalName | undefined;
}

export interface Scope {
  readonly analysis: Analysis;
  readonly names: LexicalName | undefined;
  /** How many values a `recur` takes here, or why there can be none. */
  readonly recur: number | "not-tail" | "across-try";
  /** The nearest source text: where an error in macro-made code is shown. */
  readonly span: Span | undefined;
}

export type SpecialForm = (form: ListForm, scope: Scope) => Node;

export function topScope(analysis: Analysis, span?: Span): Scope {
  return { analysis, names: undefined, recur: "not-tail", span };
}

export function atSpan({ analysis, names, recur }: Scope, span: Span): Scope {
  return { analysis, names, recur, span };
}

export function withRecur({ analysis, names, span }: Scope, recur: Scope["recur"]): Scope {
  return { analysis, names, recur, span };
}

export function nonTail(scope: Scope): Scope {
  return typeof scope.recur === "number" ? withRecur(scope, "not-tail") : scope;
}

/** Every name that a local has had. Most symbols are none of them, and need no search through a long scope. */
const localNames = new Set<string>();

export function withName(
  { analysis, names: outer, recur, span }: Scope,
  { symbol, node, assignable, hint, numberHint, init }: Omit<LexicalName, "outer">,
): Scope {
  localNames.add(symbol.name);
  return { analysis, names: { symbol, node, assignable, hint, numberHint, init, outer }, recur, span };
}

export function findName(scope: Scope, symbol: SymbolForm): LexicalName | undefined {
  if (symbol.ns !== undefined || !localNames.has(symbol.name)) return undefined;
  let name = scope.names;
  while (name && name.symbol.name !== symbol.name) name = name.outer;
  return name;
}

export function fail(scope: Scope, form: Form | undefined, message: string, hint?: string): never {
  throw new CompileError(message, form?.span ?? scope.span, hint);
}

export function warn(scope: Scope, form: Form, message: string, hint?: string): void {
  scope.analysis.report({ severity: "warning", message, span: form.span ?? scope.span, hint });
}

export function plainSymbol(scope: Scope, form: Form | undefined, role: string): SymbolForm {
  if (form?.kind !== "symbol") return fail(scope, form, `${role} must be a symbol`);
  if (form.ns !== undefined) {
    fail(
      scope,
      form,
      `${role} cannot be qualified: ${form.ns}/${form.name}`,
      `In a macro, write ${form.name}#.`,
    );
  }
  return form;
}
