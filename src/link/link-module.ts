import type { ProgramAnalysis } from "../analysis/program-facts.ts";
import type { Node } from "../analyzer/ast.ts";
import type { Environment, NamespaceChange } from "../analyzer/environment.ts";
import type { Global } from "../analyzer/globals.ts";
import { ownerIdOf } from "../analyzer/globals.ts";
import { callCore } from "../analyzer/nodes.ts";
import { referencesOf } from "../analyzer/references.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { bindLateConstants, deferred } from "../ir/prepare/deferred-steps.ts";
import { keepWidths, type VarKinds, widthsSetup } from "../ir/prepare/keep-widths.ts";
import type { VarLinker } from "../ir/prepare/link-vars.ts";
import { timeFormatSetupFor } from "../ir/prepare/time-templates.ts";
import { ModuleCompiler } from "../janet/module.ts";
import type { BindingTable, ModuleBindings } from "../janet/module-bindings.ts";
import { changeNode } from "../janet/namespace-changes.ts";
import { standardLibrary } from "../library/built-library.ts";
import type { Item, Module } from "../load/module-recorder.ts";
import type { Inspector } from "../optimize/schedule.ts";
import { ImportPrefixes } from "./import-prefixes.ts";
import type { Place, StepMemo } from "./step-memo.ts";

/** What the modules of a program share while they are linked. */
export interface Linking {
  readonly env: Environment;
  readonly vars: VarLinker;
  readonly table: BindingTable;
  readonly analysis: ProgramAnalysis;
  readonly owners: Map<ModuleBindings, Module>;
  readonly memo: StepMemo | undefined;
  readonly isImportable: boolean;
  readonly optimize: boolean | undefined;
  readonly inspect: Inspector | undefined;
}

export interface LinkedModule {
  readonly module: Module;
  /** Linked statements, and the imports between them. */
  readonly steps: readonly (Node | Module)[];
  /** Where the definitions are written, by the index of their first step. */
  readonly origins: ReadonlyMap<number, Span>;
  readonly compiler: ModuleCompiler;
  readonly prefixes: ImportPrefixes;
  readonly place: Place;
  readonly linking: Linking;
}

/** What other modules' text can say about a module. */
export function publicName({ path, ns }: Module): string {
  return `${ns} ${path}`;
}

export class ModuleLinker {
  readonly resolve: (id: string) => Global;
  /** It grows with each item. */
  readonly linked: LinkedModule;
  readonly #vars: VarLinker;
  readonly #memo: StepMemo | undefined;
  readonly #steps: (Node | Module)[] = [];
  readonly #origins = new Map<number, Span>();
  #currentNs = "user";

  constructor(module: Module, linking: Linking) {
    const { env, vars, table, analysis, owners, memo, optimize, inspect } = linking;
    const prefixes = new ImportPrefixes(module);
    this.#vars = vars;
    this.#memo = memo;
    this.resolve = (id) => {
      const found = env.library.global(id) ?? module.globals.get(id) ?? env.global(id);
      memo?.noteResolved(id, found);
      return found as Global;
    };
    const compiler = new ModuleCompiler({
      library: env.library,
      vars,
      table,
      analysis,
      noteCopied: (id, init) => memo?.noteCopied(id, init),
      resolve: this.resolve,
      prefixFor: (bindings) => prefixes.of(owners.get(bindings) as Module),
      optimize,
      inspect,
    });
    const { bindings } = compiler;
    const place = { path: module.path, bindings, resolve: this.resolve };
    this.linked = { module, steps: this.#steps, origins: this.#origins, compiler, prefixes, place, linking };
    owners.set(bindings, module);
    memo?.introduce(bindings, publicName(module));
  }

  /** Gives the statements that the item adds. */
  link(item: Item): Node[] {
    const start = this.#steps.length;
    if (this.#steps.length === 0) {
      if (this.#vars.reflects === "library") this.#steps.push(callCore("register-library-once"));
      this.#steps.push(...widthsSetup(this.#vars.sight));
    }
    if (item.kind === "import") this.#steps.push(item.module);
    else if (item.kind === "statement") this.#addStatement(item.node);
    else if (this.#isKept(item.change)) {
      const node = changeNode(item.change);
      this.#steps.push(item.deferredBy === undefined ? node : deferred(item.deferredBy, node));
    }
    if (item.kind === "import" && this.#vars.keepsNames)
      this.#steps.push(changeNode({ kind: "enter", ns: this.#currentNs }));
    if (item.kind === "change" && item.change.kind === "enter") this.#currentNs = item.change.ns;
    return this.#steps.slice(start).filter((step) => "op" in step);
  }

  #addStatement(statement: Node): void {
    this.#steps.push(...timeFormatSetupFor(statement, standardLibrary()));
    const linked = this.#linkStatement(statement);
    const definition = referencesOf(statement).find(({ op }) => op === "def");
    if (definition?.op === "def" && definition.span && linked.length > 0)
      this.#origins.set(this.#steps.length, definition.span);
    this.#steps.push(...linked);
  }

  #linkStatement(statement: Node): Node[] {
    const varKinds: VarKinds = (id) => this.#vars.narrowKindOf(this.resolve(ownerIdOf(id)));
    const link = (): Node[] =>
      this.#vars
        .link(keepWidths(statement, this.#vars.sight, standardLibrary(), varKinds), this.resolve)
        .map((node) => bindLateConstants(node, standardLibrary()));
    return this.#memo ? this.#memo.link(this.linked.place, statement, link) : link();
  }

  #isKept(change: NamespaceChange): boolean {
    if (this.#vars.reflects) return true;
    // A name that is not mapped belongs to its own namespace anyway, unless core has it too.
    const isImplied =
      change.kind === "put" &&
      change.value === `${change.ns}/${change.key}` &&
      !this.resolve(`clojure.core/${change.key}`);
    return this.#vars.keepsNames && !isImplied;
  }
}
