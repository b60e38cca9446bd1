// What the passes know about a module's own definitions, and about which code has no effects.
import type { Binding, Node } from "../analyzer/ast.ts";
import { calledCore, coreId, madeClass } from "../analyzer/nodes.ts";
import { children } from "../analyzer/walk.ts";

function names(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** Core functions that give a number, a boolean or a string. */
const scalarFunctions = names(`
  + - * / +' -' *' inc dec inc' dec' quot rem mod min max abs long int double char divide-as-doubles
  subtract-longs double->int double-operand box-double box-int box-short box-byte box-float unbox-integer abs-boxed
  unbox-double unchecked-add unchecked-subtract unchecked-multiply unchecked-inc unchecked-dec bit-and bit-or
  bit-xor bit-not bit-shift-left bit-shift-right unsigned-bit-shift-right bit-test = not= == < <= > >= compare zero?
  pos? neg? even? odd? nil? some? not true? false? boolean number? integer? string? keyword? symbol? char? map?
  vector? set? seq? coll? empty? contains? count str subs name hash`);

/** Core functions that give a collection. */
const collectionFunctions = names(`
  assoc conj dissoc disj pop into merge select-keys vec set list vector hash-map zipmap cons seq rest next keys vals
  subvec range concat repeat frequencies assoc-in assoc-again array->vector array->list array->map array->set
  assoc-owned conj-owned dissoc-owned disj-owned pop-owned`);

const otherPureFunctions = names(`
  get get-in keyword-get nth first second last peek key val find as-map identity keyword symbol parse-long
  no-matching-clause new-owner keyword-layout re-pattern reduced ensure-reduced range-end whole-count take drop
  partition reverse aget aget-boxed alength not-empty ffirst butlast take-last parse-double format`);

/** Pure when the function that is their first argument is. */
const pureHigherOrder = names(
  `map filter remove keep mapcat mapv filterv reduce reduce-items some every? apply take-while iterate for-items
  for-nested map-indexed keep-indexed drop-while not-any? reduce-kv group-by max-key min-key`,
);

const pureLibrary = /^(java\.lang\.(Math\/(?!random)|Character\/)|clojure\.string\/(?!replace|escape))/;
/** One of these that a program redefines is read through its var. */
const standardGlobals = /^(java\.lang\.\w+|clojure\.(core|string|set))\//;
const impurePrimitives = /^(add-method|set-field|make-type|class-register|ns-|set-current-ns)/;

export class Knowledge {
  /** The program may have lazy sequences whose items have effects. */
  hasLazyEffects = true;
  readonly #definitions = new Map<string, Node>();
  readonly #pureLocals = new Set<number>();
  readonly #atoms = new Set<number>();
  readonly #purity = new Map<string, boolean>();

  /** Records a global that keeps its first value. */
  define(id: string, init: Node): void {
    this.#definitions.set(id, init);
  }

  definition(node: Node): Node | undefined {
    return node.op === "global" ? this.#definitions.get(node.id) : undefined;
  }

  /** True when the node reads no global that may be given another value, so that it can be evaluated later. */
  isSteady(node: Node): boolean {
    if (node.op === "global") return this.#definitions.has(node.id) || standardGlobals.test(node.id);
    return (
      node.op === "fn" || node.op === "constant" || children(node).every((child) => this.isSteady(child))
    );
  }

  noteLocals(bindings: readonly Binding[]): void {
    for (const { local, init } of bindings) if (calledCore(init) === "atom") this.#atoms.add(local.id);
  }

  isAtom(node: Node): boolean {
    const definition = this.definition(node);
    return definition
      ? calledCore(definition) === "atom"
      : node.op === "local" && this.#atoms.has(node.local.id);
  }

  /** True for a map or a set, which can be called like `get`. */
  isLookupTable(node: Node): boolean {
    const value = node.op === "constant" ? node.value : this.definition(node);
    if (value) return this.isLookupTable(value);
    if (node.op === "global") return node.id === coreId("empty-map");
    if (node.op === "primitive") return madeClass(node) === "clojure.lang.PersistentArrayMap";
    const name = calledCore(node) ?? "";
    if (name === "into" && node.op === "invoke") return this.isLookupTable(node.args[0] as Node);
    return ["array->set", "array->map", "set", "zipmap", "frequencies", "hash-map", "hash-set"].includes(
      name,
    );
  }

  /** True when evaluating the node changes nothing. It may fail, as on a wrong type. */
  isPure(node: Node): boolean {
    switch (node.op) {
      case "fn":
      case "constant":
        return true;
      case "def":
      case "method":
      case "try":
      case "letfn":
        return false;
      case "let":
        for (const { local, init } of node.bindings)
          if (init.op === "fn" && this.isPureFunction(init)) this.#pureLocals.add(local.id);
        break;
      // A program may tell its own exceptions apart, so their order counts as an effect.
      case "throw":
        return calledCore(node.exception) === "no-matching-clause";
      case "primitive":
        if (impurePrimitives.test(node.name) || node.name === "aset") return false;
        break;
      case "invoke": {
        if (calledCore(node) === "into" && node.args.length === 3) return false;
        if (!this.isPureFunction(functionArgument(calledCore(node), node.args) ?? node.callee)) return false;
        break;
      }
    }
    return children(node).every((child) => this.isPure(child));
  }

  /** True when calling the node's value changes nothing. */
  isPureFunction(node: Node | undefined): boolean {
    if (!node) return false;
    if (node.op === "local") return this.#pureLocals.has(node.local.id);
    if (node.op === "fn") return node.arities.every(({ body }) => this.isPure(body));
    if (node.op === "literal" || this.isLookupTable(node)) return true;
    if (node.op === "invoke")
      return /^(partial|fnil)$/.test(calledCore(node) ?? "")
        ? this.isPureFunction(node.args[0])
        : /^(comp|complement|juxt)$/.test(calledCore(node) ?? "") &&
            node.args.every((arg) => this.isPureFunction(arg));
    if (node.op !== "global") return false;
    const name = node.id.startsWith("clojure.core/") ? node.id.slice("clojure.core/".length) : "";
    if (
      scalarFunctions.has(name) ||
      collectionFunctions.has(name) ||
      otherPureFunctions.has(name) ||
      pureLibrary.test(node.id)
    )
      return true;
    let isPure = this.#purity.get(node.id);
    const definition = this.#definitions.get(node.id);
    if (isPure === undefined && definition) {
      // A function's calls to itself add no effects. It cannot call a later one, which is not yet known.
      this.#purity.set(node.id, true);
      isPure = this.isPureFunction(definition);
      this.#purity.set(node.id, isPure);
    }
    return isPure === true;
  }
}

/** True for a library function whose result is never `reduced`. */
export function givesPlainValue(name = "", id = ""): boolean {
  return (
    scalarFunctions.has(name) ||
    collectionFunctions.has(name) ||
    /^(mapv|filterv|tally!)$/.test(name) ||
    pureLibrary.test(id)
  );
}

export function givesScalar(name = ""): boolean {
  return scalarFunctions.has(name);
}

/** The argument that a core function calls. */
export function functionArgument(name: string | undefined, args: readonly Node[]): Node | undefined {
  if (name === "update" || name === "update-in") return args[2];
  return pureHigherOrder.has(name ?? "") ? args[0] : undefined;
}
