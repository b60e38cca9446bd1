// Makes vars explicit. Afterwards a `global` is a plain host binding, and a `def` a plain store to one.
import type { DefNode, InvokeNode, Node } from "../../analyzer/ast.ts";
import { type Global, isPartId, type Library, ownerIdOf, partId } from "../../analyzer/globals.ts";
import { isInlinedOnJvm } from "../../analyzer/inlined-on-jvm.ts";
import { isNarrowLookup } from "../../analyzer/lookups.ts";
import { type NarrowKind, narrowKind } from "../../analyzer/narrow-numbers.ts";
import {
  callCore,
  calledCore,
  calledId,
  constant,
  doNode,
  fnNode,
  globalNode,
  ifNode,
  localNode,
  newLocal,
  nilNode,
  primitive,
  quotedSymbol,
  stringNode,
} from "../../analyzer/nodes.ts";
import { type Reference, referencesOf, resolveAll, traitTest } from "../../analyzer/references.ts";
import { calledTraits, type Traits, traitsOf } from "../../analyzer/traits.ts";
import { contains, mapChildren, visit } from "../../analyzer/walk.ts";
import { deferred } from "./deferred-steps.ts";
import { Sight } from "./width-sight.ts";

export function linkLibraryVars(node: Node, library: Library): Node {
  if (node.op === "var") return varObject(node.id);
  if (node.op === "global" && library.global(node.id)?.dynamic)
    return callCore("var-get", varObject(node.id));
  return mapChildren(node, (child) => linkLibraryVars(child, library));
}

function varObject(id: string): Node {
  return globalNode(partId(id, "var"));
}

/** The var, when the statement sets one that matters only to a compiler, or to a program that reads it. */
function compilerSetting(statement: Node, library: Library): string | undefined {
  if (statement.op !== "invoke" || calledCore(statement) !== "var-set") return undefined;
  const [target, value] = statement.args;
  const isSetting = target?.op === "var" && traitsOf(target.id, library).setting === "compiler";
  return isSetting && value?.op === "literal" ? target.id : undefined;
}

function changesRoot({ changes, rebinds }: Traits): boolean {
  return changes === "root" || changes === "namespace" || rebinds === true;
}

const mayChangeRoot = traitTest(changesRoot);
const mayFindVar = traitTest(({ findsVars, loadsOnDemand }) => findsVars === "by-name" && !loadsOnDemand);

function altersUnnamedVar(statement: Node, library: Library): boolean {
  if (
    mayFindVar(statement, library) &&
    contains(statement, (node) => node.op === "method" && /Root$/.test(node.name))
  )
    return true;
  if (!mayChangeRoot(statement, library)) return false;
  let unnamed = 0;
  visit(statement, (node) => {
    if (node.op === "global" && changesRoot(traitsOf(node.id, library))) unnamed++;
    else if (node.op === "invoke" && changesRoot(calledTraits(node, library)) && namesItsVars(node))
      unnamed--;
  });
  return unnamed > 0;
}

function namesItsVars(call: InvokeNode): boolean {
  const [target] = call.args;
  if (!target) return true;
  if (calledCore(call) === "intern") return quotedSymbol(target)?.name !== "clojure.core";
  return contains(target, (node) => node.op === "var" || isNarrowLookup(calledId(node)));
}

function isPublicFunction(global: Global): boolean {
  return (
    global.signature !== undefined && !global.private && !global.macro && /^clojure\.[a-z.]+$/.test(global.ns)
  );
}

/** How a program uses a global. */
export interface Usage {
  /** Top-level definitions that give it a value. */
  definitions: number;
  /** It needs a `Var`. */
  reified: boolean;
  /** It is mentioned before its first definition is complete, other than by its own function. */
  early: boolean;
  /** A class that is defined inside some other form. */
  nested: boolean;
  declared: boolean;
  bound: boolean;
  /** What its latest definition gives, if that is a narrow number. */
  narrow?: NarrowKind | undefined;
}

export type Resolve = (id: string) => Global;

/** Decides, from the whole program, which vars need more than a Janet binding. */
export class VarLinker {
  /** "program" gives each of the program's vars a `Var`; "library" also registers the library's. */
  reflects: "program" | "library" | undefined;
  /** What the program can see of the widths of its numbers. */
  sight: Sight = Sight.none;
  /** True when the program can tell equal vectors apart. */
  seesIdentity: boolean;
  /** The program gives a new root to a var that it does not name. */
  altersAnyVar = false;
  /** Those whose vars are not to be found by name until they are loaded. */
  deferredNamespaces: readonly string[] = [];
  #readsNames = false;
  readonly #usages = new Map<Global, Usage>();
  readonly #isLive: boolean;
  readonly #library: Library;

