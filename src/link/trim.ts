// Leaves out of a recorded program what it cannot reach.

import { type Statement, unreachable } from "../analysis/reachability.ts";
import type { Environment } from "../analyzer/environment.ts";
import { type Item, type Module, type Recording, resolverFor } from "../load/module-recorder.ts";
import { definesMain } from "../load/script-main.ts";
import type { FoundSource } from "../load/search-path.ts";

/** With `isWhole`, the program's own definitions count as a dependency's do, except -main. */
export function trimProgram({ modules, timeline }: Recording, env: Environment, isWhole: boolean): Recording {
  const required = new Set<Module>();
  const renames: [name: string, id: string][] = [];
  const statements = new Map<Item, Statement>();
  for (const { module, item } of timeline) {
    if (item.kind === "import") required.add(item.module);
    else if (item.kind === "statement") {
      // The namespace that a program starts from may be in a jar too.
      const inDependency = required.has(module) && (module.source as FoundSource).isDependency === true;
      const isOptional = isWhole ? !definesMain(item.node) : inDependency;
      statements.set(item, { node: item.node, resolve: resolverFor(module, env), isOptional, inDependency });
    } else if (item.change.kind === "put" && item.change.table === "mappings") {
      const { key, value } = item.change;
      if (value && !value.endsWith(`/${key}`)) renames.push([key, value]);
    }
  }
  const dropped = unreachable([...statements.values()], renames, env.library);
  return {
    modules,
    timeline: timeline.filter(({ item }) => !dropped.has(statements.get(item) as Statement)),
  };
}
