import type { Node } from "../analyzer/ast.ts";
import { type LinkedModule, publicName } from "../link/link-module.ts";
import type { Module } from "../load/module-recorder.ts";

export interface OptimizedModule extends LinkedModule {
  /** What each step has become. Empty when an earlier build's text will serve. */
  readonly optimized: readonly (Node[] | Module)[];
}

export function optimizeModule(linked: LinkedModule): OptimizedModule {
  const { steps, compiler, place, linking } = linked;
  let optimized: OptimizedModule["optimized"] = [];
  const optimize = (): void => {
    const groups = compiler.optimize(steps.filter((step) => "op" in step)).values();
    optimized = steps.map((step) => ("op" in step ? (groups.next().value as Node[]) : step));
  };
  if (linking.memo) linking.memo.optimize(place, contentsOf(linked), optimize);
  else optimize();
  return { ...linked, optimized };
}

/** All that the module's text depends on, apart from the globals that it resolves. */
function contentsOf({ module: { source, aliases, globals }, steps }: LinkedModule): unknown {
  const named = steps.map((step) => ("op" in step ? step : publicName(step)));
  return [source.path, source.text, [...aliases], [...globals.keys()], named];
}
