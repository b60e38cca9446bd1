// The top-level forms so far, indexed by what they define, change and mention.
import type { Node } from "../../analyzer/ast.ts";
import type { Environment } from "../../analyzer/environment.ts";
import type { Library } from "../../analyzer/globals.ts";
import { isNarrowLookup, soughtName } from "../../analyzer/lookups.ts";
import { calledId, coreId, quotedSymbol } from "../../analyzer/nodes.ts";
import { libraryTest, referencesOf, referenceTest } from "../../analyzer/references.ts";
import { changesDispatch, changesVar, makesState, writesFile } from "../../analyzer/state-changes.ts";
import { calledTraits, functionsReading, type Traits, traitsOf } from "../../analyzer/traits.ts";
import { children, contains } from "../../analyzer/walk.ts";
import type { Span } from "../../diagnostics/diagnostic.ts";
import { type Write, writesOf } from "./writes.ts";

export interface TopForm {
  readonly index: number;
  readonly node: Node;
  readonly span: Span | undefined;
  /** The namespace that is current when it runs. */
  readonly ns: string;
  /** The globals that it defines, or extends as a multimethod, protocol or class. Their users may run its code. */
  readonly provides: readonly string[];
}

/** Stand for the target of a change when that is computed. */
const someVar = "some var";
const someDispatcher = "some dispatcher";
/** Stands for every var of a name. */
const named = (name: string): string => `named ${name}`;
/** Stands for the metadata of a var. */
const metaOf = (target: string): string => `metadata of ${target}`;
/** Stand for a var of a computed name: in a given namespace, in the current one, or in any. */
const someNameIn = (ns: string): string => `some name in ${ns}`;
const someNameHere = someNameIn("*ns*");
const someName = "some name";
const someFile = "some file";

export const hierarchyReader = "clojure.lang.MultiFn/new";

/** What changes the library's own state counts as changing the functions that read it. */
function readersOf({ changes }: Traits, library: Library): string[] | undefined {
  return changes && functionsReading(changes, library);
}

const mayChangeGlobals = referenceTest<Library>((node, statement, library) => {
  if (node.op !== "global") return node !== statement;
  const traits = traitsOf(node.id, library);
  return (
    changesVar(traits) ||
    changesDispatch(traits) ||
    readersOf(traits, library) !== undefined ||
    writesFile(traits)
  );
});

const looksUpVar = libraryTest(
  (id, library) => traitsOf(id, library).findsVars !== undefined || isNarrowLookup(id),
);

export function isFunctionDefinition(node: Node): boolean {
  return node.op === "def" && (node.init === undefined || node.init.op === "fn");
}

export function isMacroDefinition(node: Node): boolean {
  return node.op === "def" && node.macro === true;
}

function changedVar(call: Node): string[] {
  const [, target, name] = children(call);
  if (calledId(call) === coreId("intern")) {
    const text = quotedSymbol(name)?.name;
    if (text !== undefined) return [named(text)];
    if (target?.op === "global" && target.id === coreId("*ns*")) return [someNameHere];
    const ns = quotedSymbol(target)?.name;
    return [ns === undefined ? someName : someNameIn(ns)];
  }
  if (target?.op === "var") return [target.id];
  const sought = target && soughtName(target.op === "do" ? (target.body.at(-1) as Node) : target);
  return [sought === undefined ? someVar : named(sought)];
}

/** The globals that the node itself adds methods to. */
function extended(node: Node, library: Library): string[] {
  const isMethod = node.op === "primitive" && node.name === "add-method";
  if (!("args" in node) || !(isMethod || changesDispatch(calledTraits(node, library)))) return [];
  const targets = calledId(node) === coreId("extend") ? node.args : node.args.slice(0, 1);
  return targets.flatMap((arg) =>
    arg.op === "global" ? [arg.id] : arg.op === "local" ? [someDispatcher] : [],
  );
}

function changed(node: Node, library: Library): readonly string[] {
  if (node.op === "global") {
    const traits = traitsOf(node.id, library);
    return readersOf(traits, library) ?? (writesFile(traits) ? [someFile] : []);
  }
  if (node.op === "method" && /^(bind|alter)Root$/.test(node.name))
    return node.args[0]?.op === "var" ? [node.args[0].id] : [];
  return changesVar(calledTraits(node, library)) ? changedVar(node) : [];
}

const isSure = (write: Write): boolean => !write.isDoubtful;

function append<Item>(index: Map<string, Item[]>, id: string, item: Item): void {
  const items = index.get(id);
  if (!items) index.set(id, [item]);
  else if (items.at(-1) !== item) items.push(item);
}

