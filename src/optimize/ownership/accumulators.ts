// Lets a loop or `reduce` change its accumulator in place.
//
// The versions of the accumulator are a family. Each may only be borrowed, renamed, passed on, or updated once no
// version is read again. core/collections/owned.clj copies on the first update and then keeps to its own copy.

import { effectsIn, type Program } from "../../analysis/program-facts.ts";
import { commute, inert, kind, unknown } from "../../analysis/shapes.ts";
import type { Arity, InvokeNode, Local, Node } from "../../analyzer/ast.ts";
import { callCore, globalNode, localNode, newLocal, withOperands } from "../../analyzer/nodes.ts";
import { children, contains, exits, mapChildren, recurs } from "../../analyzer/walk.ts";
import { boundAround, isAnyReadLater, mapWithRest, type Rest } from "./last-use.ts";
import { type Borrowing, type Use, useOf } from "./uses.ts";

/** For the variable of a loop at an index, or for the accumulator of a fold. */
export function withOwner(
  node: Node,
  index: number,
  program: Program,
  borrowing: Borrowing,
): { node: Node; owner: Local } | undefined {
  const family = new Family(program, borrowing);
  try {
    const rewritten = family.rewrite(node, index);
    return rewritten && { node: rewritten, owner: family.owner };
  } catch (error) {
    if (error instanceof Escapes) return undefined;
    throw error;
  }
}

class Escapes {}

/** Where the value of the node being checked goes. */
interface Place {
  /** The value may be one of the family. */
  readonly flows: boolean;
  readonly isTest?: boolean;
  /** What a `recur` and a `jump` here give their values to. */
  readonly variables?: readonly Local[] | undefined;
  readonly params?: readonly Local[] | undefined;
  /** Nothing runs in the loop after this unless it recurs. */
  readonly isLast?: boolean | undefined;
}

class Family {
  readonly owner = newLocal("owner");
  readonly #program: Program;
  readonly #borrowing: Borrowing;
  readonly #members = new Set<number>();
  #updates = 0;

  constructor(program: Program, borrowing: Borrowing) {
    this.#program = program;
    this.#borrowing = borrowing;
  }

