import type { Node } from "../analyzer/ast.ts";
import { classIndex, type Global, type Library, partId } from "../analyzer/globals.ts";
import {
  callCore,
  doNode,
  fnNode,
  globalNode,
  invoke,
  nilNode,
  primitive,
  stringNode,
} from "../analyzer/nodes.ts";
import { visit } from "../analyzer/walk.ts";

const registrationsPerFunction = 200;

/** The body of `register-library`, which makes every public var and class findable by name. */
export function libraryRegistration(library: Library, globals: readonly Global[]): Node {
  const isListed = ({ id, ns, private: hidden }: Global): boolean =>
    !hidden &&
    !ns.startsWith("jolt.") &&
    !library.global(ns)?.class &&
    library.code(partId(id, "var")) !== undefined;
  const steps = [
    ...globals
      .filter(isListed)
      .map(({ id }) => callCore("register-var!", globalNode(partId(id, "described-var")))),
    ...[...(library.namespace(classIndex)?.values() ?? [])].map((id) =>
      primitive("class-register", stringNode(id), globalNode(id)),
    ),
  ];
  const batches: Node[] = [];
  for (let start = 0; start < steps.length; start += registrationsPerFunction) {
    batches.push(invoke(fnNode([], doNode(steps.slice(start, start + registrationsPerFunction)))));
  }
  return fnNode([], doNode(batches));
}

/** A function that calls a reflecting one reflects too. */
export function spreadReflection(library: Library, globals: readonly Global[]): void {
  const callers = new Map<string, Global[]>();
  for (const caller of globals.filter((global) => !global.macro && !global.class)) {
    visit(library.code(caller.id) ?? nilNode, (node) => {
      if (node.op === "global") callers.set(node.id, [...(callers.get(node.id) ?? []), caller]);
    });
  }
  const pending = globals.filter((global) => global.reflects);
  for (const { id, reflects } of pending) {
    for (const caller of callers.get(id) ?? []) {
      if (caller.reflects === reflects || caller.reflects === "library") continue;
      caller.reflects = reflects;
      pending.push(caller);
    }
  }
}
