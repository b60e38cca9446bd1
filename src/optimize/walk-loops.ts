// Finds the loops that only step through a sequence with `first` and `next`, so that the lowering can use
// `jolt/each`, which makes no seq for each item. It runs last, since its marks mean nothing to other passes.

import type { Binding, BindingNode, Local, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import {
  booleanNode,
  callCore,
  doNode,
  ifNode,
  isLocal,
  isMereRead,
  isNil,
  letNode,
  localNode,
  newLocal,
} from "../analyzer/nodes.ts";
import { calledTraits } from "../analyzer/traits.ts";
import { children, contains, mapChildren, mapLoops, mapTails, recurs, tails } from "../analyzer/walk.ts";
import { isTyped, typedNode, typedPrimitiveOf } from "../ir/primitives.ts";
import { steppedOn, type WalkStep } from "./steps.ts";

/** It runs none of the program's code, so it does not matter whether an item is realized before or after it. */
function isQuietItself(node: Node, library: Library): boolean {
  if (node.op === "invoke") return calledTraits(node, library).quiet === true;
  if (node.op === "primitive") {
    const [typed, effects] = [typedPrimitiveOf(node), library.primitive(node.name)?.effects];
    return typed ? !typed.runsCode : effects !== undefined && effects !== "calls";
  }
  return !["method", "def", "try", "throw"].includes(node.op);
}

function isQuiet(node: Node, library: Library): boolean {
  return (
    node.op === "constant" ||
    (isQuietItself(node, library) && children(node).every((child) => isQuiet(child, library)))
  );
}

/** Whether every path `forces` the item before it has an effect. Undefined if some path ends without doing either. */
function forcesFirst(node: Node, forces: (node: Node) => boolean, library: Library): boolean | undefined {
  if (forces(node)) return true;
  if (node.op === "fn" || node.op === "constant") return undefined;
  if (node.op === "try") return false;
  const parts = children(node);
  const isChoice = node.op === "if" || node.op === "and" || node.op === "or";
  for (const part of isChoice ? parts.slice(0, 1) : parts) {
    const verdict = forcesFirst(part, forces, library);
    if (verdict !== undefined) return verdict;
  }
  if (!isChoice) return isQuietItself(node, library) ? undefined : false;
  const verdicts = parts.slice(1).map((part) => forcesFirst(part, forces, library));
  if (verdicts.includes(false)) return false;
  return node.op === "if" && !verdicts.includes(undefined) ? true : undefined;
}

const forcingSteps: readonly WalkStep[] = ["first", "next", "rest"];

/** The two branches of a loop's test for more items. */
interface Fork {
  readonly step: Node;
  readonly exit: Node;
  /** What is tested. */
  readonly cursor: Local;
  /** The test calls `seq` itself, so the cursor may be any collection. */
  readonly callsSeq: boolean;
  readonly alias?: Local;
}

function forkOf(body: Node, library: Library): Fork | undefined {
  if (body.op === "let" && body.bindings.length === 1 && body.body.op === "if") {
    const { local, init } = body.bindings[0] as Binding;
    const { test } = body.body;
    const fork = isLocal(test, local) && forkOf({ ...body.body, test: init }, library);
    return fork && steppedOn(init, "seq", library) ? { ...fork, alias: local } : undefined;
  }
  if (body.op !== "if") return undefined;
  const { test, consequent: step, alternative: exit } = body;
  if (test.op === "local") return { step, exit, cursor: test.local, callsSeq: false };
  const [operand, other] = test.op === "primitive" || test.op === "invoke" ? test.args : [];
  if (!operand) return undefined;
  if (test.op === "primitive") {
    const negates =
      test.name === "not" || (test.name === "=" && isNil(other as Node) && operand.op === "local");
    return negates ? forkOf(ifNode(operand, exit, step), library) : undefined;
  }
  if (operand.op !== "local" || other) return undefined;
  const found = { cursor: operand.local, callsSeq: true };
  if (steppedOn(test, "seq", library)) return { step, exit, ...found };
  return steppedOn(test, "empty?", library) ? { step: exit, exit: step, ...found } : undefined;
}

/** The collection that a cursor starts on. `jolt/each` opens the box that frees a sequence's head. */
function collectionOf(init: Node, callsSeq: boolean, library: Library): Node | undefined {
  if (init.op !== "release") {
    const collection = steppedOn(init, "seq", library) ?? (callsSeq ? init : undefined);
    const isUnboxed = isTyped(collection, "quick-take-over");
    return isUnboxed ? collection.args[0] : collection;
  }
  const value = collectionOf(init.value, callsSeq, library);
  return value && init.locals.length > 0 ? { ...init, value: callCore("hand-off", value) } : value;
}

/** With `hasLazyEffects`, not even arithmetic may come before an item is realized, since it may throw. */
function asWalk(
  { bindings, body }: BindingNode,
  hasLazyEffects: boolean,
  library: Library,
): Node | undefined {
  const mayComeFirst = (node: Node): boolean => (hasLazyEffects ? isMereRead(node) : isQuiet(node, library));
  const fork = forkOf(body, library);
  const index = bindings.findIndex(({ local }) => local.id === fork?.cursor.id);
  const collection =
    fork && index >= 0 && collectionOf(bindings[index]?.init as Node, fork.callsSeq, library);
  if (!fork || !collection || recurs(fork.exit)) return undefined;
  const isCursor = (node: Node | undefined): boolean =>
    node?.op === "local" && (node.local.id === fork.cursor.id || node.local.id === fork.alias?.id);
  // `iterate` computes an item only when it is asked for or stepped over, and a walk always asks.
  const forces = (node: Node): boolean =>
    forcingSteps.some((step) => isCursor(steppedOn(node, step, library)));
  if (!forcesFirst(fork.step, forces, library)) return undefined;
  const [named, ...others] = fork.step.op === "let" ? fork.step.bindings : [];
  const isNamed = named !== undefined && isCursor(steppedOn(named.init, "first", library));
  const item = isNamed ? named.local : newLocal("item");
  const withItem = (node: Node): Node =>
    isCursor(steppedOn(node, "first", library)) ? localNode(item) : mapChildren(node, withItem);
  const step = withItem(isNamed && fork.step.op === "let" ? letNode(others, fork.step.body) : fork.step);

  const endsWithChunk = (tail: Node): boolean =>
    tail.op === "recur" && isCursor(steppedOn(tail.args[index], "rest-of-chunk", library));
  const needsChunks = tails(step).some(endsWithChunk);
  const advances = (args: readonly Node[]): boolean =>
    (isCursor(steppedOn(args[index] as Node, "next", library)) &&
      args.slice(index + 1).every((arg) => mayComeFirst(arg))) ||
    (isCursor(steppedOn(args[index] as Node, "rest", library)) && fork.callsSeq);
  const remaining = bindings.toSpliced(index, 1);
  if (!tails(step).every((tail) => tail.op !== "recur" || advances(tail.args) || endsWithChunk(tail)))
    return undefined;
  const later = bindings.slice(index + 1).map(({ init }) => init);
  const stepped = mapTails(step, (tail) => {
    if (tail.op !== "recur") return tail;
    const again: Node = { op: "recur", args: tail.args.toSpliced(index, 1) };
    return endsWithChunk(tail) ? doNode([typedNode("last-chunk"), again]) : again;
  });
  if (
    !later.every((init) => isQuiet(init, library)) ||
    [stepped, fork.exit, ...later].some((part) => contains(part, isCursor))
  )
    return undefined;
  const eachStep: Node = {
    op: "let",
    bindings: [{ local: item, init: typedNode("each-item") }],
    body: stepped,
  };
  return {
    op: "loop",
    bindings: remaining,
    body: ifNode(typedNode("each-item", collection, booleanNode(needsChunks)), eachStep, fork.exit),
  };
}

export function isWalk(loop: BindingNode, hasLazyEffects: boolean, library: Library): boolean {
  return asWalk(loop, hasLazyEffects, library) !== undefined;
}

export function markWalks(original: Node, hasLazyEffects: boolean, library: Library): Node {
  return mapLoops(original, (loop) => asWalk(loop, hasLazyEffects, library) ?? loop);
}
