// The top-level forms of a namespace that loads on demand are functions, which wait until it is required.
import type { Binding, FnNode, Node } from "../../analyzer/ast.ts";
import { type Library, ownerIdOf } from "../../analyzer/globals.ts";
import {
  callCore,
  calledCore,
  fnNode,
  letNode,
  localNode,
  newLocal,
  stringNode,
} from "../../analyzer/nodes.ts";
import { contains, mapChildren } from "../../analyzer/walk.ts";
import { firstSpan } from "../name-sites.ts";

/** Makes a statement one of the steps that load a namespace on demand. */
export function deferred(ns: string, statement: Node): Node {
  // With a span, the function keeps its frame for traces.
  return callCore("defer", stringNode(ns), { ...fnNode([], statement), span: firstSpan(statement) });
}

/** True for a constant that cannot be made until the program has defined something, as a record literal. */
export function isLateConstant(node: Node, library: Library): boolean {
  const isProgram = (part: Node): boolean => part.op === "global" && !library.global(ownerIdOf(part.id));
  return node.op === "constant" && contains(node.value, isProgram);
}

/** Other constants are made when the module is imported. A step makes these itself, as it starts. */
export function bindLateConstants(statement: Node, library: Library): Node {
  if (statement.op !== "invoke" || calledCore(statement) !== "defer") return statement;
  const bindings: Binding[] = [];
  const unwrap = (node: Node): Node =>
    node.op === "constant" && isLateConstant(node, library) ? unwrap(node.value) : mapChildren(node, unwrap);
  const transform = (node: Node, repeats: boolean): Node => {
    if (!isLateConstant(node, library))
      return mapChildren(node, (child) =>
        transform(child, repeats || node.op === "fn" || node.op === "loop"),
      );
    if (!repeats) return unwrap(node);
    const local = newLocal("constant");
    bindings.push({ local, init: unwrap(node) });
    return localNode(local);
  };
  const step = mapChildren(statement.args[1] as FnNode, (body) => {
    const transformed = transform(body, false);
    return letNode(bindings, transformed);
  });
  return { ...statement, args: statement.args.with(1, step) };
}
