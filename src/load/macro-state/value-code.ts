// Code that gives, in the running program, a function or an object that a macro has in hand.
import type { Node } from "../../analyzer/ast.ts";
import { callCore, fnNode, globalNode, letNode, longNode, primitive } from "../../analyzer/nodes.ts";
import { cannotEmbed } from "../../interpreter/form-maker.ts";
import { tagOf } from "../../interpreter/kernel/objects.ts";
import type { Runtime } from "../../interpreter/runtime.ts";
import type { Fn, Value } from "../../interpreter/values.ts";
import { withFreshLocals } from "../../ir/fresh-locals.ts";
import type { StateLinks } from "./state-links.ts";

/** Code is a tree, so functions that share their parts could make it grow exponentially. */
const mostCopies = 32;

export class ValueCode {
  /** Functions that stand in for the root of a var. */
  readonly standIns = new WeakMap<object, string>();
  readonly #runtime: Runtime;
  readonly #links: StateLinks;
  readonly #isFresh: (value: Value) => boolean;
  readonly #open = new Set<Value>();
  /** How often each part of the outermost open value has been written. */
  readonly #copies = new Map<Value, number>();

  /** `isFresh` tells the objects that the running macro has made. */
  constructor(runtime: Runtime, links: StateLinks, isFresh: (value: Value) => boolean) {
    this.#runtime = runtime;
    this.#links = links;
    this.#isFresh = isFresh;
  }

  /** Throws if the value has a part that no code gives. */
  of(value: Value): Node {
    return this.#address(value) ?? this.#runtime.data.quoteForm(this.#runtime.data.toForm(value));
  }

  /** For a value that has no syntax. */
  ofHeld(value: Value): Node | undefined {
    const known = this.#address(value);
    if (known || this.#open.has(value)) return known;
    if (this.#open.size === 0) this.#copies.clear();
    const copies = (this.#copies.get(value) ?? 0) + 1;
    if (copies > mostCopies) throw cannotEmbed("a function that so many others share");
    this.#copies.set(value, copies);
    this.#open.add(value);
    try {
      return typeof value === "function" ? this.#closure(value as Fn) : this.#freshAtom(value);
    } finally {
      this.#open.delete(value);
    }
  }

  /** A function that is about to become the root of a var, and so cannot be read from there. */
  ofClosure(fn: Fn): Node {
    const code = this.#closure(fn);
    if (code) return code;
    throw cannotEmbed("a function");
  }

  inTransaction(call: Node): Node {
    return callCore("run-in-transaction", fnNode([], call));
  }

  #address(value: Value): Node | undefined {
    const { vars } = this.#runtime;
    if (typeof value !== "function" && !this.#links.stateIn(value).cells.has(value) && !isDispatcher(value))
      return undefined;
    const holder = this.standIns.get(value as object) ?? vars.holderOf(value);
    if (holder) return globalNode(holder);
    if (typeof value === "function") return undefined;
    for (const id of this.#links.holdersOf(value)) {
      const path = this.#pathTo(value, vars.peek(id) as Value, globalNode(id), new Set());
      if (path) return path;
    }
    return undefined;
  }

  #pathTo(cell: Value, from: Value, code: Node, passed: Set<Value>): Node | undefined {
    if (from === cell) return code;
    if (passed.has(from) || !this.#links.stateIn(from).cells.has(cell)) return undefined;
    passed.add(from);
    for (const [part, step] of this.#partsOf(from)) {
      const path = this.#links.stateIn(part).cells.has(cell) && this.#pathTo(cell, part, step(code), passed);
      if (path) return path;
    }
    return undefined;
  }

  #partsOf(value: Value): [part: Value, step: (code: Node) => Node][] {
    const runtime = this.#runtime;
    const name = tagOf(value)?.name ?? "";
    if (/^clojure\.lang\.(Atom|Volatile|Ref|Delay)$/.test(name))
      return [[runtime.callCore("deref", value), (code) => callCore("deref", code)]];
    if (runtime.callCore("associative?", value)) {
      const parts: [Value, (code: Node) => Node][] = [];
      const collect: Fn = (_, key, part) => parts.push([part, (code) => callCore("get", code, this.of(key))]);
      runtime.callCore("reduce-kv", collect, null, value);
      return parts;
    }
    if (name === "" || runtime.env.library.global(name)) return [];
    return (value as Value[]).map((part, slot) => [part, (code) => primitive("aget", code, longNode(slot))]);
  }

  #closure(fn: Fn): Node | undefined {
    const { source, captured = [] } = fn;
    if (source?.node.op !== "fn") return undefined;
    const bindings = source.locals.flatMap((local, index) =>
      captured[index] === fn ? [] : [{ local, init: this.of(captured[index] as Value) }],
    );
    return withFreshLocals(letNode(bindings, source.node));
  }

  #freshAtom(value: Value): Node | undefined {
    if (tagOf(value)?.name !== "clojure.lang.Atom" || !this.#isFresh(value)) return undefined;
    return callCore("atom", this.of(this.#runtime.callCore("deref", value)));
  }
}

function isDispatcher(value: Value): boolean {
  return /^(clojure\.lang\.MultiFn|jolt\.Protocol)$/.test(tagOf(value)?.name ?? "");
}
