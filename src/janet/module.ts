// Takes a module's analysed statements through the passes and the lowering.

import { calleesOf, walksNothing } from "../analysis/callees.ts";
import { unknownFunction } from "../analysis/lazy-flow.ts";
import { isLookupTable } from "../analysis/tables.ts";
import type { DefNode, Node } from "../analyzer/ast.ts";
import { accepts, type Global, isPartId, ownerIdOf, partId, signatureOf } from "../analyzer/globals.ts";
import { layoutKeys, literalKind } from "../analyzer/literal-data.ts";
import { calledCore, calledId, doNode, globalNode } from "../analyzer/nodes.ts";
import type { Reference } from "../analyzer/references.ts";
import { contains, flatten, mapInner, visit } from "../analyzer/walk.ts";
import { releaseDefinition, releaseHeads } from "../optimize/ownership/release-heads.ts";
import { afterTypes, beforeTypes, type Passes, runPasses } from "../optimize/schedule.ts";
import type { Surroundings } from "../optimize/simplify/attempt.ts";
import { arityId, splitArities } from "../optimize/split-arities.ts";
import { tidyLocals } from "../optimize/tidy-locals.ts";
import { specializeModule, type TypedGlobals } from "../optimize/types/specialize.ts";
import { markWalks } from "../optimize/walk-loops.ts";
import { memoized } from "../system/memoized.ts";
import { call, global, isCallTo, nil, string, symbol } from "./build.ts";
import { fitLimits, hasSpareSlots } from "./fit-limits.ts";
import type { JanetForm } from "./forms.ts";
import { hoistConstants } from "./hoist-constants.ts";
import { Lowering, lowerExpression } from "./lower.ts";
import { constantOwner, ModuleBindings, type ModuleContext } from "./module-bindings.ts";
import { traceable } from "./sites.ts";

function constantName(value: Node): string {
  return value.op === "fn" ? (value.liftedAs?.name ?? "part") : (literalKind(value) ?? "constant");
}

function mayBeVector(value: Node): boolean {
  if (value.op === "constant") return mayBeVector(value.value);
  const isObject = value.op === "primitive" && value.name === "make";
  return value.op !== "fn" && value.op !== "literal" && !isObject && !literalKind(value);
}

/** The same for constants that one definition can serve. Undefined for one that needs its own. */
function sharingKey(value: Node): string | undefined {
  if (value.op === "fn") return value.liftedAs?.id.toString();
  const isShareable =
    layoutKeys(value) !== undefined ||
    value.op === "literal" ||
    !contains(value, (inner) => inner.op === "literal" && inner.value.kind !== "nil");
  return isShareable
    ? JSON.stringify(value, (name, part) => (name === "span" ? undefined : part))
    : undefined;
}

export class ModuleCompiler {
  readonly bindings: ModuleBindings;
  readonly #context: ModuleContext;
  readonly #constants = new Map<string, string>();
  readonly #mentions = new WeakMap<Node, readonly Reference[]>();
  #constantCount = 0;

  constructor(context: ModuleContext) {
    this.#context = context;
    this.bindings = new ModuleBindings(context);
  }

