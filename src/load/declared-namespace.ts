// What a file says its namespace is, without loading it.
import { basename, dirname, extname, resolve } from "node:path";
import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { isSymbolNamed, type ListForm, type SymbolForm } from "../reader/forms.ts";
import { readForms } from "../reader/reader.ts";
import { withSlashes } from "../system/files.ts";
import { namespacePath } from "./source-files.ts";

const declaredNamespaces = new Map<string, { text: string; ns: string | undefined }>();
/** In most files the `ns` form ends before a second line starts with a parenthesis, which spares reading the rest. */
const usualHeader = /^\(.*?\n(?=\()/ms;

/** The name in the file's first `ns` form, if that is among the first few forms. */
export function declaredNamespace(source: Source): string | undefined {
  const { path, text } = source;
  const known = declaredNamespaces.get(path);
  if (known?.text === text) return known.ns;
  const header = usualHeader.exec(text);
  const start = header && { path, text: text.slice(0, header.index + header[0].length) };
  const ns = (start && readNamespaceName(start)) ?? readNamespaceName(source);
  declaredNamespaces.set(path, { text, ns });
  return ns;
}

function readNamespaceName(source: Source): string | undefined {
  return (namespaceForm(source)?.items[1] as SymbolForm | undefined)?.name;
}

export function namespaceForm(source: Source): ListForm | undefined {
  const context = {
    currentNamespace: () => "user",
    resolveAlias: (alias: string) => alias,
    qualify: <Name>(name: Name) => name,
  };
  try {
    let remaining = 3;
    for (const form of readForms(source, context)) {
      const [head, name] = form.kind === "list" ? form.items : [];
      if (isSymbolNamed(head, "ns") && name?.kind === "symbol") return form as ListForm;
      if (--remaining === 0) break;
    }
  } catch (error) {
    // Loading the file reports it.
    if (!(error instanceof CompileError)) throw error;
  }
  return undefined;
}

/** The folder in which the namespace would be found as this file; undefined when its name does not match its path. */
export function impliedRoot(source: Source, ns: string | undefined): string | undefined {
  if (ns === undefined) return undefined;
  const stem = withSlashes(resolve(source.path.slice(0, -extname(source.path).length || undefined)));
  if (!stem.endsWith(`/${namespacePath(ns)}`)) return undefined;
  return ns
    .split(".")
    .reduce(
      (folder) => (basename(folder) === "." || basename(folder) === ".." ? `${folder}/..` : dirname(folder)),
      source.path,
    );
}
