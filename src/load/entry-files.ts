// The files and namespaces that a command names, as opposed to those that a `require` finds.
import { relative, resolve } from "node:path";
import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { withSlashes } from "../system/files.ts";
import { readSource } from "../system/read-source.ts";
import { declaredNamespace, impliedRoot } from "./declared-namespace.ts";
import { type SearchPath, searchedHint } from "./search-path.ts";

export function findMainNamespace(name: string, searchPath: SearchPath): Source {
  const source = searchPath.find(name);
  if (source) return source;
  throw new CompileError(`could not find the namespace ${name}`, undefined, searchedHint(searchPath));
}

/** Makes the namespaces beside a file findable, and returns its own. */
export function addImpliedRoot(source: Source, searchPath: SearchPath): string | undefined {
  const ns = declaredNamespace(source);
  const root = impliedRoot(source, ns);
  if (root !== undefined) searchPath.addRoot(root);
  return ns;
}

/** A file that is to run now. As on the JVM, its `*file*` is absolute. */
export function readScript(file: string): Source {
  return { ...readSource(file), name: resolve(file) };
}

/** A file that is to run later, perhaps elsewhere. It is named as if it had been required. */
export function readNamed(file: string): Source {
  const source = readSource(file);
  const root = impliedRoot(source, declaredNamespace(source));
  return root === undefined ? source : { ...source, name: withSlashes(relative(root, source.path)) };
}
