// Whether the JVM's compiler knows the type of an expression. That decides which `remove` of a list is called.
import { type Form, lookup, type MapForm } from "../reader/forms.ts";
import type { Local, Node } from "./ast.ts";
import { typeHint } from "./bindings.ts";
import { givesObject } from "./narrow-numbers.ts";
import { calledId } from "./nodes.ts";
import { hintOf } from "./primitive-hints.ts";
import type { Scope } from "./scope.ts";
import { arrayAccess, hasOverload } from "./traits.ts";

const returnsObject =
  /^(get(First|Last|Key|Value|OrDefault)?|next|(poll|peek|remove)\w*|pop|nth|first|deref)$/;

const hintedValues = new WeakSet<Local>();

export function noteSource(local: Local, form: Form): void {
  if (isHinted(form)) hintedValues.add(local);
}

function isHinted(form: Form): boolean {
  return lookup((form as { readonly meta?: MapForm }).meta, "tag") !== undefined;
}

/** `inits` has what each local is bound to. */
function hasType(node: Node, scope: Scope, inits: Map<Local, Node>): boolean {
  const isTyped = (inner: Node | undefined): boolean => inner !== undefined && hasType(inner, scope, inits);
  const hint = hintOf(node, scope);
  if (hint !== undefined) return !hidesIndexes(hint);
  switch (node.op) {
    case "literal":
      return true;
    case "local":
      return hintedValues.has(node.local) || isTyped(inits.get(node.local));
    case "global":
      return node.id.startsWith("java.") || scope.analysis.env.global(node.id)?.isConstant === true;
    case "let":
      for (const { local, init } of node.bindings) inits.set(local, init);
      return isTyped(node.body);
    case "do":
      return isTyped(node.body.at(-1));
    case "if":
      return [node.consequent, node.alternative].every((branch) => branch.op === "throw" || isTyped(branch));
    case "method":
      return node.reflective && !returnsObject.test(node.name);
    case "primitive":
      return node.name === "make" || node.name === "field";
    case "invoke": {
      const id = calledId(node) ?? "";
      const called = scope.analysis.env.global(id);
      if (hasOverload(called?.traits ?? {}, "longs") || called?.operation?.name === "long-")
        return node.args.every(isTyped);
      if (arrayAccess(id, scope.analysis.env.library) === "item")
        return /^(int|long|short|byte)s$/.test(hintOf(node.args[0] as Node, scope) ?? "ints");
      if (givesObject(id, scope.analysis.env.library) && !id.startsWith("java.util.")) return false;
      return called?.library === true && (called.returns !== undefined || !id.startsWith("clojure."));
    }
    default:
      return false;
  }
}

/** A boxed number, or a collection that has no `remove` by index. */
function hidesIndexes(hint: string | undefined): boolean {
  return /(^|\.)(Object|Long|Integer|Number|Collection|Queue|Deque)$/.test(hint ?? "");
}

/** `(.remove list x)` takes x for an index only when the list's class is known, and x is a primitive. */
export function removesByIndex(forms: readonly Form[], args: readonly Node[], scope: Scope): boolean {
  const inits = new Map<Local, Node>();
  for (let name = scope.names; name; name = name.outer)
    if (name.node.op === "local" && name.init) inits.set(name.node.local, name.init);
  return forms.every((form, at) =>
    isHinted(form) ? !hidesIndexes(typeHint(form)) : hasType(args[at] as Node, scope, inits),
  );
}
