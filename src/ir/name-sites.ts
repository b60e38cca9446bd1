// Says, on each place that can fail, which function it was written in. Later passes move code between functions.
import type { FnNode, InvokeNode, Node } from "../analyzer/ast.ts";
import { calledCore } from "../analyzer/nodes.ts";
import { children, mapChildren, mapInner } from "../analyzer/walk.ts";
import type { Span } from "../diagnostics/diagnostic.ts";

interface Place {
  readonly owner: string;
  /** The nearest span around. */
  readonly span: Span | undefined;
  /** Directly in a top-level `def`, whose functions go by its name. */
  readonly kind: "top" | "definition" | "function";
  /** Names the sites of a node that stands here. */
  readonly name: (node: Node) => Node;
}

function placeOf(owner: string, span: Span | undefined, kind: Place["kind"]): Place {
  const place: Place = { owner, span, kind, name: (node) => name(node, place) };
  return place;
}

/** A call or function that has no span gets the nearest one around it. */
export function nameSites(root: Node, ns: string, span: Span | undefined): Node {
  return name(root, placeOf(ns, span, "top"));
}

function name(node: Node, outer: Place): Node {
  switch (node.op) {
    case "local":
    case "global":
    case "literal":
    case "constant":
      return node;
    case "def": {
      const place = outer.kind === "top" ? placeOf(node.id, outer.span, "definition") : outer;
      return { ...node, init: node.init && place.name(node.init), meta: node.meta && place.name(node.meta) };
    }
    case "fn":
      return site(node, placeOf(functionName(node, outer), outer.span, "function"));
    case "invoke": {
      const multimethod =
        outer.kind === "top" && calledCore(node) === "add-method" ? node.args[0] : undefined;
      return site(
        node,
        multimethod?.op === "global" ? placeOf(multimethod.id, outer.span, "definition") : outer,
      );
    }
    case "method":
    case "throw":
      return site(node, outer);
    case "primitive": {
      const type = node.args[0];
      if (node.name === "add-method" && type?.op === "global")
        return mapChildren(node, placeOf(type.id, outer.span, outer.kind).name);
      return node.name.endsWith("field") ? site(node, outer) : mapChildren(node, outer.name);
    }
    default:
      return mapChildren(node, outer.name);
  }
}

function site(node: Node & { readonly span?: Span | undefined }, { owner, span: around, kind }: Place): Node {
  const nearest = node.span ?? around;
  const span = nearest && ownedSpan(nearest, owner);
  const inner = mapInner(node, placeOf(owner, span, kind).name);
  return inner.op === "invoke"
    ? { op: "invoke", callee: inner.callee, args: inner.args, span }
    : ({ ...inner, span } as Node);
}

function ownedSpan({ source, start, end, line, column }: Span, owner: string): Span {
  return { source, start, end, line, column, owner, caller: undefined };
}

/** Spelt out, as a spread takes V8 ten times as long. */
export function withCaller(
  { source, start, end, line, column, owner }: Span,
  caller: Span | undefined,
): Span {
  return { source, start, end, line, column, owner, caller };
}

function functionName({ label }: FnNode, { owner, kind }: Place): string {
  if (kind === "definition") return owner;
  const isGenerated = label === undefined || (/\d(__auto__)?$/.test(label) && label.includes("__"));
  if (!isGenerated) return label.includes("/") ? label : `${owner}/${label}`;
  return owner.endsWith("/fn") ? owner : `${owner}/fn`;
}

export function firstSpan(node: Node): Span | undefined {
  if ("span" in node && node.span?.owner) return node.span;
  for (const child of children(node)) {
    const span = firstSpan(child);
    if (span) return span;
  }
  return undefined;
}

/** Code that replaces a call of the program takes its place in traces. */
export function inPlaceOf({ span }: InvokeNode, node: Node): Node {
  return span?.owner && !(node.op === "invoke" && node.span) ? placedAt(span, node) : node;
}

function placedAt(span: Span, node: Node): Node {
  const place = (inner: Node): Node => {
    if (inner.op !== "invoke" && inner.op !== "primitive" && inner.op !== "method")
      return inner.op === "constant" || inner.op === "fn" ? inner : mapChildren(inner, place);
    if (inner.span) return inner;
    if (inner.op === "invoke") return { op: "invoke", callee: inner.callee, args: inner.args, span };
    return inner.op === "primitive"
      ? { op: "primitive", name: inner.name, args: inner.args, span }
      : { ...inner, span };
  };
  return place(node);
}
