// Janet computes a compound test's value before it branches on it. Nested `if`s only jump, so the library gets
// those wherever the branch that they repeat is short.
import type { Node } from "../analyzer/ast.ts";
import { booleanNode, ifNode, primitive } from "../analyzer/nodes.ts";
import { contains, mapChildren, sizeOf } from "../analyzer/walk.ts";

const longestRepeated = 8;

function isRepeatable(branch: Node): boolean {
  const isUnique = (node: Node): boolean => "bindings" in node || ["fn", "try", "constant"].includes(node.op);
  return sizeOf(branch) <= longestRepeated && !contains(branch, isUnique);
}

/** Whether a test is a literal that is truthy. */
function truthOf(test: Node): boolean | undefined {
  if (test.op !== "literal") return undefined;
  return test.value.kind === "boolean" ? test.value.value : test.value.kind !== "nil";
}

function branch(test: Node, consequent: Node, alternative: Node): Node {
  const truth = truthOf(test);
  if (truth !== undefined) return truth ? consequent : alternative;
  if (test.op === "and")
    return branch(ifNode(test.left, test.right, booleanNode(false)), consequent, alternative);
  if (test.op === "or")
    return branch(ifNode(test.left, booleanNode(true), test.right), consequent, alternative);
  if (test.op === "primitive" && test.name === "not")
    return branch(test.args[0] as Node, alternative, consequent);
  if (test.op !== "if") return ifNode(test, consequent, alternative);
  const truths = [truthOf(test.consequent), truthOf(test.alternative)];
  const repeats = (node: Node, truth: boolean): boolean => !truths.includes(!truth) && !isRepeatable(node);
  if (repeats(consequent, true) || repeats(alternative, false))
    return ifNode(branch(test.test, test.consequent, test.alternative), consequent, alternative);
  return branch(
    test.test,
    branch(test.consequent, consequent, alternative),
    branch(test.alternative, consequent, alternative),
  );
}

export function nestTests(original: Node): Node {
  const node = mapChildren(original, nestTests);
  if (node.op === "if") return branch(node.test, node.consequent, node.alternative);
  // Janet takes a small number as part of the instruction only when it comes second.
  const [first, second] = node.op === "primitive" && node.name === "=" ? node.args : [];
  return first?.op === "literal" && second ? primitive("=", second, first) : node;
}
