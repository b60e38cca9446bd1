import type { Node } from "./ast.ts";

/** A node's direct children, in evaluation order. A `def`'s metadata is not one: only reflection evaluates it. */
export function children(node: Node): readonly Node[] {
  switch (node.op) {
    case "literal":
    case "local":
    case "global":
    case "var":
      return [];
    case "def":
      return node.init ? [node.init] : [];
    case "do":
      return node.body;
    case "if":
      return [node.test, node.consequent, node.alternative];
    case "and":
    case "or":
      return [node.left, node.right];
    case "let":
    case "loop":
    case "letfn":
      return [...node.bindings.map((binding) => binding.init), node.body];
    case "recur":
    case "primitive":
    case "method":
      return node.args;
    case "fn":
      return node.arities.map((arity) => arity.body);
    case "invoke":
      return [node.callee, ...node.args];
    case "try":
      return [node.body, node.handler?.body, node.cleanup].filter((child) => child !== undefined);
    case "throw":
      return [node.exception];
    case "vector":
      return node.items;
    case "constant":
    case "release":
      return [node.value];
  }
}

/** A copy of the node with each of its `children` transformed, in the same order. */
export function mapChildren(node: Node, transform: (child: Node) => Node): Node {
  const all = (nodes: readonly Node[]): Node[] => nodes.map((child) => transform(child));
  switch (node.op) {
    case "literal":
    case "local":
    case "global":
    case "var":
      return node;
    case "def":
      return node.init ? { ...node, init: transform(node.init) } : node;
    case "do":
      return { op: "do", body: all(node.body) };
    case "if":
      return {
        op: "if",
        test: transform(node.test),
        consequent: transform(node.consequent),
        alternative: transform(node.alternative),
      };
    case "and":
    case "or":
      return { op: node.op, left: transform(node.left), right: transform(node.right) };
    case "let":
    case "loop":
    case "letfn":
      return {
        op: node.op,
        bindings: node.bindings.map(({ local, init }) => ({ local, init: transform(init) })),
        body: transform(node.body),
      };
    case "recur":
    case "primitive":
    case "method":
      return { ...node, args: all(node.args) };
    case "fn":
      return { ...node, arities: node.arities.map((arity) => ({ ...arity, body: transform(arity.body) })) };
    case "invoke":
      return { op: "invoke", callee: transform(node.callee), args: all(node.args), span: node.span };
    case "try":
      return {
        op: "try",
        body: transform(node.body),
        handler: node.handler && { error: node.handler.error, body: transform(node.handler.body) },
        cleanup: node.cleanup && transform(node.cleanup),
      };
    case "throw":
      return { ...node, exception: transform(node.exception) };
    case "vector":
      return { op: "vector", items: all(node.items) };
    case "constant":
    case "release":
      return { ...node, value: transform(node.value) };
  }
}

export function visit(node: Node, action: (descendant: Node) => void): void {
  action(node);
  for (const child of children(node)) visit(child, action);
}

export function contains(node: Node, test: (descendant: Node) => boolean): boolean {
  return test(node) || children(node).some((child) => contains(child, test));
}

export function usesLocal(node: Node, id: number): boolean {
  return contains(node, (descendant) => descendant.op === "local" && descendant.local.id === id);
}

/** The nodes whose value is the node's value. A nested loop counts as one. */
export function tails(node: Node): Node[] {
  switch (node.op) {
    case "do":
      return tails(node.body.at(-1) as Node);
    case "if":
      return [...tails(node.consequent), ...tails(node.alternative)];
    case "let":
    case "letfn":
      return tails(node.body);
    default:
      return [node];
  }
}

export function mapTails(node: Node, transform: (tail: Node) => Node): Node {
  switch (node.op) {
    case "do":
      return { op: "do", body: node.body.with(-1, mapTails(node.body.at(-1) as Node, transform)) };
    case "if":
      return {
        ...node,
        consequent: mapTails(node.consequent, transform),
        alternative: mapTails(node.alternative, transform),
      };
    case "let":
    case "letfn":
      return { ...node, body: mapTails(node.body, transform) };
    default:
      return transform(node);
  }
}

export function recurs(node: Node): boolean {
  return tails(node).some((tail) => tail.op === "recur");
}

/** The statements of a `do`, however nested. */
export function flatten(node: Node): Node[] {
  return node.op === "do" ? node.body.flatMap(flatten) : [node];
}
