import type { Node } from "../analyzer/ast.ts";
import type { NamespaceChange } from "../analyzer/environment.ts";
import { keywordNode, primitive, stringNode } from "../analyzer/nodes.ts";

/** Repeats at run time what compiling did to a namespace, for a program that looks at its namespaces. */
export function changeNode(change: NamespaceChange): Node {
  const ns = stringNode(change.ns);
  switch (change.kind) {
    case "create":
      return primitive("ns-create", ns);
    case "describe":
      return change.call;
    case "remove":
      return primitive("ns-remove", ns);
    case "enter":
      return primitive("set-current-ns", ns);
    case "put":
      return primitive(
        "ns-put",
        ns,
        keywordNode(change.table),
        stringNode(change.key),
        stringNode(change.value),
      );
  }
}
