import type { FnNode, Local, Node } from "../analyzer/ast.ts";
import type { Library } from "../analyzer/globals.ts";
import {
  callCore,
  calledId,
  constant,
  fnNode,
  ifNode,
  invoke,
  letNode,
  localNode,
  longNode,
  newLocal,
  primitive,
} from "../analyzer/nodes.ts";
import { mapChildren, visit } from "../analyzer/walk.ts";

interface Site {
  /** The body, as a function of the locals that it uses. */
  readonly lifted: FnNode;
  /** The library vars that its latest compilation calls directly. */
  direct: string[];
}

/**
 * Live code calls the library directly, yet a later `with-redefs` must reach it. So a function
 * starts by looking for a patch, which is its own body compiled again once such a var is taken.
 */
export class Redefinitions {
  readonly #sites: Site[] = [];
  readonly #direct = new Set<string>();
  readonly #library: Library;
  readonly #isDirect: (id: string) => boolean;

  constructor(library: Library, isDirect: (id: string) => boolean) {
    this.#library = library;
    this.#isDirect = isDirect;
  }

  /** Makes a statement's functions patchable. */
  prepare(node: Node, scope: readonly Local[] = [], isPassing = false): Node {
    if (node.op === "fn") {
      const arities = node.arities.map((arity) => {
        const locals = [...scope, node.self, ...arity.params, arity.rest].filter(
          (local) => local !== undefined,
        );
        const body = this.prepare(arity.body, locals);
        return { ...arity, body: isPassing ? body : this.#patchable(body, locals, node) };
      });
      return { ...node, arities };
    }
    if (node.op === "def" && node.macro) return node;
    const inner = [...scope, ...boundBy(node)];
    // A function that goes straight to `map` or `reduce` is soon gone, and a check would keep it from being inlined.
    const callee = this.#library.global(calledId(node) ?? "");
    const walks = callee?.returns === "seq" || callee?.consumes !== undefined;
    const prepared = mapChildren(node, (child) => this.prepare(child, inner, walks));
    return prepared.op === "def" && prepared.meta
      ? { ...prepared, meta: this.prepare(prepared.meta, scope) }
      : prepared;
  }

  /** Statements that patch the functions whose direct calls are no longer right. */
  due(): Node[] {
    const taken = [...this.#direct].filter((id) => !this.#isDirect(id));
    if (taken.length === 0) return [];
    for (const id of taken) this.#direct.delete(id);
    return this.#sites.flatMap((site, number) => {
      if (site.direct.every(this.#isDirect)) return [];
      site.direct = site.direct.filter(this.#isDirect);
      return [primitive("aset", cell(number), longNode(0), site.lifted)];
    });
  }

  #patchable(body: Node, locals: readonly Local[], { label, span }: FnNode): Node {
    const [direct, used] = [new Set<string>(), new Set<number>()];
    visit(body, (node) => {
      if (node.op === "global" && this.#isDirect(node.id)) direct.add(node.id);
      if (node.op === "local") used.add(node.local.id);
    });
    if (direct.size === 0) return body;
    for (const id of direct) this.#direct.add(id);
    const free = locals.filter(({ id }) => used.has(id));
    const number =
      this.#sites.push({ lifted: { ...fnNode(free, body), label, span }, direct: [...direct] }) - 1;
    const patch = newLocal("patch");
    const init = primitive("aget", constant(cell(number)), longNode(0));
    const call = invoke(localNode(patch), ...free.map(localNode));
    return letNode([{ local: patch, init }], ifNode(localNode(patch), call, body));
  }
}

function cell(number: number): Node {
  return callCore("patch-cell", longNode(number));
}

function boundBy(node: Node): Local[] {
  if ("bindings" in node) return node.bindings.map(({ local }) => local);
  return node.op === "try" && node.handler ? [node.handler.error] : [];
}
