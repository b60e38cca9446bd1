import { analyze, macroexpandOnce } from "../analyzer/analyze.ts";
import type { Node } from "../analyzer/ast.ts";
import { analyzeMethod, type Field } from "../analyzer/deftype.ts";
import { Environment, type Namespace } from "../analyzer/environment.ts";
import {
  classIndex,
  type Global,
  hostClassIndex,
  isPartId,
  type Library,
  type Primitive,
  partId,
  shortClassName,
} from "../analyzer/globals.ts";
import { memberIndex } from "../analyzer/library-members.ts";
import { doNode, nilNode, selector } from "../analyzer/nodes.ts";
import { resolveClassName, resolveVar } from "../analyzer/resolve.ts";
import { type Analysis, topScope } from "../analyzer/scope.ts";
import { CompileError, type Diagnostic, type Source } from "../diagnostics/diagnostic.ts";
import { MacroExpander } from "../interpreter/expander.ts";
import type { CompilerServices } from "../interpreter/kernel/compiler.ts";
import { Runtime } from "../interpreter/runtime.ts";
import { FatalCompileError } from "../interpreter/uncatchable.ts";
import { type Form, hasFlag, itemsOf, type ListForm, nilForm, type SymbolForm } from "../reader/forms.ts";
import { type ClassDefinition, ClassHierarchy, isEverPresent, parseClass } from "./classes.ts";
import { type Definition, describeGlobal, methodArities, parseDefinition } from "./definitions.ts";
import { type JvmVar, standInSource } from "./jvm-vars.ts";
import { readLibraryFile, type TopLevel } from "./library-file.ts";
import { parsePrimitive } from "./primitives.ts";
import { SlotNames } from "./slot-names.ts";
import { templateForms } from "./templates.ts";
import { readTraits } from "./traits.ts";
import { describedVarCode, varCode } from "./var-code.ts";

const definers = new Set(["def", "defn", "defn-", "defmacro"]);

/** The library read from source. Each definition is analysed when it is first asked for. */
export class SourceLibrary implements Library {
  readonly diagnostics: Diagnostic[] = [];
  readonly globals = new Map<string, Global>();
  readonly namespaces = new Map<string, Map<string, string>>();
  readonly primitives = new Map<string, Primitive>();
  readonly definitions = new Map<string, Definition>();
  readonly env: Environment;
  readonly runtime: Runtime;
  readonly #makers = new Map<string, () => Node>();
  readonly #templateIds = new Set<string>();
  readonly #setups = new Map<string, (() => Node)[]>();
  readonly #code = new Map<string, Node>();
  readonly #inProgress: string[] = [];
  readonly #jvmVars: ReadonlyMap<string, JvmVar>;
  #expander: MacroExpander | undefined;
  #slotNames: SlotNames | undefined;

