// The code that makes the `Var` of a definition, for the programs that need one.
import { analyze } from "../analyzer/analyze.ts";
import type { Node } from "../analyzer/ast.ts";
import { type Global, partId } from "../analyzer/globals.ts";
import { callCore, fnNode, globalNode, nilNode, stringNode } from "../analyzer/nodes.ts";
import type { Scope } from "../analyzer/scope.ts";
import { hasFlag } from "../reader/forms.ts";
import { type Definition, publicMeta } from "./definitions.ts";

export function varCode({ id, ns, dynamic, macro }: Global, { name, init, meta }: Definition): Node {
  const steps = [
    ...(dynamic ? ["make-dynamic!"] : []),
    ...(hasFlag(meta, "settable") ? ["make-settable!"] : []),
  ];
  const unbound = callCore("make-var", stringNode(ns), stringNode(name.name), nilNode);
  const root = macro ? callCore("library-macro", stringNode(id)) : globalNode(partId(id, "root"));
  return steps.reduce(
    (made, step) => callCore(step, made),
    init ? callCore("bind-root!", unbound, root) : unbound,
  );
}

/** The var with its metadata. */
export function describedVarCode(id: string, { meta }: Definition, scope: Scope): Node {
  return callCore("define-var!", globalNode(partId(id, "var")), fnNode([], analyze(publicMeta(meta), scope)));
}
