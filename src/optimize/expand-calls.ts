// Rewrites calls whose arguments say more than the general function can use.

import type { Knowledge } from "../analysis/knowledge.ts";
import type { InvokeNode, Node } from "../analyzer/ast.ts";
import {
  callCore,
  calledCore,
  fnNode,
  ifNode,
  invoke,
  isKeyword,
  letNode,
  localNode,
  newLocal,
  nilNode,
  primitive,
  withOperands,
} from "../analyzer/nodes.ts";
import { contains, mapInner } from "../analyzer/walk.ts";
import { inPlaceOf } from "../ir/name-sites.ts";
import { applyFunction, isPlainFunction } from "./apply.ts";
import { withLiteralCallback } from "./callbacks.ts";

const swappedOften = /^clojure\.core\/(update|update-in|assoc|assoc-in|conj|inc|dec|\+|-)$/;
const selfContained = /^([-+*]|inc|dec|max|min|assoc|dissoc|conj|get|keyword-get)$/;
const chained = new Set(["=", "not=", "==", "<", "<=", ">", ">="]);
const mostComparisons = 6;

export function expandCalls(root: Node, knowledge: Knowledge): Node {
  const transform = (original: Node): Node => {
    if (original.op === "let") knowledge.noteLocals(original.bindings);
    const node = mapInner(original, transform);
    return node.op === "invoke"
      ? inPlaceOf(node, expand(node, knowledge) ?? withLiteralCallback(node, knowledge, transform) ?? node)
      : node;
  };
  return transform(root);
}

function lookUp(collection: Node, key: Node, ...fallback: Node[]): Node {
  return callCore(isKeyword(key) ? "keyword-get" : "get", collection, key, ...fallback);
}

function literalItems(node: Node | undefined): readonly Node[] | undefined {
  const value = node?.op === "constant" ? node.value : node;
  return value?.op === "vector" && value.items.length > 0 ? value.items : undefined;
}

function expand(call: InvokeNode, knowledge: Knowledge): Node | undefined {
  const { callee, args } = call;
  const { 0: collection, 1: key, 2: third } = args;
  if (args.length === 1 && collection && knowledge.isLookupTable(callee))
    return membership(callee, collection) ?? callCore("get", callee, collection);
  if (!collection || !key) return undefined;
  const extra = args.slice(3);
  if (third && extra.length === 0 && chained.has(calledCore(call) ?? ""))
    return comparePairs(calledCore(call) as string, args);
  const path = literalItems(key);
  switch (calledCore(call)) {
    case "get":
      return isKeyword(key) && extra.length === 0 ? lookUp(collection, key, ...args.slice(2)) : undefined;
    case "get-in":
      return path && !third
        ? withOperands([collection, ...path], (operands) =>
            operands.reduce((inner, step) => lookUp(inner, step)),
          )
        : undefined;
    case "sort-by":
      return knowledge.isPureFunction(collection) ? callCore("sort-by-pure", ...args) : undefined;
    case "swap!":
      return key.op === "global" && swappedOften.test(key.id)
        ? swapWithLiteral(collection, key, args.slice(2), knowledge)
        : undefined;
    case "update":
      return third && isPlainFunction(third)
        ? change(collection, [key], extra, (old, rest) => applyFunction(third, [old, ...rest]))
        : undefined;
    case "update-in":
      return path && third && isPlainFunction(third)
        ? change(collection, path, extra, (old, rest) => applyFunction(third, [old, ...rest]))
        : undefined;
    case "assoc-in":
      return path && third && extra.length === 0
        ? change(collection, path, [third], (_, [value]) => value as Node, false)
        : undefined;
    default:
      return undefined;
  }
}

/** `(<= 0 x limit)` as two comparisons. */
function comparePairs(name: string, args: readonly Node[]): Node {
  return withOperands(args, ([a, b, c]) => ({
    op: name === "not=" ? "or" : "and",
    left: callCore(name, a as Node, b as Node),
    right: callCore(name, b as Node, c as Node),
  }));
}

function runsNoOtherCode(body: Node): boolean {
  return !contains(body, (node) =>
    node.op === "invoke"
      ? !selfContained.test(calledCore(node) ?? "")
      : node.op === "method" ||
        node.op === "loop" ||
        (node.op === "primitive" && !/^(=|not|make)$/.test(node.name)),
  );
}

/** With its arguments written out in a function literal, `f` is called directly, or expanded in its turn. */
function swapWithLiteral(atom: Node, f: Node, args: readonly Node[], knowledge: Knowledge): Node {
  const isSettled = (arg: Node): boolean =>
    arg.op === "constant" || arg.op === "fn" || (arg.op === "global" && arg.id.startsWith("clojure.core/"));
  const value = newLocal("value");
  return withOperands([atom, ...args.filter((arg) => !isSettled(arg))], ([target, ...operands]) => {
    const call = invoke(
      f,
      localNode(value),
      ...args.map((arg) => (isSettled(arg) ? arg : (operands.shift() as Node))),
    );
    const body = expand(call, knowledge) ?? call;
    // Nothing can change the atom meanwhile, so there is no need to try again.
    return knowledge.isAtom(atom) && runsNoOtherCode(body)
      ? callCore(
          "reset!",
          target as Node,
          letNode([{ local: value, init: callCore("deref", target as Node) }], body),
        )
      : callCore("swap!", target as Node, fnNode([value], body));
  });
}

/** Nested `assoc`s that replace what is at the path. */
function change(
  collection: Node,
  path: readonly Node[],
  others: readonly Node[],
  replace: (old: Node, others: Node[]) => Node,
  readsOld = true,
): Node {
  const names = ["coll", ...path.map(() => "key")];
  return withOperands(
    [collection, ...path, ...others],
    ([root, ...operands]) => {
      const rest = operands.splice(path.length);
      const descend = (level: Node, [key, ...deeper]: readonly Node[]): Node => {
        const old = lookUp(level, key as Node);
        const value =
          deeper.length > 0
            ? withOperands([old], ([inner]) => descend(inner as Node, deeper), ["inner"])
            : replace(readsOld ? old : nilNode, rest);
        return callCore("assoc", level, key as Node, value);
      };
      return descend(root as Node, operands);
    },
    names,
  );
}

/** A small literal set of keywords, characters or strings, as comparisons. */
function membership(set: Node, candidate: Node): Node | undefined {
  const literal =
    set.op === "constant" && calledCore(set.value) === "array->set"
      ? (set.value as InvokeNode).args[0]
      : undefined;
  const members = literal?.op === "primitive" ? literal.args : [];
  const isAtomic = (member: Node): boolean =>
    member.op === "literal" && ["keyword", "char", "string"].includes(member.value.kind);
  if (members.length === 0 || members.length > mostComparisons || !members.every(isAtomic)) return undefined;
  return withOperands([candidate], ([value]) => {
    const tests = members.map((member): Node => primitive("=", value as Node, member));
    return ifNode(
      tests.reduceRight((right, left) => ({ op: "or", left, right })),
      value as Node,
      nilNode,
    );
  });
}