  /** For each linked statement, the nodes that it becomes. Also names what the module defines. */
  optimize(statements: readonly Node[]): Node[][] {
    const { inspect, optimize = true } = this.#context;
    const around = this.#surroundings();
    const { hasLazyEffects } = around.facts;
    const run = (node: Node, passes: Passes): Node => runPasses(node, passes, inspect);
    const ifOptimizing = (passes: Passes): Passes => (optimize ? passes : {});
    const first = { ...ifOptimizing(beforeTypes(around)), "call-arities": this.#callArities };
    const heads = { "release-heads": (node: Node): Node => this.#release(node, around) };
    const last = {
      ...ifOptimizing(afterTypes(around)),
      "fit-limits": fitLimits,
      ...ifOptimizing({
        "walk-loops": (node) => markWalks(node, hasLazyEffects, around.library),
        "tidy-locals": (node) => tidyLocals(node, () => hasSpareSlots(node)),
      }),
    };
    this.#nameOwnDefinitions(statements);
    const prepare = (statement: Node): Node[] =>
      this.#split(run(statement, first)).map((piece) => run(piece, heads));
    const groups = statements.map((node) => flatten(node).flatMap(prepare));
    const untyped = groups.flat();
    const specialized = optimize
      ? specializeModule(untyped, around, this.#typedGlobals)
      : untyped.map((node) => [node]);
    if (optimize && inspect)
      for (const [index, nodes] of specialized.entries())
        inspect("types", untyped[index] as Node, doNode(nodes));
    const finish = (node: Node): Node[] => this.#hoist(run(node, last));
    let next = 0;
    const results = groups.map((group) =>
      group.flatMap(() => (specialized[next++] as Node[]).flatMap(finish)),
    );
    const nodes = results.flat();
    for (const { id, init } of nodes.filter((node) => node.op === "def")) {
      const owner = this.bindings.owner(id);
      const isFinal = owner
        ? this.#context.vars.isFinal(owner)
        : init?.op === "fn" && init.liftedAs !== undefined;
      this.bindings.binding(id).signature = isFinal ? signatureOf(init) : undefined;
    }
    for (const root of nodes) for (const { id } of this.#ownMentions(root)) this.bindings.binding(id);
    return results;
  }

  /** With `wantsValue`, the last form gives the statement's value. */
  lower(node: Node, wantsValue = false): JanetForm[] {
    const forms = this.#declareForwardReferences(node);
    if (node.op === "def") return [...forms, ...traceable(this.#lowerDefinition(node), node)];
    const lowering = new Lowering(node, this.bindings);
    const statements = lowering.statements(lowering.root, wantsValue ? lowering.asValue : lowering.asEffect);
    return statements.length > 0 ? [...forms, ...traceable([lowering.scoped(statements)], node)] : forms;
  }

  /** The program's own names come first, so that a generated one never displaces them. */
  #nameOwnDefinitions(statements: readonly Node[]): void {
    for (const node of statements.flatMap(flatten)) {
      if (node.op !== "def" || isPartId(node.id)) continue;
      this.bindings.avoidMacroName(node.id, () => contains(node, (inner) => calledId(inner) === node.id));
      this.bindings.binding(node.id);
    }
  }

  /** Where a statement reads or defines a global that is not the library's. */
  #ownMentions(root: Node): readonly Reference[] {
    const known = this.#mentions.get(root);
    if (known) return known;
    const mentions: Reference[] = [];
    visit(root, (node) => {
      const { op } = node;
      if ((op === "global" || op === "def") && !this.bindings.isLibrary(node.id)) mentions.push(node);
    });
    this.#mentions.set(root, mentions);
    return mentions;
  }

  #surroundings(): Surroundings {
    const { library, vars, analysis, resolve } = this.#context;
    const described = memoized((id) => analysis.definitions.get(vars.finalGlobal(id, resolve) as Global));
    return {
      library,
      facts: analysis.facts,
      seesIdentity: vars.seesIdentity,
      isLibrary: false,
      described,
      noteCopied: (id, init) => this.#context.noteCopied?.(id, init),
      summaries: (id) => (library.global(id) ?? described(id))?.summaries,
      isSteady: (id) => isPartId(id) || this.#isStable(id),
      classShape: (id) => (id ? this.bindings.owner(id)?.class : undefined),
    };
  }

  /** Other modules learn a global's type from its binding. */
  readonly #typedGlobals: TypedGlobals = {
    isStable: (id) => this.#isStable(id),
    typeOf: (id) => this.bindings.existing(id)?.type,
    setType: (id, type) => {
      this.bindings.binding(id).type = type;
    },
  };

  #isStable(id: string): boolean {
    const owner = this.bindings.owner(id);
    return owner !== undefined && this.#context.vars.isFinal(owner);
  }

  /** Sends each call of a function with several arities to the right one. */
  readonly #callArities = (original: Node): Node => {
    const node = mapInner(original, this.#callArities);
    if (node.op !== "invoke" || calledCore(node) !== undefined) return node;
    const id = calledId(node);
    const owner = id === undefined || isPartId(id) ? undefined : this.bindings.owner(id);
    if (!owner?.signature || owner.library || !this.#isSplit(owner.id)) return node;
    return accepts(owner.signature, node.args.length)
      ? { ...node, callee: globalNode(arityId(owner.id, owner.signature, node.args.length)) }
      : node;
  };

  #isSplit(id: string): boolean {
    const owner = this.bindings.owner(id);
    return owner !== undefined && this.#isStable(id) && !this.#context.vars.usage(owner).early;
  }

  #split(node: Node): Node[] {
    const signature = node.op === "def" ? this.bindings.owner(node.id)?.signature : undefined;
    if (node.op !== "def" || node.init?.op !== "fn" || !signature || !this.#isSplit(node.id)) return [node];
    return splitArities(node.id, node.init, signature).map(({ id, init }) => ({
      op: "def",
      id,
      init,
      doc: id === node.id ? node.doc : undefined,
    }));
  }

  #release(node: Node, around: Surroundings): Node {
    const callees = calleesOf(
      around.library,
      (id) =>
        isLookupTable(around.described(id)?.init, around.library)
          ? walksNothing
          : this.bindings.existing(id)?.handling,
      (id) => {
        const defined = id === unknownFunction ? undefined : around.described(ownerIdOf(id));
        return defined?.summaries ? defined.lazy : around.facts.lazyWhenUnknown;
      },
    );
    if (node.op !== "def" || node.init?.op !== "fn" || !this.#isStable(node.id))
      return releaseHeads(node, callees).node;
    const released = releaseDefinition(node.id, node.init, callees, true);
    this.bindings.binding(node.id).handling = released.handling;
    return { ...node, init: released.node };
  }

  #hoist(node: Node): Node[] {
    const definitions: Node[] = [];
    const hoisted = hoistConstants(node, (value) => {
      const key = sharingKey(value);
      const shared = key && this.#constants.get(key);
      if (shared) return shared;
      const id = partId(constantOwner, `${constantName(value)}-${++this.#constantCount}`);
      const definition: Node = { op: "def", id, init: value };
      definitions.push(...(value.op === "fn" ? this.#hoist(definition) : [definition]));
      const keys = layoutKeys(value);
      if (keys) this.bindings.layouts.set(id, keys);
      if (key) this.#constants.set(key, id);
      return id;
    });
    return [...definitions, hoisted];
  }

  /** Janet binds names in order, so a function that is mentioned before its definition starts as a var. */
  #declareForwardReferences(root: Node): JanetForm[] {
    const forms: JanetForm[] = [];
    this.#ownMentions(root).forEach((node) => {
      if (node.op !== "global") return;
      const binding = this.bindings.binding(node.id);
      if (
        binding.introduced ||
        binding.module !== this.bindings ||
        (root.op === "def" && root.id === node.id)
      )
        return;
      binding.introduced = binding.isVar = true;
      forms.push(
        call(
          binding.usedElsewhere || !isPartId(node.id) ? symbol("var") : global("var-"),
          symbol(binding.name),
          nil,
        ),
      );
    });
    return forms;
  }

  #lowerDefinition({ id, init, doc }: DefNode): JanetForm[] {
    const binding = this.bindings.binding(id);
    const name = symbol(this.bindings.name(id));
    if (binding.introduced) return [call(symbol("set"), name, lowerExpression(init as Node, this.bindings))];
    const owner = this.bindings.owner(id);
    const isOwner = owner?.id === id;
    binding.introduced = true;
    binding.isVar = isOwner && (!this.#isStable(id) || this.#context.vars.usage(owner).early);
    const isPrivate = (!isOwner || owner.private === true) && !binding.usedElsewhere;
    const binder = (word: string): JanetForm =>
      isPrivate ? global(`${word}-`) : word === "defn" ? global(word) : symbol(word);
    const value = lowerExpression(init as Node, this.bindings, binding.isVar ? undefined : binding.name);
    const docs = doc === undefined ? [] : [string(doc)];
    const fn = isCallTo(value, "jolt/variadic") ? (value.items[2] as JanetForm) : value;
    const label = isCallTo(fn, "fn") ? fn.items[1] : undefined;
    if (
      binding.isVar ||
      !isCallTo(fn, "fn") ||
      label?.kind !== "symbol" ||
      label.name !== binding.name ||
      init?.op !== "fn"
    ) {
      // Janet merges the equal constants of a function, and a short vector is a tuple.
      const keepsIdentity =
        this.#context.vars.seesIdentity &&
        (owner === undefined || (isOwner && !owner.class)) &&
        mayBeVector(init as Node);
      return [call(binder(binding.isVar || keepsIdentity ? "var" : "def"), name, ...docs, value)];
    }
    const definition = call(binder("defn"), name, ...docs, ...fn.items.slice(2));
    return isCallTo(value, "jolt/variadic") ? [definition, call(...value.items.with(2, name))] : [definition];
  }
}
