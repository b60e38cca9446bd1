// Code without effects of its own may still realise a lazy sequence that has some, as `count` does. This tells when
// it may, by following what is known of each value.
import type { Node } from "../analyzer/ast.ts";
import { arityFor, calledCore, calledId, isKeyword, longValue, madeClass } from "../analyzer/nodes.ts";
import { children } from "../analyzer/walk.ts";
import { functionArgument, givesScalar, type Knowledge } from "./knowledge.ts";

/** How much of a value is known to be realised. */
export class Shape {
  /** How many of its first items. */
  reach: number;
  /** All of it, and all that it holds. */
  isSettled = false;
  readonly #parts = new Map<number | string, Shape>();
  readonly #item: Shape | undefined;

  constructor(reach = 0, item?: Shape) {
    this.reach = reach;
    this.#item = item;
  }

  static tuple(parts: readonly Shape[]): Shape {
    if (parts.every((part) => part.isSettled)) return settled;
    const shape = new Shape(Infinity);
    for (const [index, part] of parts.entries()) shape.#parts.set(index, part);
    return shape;
  }

  /** At an index or a keyword, or else any of its items. */
  part(key?: number | string): Shape {
    if (this.isSettled) return settled;
    const part = this.#parts.get(key ?? -1) ?? this.#item ?? new Shape();
    if (key !== undefined) this.#parts.set(key, part);
    return part;
  }
}

export const settled: Shape = Object.assign(new Shape(Infinity), { isSettled: true });

export function collectionOf(item: Shape): Shape {
  return item.isSettled ? settled : new Shape(Infinity, item);
}

function either(a: Shape, b: Shape): Shape {
  if (a === b || b.isSettled) return a;
  return a.isSettled ? b : new Shape(Math.min(a.reach, b.reach));
}

