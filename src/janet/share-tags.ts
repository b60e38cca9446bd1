// Has a chain of tests for the class of one local read its tag just once.
import type { Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import { booleanNode, letNode, localNode, newLocal, primitive } from "../analyzer/nodes.ts";
import { mapChildren } from "../analyzer/walk.ts";

/** The local whose class a node tests, if its tag alone decides. */
function testedLocal(node: Node, library: Library): Extract<Node, { op: "local" }> | undefined {
  const [type, subject] = node.op === "primitive" && node.name === "instance?" ? node.args : [];
  const shape = type?.op === "global" ? library.global(type.id)?.class : undefined;
  return shape && !shape.coversHostValues && !shape.coversJanetData && subject?.op === "local"
    ? subject
    : undefined;
}

function firstTest(node: Node): Node {
  if (node.op === "if") return firstTest(node.test);
  return node.op === "and" || node.op === "or" ? firstTest(node.left) : node;
}

export function shareTags(node: Node, library: Library): Node {
  const subject = node.op === "if" ? testedLocal(firstTest(node), library) : undefined;
  const inChildren = (parent: Node): Node => mapChildren(parent, (child) => shareTags(child, library));
  if (!subject) return inChildren(node);
  const tag = newLocal("tag");
  let count = 0;
  const rewrite = (inner: Node): Node => {
    if (inner.op === "fn" || inner.op === "try") return inner;
    if (inner.op !== "primitive" || testedLocal(inner, library)?.local.id !== subject.local.id)
      return mapChildren(inner, rewrite);
    count++;
    const type = inner.args[0] as Extract<Node, { op: "global" }>;
    return library.global(type.id)?.class?.extended
      ? primitive("=", booleanNode(true), primitive("kernel/tag-entry", localNode(tag), type))
      : primitive("=", localNode(tag), type);
  };
  const shared = rewrite(node);
  if (count < 2) return inChildren(node);
  return letNode([{ local: tag, init: primitive("tag", subject) }], inChildren(shared));
}
