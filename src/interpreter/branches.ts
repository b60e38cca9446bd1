// An `if` that makes the commonest tests itself, which spares a call for each.
import type { IfNode, Node } from "../analyzer/ast.ts";
import { ifNode } from "../analyzer/nodes.ts";
import type { Code, FrameLayout } from "./frames.ts";
import type { Runtime } from "./runtime.ts";
import { isLibraryClass, literalValue } from "./shortcuts.ts";
import type { Value } from "./values.ts";

type Comparing = (a: Code, b: Code, consequent: Code, alternative: Code) => Code;

const comparisons = new Map<string, Comparing>([
  ["<", (a, b, yes, no) => (frame) => ((a(frame) as number) < (b(frame) as number) ? yes(frame) : no(frame))],
  [
    "<=",
    (a, b, yes, no) => (frame) => ((a(frame) as number) <= (b(frame) as number) ? yes(frame) : no(frame)),
  ],
  [">", (a, b, yes, no) => (frame) => ((a(frame) as number) > (b(frame) as number) ? yes(frame) : no(frame))],
  [
    ">=",
    (a, b, yes, no) => (frame) => ((a(frame) as number) >= (b(frame) as number) ? yes(frame) : no(frame)),
  ],
]);

export function ifCode(
  node: IfNode,
  compile: (node: Node) => Code,
  layout: FrameLayout,
  runtime: Runtime,
): Code {
  const { test } = node;
  const negated = test.op === "primitive" && test.name === "not" ? test.args[0] : undefined;
  if (negated)
    return ifCode(ifNode(negated, node.alternative, node.consequent) as IfNode, compile, layout, runtime);
  const slotOf = (operand: Node | undefined): number | undefined =>
    operand?.op === "local" ? layout.slotOf(operand.local) : undefined;
  const consequent = compile(node.consequent);
  const alternative = compile(node.alternative);
  // A variable lives while the branch runs, so none may keep the head of a sequence.
  const tested = slotOf(test);
  if (tested !== undefined) {
    return (frame) => {
      let value = frame[tested];
      value = value !== false && value !== null;
      return value ? consequent(frame) : alternative(frame);
    };
  }
  if (test.op === "primitive" && test.args.length === 2) {
    const [left, right] = test.args;
    const slot = slotOf(right) ?? slotOf(left);
    const constant = literalValue(left?.op === "literal" ? left : right, runtime);
    if (test.name === "=" && slot !== undefined && constant !== undefined)
      return (frame) => (frame[slot] === constant ? consequent(frame) : alternative(frame));
    const comparing = comparisons.get(test.name);
    if (comparing && left && right) return comparing(compile(left), compile(right), consequent, alternative);
    if (test.name === "instance?" && slot !== undefined && isLibraryClass(left, runtime)) {
      const isInstance = runtime.instanceTest(left.id);
      return (frame) => {
        let value = frame[slot] as Value;
        value = isInstance(value);
        return value ? consequent(frame) : alternative(frame);
      };
    }
  }
  const general = compile(test);
  return (frame) => {
    let value: Value = general(frame);
    value = value !== false && value !== null;
    return value ? consequent(frame) : alternative(frame);
  };
}