const oneOf = (names: string): RegExp => new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`);

const looksAtNothing =
  oneOf(`[-+*/]'? (inc|dec)'? quot rem mod min max abs long int double char [<>]=? == not boolean
  (?!empty|every|not-any|contains)\\w+\\? (un)?box-.* bit-.* unsigned-.* unchecked-.* .*-(doubles|longs|boxed|operand)
  double->int subs name keyword symbol parse-.* range range-.* whole-count alength re-.* compare new-owner keyword-layout`);
const hashes = oneOf("hash str format frequencies set array->set array->map hash-map zipmap");
/** These compare their second argument with the keys of their first. */
const takesKey = oneOf("get get-in contains\\? find (assoc|dissoc|disj)(-in)? update(-in)? select-keys");
const buildsEagerly = oneOf(
  "vec mapv filterv sort sort-by sort-by-pure reverse set frequencies group-by zipmap keys vals doall",
);
const keepsItems = oneOf("vec sort reverse seq rest next filterv? remove take drop (take|drop)-while doall");
const mapsItems = oneOf("mapv? keep for-items");
const positions = new Map([
  ["first", 0],
  ["second", 1],
  ["key", 0],
  ["val", 1],
]);
/** How many nodes are followed before the worst is assumed. */
const budget = 3000;

export class Forcing {
  readonly #knowledge: Knowledge;
  readonly #inits: ReadonlyMap<number, Node>;
  readonly #shapes = new Map<number | string, Shape>();
  #forces = false;
  /** The code at hand may not run, so later code cannot count on what it realises. */
  #isConditional = false;
  readonly #callers = new Set<Node>();
  #steps = 0;

  /** `inits` has the values of locals that are bound around the code. */
  constructor(knowledge: Knowledge, inits: ReadonlyMap<number, Node> = new Map()) {
    this.#knowledge = knowledge;
    this.#inits = inits;
  }

  /** True when the code that `follow` goes through may realise something. */
  within(follow: () => unknown): boolean {
    this.#forces = false;
    follow();
    return this.#forces;
  }

  /** For a value that is there already. */
  shapeOf(node: Node): Shape {
    const before = this.#forces;
    const shape = this.#perhaps(() => this.evaluate(node));
    this.#forces = before;
    return shape;
  }

  assume(id: number, shape: Shape): void {
    this.#shapes.set(id, shape);
  }

  realise(shape: Shape, count = Infinity): void {
    if (shape.reach >= count) return;
    this.#forces = true;
    if (!this.#isConditional) shape.reach = count;
  }

  hash(shape: Shape): void {
    if (shape.isSettled) return;
    this.#forces = true;
    if (!this.#isConditional) Object.assign(shape, { reach: Infinity, isSettled: true });
  }

  evaluate(node: Node): Shape {
    if (++this.#steps > budget) {
      this.#forces = true;
      return new Shape();
    }
    switch (node.op) {
      case "literal":
      case "constant":
      case "fn":
      case "throw":
        return settled;
      case "local":
        return this.#named(node.local.id, this.#inits.get(node.local.id));
      case "global":
        return /^(clojure\.core\/|java\.|clojure\.lang\.)/.test(node.id)
          ? settled
          : this.#named(node.id, this.#knowledge.definition(node));
      case "vector":
        return Shape.tuple(node.items.map((item) => this.evaluate(item)));
      case "let":
      case "loop":
        for (const { local, init } of node.bindings) {
          const shape = this.evaluate(init);
          this.assume(local.id, node.op === "let" && init.op !== "fn" ? shape : new Shape());
        }
        return this.evaluate(node.body);
      case "if":
        this.evaluate(node.test);
        return this.#perhaps(() => either(this.evaluate(node.consequent), this.evaluate(node.alternative)));
      case "and":
      case "or": {
        const left = this.evaluate(node.left);
        return this.#perhaps(() => either(left, this.evaluate(node.right)));
      }
      case "invoke":
        return this.#invoke(
          node.callee,
          node.args,
          node.args.map((arg) => this.evaluate(arg)),
        );
      default: {
        const parts = children(node).map((child) => this.evaluate(child));
        if (node.op === "do") return parts.at(-1) ?? settled;
        if (node.op === "recur" || (node.op === "primitive" && /^(=|not|instance\?)$/.test(node.name)))
          return settled;
        if (node.op === "primitive" && node.name === "array") return Shape.tuple(parts);
        return madeClass(node) === "clojure.lang.PersistentArrayMap"
          ? collectionOf(parts.reduce(either))
          : new Shape();
      }
    }
  }

  call(f: Node, args: readonly Shape[]): Shape {
    return this.#invoke(f, [], args);
  }

  #named(name: number | string, init: Node | undefined): Shape {
    let shape = this.#shapes.get(name);
    if (!shape) {
      this.#shapes.set(name, new Shape());
      shape = init ? this.shapeOf(init) : new Shape();
      this.#shapes.set(name, shape);
    }
    return shape;
  }

  #perhaps<Result>(follow: () => Result): Result {
    const outer = this.#isConditional;
    this.#isConditional = true;
    const result = follow();
    this.#isConditional = outer;
    return result;
  }

  /** `written` are the arguments' expressions, where there are any. */
  #invoke(f: Node, written: readonly Node[], args: readonly Shape[]): Shape {
    const [first = settled] = args;
    const call: Node = { op: "invoke", callee: f, args: written };
    if (isKeyword(f) && f.op === "literal") return first.part(JSON.stringify(f.value));
    if (this.#knowledge.isLookupTable(f)) {
      this.hash(first);
      return this.shapeOf(f).part();
    }
    const name = calledCore(call);
    if (name !== undefined) return this.#coreCall(name, written, args);
    if (/^(java\.lang\.|clojure\.string\/(?!join))/.test(calledId(call) ?? "")) return settled;
    const fn = f.op === "local" ? this.#inits.get(f.local.id) : (this.#knowledge.definition(f) ?? f);
    const arity = fn?.op === "fn" && !this.#callers.has(fn) ? arityFor(fn, args.length) : undefined;
    if (!fn || !arity || arity.rest) return this.#unknownCall(f, args);
    for (const [index, { id }] of arity.params.entries()) this.assume(id, args[index] as Shape);
    this.#callers.add(fn);
    const result = this.evaluate(arity.body);
    this.#callers.delete(fn);
    return result;
  }

  #unknownCall(f: Node, args: readonly Shape[]): Shape {
    if (f.op === "invoke" && calledCore(f) === "comp")
      return f.args.reduceRight((values, part) => [this.call(part, values)], args)[0] ?? settled;
    if (f.op === "invoke" && /^(partial|complement)$/.test(calledCore(f) ?? "") && f.args[0])
      return this.call(f.args[0], [...f.args.slice(1).map((arg) => this.shapeOf(arg)), ...args]);
    this.#forces = true;
    return new Shape();
  }

  #coreCall(name: string, written: readonly Node[], args: readonly Shape[]): Shape {
    const [first = settled, second = settled] = args;
    const position = name === "nth" ? longValue(written[1]) : positions.get(name);
    if (position !== undefined) {
      if (name !== "key" && name !== "val") this.realise(first, position + 1);
      return first.part(position);
    }
    if (looksAtNothing.test(name)) return settled;
    if (/^(identity|as-map|(ensure-)?reduced)$/.test(name)) {
      if (name === "as-map") this.realise(first, 2);
      return first;
    }
    if (name === "keyword-get")
      return first.part(written[1]?.op === "literal" ? JSON.stringify(written[1].value) : undefined);
    if (name === "apply" && !args.at(-1)?.isSettled) this.#forces = true;
    if (/^(vector|list)$/.test(name)) return Shape.tuple(args);
    if (name === "count" || name === "empty?") this.realise(first, name === "count" ? Infinity : 1);
    else if (/^(not)?=$/.test(name)) {
      const isScalar = (arg: Node): boolean => arg.op === "literal" || givesScalar(calledCore(arg));
      if (!written.some(isScalar)) this.#perhaps(() => args.map((arg) => this.hash(arg)));
    } else if (hashes.test(name)) for (const arg of args) this.hash(arg);
    else if (takesKey.test(name) && !name.startsWith("update")) {
      this.hash(second);
      return name.startsWith("get") ? either(first.part(), args[2] ?? settled) : new Shape(Infinity);
    } else return this.#perhaps(() => this.#sequenceCall(name, written, args));
    return givesScalar(name) ? settled : new Shape(Infinity);
  }

  /** Any other function may walk its collections, and give their items to its function. */
  #sequenceCall(name: string, written: readonly Node[], args: readonly Shape[]): Shape {
    const [first = settled] = args;
    const f = functionArgument(name, written);
    const before = this.#forces;
    let result: Shape | undefined;
    const forces = this.within(() => {
      result = this.#walk(name, f, args);
    });
    this.#forces ||= before;
    if (givesScalar(name) || /^(every|not-any)\?$/.test(name)) return settled;
    // A lazy result does its work later, whoever then walks it.
    const isDone = buildsEagerly.test(name) || (!forces && (!f || this.#knowledge.isPureFunction(f)));
    const item = keepsItems.test(name) ? args.at(-1)?.part() : result;
    if (item) return isDone ? collectionOf(item) : new Shape(0, item);
    if (buildsEagerly.test(name)) return new Shape(Infinity);
    if (/^(conj|into|pop|merge)$/.test(name)) return new Shape(first.reach);
    return /^(nth|last|peek)$/.test(name) ? first.part() : new Shape();
  }

  /** Gives the shape of the result's items, if the function makes them. */
  #walk(name: string, f: Node | undefined, args: readonly Shape[]): Shape | undefined {
    for (const arg of name === "conj" ? args.slice(0, 1) : args) this.realise(arg);
    if (/^(conj|into|merge)$/.test(name)) for (const arg of args.slice(1)) this.hash(arg);
    if (!f) return undefined;
    const items = args.slice(1).map((arg) => arg.part());
    const isItemwise = !/^(reduce.*|apply|iterate|update.*|.*-indexed|m..-key)$/.test(name);
    const folded = [new Shape(), (name.startsWith("reduce") && items.at(-1)) || new Shape()];
    const result = this.call(f, isItemwise ? items : folded);
    if (name === "group-by") this.hash(result);
    if (name !== "mapcat" && name !== "for-nested") return mapsItems.test(name) ? result : undefined;
    this.realise(result);
    return result.part();
  }
}

/** True when evaluating the node may realise a lazy sequence. The `eager` locals hold none. */
export function mayForce(node: Node, knowledge: Knowledge, eager: Iterable<number> = []): boolean {
  const forcing = new Forcing(knowledge);
  for (const id of eager) forcing.assume(id, new Shape(Infinity));
  return forcing.within(() => forcing.evaluate(node));
}
