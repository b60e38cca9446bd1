import type { Binding, BindingNode, DefNode, FnNode, Local, Node } from "./ast.ts";

const none: readonly Node[] = [];

/** A node's direct children, in evaluation order. A `def`'s metadata is not one: only reflection evaluates it. */
export function children(node: Node): readonly Node[] {
  switch (node.op) {
    case "literal":
    case "local":
    case "global":
    case "var":
      return none;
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
    case "letfn": {
      const { bindings } = node;
      const parts = new Array<Node>(bindings.length + 1);
      for (let index = 0; index < bindings.length; index++) parts[index] = (bindings[index] as Binding).init;
      parts[bindings.length] = node.body;
      return parts;
    }
    case "join":
      return [node.from, node.body];
    case "recur":
    case "jump":
    case "primitive":
    case "method":
      return node.args;
    case "fn":
      return node.arities.map((arity) => arity.body);
    case "invoke": {
      const { args } = node;
      const parts = new Array<Node>(args.length + 1);
      parts[0] = node.callee;
      for (let index = 0; index < args.length; index++) parts[index + 1] = args[index] as Node;
      return parts;
    }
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

/** The same array when no item changes. */
export function mapShared<Item>(items: readonly Item[], transform: (item: Item) => Item): readonly Item[] {
  let copy: Item[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = transform(items[index] as Item);
    if (item === items[index]) continue;
    copy ??= items.slice();
    copy[index] = item;
  }
  return copy ?? items;
}

/** The node with each of its `children` transformed, in the same order. It is copied only if one of them changes. */
export function mapChildren(node: Node, transform: (child: Node) => Node): Node {
  switch (node.op) {
    case "literal":
    case "local":
    case "global":
    case "var":
      return node;
    case "invoke": {
      const callee = transform(node.callee);
      const args = mapShared(node.args, transform);
      return callee === node.callee && args === node.args
        ? node
        : { op: "invoke", callee, args, span: node.span };
    }
    case "def":
      return node.init ? withInit(node, transform(node.init)) : node;
    case "do": {
      const body = mapShared(node.body, transform);
      return body === node.body ? node : { op: "do", body };
    }
    case "if": {
      const test = transform(node.test);
      const consequent = transform(node.consequent);
      const alternative = transform(node.alternative);
      const isSame = test === node.test && consequent === node.consequent && alternative === node.alternative;
      return isSame ? node : { op: "if", test, consequent, alternative };
    }
    case "and":
    case "or": {
      const left = transform(node.left);
      const right = transform(node.right);
      return left === node.left && right === node.right ? node : { op: node.op, left, right };
    }
    case "let":
    case "loop":
    case "letfn": {
      const bindings = mapInits(node.bindings, transform);
      const body = transform(node.body);
      return bindings === node.bindings && body === node.body ? node : { op: node.op, bindings, body };
    }
    case "join": {
      const from = transform(node.from);
      const body = transform(node.body);
      return from === node.from && body === node.body ? node : { ...node, from, body };
    }
    case "recur":
    case "jump": {
      const args = mapShared(node.args, transform);
      return args === node.args ? node : { op: node.op, args };
    }
    case "primitive": {
      const args = mapShared(node.args, transform);
      return args === node.args ? node : { op: "primitive", name: node.name, args, span: node.span };
    }
    case "method": {
      const args = mapShared(node.args, transform);
      return args === node.args ? node : { ...node, args };
    }
    case "fn":
      return mapBodies(node, transform);
    case "try":
      return {
        op: "try",
        body: transform(node.body),
        handler: node.handler && { error: node.handler.error, body: transform(node.handler.body) },
        cleanup: node.cleanup && transform(node.cleanup),
      };
    case "throw":
      return { ...node, exception: transform(node.exception) };
    case "vector": {
      const items = mapShared(node.items, transform);
      return items === node.items ? node : { op: "vector", items };
    }
    case "constant":
    case "release": {
      const value = transform(node.value);
      return value === node.value ? node : { ...node, value };
    }
  }
}

/**
 * A quicker `mapChildren`, for a transform that leaves locals, globals and literals as they are. Those are over half
 * of all nodes, and most are parts of calls.
 */
export function mapInner(node: Node, transform: (child: Node) => Node): Node {
  if (node.op !== "invoke") return mapChildren(node, transform);
  const callee = node.callee.op === "global" ? node.callee : transform(node.callee);
  let args: Node[] | undefined;
  for (let index = 0; index < node.args.length; index++) {
    const written = node.args[index] as Node;
    const { op } = written;
    const arg = op === "local" || op === "literal" || op === "global" ? written : transform(written);
    if (arg === written) continue;
    args ??= node.args.slice();
    args[index] = arg;
  }
  return !args && callee === node.callee
    ? node
    : { op: "invoke", callee, args: args ?? node.args, span: node.span };
}

/** Transforms each loop, the innermost first. */
export function mapLoops(root: Node, transform: (loop: BindingNode) => Node): Node {
  const rewrite = (original: Node): Node => {
    const node = mapInner(original, rewrite);
    return node.op === "loop" ? transform(node) : node;
  };
  return rewrite(root);
}

function withInit(node: DefNode, init: Node): Node {
  return init === node.init ? node : { ...node, init };
}

// These two are apart from `mapChildren`, where a closure would cost an allocation at every node.
function mapInits(bindings: readonly Binding[], transform: (init: Node) => Node): readonly Binding[] {
  return mapShared(bindings, (binding) => {
    const init = transform(binding.init);
    return init === binding.init ? binding : { local: binding.local, init };
  });
}

function mapBodies(node: FnNode, transform: (body: Node) => Node): Node {
  const arities = mapShared(node.arities, (arity) => {
    const body = transform(arity.body);
    return body === arity.body ? arity : { ...arity, body };
  });
  return arities === node.arities ? node : { ...node, arities };
}

export function visit(node: Node, action: (descendant: Node) => void): void {
  search(node, action, false);
}

/** Tests the node and then its descendants, in evaluation order. */
export function contains(node: Node, test: (descendant: Node) => boolean): boolean {
  return search(node, test, true);
}

/** The commonest kinds make no list of children. */
function search(node: Node, test: (descendant: Node) => unknown, stops: boolean): boolean {
  if (test(node) && stops) return true;
  let rest: readonly Node[];
  switch (node.op) {
    case "local":
    case "global":
    case "literal":
      return false;
    case "invoke":
      if (search(node.callee, test, stops)) return true;
      rest = node.args;
      break;
    case "if":
      return (
        search(node.test, test, stops) ||
        search(node.consequent, test, stops) ||
        search(node.alternative, test, stops)
      );
    case "let":
    case "loop":
      for (let index = 0; index < node.bindings.length; index++)
        if (search((node.bindings[index] as Binding).init, test, stops)) return true;
      return search(node.body, test, stops);
    default:
      rest = children(node);
  }
  for (let index = 0; index < rest.length; index++) if (search(rest[index] as Node, test, stops)) return true;
  return false;
}

export function usesLocal(node: Node, id: number): boolean {
  return contains(node, (descendant) => descendant.op === "local" && descendant.local.id === id);
}

/** The nodes whose value is the node's value. A nested loop counts as one. */
export function tails(root: Node): Node[] {
  const found: Node[] = [];
  someTail(root, (tail) => {
    found.push(tail);
    return false;
  });
  return found;
}

function someTail(node: Node, test: (tail: Node) => boolean): boolean {
  switch (node.op) {
    case "do":
      return someTail(node.body.at(-1) as Node, test);
    case "if":
      return someTail(node.consequent, test) || someTail(node.alternative, test);
    case "let":
    case "letfn":
    case "join":
      return someTail(node.body, test);
    default:
      return test(node);
  }
}

export function mapTails(node: Node, transform: (tail: Node) => Node): Node {
  switch (node.op) {
    case "do":
      return { op: "do", body: node.body.with(-1, mapTails(node.body.at(-1) as Node, transform)) };
    case "if":
      return {
        op: "if",
        test: node.test,
        consequent: mapTails(node.consequent, transform),
        alternative: mapTails(node.alternative, transform),
      };
    case "let":
    case "letfn":
      return { op: node.op, bindings: node.bindings, body: mapTails(node.body, transform) };
    case "join":
      return { ...node, body: mapTails(node.body, transform) };
    default:
      return transform(node);
  }
}

/** The loop that gives the node's value whichever way it goes, if one does. */
export function finalLoop(node: Node): BindingNode | undefined {
  if (node.op === "loop") return node;
  if (node.op === "do") return finalLoop(node.body.at(-1) as Node);
  return node.op === "let" || node.op === "join" ? finalLoop(node.body) : undefined;
}

/** Like `tails`, but with the ways out of a loop in place of the loop. */
export function exits(root: Node): Node[] {
  return tails(root).flatMap((tail) =>
    tail.op === "loop" ? exits(tail.body).filter((exit) => exit.op !== "recur") : [tail],
  );
}

/** Replaces each `jump` by which the node ends. */
export function mapJumps(root: Node, transform: (args: readonly Node[], jump: Node) => Node): Node {
  return mapTails(root, (tail) => {
    if (tail.op === "loop") return { ...tail, body: mapJumps(tail.body, transform) };
    return tail.op === "jump" ? transform(tail.args, tail) : tail;
  });
}

/** True for a node that gives no value where it stands. */
export function leaves({ op }: Node): boolean {
  return op === "recur" || op === "jump" || op === "throw";
}

export function alwaysRecurs(node: Node): boolean {
  return !someTail(node, (tail) => tail.op !== "recur");
}

export function recurs(node: Node): boolean {
  return someTail(node, (tail) => tail.op === "recur");
}

/** The statements of a `do`, however nested. */
export function flatten(node: Node): Node[] {
  return node.op === "do" ? node.body.flatMap(flatten) : [node];
}

/** The locals that a node reads and does not bind. */
export function freeLocals(root: Node): Local[] {
  const read = new Map<number, Local>();
  const bound: (Local | undefined)[] = [];
  const scan = (node: Node): void => {
    if (node.op === "constant") return;
    if (node.op === "local") read.set(node.local.id, node.local);
    else if ("bindings" in node) bound.push(...node.bindings.map(({ local }) => local));
    else if (node.op === "join") bound.push(...node.params);
    else if (node.op === "try") bound.push(node.handler?.error);
    else if (node.op === "fn")
      bound.push(node.self, ...node.arities.flatMap(({ params, rest }) => [...params, rest]));
    for (const child of children(node)) scan(child);
  };
  scan(root);
  for (const local of bound) if (local) read.delete(local.id);
  return [...read.values()];
}

export function sizeOf(root: Node): number {
  let size = 0;
  visit(root, () => size++);
  return size;
}
