// A top-level form may make a var a macro, or dynamic, after its definition. Libraries do that to give one a second name.
import type { Node } from "../analyzer/ast.ts";
import type { Environment } from "../analyzer/environment.ts";
import { calledCore, coreId } from "../analyzer/nodes.ts";

function isAssocOfMacroFlag([, change, key, value]: readonly Node[]): boolean {
  const isKey = key?.op === "literal" && key.value.kind === "keyword" && key.value.name === "macro";
  const isTrue = value?.op === "literal" && value.value.kind === "boolean" && value.value.value;
  return change?.op === "global" && change.id === coreId("assoc") && isKey && isTrue;
}

export function noteLateFlags(statement: Node, env: Environment): void {
  if (statement.op !== "method" && statement.op !== "invoke") return;
  const { args } = statement;
  const owner = args[0]?.op === "var" ? env.global(args[0].id) : undefined;
  if (!owner || owner.library) return;
  const method = statement.op === "method" && args.length === 1 ? statement.name : undefined;
  if (method === "setDynamic") owner.dynamic = true;
  if (method === "setMacro" || (calledCore(statement) === "alter-meta!" && isAssocOfMacroFlag(args)))
    owner.macro = true;
}
