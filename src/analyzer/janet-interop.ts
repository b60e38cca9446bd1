// The names through which Clojure reaches Janet: janet/length, janet.os/time, and those of a required module.
import type { SymbolForm } from "../reader/forms.ts";
import type { Node } from "./ast.ts";
import { callCore, calledCore, stringNode } from "./nodes.ts";
import type { Scope } from "./scope.ts";

/** With a Janet module's label after it, this names the namespace that an alias for the module stands for. */
export const janetModulePrefix = "janet:";

/** True for janet, janet.os and so on, which need no `require`, but may be given an alias by one. */
export function isJanetNamespace(ns: string): boolean {
  return /^janet(\.|$)/.test(ns);
}

function bindingIn(ns: string, name: string): string | undefined {
  if (ns.startsWith(janetModulePrefix)) return `${ns.slice(janetModulePrefix.length)}:${name}`;
  return isJanetNamespace(ns) ? [...ns.split(".").slice(1), name].join("/") : undefined;
}

/** For a symbol that is not a var: the runtime's name for the Janet binding that it means, if it means one. */
function janetBinding({ ns: written, name }: SymbolForm, { analysis }: Scope): string | undefined {
  const ns = written === undefined ? analysis.ns.name : (analysis.ns.aliases.get(written) ?? written);
  const namespace = analysis.env.findNamespace(ns);
  const referred = namespace?.mappings.get(name);
  if (referred?.startsWith(janetModulePrefix)) {
    const slash = referred.indexOf("/");
    return bindingIn(referred.slice(0, slash), referred.slice(slash + 1));
  }
  // A program may have a namespace of its own under janet.
  return namespace?.mappings.size ? undefined : bindingIn(ns, name);
}

export function analyzeJanetSymbol(name: SymbolForm, scope: Scope): Node | undefined {
  const binding = janetBinding(name, scope);
  return binding === undefined
    ? undefined
    : { ...callCore("janet-value", stringNode(binding)), span: name.span ?? scope.span };
}

/** A call of a Janet binding, which then needs no wrapper. */
export function asJanetCall(callee: Node, args: readonly Node[], scope: Scope): Node | undefined {
  if (callee.op !== "invoke" || calledCore(callee) !== "janet-value") return undefined;
  return { ...callCore("janet", ...callee.args, ...args), span: scope.span };
}
