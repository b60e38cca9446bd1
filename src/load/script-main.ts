// A script that calls its own `-main` must not have it called again, so that function notes its calls.

import { usesOf } from "../analysis/mentions.ts";
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { callCore, doNode, globalNode } from "../analyzer/nodes.ts";
import { referenceTest } from "../analyzer/references.ts";
import { type Traits, traitsOf } from "../analyzer/traits.ts";
import type { Recording } from "./module-recorder.ts";

const isMain = (id: string): boolean => id.endsWith("/-main");

function findsAnyVar({ findsVars, loadsOnDemand }: Traits): boolean {
  return findsVars !== undefined && !loadsOnDemand;
}

const mentionsMain = referenceTest<Library>(
  ({ op, id }, statement, library) =>
    op !== "def" &&
    (isMain(id) ? statement.op !== "def" || statement.id !== id : findsAnyVar(traitsOf(id, library))),
);

export function definesMain(statement: Node): boolean {
  return statement.op === "def" && isMain(statement.id);
}

export function notingCalls(definition: Node): Node {
  if (definition.op !== "def" || !definition.init || definition.macro) return definition;
  const { id, init } = definition;
  if (init.op !== "fn") return { ...definition, init: callCore("noting-main-calls", init) };
  const note = callCore("note-main-call", globalNode(id));
  const arities = init.arities.map((arity) => ({ ...arity, body: doNode([note, arity.body]) }));
  return { ...definition, init: { ...init, arities } };
}

/** Leaves alone a program in which nothing could call a `-main`. */
export function noteMainCalls(program: Recording, library: Library): Recording {
  const mayCall = (node: Node): boolean =>
    mentionsMain(node, library) || usesOf(node).sought.includes("-main");
  if (!program.timeline.some(({ item }) => item.kind === "statement" && mayCall(item.node))) return program;
  const timeline = program.timeline.map(({ module, item }) => ({
    module,
    item:
      item.kind === "statement" && definesMain(item.node) ? { ...item, node: notingCalls(item.node) } : item,
  }));
  return { modules: program.modules, timeline };
}
