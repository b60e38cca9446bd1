// The names through which Clojure reaches Janet: janet/length, janet.os/time, and those of a required module.
import { nearestName } from "../diagnostics/suggest.ts";
import type { SymbolForm } from "../reader/forms.ts";
import type { Node } from "./ast.ts";
import { janetMacroNames, janetValueNames } from "./janet-root.ts";
import { callCore, calledCore, stringNode } from "./nodes.ts";
import { type Scope, warn } from "./scope.ts";

/** With a Janet module's label after it, this names the namespace that an alias for the module stands for. */
export const janetModulePrefix = "janet:";

/** True for janet, janet.os and so on, which need no `require`, but may be given an alias by one. */
export function isJanetNamespace(ns: string): boolean {
  return /^janet(\.|$)/.test(ns);
}

/** `janet.os/time` for `os/time`. */
export function clojureSpelling(binding: string): string {
  const slash = binding.lastIndexOf("/", binding.length - 2);
  return slash > 0
    ? `janet.${binding.slice(0, slash).replaceAll("/", ".")}${binding.slice(slash)}`
    : `janet/${binding}`;
}

export function bindingIn(ns: string, name: string): string | undefined {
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

function checkRootBinding(binding: string, name: SymbolForm, scope: Scope): void {
  const names = janetValueNames();
  if (names.includes(binding)) return;
  if (janetMacroNames().includes(binding)) {
    warn(scope, name, `${binding} is a Janet macro, which only Janet code can use`);
    return;
  }
  const near = nearestName(binding, names);
  const hint = near ? `Did you mean ${clojureSpelling(near)}?` : "It throws if it is reached.";
  warn(scope, name, `Janet has no binding named ${binding}`, hint);
}

export function analyzeJanetSymbol(name: SymbolForm, scope: Scope): Node | undefined {
  const binding = janetBinding(name, scope);
  if (binding === undefined) return undefined;
  const isOfModule = binding.includes(":");
  if (!isOfModule) checkRootBinding(binding, name, scope);
  return { ...callCore("janet-value", stringNode(binding)), span: name.span ?? scope.span };
}

/** A call of a Janet binding, which then needs no wrapper. */
export function asJanetCall(callee: Node, args: readonly Node[], scope: Scope): Node | undefined {
  if (callee.op !== "invoke" || calledCore(callee) !== "janet-value") return undefined;
  return { ...callCore("janet", ...callee.args, ...args), span: scope.span };
}