  /** In a live session anything may be redefined later. */
  constructor(isLive: boolean, library: Library) {
    this.#library = library;
    this.#isLive = isLive;
    this.seesIdentity = isLive;
    if (isLive) this.reflects = "program";
  }

  /** True when the program needs its namespaces' aliases, imports and classes at run time. */
  get keepsNames(): boolean {
    return this.#readsNames || this.reflects !== undefined;
  }

  usage(global: Global): Usage {
    let usage = this.#usages.get(global);
    if (!usage) {
      usage = { definitions: 0, reified: false, early: false, nested: false, declared: false, bound: false };
      this.#usages.set(global, usage);
    }
    return usage;
  }

  /** The library's vars whose use anywhere in the program changes how other statements are linked. */
  notableLibraryVars(): string[] {
    const notable = [...this.#usages].filter(
      ([{ library, dynamic }, { reified }]) => library && (reified || dynamic),
    );
    return notable.map(([{ id }, { reified }]) => `${id} ${reified}`).sort();
  }

  isReified(global: Global): boolean {
    if (global.class) return false;
    if (global.library && this.altersAnyVar && this.reflects === "library" && isPublicFunction(global))
      return true;
    return (
      this.usage(global).reified ||
      global.dynamic === true ||
      (!global.library && this.reflects !== undefined)
    );
  }

  /** True when its one definition is all it will ever hold. */
  isFinal(global: Global): boolean {
    const { definitions, nested } = this.usage(global);
    return definitions === 1 && !nested && !this.isReified(global) && !this.#isLive;
  }

  finalGlobal(id: string, resolve: Resolve): Global | undefined {
    const global = isPartId(id) ? undefined : resolve(id);
    return global && !global.library && this.isFinal(global) ? global : undefined;
  }

  /** The kind of narrow number that a var is sure to hold. */
  narrowKindOf(global: Global): NarrowKind | undefined {
    const { narrow, early } = this.usage(global);
    return narrow && !early && this.isFinal(global) ? narrow : undefined;
  }

