// Lets a loop or `reduce` change its accumulator in place, when no older version of it can be seen.
//
// The versions of the accumulator are a family. Each may only be read, updated once, renamed, or passed to
// the next iteration. core/collections/owned.clj copies on the first update and then keeps to its own nodes.

import { effectsIn, type Program } from "../../analysis/program-facts.ts";
import { commute, inert, kind, unknown } from "../../analysis/shapes.ts";
import type { BindingNode, FnNode, InvokeNode, Local, Node } from "../../analyzer/ast.ts";
import { callCore, globalNode, letNode, localNode, newLocal, withOperands } from "../../analyzer/nodes.ts";
import { contains, mapChildren, mapInner, recurs, usesLocal } from "../../analyzer/walk.ts";
import { type Use, useOf } from "./uses.ts";

export function updateInPlace(original: Node, program: Program): Node {
  let node = original;
  const owners: Local[] = [];
  const attempts =
    node.op === "loop" ? node.bindings.length : useOf(node, program.library)?.is === "fold" ? 1 : 0;
  for (let index = 0; index < attempts; index++) {
    const family = new Family(program);
    const rewritten = family.rewrite(node, index);
    if (!rewritten) continue;
    node = rewritten;
    owners.push(family.owner);
  }
  const inner = mapInner(node, (child) => updateInPlace(child, program));
  if (owners.length === 0) return inner;
  return letNode(
    owners.map((local) => ({ local, init: callCore("new-owner") })),
    inner,
  );
}

class Escapes {}

/** Where the value of the node being checked goes. */
interface Place {
  /** The value may be one of the family. */
  readonly flows: boolean;
  /** Which argument of a `recur` here carries the family on. */
  readonly slot?: number | undefined;
  /** Nothing runs in the loop after this unless it recurs. */
  readonly isLast?: boolean;
}

const plain: Place = { flows: false };

class Family {
  readonly owner = newLocal("owner");
  readonly #program: Program;
  readonly #members = new Set<number>();
  /** Members that an update has replaced. */
  #stale = new Set<number>();
  #updates = 0;

  constructor(program: Program) {
    this.#program = program;
  }

  rewrite(node: Node, index: number): Node | undefined {
    const seed = node.op === "loop" ? node.bindings[index]?.local : this.#stepOf(node)?.arities[0]?.params[0];
    if (!seed || !contains(node, (inner) => this.#useOf(inner)?.is === "update")) return undefined;
    try {
      this.#members.add(seed.id);
      const rewritten =
        node.op === "loop"
          ? { ...node, body: this.#check(node.body, { flows: false, slot: index, isLast: true }) }
          : this.#guardingSource(node as InvokeNode, this.#reducer(node));
      return this.#updates > 0 ? rewritten : undefined;
    } catch (error) {
      if (error instanceof Escapes) return undefined;
      throw error;
    }
  }

  #useOf(node: Node): Use | undefined {
    return useOf(node, this.#program.library);
  }

  #stepOf(node: Node): FnNode | undefined {
    const use = this.#useOf(node);
    return use?.is === "fold" ? use.step : undefined;
  }

  #reducer(call: Node): Node {
    return mapChildren(this.#stepOf(call) as Node, (body) => this.#check(body, { flows: true }));
  }

  /** A source that reduces itself is given each version, and may keep it. */
  #guardingSource(call: InvokeNode, f: Node, [init, source] = call.args.slice(1)): Node {
    const guarded = callCore("source-for-owner", localNode(this.owner), source as Node);
    return { ...call, args: [f, init as Node, guarded] };
  }

  #mentionsAny(node: Node, ids: ReadonlySet<number>): boolean {
    return contains(node, (inner) => inner.op === "local" && ids.has(inner.local.id));
  }

