// Calls a function that is written out in the source, without making the function.
import type { Local, Node } from "../analyzer/ast.ts";
import {
  arityFor,
  callCore,
  calledCore,
  ifNode,
  invoke,
  isKeyword,
  letNode,
  nilNode,
  primitive,
  withOperands,
} from "../analyzer/nodes.ts";
import { withFreshLocals } from "../ir/fresh-locals.ts";

/** True when evaluating it has no effect and cannot fail, so that `applyFunction` may use it anywhere, or not at all. */
export function isPlainFunction(node: Node): boolean {
  if (node.op === "invoke") {
    const name = calledCore(node) ?? "";
    const isCombinator =
      ["comp", "partial", "juxt"].includes(name) ||
      (name === "complement" && node.args.length === 1) ||
      (name === "fnil" && node.args.length === 2);
    return isCombinator && node.args.length > 0 && node.args.every(isPlainFunction);
  }
  return (
    node.op === "fn" ||
    node.op === "literal" ||
    node.op === "local" ||
    node.op === "global" ||
    node.op === "constant"
  );
}

const unnamed = new WeakSet<Local>();

/** Marks a new local, which takes the name of the first parameter that it is passed for. */
export function namedByUse(node: Node): Node {
  if (node.op === "local") unnamed.add(node.local);
  return node;
}

function nameAfter(arg: Node, name: string): void {
  if (arg.op === "local" && !/^[%_]/.test(name) && unnamed.delete(arg.local))
    Object.assign(arg.local, { name });
}

export function applyFunction(f: Node, args: readonly Node[]): Node {
  if (isKeyword(f) && (args.length === 1 || args.length === 2))
    return callCore("keyword-get", ...args.toSpliced(1, 0, f));
  if (f.op === "invoke") return applyCombinator(calledCore(f), f.args, args) ?? invoke(f, ...args);
  const arity = f.op === "fn" && !f.self ? arityFor(f, args.length) : undefined;
  if (!arity || arity.rest) return invoke(f, ...args);
  for (const [index, { name }] of arity.params.entries()) nameAfter(args[index] as Node, name);
  return withFreshLocals(
    letNode(
      arity.params.map((local, index) => ({ local, init: args[index] as Node })),
      arity.body,
    ),
  );
}

function applyCombinator(
  name: string | undefined,
  [f, ...others]: readonly Node[],
  args: readonly Node[],
): Node | undefined {
  if (!f) return undefined;
  switch (name) {
    case "comp":
      return applyFunction(f, others.length > 0 ? [applyCombinator(name, others, args) as Node] : args);
    case "partial":
      return applyFunction(f, [...others, ...args]);
    case "juxt":
      return withOperands(args, (operands) => ({
        op: "vector",
        items: [f, ...others].map((part) => applyFunction(part, operands)),
      }));
    case "complement":
      return primitive("not", applyFunction(f, args));
    case "fnil":
      return args.length === 0
        ? undefined
        : withOperands(args, ([first, ...rest]) =>
            applyFunction(f, [
              ifNode(primitive("=", first as Node, nilNode), others[0] as Node, first as Node),
              ...rest,
            ]),
          );
    default:
      return undefined;
  }
}
