// `resolve` and its kin on a quoted name need only the library's vars and classes of that name.
import { type Form, isSymbolNamed } from "../reader/forms.ts";
import type { Node } from "./ast.ts";
import { classIndex, namespaceIndex, partId } from "./globals.ts";
import {
  callCore,
  calledId,
  coreId,
  doNode,
  globalNode,
  primitive,
  quotedSymbol,
  stringNode,
} from "./nodes.ts";
import type { Scope } from "./scope.ts";
import { traitsOf } from "./traits.ts";

/** Ends the name of the twin of such a function, which sees only what has been registered. */
const twinSuffix = "-registered";

export function narrowLookup(
  name: string,
  operands: readonly Form[],
  args: Node[],
  scope: Scope,
): Node | undefined {
  if (traitsOf(coreId(name), scope.analysis.env.library).findsVars !== "by-name") return undefined;
  const last = operands.at(-1);
  const [head, wanted] = last?.kind === "list" ? last.items : [];
  if (scope.analysis.inLibrary || !isSymbolNamed(head, "quote") || wanted?.kind !== "symbol")
    return undefined;
  // An array class, such as String/1.
  if (/^\d$/.test(wanted.name)) return undefined;
  const { env } = scope.analysis;
  const { library } = env;
  // The call may run in any namespace, and that may have referred the var under another name.
  const referred = env
    .namespaceNames()
    .flatMap((ns) => env.findNamespace(ns)?.mappings.get(wanted.name) ?? []);
  const homonyms = [...(library.namespace(namespaceIndex)?.keys() ?? [])].map((ns) => `${ns}/${wanted.name}`);
  const vars = [...new Set([...homonyms, ...referred])].filter(
    (id) => library.code(partId(id, "var")) && (!library.global(id)?.private || library.global(id)?.absent),
  );
  const classId = library.namespace(classIndex)?.get(wanted.name) ?? wanted.name;
  const classes = library.global(classId)?.class ? [classId] : [];
  return doNode([
    ...vars.map((id) => callCore("register-var!", { op: "var", id })),
    ...classes.map((id) => primitive("class-register", stringNode(id), globalNode(id))),
    { ...callCore(name + twinSuffix, ...args), span: scope.span },
  ]);
}

export function isNarrowLookup(id: string | undefined): boolean {
  return id?.endsWith(twinSuffix) === true && id.startsWith(coreId(""));
}

/** The unqualified name that a call made by `narrowLookup` looks for. */
export function soughtName(node: Node): string | undefined {
  const quoted = node.op === "invoke" && isNarrowLookup(calledId(node)) ? node.args.at(-1) : undefined;
  return quotedSymbol(quoted)?.name;
}