  rewrite(node: Node, index: number): Node | undefined {
    const { params: variables, body } =
      node.op === "loop"
        ? { params: node.bindings.map(({ local }) => local), body: node.body }
        : (this.#stepOf(node) as Arity);
    this.#members.add((variables[index] as Local).id);
    if (!this.#gather(body)) return undefined;
    const place = node.op === "loop" ? { flows: false, variables, isLast: true } : { flows: true };
    const checked = this.#check(body, boundAround(variables), place);
    if (this.#updates === 0) return undefined;
    return node.op === "loop" ? { ...node, body: checked } : this.#folding(node as InvokeNode, checked);
  }

  #useOf(node: Node): Use | undefined {
    return useOf(node, this.#program.library);
  }

  #stepOf(node: Node): Arity | undefined {
    const use = this.#useOf(node);
    return use?.is === "fold" ? use.step.arities[0] : undefined;
  }

  /** Finds the locals that may hold a version. True if one is updated. */
  #gather(node: Node): boolean {
    if (node.op === "local" || node.op === "global" || node.op === "literal") return false;
    let isUpdated = false;
    const note = (local: Local | undefined, value: Node | undefined): void => {
      if (local && value && this.#yields(value)) this.#members.add(local.id);
    };
    const step = this.#stepOf(node);
    // A fold's function comes before the value that it starts with.
    for (const [index, child] of (step ? children(node).toReversed() : children(node)).entries()) {
      isUpdated = this.#gather(child) || isUpdated;
      if (step && index === 1) note(step.params[0], child);
      if (node.op === "let" || node.op === "loop") note(node.bindings[index]?.local, child);
      if (node.op !== "join" || index > 0) continue;
      for (const exit of exits(child))
        for (const [at, param] of node.params.entries())
          note(param, exit.op === "jump" ? exit.args[at] : undefined);
    }
    return isUpdated || (this.#useOf(node)?.is === "update" && this.#yields(node));
  }

  /** True when the node's value may be a version. */
  #yields(node: Node): boolean {
    return exits(node).some((exit) => {
      if (exit.op === "local") return this.#members.has(exit.local.id);
      const use = this.#useOf(exit);
      return use !== undefined && this.#yields((exit as InvokeNode).args[use.is === "fold" ? 1 : 0] as Node);
    });
  }

  #mentionsMember(node: Node): boolean {
    return contains(node, (inner) => inner.op === "local" && this.#members.has(inner.local.id));
  }

  #check(node: Node, rest: Rest, place: Place): Node {
    if (place.isLast && !recurs(node)) return node;
    switch (node.op) {
      case "local":
        if (!place.flows && this.#members.has(node.local.id)) throw new Escapes();
        return node;
      case "fn":
      case "letfn":
      case "try":
        if (this.#mentionsMember(node)) throw new Escapes();
        return node;
      case "recur":
      case "jump":
        return this.#transfer(node, rest, (node.op === "recur" ? place.variables : place.params) ?? []);
      case "invoke":
        return this.#call(node, rest, place);
      default:
        return this.#parts(node, rest, (index) => this.#placeOf(node, index, place));
    }
  }

  #placeOf(node: Node, index: number, place: Place): Place {
    if (node.op === "let" || node.op === "loop") {
      const bound = node.bindings[index]?.local;
      if (bound) return { flows: this.#members.has(bound.id) };
      if (node.op === "let") return place;
      return { flows: place.flows, params: place.params, variables: node.bindings.map(({ local }) => local) };
    }
    if (node.op === "join") return index === 0 ? { flows: false, params: node.params } : place;
    if (node.op === "if" ? index > 0 : node.op === "do" && index === node.body.length - 1) return place;
    const isTest = place.isTest === true;
    return {
      flows: this.#borrowing.borrows(node, index, isTest),
      isTest: this.#borrowing.tests(node, index, isTest),
    };
  }

  /** An operation must still find each version that it was given, so no later operand may make an update. */
  #parts(node: Node, rest: Rest, placeOf: (index: number) => Place): Node {
    const hasOperands = "args" in node;
    let isHeld = false;
    return mapWithRest(node, rest, (child, after, index) => {
      const [updates, place] = [this.#updates, placeOf(index)];
      const checked = this.#check(child, after, place);
      if (isHeld && updates !== this.#updates) throw new Escapes();
      isHeld ||= hasOperands && place.flows && this.#yields(child);
      return checked;
    });
  }

  #transfer(node: Node & { op: "recur" | "jump" }, rest: Rest, targets: readonly Local[]): Node {
    const carries = (index: number): boolean => this.#members.has(targets[index]?.id ?? -1);
    const slot = node.args.findIndex((arg, index) => carries(index) && this.#yields(arg));
    const [carried, ...later] = node.args.slice(slot);
    const effectsOf = (nodes: readonly Node[]): number =>
      effectsIn(this.#program, nodes, ({ id }) => (this.#members.has(id) ? inert(kind.collection) : unknown));
    const mustWait =
      slot >= 0 &&
      carried?.op !== "local" &&
      later.some((arg) => arg.op !== "local" && this.#mentionsMember(arg)) &&
      commute(effectsOf([carried as Node]), effectsOf(later));
    if (!mustWait) return this.#parts(node, rest, (index) => ({ flows: carries(index) }));
    // The other arguments read the old version, so the update comes after them.
    const others = node.args.filter((_, index) => index !== slot);
    const reordered = withOperands(others, (values) => ({
      ...node,
      args: values.toSpliced(slot, 0, carried as Node),
    }));
    return this.#check(reordered, rest, { flows: false, variables: targets, params: targets });
  }

  #call(node: InvokeNode, rest: Rest, place: Place): Node {
    const use = this.#useOf(node);
    const isVersion = use !== undefined && this.#yields(node);
    if (isVersion && !place.flows) throw new Escapes();
    if (use?.is === "fold") return this.#innerFold(node, rest, isVersion);
    if (!isVersion) return this.#parts(node, rest, (index) => this.#placeOf(node, index, place));
    const checked = this.#parts(node, rest, (index) => ({ flows: index === 1 })) as InvokeNode;
    if (use.is !== "update") return checked;
    if (isAnyReadLater(this.#members, rest)) throw new Escapes();
    this.#updates++;
    const owned = (args: readonly Node[]): Node => ({
      ...node,
      callee: globalNode(use.inPlace),
      args: [localNode(this.owner), ...args],
    });
    if (node.args.length === use.width + 1) return owned(checked.args);
    return withOperands(checked.args, ([target, ...changes]) =>
      changes.reduce(
        (result, _, index) =>
          index % use.width === 0 ? owned([result, ...changes.slice(index, index + use.width)]) : result,
        target as Node,
      ),
    );
  }

  /** A collection's reduce is finished with its function when it returns, so that is like the body of a loop. */
  #innerFold(node: InvokeNode, rest: Rest, carries: boolean): Node {
    const { params, body } = this.#stepOf(node) as Arity;
    const [f, ...operands] = node.args as [Node, ...Node[]];
    const again: Rest = { nodes: [body], outer: rest };
    const { args } = this.#parts({ ...node, args: operands }, again, (index) => ({
      flows: carries && index === 1,
    })) as InvokeNode;
    const checked = { ...node, args: [f, ...args] };
    if (!this.#mentionsMember(body)) return checked;
    return this.#folding(checked, this.#check(body, boundAround(params, again), { flows: carries }));
  }

  /** A source that reduces itself is given each version, and may keep it. */
  #folding(call: InvokeNode, body: Node): Node {
    const [f, init, source] = call.args as [Node, Node, Node];
    const guarded = callCore("source-for-owner", localNode(this.owner), source);
    return { ...call, args: [mapChildren(f, () => body), init, guarded] };
  }
}
