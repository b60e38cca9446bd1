// The code that makes the `Var` of a definition, for the programs that need one.
import { analyze } from "../analyzer/analyze.ts";
import type { Node } from "../analyzer/ast.ts";
import { type Global, partId } from "../analyzer/globals.ts";
import { callCore, fnNode, globalNode, nilNode, stringNode } from "../analyzer/nodes.ts";
import type { Scope } from "../analyzer/scope.ts";
import { hasFlag } from "../reader/forms.ts";
import type { Definition } from "./definitions.ts";
import type { JvmVar } from "./jvm-vars.ts";
import { publicMeta } from "./var-meta.ts";

export function varCode({ id, ns, dynamic, macro, absent }: Global, { name, init, meta }: Definition): Node {
  const steps = [
    ...(dynamic && absent ? ["forbid-binding!"] : []),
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
export function describedVarCode(
  id: string,
  { meta }: Definition,
  jvm: JvmVar | undefined,
  scope: Scope,
): Node {
  const described = analyze(publicMeta(meta, jvm), scope);
  return callCore("define-var!", globalNode(partId(id, "var")), fnNode([], described));
}
