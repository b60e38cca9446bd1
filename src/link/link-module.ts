// Links, optimises and writes one module of a program.
import { basename, posix } from "node:path";
import type { Node } from "../analyzer/ast.ts";
import type { Environment, NamespaceChange } from "../analyzer/environment.ts";
import type { Global } from "../analyzer/globals.ts";
import { ownerIdOf } from "../analyzer/globals.ts";
import { callCore } from "../analyzer/nodes.ts";
import { referencesOf } from "../analyzer/references.ts";
import type { Source, Span } from "../diagnostics/diagnostic.ts";
import { call, global, keyword, string, symbol } from "../janet/build.ts";
import { exportForms, offersVars } from "../janet/exports.ts";
import type { JanetForm } from "../janet/forms.ts";
import { ModuleCompiler } from "../janet/module.ts";
import type { BindingTable, ModuleBindings } from "../janet/module-bindings.ts";
import { unusedName } from "../janet/names.ts";
import { changeNode } from "../janet/namespace-changes.ts";
import { type Needs, needsOf } from "../janet/needs.ts";
import { sourceLines } from "../janet/sites.ts";
import { type CallPosition, emitTextWithPositions } from "../janet/text-emitter.ts";
import { standardLibrary } from "../library/built-library.ts";
import type { Item, Module } from "../load/module-recorder.ts";
import { bindLateConstants, deferred } from "../passes/deferred-steps.ts";
import { keepWidths, type VarKinds, widthsSetup } from "../passes/keep-widths.ts";
import type { VarLinker } from "../passes/link-vars.ts";
import { timeFormatSetupFor } from "../passes/time-templates.ts";
import type { Place, RenderMemo } from "./link-memo.ts";

/** Clojure file names have no hyphens where a namespace has them, so no module is likely to want this one. */
export const runtimePath = "jolt-runtime";

/** Prefixes that the runtime or Janet's own library uses. */
const reservedPrefixes =
  /^(clj|rt|jolt|kernel|array|buffer|string|table|tuple|math|os|int|fiber|file|[A-Z].*|clojure\..*)$/;

export interface RenderedModule {
  readonly text: string;
  readonly positions: readonly CallPosition[];
  readonly lineTable: string;
  readonly needs: Needs;
  readonly offersVars: boolean;
}

/** What the modules of a program share while they are rendered. */
export interface Linking {
  readonly env: Environment;
  readonly vars: VarLinker;
  readonly table: BindingTable;
  readonly owners: Map<ModuleBindings, Module>;
  readonly memo: RenderMemo | undefined;
  readonly isImportable: boolean;
  readonly optimize: boolean | undefined;
}

/** What other modules' text can say about a module. */
function publicName({ path, ns }: Module): string {
  return `${ns} ${path}`;
}

function nameInComment({ path }: Source): string {
  return basename(path).replace(/\p{Cc}/gu, " ");
}

function withOrigin(forms: JanetForm[], span: Span | undefined): JanetForm[] {
  const [first] = forms;
  if (!span || first?.kind !== "call") return forms;
  return forms.with(0, { ...first, comment: `${nameInComment(span.source)}:${span.line}` });
}

export class ModuleRenderer {
  readonly compiler: ModuleCompiler;
  readonly resolve: (id: string) => Global;
  readonly #module: Module;
  readonly #vars: VarLinker;
  readonly #memo: RenderMemo | undefined;
  readonly #isImportable: boolean;
  readonly #place: Place;
  readonly #prefixes = new Map<Module, string>();
  /** Linked statements, and the imports between them. */
  readonly #steps: (Node | Module)[] = [];
  /** Where the definitions are written, by the index of their first step. */
  readonly #origins = new Map<number, Span>();
  #currentNs = "user";
  #optimized: (Node[] | Module)[] = [];

  constructor(module: Module, { env, vars, table, owners, memo, isImportable, optimize }: Linking) {
    this.#isImportable = isImportable;
    this.#module = module;
    this.#vars = vars;
    this.#memo = memo;
    this.resolve = (id) => {
      const found = env.library.global(id) ?? module.globals.get(id) ?? env.global(id);
      memo?.noteResolved(id, found);
      return found as Global;
    };
    this.compiler = new ModuleCompiler({
      library: env.library,
      vars,
      table,
      resolve: this.resolve,
      prefixFor: (bindings) => this.#prefix(owners.get(bindings) as Module),
      optimize,
    });
    const { bindings } = this.compiler;
    this.#place = { path: module.path, bindings, resolve: this.resolve };
    owners.set(bindings, module);
    memo?.introduce(bindings, publicName(module));
  }

