// Finds what a method sends only to its own receiver, which no class but those that use the method has to answer.
import type { Node } from "../analyzer/ast.ts";
import { selector } from "../analyzer/nodes.ts";
import { visit } from "../analyzer/walk.ts";
import type { Unit } from "../janet/runtime-units.ts";
import { janetTokens } from "./janet-sources.ts";

export function withOwnSelectors(unit: Unit, method: Node): Unit {
  const receiver =
    method.op === "fn" && method.arities.length === 1 ? method.arities[0]?.params[0] : undefined;
  const sends: string[] = [];
  visit(method, (node) => {
    const [first] = node.op === "method" && !node.reflective ? node.args : [];
    if (node.op === "method" && first?.op === "local" && first.local.id === receiver?.id)
      sends.push(selector(node.name, node.args.length));
  });
  // The first four are the parenthesis, the definer, the class and the selector.
  const tokens = Array.from(janetTokens(unit.text), ([token]) => token).slice(4);
  const count = (names: readonly string[], name: string): number =>
    names.filter((other) => other === name).length;
  const isOwn = (name: string): boolean =>
    !name.startsWith("invoke") && sends.includes(name) && count(sends, name) === count(tokens, `:${name}`);
  const ownSelectors = unit.selectors.filter(isOwn);
  if (ownSelectors.length === 0) return unit;
  return { ...unit, ownSelectors, selectors: unit.selectors.filter((name) => !isOwn(name)) };
}
