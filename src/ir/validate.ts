// What must hold of a statement after every pass.

import type { Local, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { children } from "../analyzer/walk.ts";
import { typedPrimitives } from "./primitives.ts";

/** Gives a line for each rule that the statement breaks. */
export function validate(root: Node, library: Library): string[] {
  const problems: string[] = [];
  let inScope = new Set<number>();
  const binding = (locals: readonly (Local | undefined)[], check: () => void): void => {
    const added = locals.filter((local) => local !== undefined);
    for (const { id, name } of added) {
      if (inScope.has(id)) problems.push(`${name} is bound within its own scope`);
      inScope.add(id);
    }
    check();
    for (const { id } of added) inScope.delete(id);
  };
  const read = ({ id, name }: Local): void => {
    if (!inScope.has(id)) problems.push(`${name} is not in scope`);
  };
  /** `recurs` is how many variables the loop has, in whose tail position the node is. */
  const check = (node: Node, recurs?: number): void => {
    switch (node.op) {
      case "local":
        read(node.local);
        return;
      case "global":
        if (library.global(node.id)?.isTemplate)
          problems.push(`the template ${node.id} is left for run time`);
        return;
      case "do":
        for (const [index, part] of node.body.entries())
          check(part, index === node.body.length - 1 ? recurs : undefined);
        return;
      case "if":
        check(node.test);
        check(node.consequent, recurs);
        check(node.alternative, recurs);
        return;
      case "let":
      case "loop": {
        const bindFrom = (index: number): void => {
          const next = node.bindings[index];
          check(
            next?.init ?? node.body,
            next ? undefined : node.op === "loop" ? node.bindings.length : recurs,
          );
          if (next) binding([next.local], () => bindFrom(index + 1));
        };
        bindFrom(0);
        return;
      }
      case "letfn":
        binding(
          node.bindings.map(({ local }) => local),
          () => {
            for (const { init } of node.bindings) check(init);
            check(node.body, recurs);
          },
        );
        return;
      case "fn":
        for (const { params, rest, body } of node.arities)
          binding([node.self, ...params, rest], () => check(body));
        return;
      case "try":
        check(node.body);
        if (node.handler) binding([node.handler.error], () => check(node.handler?.body as Node));
        if (node.cleanup) check(node.cleanup);
        return;
      case "constant": {
        const outer = inScope;
        inScope = new Set();
        check(node.value);
        inScope = outer;
        return;
      }
      case "recur":
        if (recurs === undefined) problems.push("a recur is not at the end of a loop");
        else if (recurs !== node.args.length)
          problems.push(`a recur has ${node.args.length} values for ${recurs} variables`);
        break;
      case "release":
        node.locals.forEach(read);
        break;
      case "primitive":
        if (library.primitive(node.name)?.isCompileTime)
          problems.push(`the primitive ${node.name} is left for run time`);
        if (!library.primitive(node.name) && !typedPrimitives.has(node.name))
          problems.push(`there is no primitive ${node.name}`);
    }
    for (const child of children(node)) check(child);
  };
  check(root);
  return problems;
}
