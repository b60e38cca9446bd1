import { CompileError, type Diagnostic, type Source } from "../diagnostics/diagnostic.ts";
import { Loader } from "./loader.ts";
import { declaredNamespace, impliedRoot, type Module, ModuleRecorder } from "./modules.ts";
import { type RenderedProgram, renderProgram, runtimePath } from "./render.ts";
import { readSource, type SearchPath } from "./search-path.ts";

export interface ProgramOptions {
  readonly files?: readonly string[] | undefined;
  readonly mainNamespace?: string | undefined;
  readonly searchPath: SearchPath;
  /** The output will only be run, so it needs nothing for Janet code that imports it. */
  readonly isClosed?: boolean | undefined;
}

export interface CompiledProgram {
  /** From a path within the output folder to Janet source. Empty when there are errors. */
  readonly files: Map<string, string>;
  readonly positions: RenderedProgram["positions"];
  /** The module of the first file, or of the main namespace. */
  readonly entry: string | undefined;
  readonly hasMain: boolean;
  /** Every file that was read. */
  readonly sources: Source[];
  readonly diagnostics: Diagnostic[];
}

export function missingNamespace(name: string, searchPath: SearchPath): CompileError {
  return new CompileError(
    `could not find the namespace ${name}`,
    undefined,
    `Searched ${searchPath.roots.join(", ")}. Add a folder with --path.`,
  );
}

/** Makes the namespaces beside a file findable, and returns its own. */
export function addImpliedRoot(source: Source, searchPath: SearchPath): string | undefined {
  const ns = declaredNamespace(source);
  const root = impliedRoot(source, ns);
  if (root !== undefined) searchPath.addRoot(root);
  return ns;
}

export function compileProgram({
  files = [],
  mainNamespace,
  searchPath,
  isClosed,
}: ProgramOptions): CompiledProgram {
  const diagnostics: Diagnostic[] = [];
  const attempt = <Result>(action: () => Result): Result[] => {
    try {
      return [action()];
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      diagnostics.push(error.diagnostic);
      return [];
    }
  };
  const recorder: ModuleRecorder = new ModuleRecorder(() => loader.env);
  const loader = new Loader({
    searchPath,
    recorder,
    keepsGoing: true,
    report: (diagnostic) => diagnostics.push(diagnostic),
  });
  loader.janetModules.carriesFiles = true;

  const findMain = (name: string): Source => {
    const source = searchPath.find(name);
    if (!source) throw missingNamespace(name, searchPath);
    return source;
  };
  const roots = [
    ...(mainNamespace === undefined ? [] : attempt(() => findMain(mainNamespace))),
    ...files.flatMap((file) => attempt(() => readSource(file))),
  ].map((source) => ({ source, ns: addImpliedRoot(source, searchPath) }));
  for (const { source, ns } of roots) {
    if (loader.isLoaded(source)) continue;
    // Scripts are separate programs, even when they use the same namespace.
    loader.forget("user");
    if (ns !== undefined && recorder.modules.some((module) => module.ns === ns)) loader.forget(ns);
    loader.loadFile(source);
  }

  const { modules } = recorder;
  const entry = roots[0] && recorder.find(roots[0].source);
  const failed = (): boolean => diagnostics.some(({ severity }) => severity === "error");
  const [output] = failed()
    ? []
    : attempt(() => {
        const rendered = renderProgram(recorder, loader.env, !isClosed);
        loader.janetModules.carry(rendered.files, `${runtimePath}.janet`);
        return rendered;
      });
  return {
    files: output?.files ?? new Map(),
    positions: output?.positions ?? new Map(),
    entry: entry && `${entry.path}.janet`,
    hasMain: entry !== undefined && definesMain(entry),
    sources: modules.map((module) => module.source),
    diagnostics,
  };
}

function definesMain({ items }: Module): boolean {
  return items.some(
    (item) => item.kind === "statement" && item.node.op === "def" && item.node.id.endsWith("/-main"),
  );
}
