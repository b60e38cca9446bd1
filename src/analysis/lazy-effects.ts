// Tells whether a program may have lazy sequences with effects. That takes a function with an effect which is passed
// as a value, as the body of `lazy-seq` or `for` is, to something that may call it later.
import type { Node } from "../analyzer/ast.ts";
import { calledCore } from "../analyzer/nodes.ts";
import { changesState, isUnrepeatable, writesFile } from "../analyzer/state-changes.ts";
import { children } from "../analyzer/walk.ts";

/** What some code does itself, and the globals that it mentions. */
interface Conduct {
  hasEffect: boolean;
  readonly mentions: Set<string>;
}

interface Summary {
  readonly whole: Conduct;
  /** Of the functions that it passes on. */
  readonly passed: Conduct;
}

const callsAtOnce =
  /^(run!|reduce(-kv)?|transduce|mapv|filterv|some|every\?|swap!|with-bindings\*|with-redefs-fn)$/;
const updatesTransient = /^clojure\.core\/(conj|assoc|dissoc|disj|pop)!$/;

function isEffect(node: Node): boolean {
  if (node.op === "method") return changesState(node) || node.name.startsWith("print");
  if (node.op !== "global") return node.op === "def" || (node.op === "primitive" && node.name === "aset");
  return (
    (changesState(node) && !updatesTransient.test(node.id)) || isUnrepeatable(node.id) || writesFile(node.id)
  );
}

const summaries = new WeakMap<Node, Summary>();

function summaryOf(statement: Node): Summary {
  const known = summaries.get(statement);
  if (known) return known;
  const [whole, passed] = [0, 1].map(() => ({ hasEffect: false, mentions: new Set() })) as [Conduct, Conduct];
  const note = (node: Node, conduct: Conduct): void => {
    conduct.hasEffect ||= isEffect(node);
    if (node.op === "global" || node.op === "var") conduct.mentions.add(node.id);
  };
  const scan = (node: Node, isCalled: boolean, isInPassed: boolean): void => {
    const isFunction = node.op === "fn" || node.op === "global" || node.op === "var";
    const isPassed = isInPassed || (isFunction && !isCalled);
    note(node, whole);
    if (isPassed) note(node, passed);
    const callsAll = node.op === "invoke" && callsAtOnce.test(calledCore(node) ?? "");
    for (const child of children(node))
      scan(child, callsAll || (node.op === "invoke" && child === node.callee), isPassed);
  };
  if (statement.op !== "def") scan(statement, true, false);
  else if (statement.init && !statement.macro) scan(statement.init, statement.init.op === "fn", false);
  summaries.set(statement, { whole, passed });
  return { whole, passed };
}

export function hasLazyEffects(statements: readonly Node[]): boolean {
  const functions = new Map<string, Conduct[]>();
  const reached = new Set<Conduct>();
  for (const statement of statements) {
    const { whole, passed } = summaryOf(statement);
    reached.add(passed);
    if (statement.op === "def" && statement.init?.op === "fn")
      functions.set(statement.id, [...(functions.get(statement.id) ?? []), whole]);
  }
  for (const { hasEffect, mentions } of reached) {
    if (hasEffect) return true;
    for (const id of mentions) for (const conduct of functions.get(id) ?? []) reached.add(conduct);
  }
  return false;
}
