// Says, on each place that can fail, which function it was written in. Later passes move code between functions.
import type { FnNode, InvokeNode, Node } from "../analyzer/ast.ts";
import { calledCore } from "../analyzer/nodes.ts";
import { mapChildren } from "../analyzer/walk.ts";
import type { Span } from "../diagnostics/diagnostic.ts";

interface Place {
  readonly owner: string;
  /** The nearest span around. */
  readonly span: Span | undefined;
  /** Directly in a top-level `def`, whose functions go by its name. */
  readonly kind: "top" | "definition" | "function";
}

/** A call or function that has no span gets the nearest one around it. */
export function nameSites(root: Node, ns: string, span: Span | undefined): Node {
  return name(root, { owner: ns, span, kind: "top" });
}

function name(node: Node, outer: Place): Node {
  if (node.op === "local" || node.op === "global" || node.op === "literal") return node;
  const inside = (place: Place): Node => mapChildren(node, (child) => name(child, place));
  const site = (own: Span | undefined, { owner, kind }: Place): Node => {
    const nearest = own ?? outer.span;
    const span = nearest && ownedSpan(nearest, owner);
    const inner = inside({ owner, span, kind });
    return inner.op === "invoke"
      ? { op: "invoke", callee: inner.callee, args: inner.args, span }
      : ({ ...inner, span } as Node);
  };
  switch (node.op) {
    case "constant":
      return node;
    case "def": {
      const place: Place = outer.kind === "top" ? { ...outer, owner: node.id, kind: "definition" } : outer;
      return {
        ...node,
        init: node.init && name(node.init, place),
        meta: node.meta && name(node.meta, place),
      };
    }
    case "fn":
      return site(node.span, { ...outer, owner: functionName(node, outer), kind: "function" });
    case "invoke": {
      const [multimethod] = node.args;
      const isMethod =
        outer.kind === "top" && calledCore(node) === "add-method" && multimethod?.op === "global";
      return site(node.span, isMethod ? { ...outer, owner: multimethod.id, kind: "definition" } : outer);
    }
    case "method":
    case "throw":
      return site(node.span, outer);
    case "primitive": {
      const [type] = node.args;
      if (node.name === "add-method" && type?.op === "global") return inside({ ...outer, owner: type.id });
      return node.name.endsWith("field") ? site(node.span, outer) : inside(outer);
    }
    default:
      return inside(outer);
  }
}

function ownedSpan({ source, start, end, line, column }: Span, owner: string): Span {
  return { source, start, end, line, column, owner };
}

function functionName({ label }: FnNode, { owner, kind }: Place): string {
  if (kind === "definition") return owner;
  const isGenerated = label === undefined || (/\d(__auto__)?$/.test(label) && label.includes("__"));
  if (!isGenerated) return label.includes("/") ? label : `${owner}/${label}`;
  return owner.endsWith("/fn") ? owner : `${owner}/fn`;
}

/** Code that replaces a call of the program takes its place in traces. */
export function inPlaceOf({ span }: InvokeNode, node: Node): Node {
  const place = (inner: Node): Node => {
    if (inner.op === "invoke" || inner.op === "primitive" || inner.op === "method")
      return inner.span ? inner : { ...inner, span };
    return inner.op === "constant" || inner.op === "fn" ? inner : mapChildren(inner, place);
  };
  return span?.owner ? place(node) : node;
}
