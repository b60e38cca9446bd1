// The primitives through which running code reaches the compiler's namespaces, and the compiler itself.
import type { NamespaceTable } from "../../analyzer/environment.ts";
import type { Global } from "../../analyzer/globals.ts";
import { CompileError } from "../../diagnostics/diagnostic.ts";
import type { Form } from "../../reader/forms.ts";
import { describeCompileError, exceptionMakers } from "../compiler-exception.ts";
import type { Runtime } from "../runtime.ts";
import type { Keyword, Primitives, Value } from "../values.ts";

/** "all" also reloads what the namespace requires. */
export type Reload = boolean | "all";

export interface CompilerServices {
  loadNamespace(name: string, reload: Reload): boolean;
  /** Gives the name of the namespace that stands for the module. */
  loadJanetModule(spec: string): string;
  loadResource(path: string): void;
  resourceRoots(path: string): string;
  resourceText(path: string): string | undefined;
  loadText(text: string, path: string): Value;
  evaluate(form: Form): Value;
  macroexpandOnce(form: Form): Form;
  sourceOf?(id: string): string | undefined;
}

export function compilerPrimitives(runtime: Runtime, services: CompilerServices): Primitives {
  const { env, data, vars } = runtime;
  const entries = (ns: string, table: Keyword): Map<string, string> | undefined =>
    env.findNamespace(ns)?.[table.text as NamespaceTable];
  const effect =
    <Args extends unknown[]>(action: (...args: Args) => unknown) =>
    (...args: Args): null => {
      action(...args);
      return null;
    };
  const compiling =
    <Args extends unknown[]>(action: (...args: Args) => Value) =>
    (...args: Args): Value => {
      try {
        return action(...args);
      } catch (error) {
        if (error instanceof CompileError)
          exceptionMakers.set(error, () =>
            runtime.callCore("compiler-exception", describeCompileError(error, runtime)),
          );
        throw error;
      }
    };
  return {
    "knows-every-var?": (): boolean => true,
    "has-compiler?": (): boolean => true,
    "ns-names": (): Value => env.namespaceNames(),
    "ns-exists?": (name: string): boolean => env.findNamespace(name) !== undefined,
    "ns-create": effect((name: string) => env.createNamespace(name)),
    "ns-remove": effect((name: string) => env.removeNamespace(name)),
    "ns-get": (ns: string, table: Keyword, key: string): Value => entries(ns, table)?.get(key) ?? null,
    "ns-put": effect((ns: string, table: Keyword, key: string, value: string | null) =>
      env.put(ns, table.text as NamespaceTable, key, value ?? undefined),
    ),
    "ns-keys": (ns: string, table: Keyword): Value => [...(entries(ns, table)?.keys() ?? [])],
    "var-named": (id: string): Value => (env.global(id) && !env.global(id)?.class ? vars.object(id) : null),
    "var-register": effect((id: string, object: Value[]) => {
      const slash = id.indexOf("/");
      vars.adopt(env.internVar(id.slice(0, slash), id.slice(slash + 1)).id, object);
    }),
    "var-private?": (id: string): boolean => env.global(id)?.private === true,
    "var-hide": effect((id: string) => Object.assign(env.global(id) as Global, { private: true })),
    "class-named": (name: string): Value => (env.global(name)?.class ? vars.read(name) : null),
    "class-register": (): null => null,
    "current-ns": (): string => env.current,
    "set-current-ns": effect((name: string) => env.enter(name)),
    "load-namespace": compiling((name: string, reload: Reload) => services.loadNamespace(name, reload)),
    "load-janet-module": (spec: string): string => services.loadJanetModule(spec),
    "resource-roots": (path: string): string => services.resourceRoots(path),
    "resource-text": (path: string): Value => services.resourceText(path) ?? null,
    "load-resource": effect((path: string) => services.loadResource(path)),
    "load-text": compiling((text: string, path: string) => services.loadText(text, path)),
    "var-source": (id: string): Value => services.sourceOf?.(id) ?? null,
    eval: compiling((code: Value) => services.evaluate(data.toForm(code))),
    "macroexpand-1": compiling((code: Value) => {
      const form = data.toForm(code);
      const expanded = services.macroexpandOnce(form);
      return expanded === form ? null : [data.toValue(expanded)];
    }),
  };
}