  constructor(sources: readonly Source[], jvmVars: ReadonlyMap<string, JvmVar>) {
    this.#jvmVars = jvmVars;
    this.#table("clojure.core");
    this.env = new Environment(this, { sharesLibraryTables: true });
    // Syntax-quote is resolved while reading, so the first reading only collects the names.
    this.#index(sources);
    this.diagnostics.length = 0;
    this.#makers.clear();
    const expandable = this.#index(sources);
    this.runtime = new Runtime(this.env, {} as CompilerServices);
    this.#expander = new MacroExpander(this.runtime, {
      analysis: () => (expandable[0] as TopLevel).analysis,
    });
    for (const top of expandable) this.#guarded(() => this.#expand(top));
    for (const [id, steps] of this.#setups)
      this.#makers.set(partId(id, "setup"), () => doNode(steps.map((step) => step())));
    // Analysed first, the library cannot come to lean on a stand-in.
    for (const id of this.codeIds()) this.code(id);
    const absent = [...jvmVars].filter(([id]) => !this.globals.has(id)).map(([, each]) => each);
    this.#index([standInSource(absent)]);
  }

  get slotNames(): SlotNames {
    return this.#slotNames as SlotNames;
  }

  global(id: string): Global | undefined {
    return this.globals.get(id);
  }

  namespace(name: string): ReadonlyMap<string, string> | undefined {
    return this.namespaces.get(name);
  }

  primitive(name: string): Primitive | undefined {
    return this.primitives.get(name);
  }

  /** Of the code that can run. */
  codeIds(): string[] {
    return [...this.#makers.keys()].filter((id) => !this.#templateIds.has(id));
  }

  templateIds(): string[] {
    return [...this.#templateIds].filter(isPartId);
  }

  code(id: string): Node | undefined {
    const maker = this.#makers.get(id);
    if (this.#code.has(id) || !maker) return this.#code.get(id);
    if (this.#inProgress.includes(id)) {
      const cycle = [...this.#inProgress.slice(this.#inProgress.indexOf(id)), id].join(" → ");
      throw new FatalCompileError(`a definition is needed to expand its own source: ${cycle}`);
    }
    this.#inProgress.push(id);
    const code = this.#guarded(maker) ?? nilNode;
    this.#inProgress.pop();
    this.#code.set(id, code);
    return code;
  }

  #guarded<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      this.diagnostics.push(error.diagnostic);
      return undefined;
    }
  }

  #table(name: string): Map<string, string> {
    const table = this.namespaces.get(name) ?? new Map<string, string>();
    this.namespaces.set(name, table);
    return table;
  }

  /** Returns the forms that only a macro can take apart. */
  #index(sources: readonly Source[]): TopLevel[] {
    const tops = sources.flatMap(
      (source) =>
        this.#guarded(() => readLibraryFile(source, (ns, aliases) => this.#analysisFor(ns, aliases))) ?? [],
    );
    const hierarchy = this.#indexClasses(
      tops.filter(({ head }) => head === "defclass" || head === "definterface"),
    );
    this.#slotNames ??= new SlotNames(
      tops.filter(({ head }) => head === "defslots").map(({ form }) => form),
      (name) => this.globals.get(this.#table(classIndex).get(name) ?? "")?.class?.fields,
    );
    return tops
      .filter(({ head }) => head !== "defslots")
      .flatMap((top) => this.#guarded(() => ({ ...top, form: this.slotNames.inForm(top.form) })) ?? [])
      .filter((top) => this.#guarded(() => !this.#indexForm(top, hierarchy)));
  }

  #analysisFor(name: string, aliases: Map<string, string>): Analysis {
    const ns: Namespace = { name, mappings: this.#table(name), aliases, imports: new Map() };
    const expander = (): MacroExpander => this.#expander as MacroExpander;
    return {
      env: this.env,
      ns,
      inLibrary: true,
      get expander() {
        return expander();
      },
      report: (diagnostic) => this.diagnostics.push({ ...diagnostic, severity: "error" }),
    };
  }

  #indexClasses(tops: readonly TopLevel[]): ClassHierarchy {
    const definitions = new Map<string, ClassDefinition>();
    for (const { head, form } of tops) {
      const definition = parseClass(head, form);
      const id = definition.name.name;
      const short = hasFlag(definition.name.meta, "full-name") ? id : shortClassName(id);
      if ((this.#table(classIndex).get(short) ?? id) !== id || definitions.has(id))
        this.#duplicate(short, form);
      definitions.set(id, definition);
      this.#table(classIndex).set(short, id);
      if (isEverPresent(definition)) this.#table(hostClassIndex).set(short, id);
    }
    const hierarchy = new ClassHierarchy(definitions, this.#table(classIndex));
    const sound = [...definitions.keys()].filter((id) => this.#guarded(() => hierarchy.ancestors(id)));
    for (const id of sound) {
      this.globals.set(id, {
        id,
        ns: "",
        name: shortClassName(id),
        library: true,
        class: hierarchy.shape(id),
        reducible: hasFlag(definitions.get(id)?.name.meta, "reducible") || undefined,
        traits: readTraits(definitions.get(id)?.name.meta, undefined),
      });
      this.#makers.set(id, () => hierarchy.code(id));
    }
    return hierarchy;
  }

  #listMember(classId: string, name: string): void {
    const members = new Set(this.#table(memberIndex).get(classId)?.split(" "));
    this.#table(memberIndex).set(classId, [...members.add(name)].join(" "));
  }

  #duplicate(id: string, form: Form): void {
    this.diagnostics.push({ severity: "error", message: `${id} is defined twice`, span: form.span });
  }

  #define(id: string, form: Form, maker: () => Node): void {
    if (this.#makers.has(id)) this.#duplicate(id, form);
    this.#makers.set(id, maker);
  }

  #classId(name: string, form: Form, analysis: Analysis): string {
    const id = resolveClassName(analysis, name);
    if (id === undefined || !this.globals.has(id))
      throw new CompileError(`there is no class ${name}`, form.span);
    return id;
  }

  /** False for a form that has to be expanded. */
  #indexForm({ head, form, analysis }: TopLevel, hierarchy: ClassHierarchy): boolean {
    const name = form.items[1] as SymbolForm;
    if (definers.has(head)) this.#indexDefinition(head, form, analysis);
    else if (head === "defprimitive") this.primitives.set(name.name, parsePrimitive(name.name, form));
    else if (head === "extend-class") this.#indexMethods(name, form.items.slice(2), [], analysis);
    else if (head === "defclass" || head === "definterface") {
      this.#indexMethods(name, parseClass(head, form).methods, hierarchy.fields(name.name), analysis);
    } else {
      const methods = head === "defprotocol" ? form.items.slice(2).map((spec) => itemsOf(spec)[0]) : [];
      for (const defined of head === "defmulti" || head === "defprotocol" ? [name, ...methods] : []) {
        if (defined?.kind !== "symbol") continue;
        const id = `${analysis.ns.name}/${defined.name}`;
        analysis.ns.mappings.set(defined.name, id);
        const reducible = hasFlag(defined.meta, "reducible") || undefined;
        this.globals.set(id, { id, ns: analysis.ns.name, name: defined.name, library: true, reducible });
      }
      return false;
    }
    return true;
  }

  #indexMethods(
    owner: SymbolForm,
    methods: readonly Form[],
    fields: readonly Field[],
    analysis: Analysis,
  ): void {
    const id = this.#classId(owner.name, owner, analysis);
    for (const method of methods.flatMap(methodArities)) {
      const [name, params] = method.items as [SymbolForm, Form];
      this.#listMember(id, `.${name.name}`);
      const methodId = partId(id, selector(name.name, itemsOf(params).length));
      this.#define(methodId, method, () => analyzeMethod(method, fields, id, topScope(analysis)).fn);
    }
  }

  #indexDefinition(head: string, form: ListForm, analysis: Analysis): void {
    const definition = parseDefinition(head, form);
    const { name, init } = definition;
    const ns = name.ns === undefined ? analysis.ns.name : this.#classId(name.ns, name, analysis);
    const id = `${ns}/${name.name}`;
    const global = describeGlobal(id, ns, definition);
    global.traits = readTraits(definition.meta, this.#jvmVars.get(id));
    const scope = topScope(analysis, form.span);
    this.globals.set(id, global);
    this.#define(id, form, () => {
      const code = analyze(init ?? nilForm, scope);
      return code.op === "fn" ? { ...code, label: id } : code;
    });
    this.definitions.set(id, definition);
    for (const [template, written] of templateForms(definition)) {
      global.templates = { ...global.templates, [template]: true };
      this.#templateIds.add(partId(id, template));
      this.#makers.set(partId(id, template), () => analyze(written, scope));
    }
    if (global.isTemplate) this.#templateIds.add(id);
    if (name.ns !== undefined) this.#listMember(ns, name.name);
    if (name.ns === undefined) analysis.ns.mappings.set(name.name, id);
    // A static field has a var only if it can be assigned.
    else if (!global.dynamic) return;
    if (global.isTemplate) return;
    this.#makers.set(partId(id, "var"), () => varCode(global, definition));
    this.#makers.set(partId(id, "described-var"), () =>
      describedVarCode(id, definition, this.#jvmVars.get(id), scope),
    );
  }

  /** Definitions in the expansion are indexed. The other forms set up the var that the form names first. */
  #expand({ form, analysis }: TopLevel): void {
    const scope = topScope(analysis, form.span);
    this.env.current = analysis.ns.name;
    const name = form.items[1] as SymbolForm;
    const owner = resolveVar(analysis, name) ?? this.globals.get(resolveClassName(analysis, name.name) ?? "");
    if (!owner) throw new CompileError("this form extends neither a var nor a class", form.span);
    const place = (piece: Form): void => {
      const [head, ...rest] = itemsOf(piece);
      if (piece.kind !== "list" || head?.kind !== "symbol" || head.name === "var" || head.name === "quote")
        return;
      const expanded = definers.has(head.name) ? piece : macroexpandOnce(piece, scope);
      if (head.name === "do") rest.forEach(place);
      else if (expanded !== piece) place(expanded);
      else if (!definers.has(head.name)) {
        this.#setups.set(owner.id, [...(this.#setups.get(owner.id) ?? []), () => analyze(piece, scope)]);
      } else if (rest.length > 1) this.#indexDefinition(head.name, { ...piece, span: form.span }, analysis);
    };
    place(form);
  }
}
