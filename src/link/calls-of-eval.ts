// Finds where a program would call the compiler while it runs, which standalone output cannot do.

import type { Node } from "../analyzer/ast.ts";
import type { Environment } from "../analyzer/environment.ts";
import type { Library } from "../analyzer/globals.ts";
import { libraryTest } from "../analyzer/references.ts";
import { traitsOf } from "../analyzer/traits.ts";
import { children } from "../analyzer/walk.ts";
import type { Diagnostic, Span } from "../diagnostics/diagnostic.ts";
import type { Module } from "../load/module-recorder.ts";
import type { FoundSource } from "../load/search-path.ts";

/** Standalone output can do this too, but a session reads the file as it is by then. */
const reload = "clojure.core/reload-deferred";

function callsCompiler(id: string, library: Library): boolean {
  return id === reload || traitsOf(id, library).compiler !== undefined;
}

/** What changes `names` works without the compiler, but can change what later forms mean. */
const isSuspect = libraryTest(
  (id, library) => callsCompiler(id, library) || traitsOf(id, library).names !== undefined,
);

interface Statement {
  readonly module: Module;
  /** Set when it only defines this function or macro. */
  readonly defines: string | undefined;
  readonly isMacro: boolean;
  readonly mentions: Set<string>;
  readonly uses: { id: string; span: Span | undefined }[];
}

export interface CompilerUses {
  readonly warnings: Diagnostic[];
  /** True when running the program can reach one. */
  readonly needsCompiler: boolean;
}

export function findCompilerUses(
  modules: readonly Module[],
  env: Environment,
  hasErrors: boolean,
): CompilerUses {
  const { library } = env;
  const suspects = ({ items }: Module): boolean =>
    items.some((item) => item.kind === "statement" && isSuspect(item.node, library));
  if (!modules.some(suspects)) return { warnings: [], needsCompiler: false };
  const statements = modules.flatMap((module) =>
    module.items.flatMap((item) =>
      item.kind === "statement" ? [summarize(item.node, module, library)] : [],
    ),
  );
  const mentionsAny = (statement: Statement, test: (id: string) => boolean): boolean =>
    [...statement.mentions].some(test);
  const changesNames = (statement: Statement): boolean =>
    hasErrors && mentionsAny(statement, (id) => traitsOf(id, library).names !== undefined);
  const switchesNamespace = ({ defines, mentions }: Statement): boolean =>
    defines === undefined && [...mentions].some((id) => traitsOf(id, library).names === "switches");
  const matters = (statement: Statement): boolean =>
    statement.uses.length > 0 || changesNames(statement) || switchesNamespace(statement);

  const definitions = new Map<string | undefined, Statement[]>();
  for (const statement of statements)
    definitions.get(statement.defines)?.push(statement) ?? definitions.set(statement.defines, [statement]);
  const reach = (roots: readonly Statement[]): Set<Statement> => {
    const reached = new Set(roots);
    for (const { mentions } of reached)
      for (const id of mentions) for (const next of definitions.get(id) ?? []) reached.add(next);
    return reached;
  };
  const forMacros = reach(statements.filter(({ isMacro }) => isMacro));
  const loading = definitions.get(undefined) ?? [];
  const mains = statements.filter(({ defines }) => defines?.endsWith("/-main"));
  const callable = reach([
    ...loading,
    ...mains,
    ...statements.filter((statement) => !forMacros.has(statement)),
  ]);
  // Only what runs while the program loads can explain an error away.
  const direct = [...reach(hasErrors ? loading : [...loading, ...mains])];
  const reflects = direct.some((statement) =>
    mentionsAny(statement, (id) => env.global(id)?.reflects !== undefined),
  );
  return {
    warnings: statements
      .filter(
        (statement) => callable.has(statement) && !(statement.module.source as FoundSource).isDependency,
      )
      .flatMap(({ uses }) =>
        uses.filter(({ id }) => id !== reload).map(({ id, span }) => warningFor(id, span)),
      ),
    needsCompiler: (reflects && !hasErrors ? [...callable] : direct).some(
      (each) => !each.isMacro && matters(each),
    ),
  };
}

function summarize(root: Node, module: Module, library: Library): Statement {
  const isDefinition = root.op === "def" && root.init?.op === "fn" && !(root.meta && hasFunction(root.meta));
  const statement: Statement = {
    module,
    defines: isDefinition ? root.id : undefined,
    isMacro: root.op === "def" && root.macro === true,
    mentions: new Set(),
    uses: [],
  };
  const scan = (node: Node, outer: Span | undefined): void => {
    const span = ("span" in node && node.span) || outer;
    if (node.op === "global" || node.op === "var") statement.mentions.add(node.id);
    if (node.op === "global" && callsCompiler(node.id, library)) statement.uses.push({ id: node.id, span });
    if (node.op === "def" && node.meta) scan(node.meta, span);
    for (const child of children(node)) scan(child, span);
  };
  scan(root, undefined);
  return statement;
}

/** A test keeps its body in its var's metadata. */
function hasFunction(node: Node): boolean {
  return node.op === "fn" || children(node).some(hasFunction);
}

function warningFor(id: string, span: Span | undefined): Diagnostic {
  return {
    severity: "warning",
    message: `this use of ${id.replace("clojure.core/", "")} needs the compiler, so it throws in standalone output`,
    span,
    hint: "It works under jolt run, jolt repl and jolt test.",
  };
}