  /** True when the node's value may be a version of the accumulator. */
  #yields(node: Node): boolean {
    if (node.op === "let") {
      const added = node.bindings.filter(
        ({ local, init }) =>
          !this.#members.has(local.id) && this.#yields(init) && this.#members.add(local.id),
      );
      const result = this.#yields(node.body);
      for (const { local } of added) this.#members.delete(local.id);
      return result;
    }
    if (node.op === "if" || node.op === "do")
      return (node.op === "if" ? [node.consequent, node.alternative] : node.body.slice(-1)).some((end) =>
        this.#yields(end),
      );
    if (node.op === "local") return this.#members.has(node.local.id);
    if (node.op === "loop") return node.bindings.some(({ init }) => this.#yields(init));
    if (node.op !== "invoke") return false;
    if (this.#useOf(node)?.is === "wrap") return this.#yields(node.args[0] as Node);
    if (this.#stepOf(node)) return this.#yields(node.args[1] as Node);
    return this.#useOf(node)?.is === "update" && this.#yields(node.args[0] as Node);
  }

  #check(node: Node, place: Place): Node {
    if (place.isLast && !recurs(node)) {
      if (this.#mentionsAny(node, this.#stale)) throw new Escapes();
      return node;
    }
    switch (node.op) {
      case "local":
        if (this.#members.has(node.local.id) && (!place.flows || this.#stale.has(node.local.id)))
          throw new Escapes();
        return node;
      case "if": {
        const test = this.#check(node.test, plain);
        const before = new Set(this.#stale);
        const consequent = this.#check(node.consequent, place);
        const afterConsequent = this.#stale;
        this.#stale = before;
        const alternative = this.#check(node.alternative, place);
        for (const id of afterConsequent) this.#stale.add(id);
        return { op: "if", test, consequent, alternative };
      }
      case "do":
        return {
          op: "do",
          body: node.body.map((child, index) =>
            this.#check(child, index === node.body.length - 1 ? place : plain),
          ),
        };
      case "let": {
        const bindings = node.bindings.map(({ local, init }) => {
          const flows = this.#yields(init);
          const value = this.#check(init, { flows });
          if (flows) this.#members.add(local.id);
          return { local, init: value };
        });
        return { op: "let", bindings, body: this.#check(node.body, place) };
      }
      case "loop":
        return this.#innerLoop(node, place);
      case "recur":
        return this.#recur(node.args, place.slot);
      case "invoke":
        return this.#call(node, place);
      case "primitive":
        // A test of its class keeps nothing.
        return node.name === "instance?"
          ? mapChildren(node, (child) => this.#check(child, { flows: child.op === "local" }))
          : mapChildren(node, (child) => this.#check(child, plain));
      case "fn":
      case "letfn":
      case "try":
        if (this.#mentionsAny(node, this.#members) || (node.op === "letfn" && recurs(node)))
          throw new Escapes();
        return node;
      default:
        return mapChildren(node, (child) => this.#check(child, plain));
    }
  }

  #retireAll(): void {
    this.#stale = new Set(this.#members);
  }

  #innerLoop(node: BindingNode, place: Place): Node {
    const slot = node.bindings.findIndex(({ init }) => this.#yields(init));
    const carried = node.bindings[slot]?.local;
    if (carried && (!place.flows || node.bindings.some(({ init }) => usesLocal(init, carried.id))))
      throw new Escapes();
    const bindings = node.bindings.map(({ local, init }, index) => ({
      local,
      init: this.#check(init, { flows: index === slot }),
    }));
    if (!carried) return { op: "loop", bindings, body: this.#repeated(node.body) };
    this.#retireAll();
    this.#members.add(carried.id);
    return { op: "loop", bindings, body: this.#check(node.body, { flows: true, slot }) };
  }

  /** Code that runs many times with the same version, and so may only read it. */
  #repeated(body: Node): Node {
    const updates = this.#updates;
    const checked = this.#check(body, plain);
    if (updates !== this.#updates) throw new Escapes();
    return checked;
  }

  #recur(args: readonly Node[], slot: number | undefined): Node {
    const carried = args[slot ?? -1];
    const later = args.slice((slot ?? 0) + 1);
    const readsLater = carried !== undefined && later.some((arg) => this.#mentionsAny(arg, this.#members));
    const effectsOf = (nodes: readonly Node[]): number =>
      effectsIn(this.#program, nodes, ({ id }) => (this.#members.has(id) ? inert(kind.collection) : unknown));
    if (!readsLater || !commute(effectsOf([carried]), effectsOf(later))) {
      const checked = args.map((arg, index) => this.#check(arg, { flows: index === slot }));
      return { op: "recur", args: checked };
    }
    // The other arguments read the old version, so the update waits for them.
    const others = args.filter((_, index) => index !== slot).map((arg) => this.#check(arg, plain));
    const updated = this.#check(carried, { flows: true });
    return withOperands(others, (values) => ({
      op: "recur",
      args: values.toSpliced(slot as number, 0, updated),
    }));
  }

  #call(node: InvokeNode, place: Place): Node {
    const [first, ...rest] = node.args as [Node, ...Node[]];
    const member = (operand: Node): boolean => operand.op === "local" && this.#members.has(operand.local.id);
    // The operands run before the call, which must still find the version that it was given.
    const afterOperands = (target: Node, operands: readonly Node[]): Node[] => {
      const checkedTarget = this.#check(target, { flows: true });
      const updates = this.#updates;
      const checked = [checkedTarget, ...operands.map((operand) => this.#check(operand, plain))];
      if (updates !== this.#updates) throw new Escapes();
      return checked;
    };
    if (member(node.callee)) return { ...node, args: afterOperands(node.callee, node.args).slice(1) };
    if (this.#useOf(node)?.is === "borrow" && member(first))
      return { ...node, args: afterOperands(first, rest) };
    if (!place.flows || !this.#yields(node)) {
      // A collection's reduce is finished with its function when it returns.
      const f = this.#stepOf(node);
      const checked = mapChildren(node, (child) =>
        child === f ? mapChildren(f, (body) => this.#repeated(body)) : this.#check(child, plain),
      ) as InvokeNode;
      return f && this.#mentionsAny(f, this.#members)
        ? this.#guardingSource(checked, checked.args[0] as Node)
        : checked;
    }
    if (this.#useOf(node)?.is === "wrap") return { ...node, args: afterOperands(first, rest) };
    const reducer = this.#stepOf(node);
    if (reducer) {
      const [init, items] = afterOperands(rest[0] as Node, rest.slice(1)) as [Node, Node];
      this.#retireAll();
      this.#members.add(reducer.arities[0]?.params[0]?.id as number);
      return this.#guardingSource(node, this.#reducer(node), [init, items]);
    }
    const operands = afterOperands(first, rest);
    this.#updates++;
    this.#retireAll();
    const { inPlace, width } = this.#useOf(node) as Use & { is: "update" };
    const owned = (args: readonly Node[]): Node => ({
      ...node,
      callee: globalNode(inPlace),
      args: [localNode(this.owner), ...args],
    });
    if (operands.length === width + 1) return owned(operands);
    return withOperands(operands, ([target, ...changes]) =>
      changes.reduce(
        (result, _, index) =>
          index % width === 0 ? owned([result, ...changes.slice(index, index + width)]) : result,
        target as Node,
      ),
    );
  }
}
