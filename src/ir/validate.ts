// What must hold of a statement after every pass.

import type { Local, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { children, leaves } from "../analyzer/walk.ts";
import { typedPrimitives } from "./primitives.ts";

/** What a node in tail position may end with. */
interface Ends {
  /** How many variables its loop has. */
  readonly recurs?: number;
  /** How many parameters its join has. It then cannot give a value. */
  readonly jumps?: number | undefined;
}

const wrappers = new Set<Node["op"]>(["do", "if", "let", "letfn", "loop", "join"]);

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
  const check = (node: Node, ends: Ends = {}): void => {
    const { recurs, jumps } = ends;
    if (jumps !== undefined && !wrappers.has(node.op) && !leaves(node))
      problems.push("a way to a join does not jump");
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
          check(part, index === node.body.length - 1 ? ends : {});
        return;
      case "if":
        check(node.test);
        check(node.consequent, ends);
        check(node.alternative, ends);
        return;
      case "let":
      case "loop": {
        const bindFrom = (index: number): void => {
          const next = node.bindings[index];
          check(
            next?.init ?? node.body,
            next ? {} : node.op === "loop" ? { recurs: node.bindings.length, jumps } : ends,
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
            check(node.body, ends);
          },
        );
        return;
      case "join":
        check(node.from, { jumps: node.params.length });
        binding(node.params, () => check(node.body, ends));
        return;
      case "jump":
        if (jumps === undefined) problems.push("a jump is not on the way to a join");
        else if (jumps !== node.args.length)
          problems.push(`a jump has ${node.args.length} values for ${jumps} parameters`);
        break;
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