export class FormGraph {
  readonly forms: TopForm[] = [];
  readonly #env: Environment;
  /** By global: the forms that define, extend or alter it when they run. */
  readonly #builders = new Map<string, TopForm[]>();
  /** By global: the forms that hold a function which does. */
  readonly #alterers = new Map<string, TopForm[]>();
  /** By global, for the first `#indexed` forms. */
  readonly #mentioners = new Map<string, TopForm[]>();
  readonly #lookers: TopForm[] = [];
  #indexed = 0;

  constructor(env: Environment) {
    this.#env = env;
  }

  /** Also gives the globals that the form may change. */
  add(node: Node, span: Span | undefined): { form: TopForm; changes: string[] } {
    const { library } = this.#env;
    const provides: string[] = [];
    const form: TopForm = { index: this.forms.length, node, span, ns: this.#env.current, provides };
    this.forms.push(form);
    const changes: string[] = [];
    if (looksUpVar(node, library) && !isMacroDefinition(node) && writesOf(node, library).some(isSure))
      this.#lookers.push(form);
    const isSimple = !mayChangeGlobals(node, library);
    const scan = (inner: Node, isDeferred: boolean): void => {
      const built = inner.op === "def" ? [inner.id] : extended(inner, library);
      if (!isDeferred) provides.push(...built);
      for (const id of [...built, ...changed(inner, library)]) {
        append(isDeferred ? this.#alterers : this.#builders, id, form);
        changes.push(id);
      }
      if (calledTraits(inner, library).changes === "metadata")
        for (const id of changedVar(inner))
          append(isDeferred ? this.#alterers : this.#builders, metaOf(id), form);
      if (isSimple && (inner.op === "fn" || inner.op === "def")) return;
      for (const child of children(inner)) scan(child, isDeferred || inner.op === "fn");
    };
    scan(node, false);
    // What is changed by a name or through a local is among what the form mentions, if it can be told at all.
    if (!isFunctionDefinition(node) && [someVar, someDispatcher].some((id) => this.#isChanged(id)))
      changes.push(...referencesOf(node).flatMap(({ id }) => (this.#env.library.global(id) ? [] : [id])));
    return { form, changes: changes.flatMap((id) => this.#idsFor(id)) };
  }

  #idsFor(target: string): string[] {
    if (!target.startsWith(named(""))) return [target];
    return this.#env.namespaceNames().map((ns) => `${ns}/${target.slice(named("").length)}`);
  }

  #isChanged(id: string): boolean {
    return this.#builders.has(id) || this.#alterers.has(id);
  }

  forget(id: string): void {
    this.#builders.delete(id);
  }

  builders(id: string): readonly TopForm[] {
    return this.#builders.get(id) ?? [];
  }

  /** The forms other than its builders that may change a global, and the functions that they do it with. */
  changers(id: string): TopForm[] {
    const direct = this.#alterers.has(id) ? this.reaching(this.#alterers.get(id) ?? []) : [];
    if (this.#env.library.global(id)) return direct;
    const global = this.#env.global(id);
    const isDispatcher = global?.protocol === true || global?.plainValue === false;
    return [
      ...direct,
      ...this.#changing(named(global?.name ?? "")),
      // Reading a macro to call it must not run the program.
      ...(global && !global.macro ? this.interning(global.ns) : []),
      ...this.#among(someVar, () => this.#takingVar(id, global?.macro !== true)),
      ...(isDispatcher ? this.#among(someDispatcher, () => this.mentioning(id)) : []),
    ];
  }

  /** The forms that may change the metadata of a var, and the functions that they do it with. */
  metadataChangers(id: string): TopForm[] {
    return [
      ...[id, named(this.#env.global(id)?.name ?? "")].flatMap((target) => this.#changing(metaOf(target))),
      ...this.#among(metaOf(someVar), () => this.#takingVar(id, true)),
    ];
  }

  /** The forms that may intern a computed name in a namespace, and the functions that they do it with. */
  interning(ns: string): TopForm[] {
    return [
      ...[someName, someNameIn(ns)].flatMap((target) => this.#changing(target)),
      ...this.#changing(someNameHere).filter((form) => form.ns === ns),
    ];
  }

  #takingVar(id: string, orFinding: boolean): TopForm[] {
    const naming = this.mentioning(id).filter(({ node }) =>
      referencesOf(node).some((reference) => reference.op === "var" && reference.id === id),
    );
    if (!orFinding) return naming;
    const listers = functionsReading("mappings", this.#env.library) ?? [];
    return [...naming, ...this.lookingUp(id), ...listers.flatMap((lister) => this.mentioning(lister))];
  }

  /** The forms that change a computed target, and can run the code of those that mention the real one. */
  #among(target: string, mentions: () => readonly TopForm[]): TopForm[] {
    if (!this.#isChanged(target)) return [];
    const mentioning = new Set(this.reaching(mentions()));
    return mentioning.size === 0 ? [] : this.#changing(target).filter((form) => mentioning.has(form));
  }

  #changing(target: string): TopForm[] {
    if (!this.#isChanged(target)) return [];
    return [...this.builders(target), ...this.reaching(this.#alterers.get(target) ?? [])];
  }

  /** The forms that may write a file, and the functions that they do it with. */
  fileWriters(): TopForm[] {
    return this.#changing(someFile);
  }

  mentioning(id: string): readonly TopForm[] {
    for (; this.#indexed < this.forms.length; this.#indexed++) {
      const form = this.forms[this.#indexed] as TopForm;
      // A definition gives its own var back, which is no use of it.
      const defined = new Set<string>();
      for (const { op, id: mentioned } of referencesOf(form.node))
        if (op === "def") defined.add(mentioned);
        else if (op === "global" || !defined.delete(mentioned)) append(this.#mentioners, mentioned, form);
    }
    return this.#mentioners.get(id) ?? [];
  }

  /** The forms that change something, and may find the var by its name. */
  lookingUp(id: string): TopForm[] {
    const name = this.#env.global(id)?.name;
    const findsIt = (node: Node): boolean =>
      soughtName(node) === name ||
      (node.op === "global" && traitsOf(node.id, this.#env.library).findsVars !== undefined);
    return this.#lookers.filter(({ node }) => contains(node, findsIt));
  }

  /** The forms that can call a global. One that does so as it loads does not make its own users callers. */
  calling(id: string): TopForm[] {
    const isIt = (node: Node): boolean => (node.op === "global" || node.op === "var") && node.id === id;
    const keepsIt = (node: Node): boolean =>
      node.op === "fn"
        ? contains(node, isIt)
        : isIt(node) || (calledId(node) === id ? children(node).slice(1) : children(node)).some(keepsIt);
    const forms = this.mentioning(id);
    return [...forms, ...this.reaching(forms.filter(({ node }) => keepsIt(node)))];
  }

  /** These forms, and those that can run their code. No form runs a macro's. */
  reaching(forms: readonly TopForm[]): TopForm[] {
    const reaching = new Set(forms);
    const followed = new Set<string>();
    for (const { node, provides } of reaching) {
      if (isMacroDefinition(node)) continue;
      for (const id of provides) {
        if (followed.has(id) || this.#env.library.global(id)) continue;
        followed.add(id);
        for (const form of this.mentioning(id)) reaching.add(form);
      }
    }
    return [...reaching];
  }

  /** True when the code, or that of a global which it can reach, makes a change that `matters`. */
  mayWrite(root: Node, matters: (write: Write) => boolean = isSure): boolean {
    const { library } = this.#env;
    const code = new Set([root]);
    const followed = new Set<string>();
    for (const node of code) {
      if (writesOf(node, library).some(matters)) return true;
      for (const { op, id } of referencesOf(node)) {
        if (op === "def" || followed.has(id) || this.#env.library.global(id)) continue;
        followed.add(id);
        for (const form of [...this.builders(id), ...(this.#alterers.get(id) ?? [])])
          for (const part of codeOf(form.node, library)) code.add(part);
      }
    }
    return false;
  }

  /** True when the global only ever holds an object that its own definition has made. */
  ownsItsObject(id: string): boolean {
    const [{ node } = { node: undefined }, other] = this.builders(id);
    if (other || node?.op !== "def" || this.#alterers.has(id)) return false;
    return node.init !== undefined && makesState(calledId(node.init) ?? "", this.#env.library);
  }

  /** True for a class of the program's that assigns to a field. In a collection, such a field is a cache. */
  hasMutableFields(classId: string): boolean {
    const assigns = (node: Node): boolean => node.op === "primitive" && node.name === "aset";
    const env = this.#env;
    if (env.library.global(classId) || env.global(classId)?.class?.ancestors.some(isValueInterface))
      return false;
    return this.builders(classId).some(({ node }) => contains(node, assigns));
  }
}

function isValueInterface(id: string): boolean {
  return id === "clojure.lang.IPersistentCollection" || id === "clojure.lang.IHashEq";
}

/** What a declaration gives its target to run, without the declaration itself. */
function codeOf(node: Node, library: Library): readonly Node[] {
  return "args" in node && extended(node, library).length > 0 ? node.args : [node];
}