  /** Call on each statement, in order, before linking any. */
  survey(statement: Node, resolve: Resolve): void {
    const defined = statement.op === "def" ? statement : undefined;
    if (defined?.macro || compilerSetting(statement, this.#library)) return;
    this.altersAnyVar ||= altersUnnamedVar(statement, this.#library);
    const references = referencesOf(statement);
    const globals = resolveAll(references, ({ id }) => resolve(ownerIdOf(id)));
    for (let index = 0; index < references.length; index++) {
      const node = references[index] as Reference;
      const global = globals[index] as Global;
      const usage = this.usage(global);
      if (node.op === "var" || (node.op === "def" && node !== defined))
        usage[global.class ? "nested" : "reified"] = true;
      const isOwnFunction = defined?.id === node.id && (node === defined || defined.init?.op === "fn");
      if (usage.definitions === 0 && !isOwnFunction) usage.early = true;
      if (global.compileTime || global.id === "clojure.core/*ns*") this.reflects ??= "program";
      if (global.seesIdentity) this.seesIdentity = true;
      if (global.readsNames) this.#readsNames = true;
      if (global.reflects && this.reflects !== "library") this.reflects = global.reflects;
    }
    const usage = defined?.init && this.usage(resolve(defined.id));
    if (usage && defined.init) usage.narrow = narrowKind(defined.init, this.#library);
    if (usage && !(defined.once && usage.definitions > 0)) usage.definitions++;
  }

  /** The statement, after whatever declares the globals that it is the first to mention. */
  link(statement: Node, resolve: Resolve, wantsValue = false): Node[] {
    const prelude: Node[] = [];
    const declare = (global: Global): void => {
      if (global.library) return;
      const usage = this.usage(global);
      if (usage.declared) return;
      usage.declared = true;
      prelude.push(...this.#declaration(global));
    };
    const transform = (node: Node): Node => {
      if (node.op === "invoke" && this.#bypassesVar(node, resolve))
        return { ...node, args: node.args.map(transform) };
      if (node.op !== "global" && node.op !== "var" && node.op !== "def") return mapChildren(node, transform);
      const global = resolve(node.id);
      declare(global);
      if (node.op === "var")
        return global.library ? globalNode(partId(node.id, "described-var")) : varObject(node.id);
      if (node.op === "def")
        return this.#definition(node, global, transform, node === statement && !wantsValue);
      if (this.#isCopied(global)) return constant(node);
      return this.#readsThroughVar(global) ? callCore("var-get", varObject(node.id)) : node;
    };
    if (statement.op === "def" && statement.macro && !this.isReified(resolve(statement.id))) return [];
    const setting = this.#isLive ? undefined : compilerSetting(statement, this.#library);
    if (setting && this.reflects !== "library" && !this.#usages.has(resolve(setting))) return [];
    const linked = this.#linkPlain(statement, resolve, declare, !wantsValue) ?? transform(statement);
    return [...prelude, linked];
  }

  /** As on the JVM, code keeps the value that a `^:const` var had when the code was loaded. */
  #isCopied(global: Global): boolean {
    return global.isConstant === true && !global.dynamic && !this.isFinal(global);
  }

  #bypassesVar(call: InvokeNode, resolve: Resolve): boolean {
    const id = calledCore(call) && calledId(call);
    return !!id && this.#readsThroughVar(resolve(id)) && isInlinedOnJvm(call, this.#library);
  }

  #readsThroughVar(global: Global): boolean {
    return global.dynamic === true || (global.library === true && this.isReified(global));
  }

  /** Most statements define a function that only reads plain bindings, so its code stays as it is. */
  #linkPlain(
    statement: Node,
    resolve: Resolve,
    declare: (global: Global) => void,
    isStatement: boolean,
  ): Node | undefined {
    if (statement.op !== "def" || statement.once || statement.computesMeta || !statement.init)
      return undefined;
    const defined = resolve(statement.id);
    if (this.isReified(defined)) return undefined;
    const references = referencesOf(statement);
    const isPlain = (node: Reference): boolean => {
      if (node === statement) return true;
      if (node.op !== "global") return false;
      const global = resolve(node.id);
      return (
        !this.#readsThroughVar(global) &&
        !this.#isCopied(global) &&
        (global.library === true || global === defined || this.usage(global).declared)
      );
    };
    if (!references.every(isPlain)) return undefined;
    declare(defined);
    return this.#definition(statement, defined, (init) => init, isStatement);
  }

  #declaration(global: Global): Node[] {
    const { id, ns, name } = global;
    const names = [stringNode(ns), stringNode(name)];
    if (this.isFinal(global) && !this.usage(global).early) return [];
    const placeholder = this.isFinal(global) && global.signature ? "unbound-fn" : "unbound-value";
    const init = global.class ? nilNode : callCore(placeholder, ...names);
    const binding: Node = { op: "def", id, init, doc: global.doc, isPlaceholder: true };
    if (!this.isReified(global)) return [binding];
    const root = newLocal("root");
    const made = callCore("make-var", ...names, fnNode([root], { op: "def", id, init: localNode(root) }));
    if (this.reflects && this.deferredNamespaces.includes(ns))
      return [
        binding,
        { op: "def", id: partId(id, "var"), init: made },
        deferred(ns, callCore("register-var!", varObject(id))),
      ];
    return [
      binding,
      {
        op: "def",
        id: partId(id, "var"),
        init: this.reflects || global.protocol ? callCore("adopt-var!", made) : made,
      },
    ];
  }

  #definition(node: DefNode, global: Global, transform: (node: Node) => Node, isStatement: boolean): Node {
    const usage = this.usage(global);
    const wasBound = usage.bound;
    if (isStatement && node.init) usage.bound = true;
    if (!this.isReified(global)) {
      if (node.once && wasBound) return nilNode;
      const metaEffects = node.meta && node.computesMeta ? [transform(node.meta)] : [];
      if (!node.init) return doNode(metaEffects);
      const stored: Node = { op: "def", id: node.id, init: transform(node.init), doc: node.doc };
      const registered =
        global.class && this.keepsNames
          ? [primitive("class-register", stringNode(node.id), globalNode(node.id))]
          : [];
      return doNode([stored, ...registered, ...metaEffects]);
    }
    let object = varObject(node.id);
    if (node.init)
      object = callCore(
        "bind-root!",
        object,
        node.macro ? callCore("library-macro", stringNode(node.id)) : transform(node.init),
      );
    const meta = node.meta && transform(node.meta);
    if (meta) object = callCore("define-var!", object, node.computesMeta ? meta : fnNode([], meta));
    if (global.dynamic) object = callCore("make-dynamic!", object);
    const hasRoot: Node = { op: "method", name: "hasRoot", args: [varObject(node.id)], reflective: false };
    return node.once ? ifNode(hasRoot, nilNode, object) : object;
  }
}