  link(item: Item): void {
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
  }

  #addStatement(statement: Node): void {
    this.#steps.push(...timeFormatSetupFor(statement));
    const linked = this.#linked(statement);
    const definition = referencesOf(statement).find(({ op }) => op === "def");
    if (definition?.op === "def" && definition.span && linked.length > 0)
      this.#origins.set(this.#steps.length, definition.span);
    this.#steps.push(...linked);
  }

  #linked(statement: Node): Node[] {
    const varKinds: VarKinds = (id) => this.#vars.narrowKindOf(this.resolve(ownerIdOf(id)));
    const link = (): Node[] =>
      this.#vars
        .link(keepWidths(statement, this.#vars.sight, standardLibrary(), varKinds), this.resolve)
        .map((node) => bindLateConstants(node, standardLibrary()));
    return this.#memo ? this.#memo.link(this.#place, statement, link) : link();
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

  optimize(): void {
    if (this.#memo) this.#memo.optimize(this.#place, this.#contents(), () => this.#optimize());
    else this.#optimize();
  }

  render(): RenderedModule {
    return this.#memo ? this.#memo.lower(this.#place, () => this.#render()) : this.#render();
  }

  /** All that the module's text depends on, apart from the globals that it resolves. */
  #contents(): unknown {
    const { source, aliases, globals } = this.#module;
    const steps = this.#steps.map((step) => ("op" in step ? step : publicName(step)));
    return [source.path, source.text, [...aliases], [...globals.keys()], steps];
  }

  #render(): RenderedModule {
    const { path, source } = this.#module;
    const forms = this.#lower();
    const header = `# Generated by Jolt from ${nameInComment(source)}.\n\n`;
    const { text, positions } = emitTextWithPositions(header, forms);
    return {
      text,
      positions,
      lineTable: sourceLines(path, positions),
      needs: needsOf(forms, standardLibrary()),
      offersVars: this.#offersVars(),
    };
  }

  #offersVars(): boolean {
    return this.#isImportable && offersVars(this.#module.globals.values(), this.compiler.bindings);
  }

  #optimize(): void {
    const groups = this.compiler.optimize(this.#steps.filter((step) => "op" in step)).values();
    this.#optimized = this.#steps.map((step) => ("op" in step ? (groups.next().value as Node[]) : step));
  }

  #lower(): JanetForm[] {
    const imported = new Set<Module>();
    const importOf = (module: Module): JanetForm[] => {
      if (imported.has(module)) return [];
      imported.add(module);
      return [call(global("import"), this.#pathTo(module.path), keyword("as"), symbol(this.#prefix(module)))];
    };
    const explicit = new Set(this.#steps.filter((step) => "items" in step));
    const body = this.#optimized.flatMap((step, index) => {
      if (!Array.isArray(step)) return importOf(step);
      const forms = step.flatMap((node) => this.compiler.lower(node));
      // A macro may mention a namespace that this file does not require itself.
      const implicit = [...this.#prefixes.keys()].filter((module) => !explicit.has(module));
      return [...implicit.flatMap(importOf), ...withOrigin(forms, this.#origins.get(index))];
    });
    return [
      call(global("use"), this.#pathTo(runtimePath)),
      call(global("jolt/script"), string(this.#module.path)),
      ...(this.#offersVars() ? [call(global("jolt/offer-values"))] : []),
      ...body,
      ...(this.#isImportable ? exportForms(this.#module.globals.values(), this.compiler.bindings) : []),
    ];
  }

  #prefix(module: Module): string {
    let prefix = this.#prefixes.get(module);
    if (prefix === undefined) {
      const wanted = this.#module.aliases.get(module.ns ?? "") ?? module.ns?.split(".").at(-1) ?? module.path;
      const taken = new Set(this.#prefixes.values());
      prefix = unusedName(
        reservedPrefixes.test(wanted) ? `my-${wanted}` : wanted,
        (name) => taken.has(name) || /^(nil|true|false)$/.test(name),
      );
      this.#prefixes.set(module, prefix);
    }
    return prefix;
  }

  #pathTo(target: string): JanetForm {
    // Folders are compared apart from the file, as `a/b` may be both a module and a folder.
    const folder = posix.relative(posix.dirname(`/${this.#module.path}`), posix.dirname(`/${target}`));
    const relative = posix.join(folder, posix.basename(target));
    const path = relative.startsWith("../") ? relative : `./${relative}`;
    return /^[\w./-]+$/.test(path) ? symbol(path) : string(path);
  }
}
