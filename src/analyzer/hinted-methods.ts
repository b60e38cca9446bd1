// Warns of a call that the class in the receiver's type hint cannot answer.
import { nearestName } from "../diagnostics/suggest.ts";
import type { Form, SymbolForm } from "../reader/forms.ts";
import type { Node } from "./ast.ts";
import { typeHint } from "./bindings.ts";
import { countArguments } from "./calls.ts";
import { hostClassIndex, partId } from "./globals.ts";
import { jvmIndex, jvmSelectors } from "./jvm-index.ts";
import { methodsOf } from "./library-members.ts";
import { sameSpelling } from "./munging.ts";
import { calledId, selector } from "./nodes.ts";
import { hintOf } from "./primitive-hints.ts";
import { resolveClassName } from "./resolve.ts";
import { type Scope, warn } from "./scope.ts";

function hintedClass(form: Form, node: Node, scope: Scope): string | undefined {
  const hint = typeHint(form) ?? hintOf(node, scope);
  if (hint !== undefined) return resolveClassName(scope.analysis, hint);
  const id = node.op === "global" ? node.id : calledId(node);
  const owner = id === undefined ? undefined : scope.analysis.env.global(id);
  return owner?.library ? undefined : owner?.classHint;
}

/** `args` start with the receiver. As on the JVM, the value's own class decides when the call runs. */
export function checkHintedMethod(
  target: Form,
  member: SymbolForm,
  args: readonly Node[],
  scope: Scope,
): void {
  const { env, inLibrary, inDependency } = scope.analysis;
  const id = inLibrary || inDependency ? undefined : hintedClass(target, args[0] as Node, scope);
  const shape = id && id !== "java.lang.Object" ? env.global(id)?.class : undefined;
  if (!id || !shape) return;
  const { library } = env;
  const wanted = selector(member.name, args.length);
  if (shape.ancestors.some((owner) => library.code(partId(owner, wanted)))) return;
  const ownNames = [...(shape.methods ?? []), ...shape.fields];
  if (ownNames.some((name) => sameSpelling(name) === sameSpelling(member.name))) return;

  const onJvm = jvmSelectors(library, shape);
  // Only the classes below it, or the JVM's, say what it has.
  const isOpen =
    shape.interface ||
    (shape.extended && ![...(library.namespace(hostClassIndex)?.values() ?? [])].includes(id));
  if (onJvm.includes(wanted)) {
    if (!isOpen)
      warn(scope, member, `${id}.${member.name} is not available in Jolt`, "It throws if it is reached.");
    return;
  }
  if (isOpen && !library.namespace(jvmIndex.members(id))) return;
  const names = new Set([...onJvm.map((known) => known.replace(/:\d+$|^-/, "")), ...(shape.methods ?? [])]);
  if (names.has(member.name) || methodsOf(library, shape.ancestors).includes(member.name)) {
    if (!onJvm.includes(`-${member.name}`))
      warn(scope, member, `${id} has no method ${member.name} that takes ${countArguments(args.length - 1)}`);
    return;
  }
  const near = nearestName(member.name, [...names, ...(shape.methods ? shape.fields : [])]);
  warn(scope, member, `${id} has no method ${member.name}`, near && `Did you mean .${near}?`);
}
