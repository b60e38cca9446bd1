// Janet imports a module before the form that needs it is compiled, but a `require` inside a form loads only when
// it is reached. So such a module is imported at once, and keeps its top-level forms as steps for later.
import type { Node } from "../analyzer/ast.ts";
import type { Environment } from "../analyzer/environment.ts";
import { callCore, calledCore, stringNode } from "../analyzer/nodes.ts";
import { referencesOf } from "../analyzer/references.ts";
import { contains } from "../analyzer/walk.ts";
import { deferred, isLateConstant } from "../ir/prepare/deferred-steps.ts";
import { type Item, importsOf, type Module, type Recording, stepsName } from "../load/module-recorder.ts";

export function deferModules(program: Recording, env: Environment, hasOneEntry: boolean): Recording {
  const mayDefer = program.modules.some(
    ({ isReloaded, items }) => isReloaded || items.some((item) => item.kind === "import" && item.isLazy),
  );
  if (!mayDefer) return program;
  const waiting = findDeferred(program, hasOneEntry);
  const names = new Set([...waiting].map(stepsName));
  const timeline: Recording["timeline"][number][] = [];
  const definitionCounts = countDefinitions(program, waiting);
  /** What follows an import, which the timeline has only after the items of the imported module. */
  const afterImports = new Map<Module, Node[]>();
  const add = (module: Module, node: Node): void =>
    void timeline.push({ module, item: { kind: "statement", node } });
  const finishImport = (module: Module): void => {
    for (const node of afterImports.get(module) ?? []) add(module, node);
    afterImports.delete(module);
  };
  const finish = (module: Module): void => {
    finishImport(module);
    if (waiting.has(module)) add(module, callCore("load-unless-held", stringNode(stepsName(module))));
  };
  const isLate = (node: Node): boolean =>
    node.op === "global" ? env.global(node.id)?.isConstant === true : isLateConstant(node, env.library);
  const open: Module[] = [];
  const imported = new Set<Module>();
  for (const entry of program.timeline) {
    const { module, item } = entry;
    if (!open.includes(module)) {
      while (!imported.has(module) && open.length > 0) finish(open.pop() as Module);
      open.push(module);
    }
    while (open.at(-1) !== module) finish(open.pop() as Module);
    finishImport(module);
    if (item.kind === "import") imported.add(item.module);
    const name = waiting.has(module) ? stepsName(module) : undefined;
    const inTurn = (node: Node): Node => (name === undefined ? node : deferred(name, node));
    if (item.kind === "import" && waiting.has(item.module)) {
      add(module, callCore("hold-imports"));
      timeline.push(entry);
      const load = item.isLazy ? [] : [inTurn(callCore("load-deferred", stringNode(stepsName(item.module))))];
      afterImports.set(module, [callCore("resume-imports"), ...load]);
    } else if (item.kind === "change") timeline.push({ module, item: { ...item, deferredBy: name } });
    else if (item.kind === "import") timeline.push(entry);
    else if (!loadsNothing(item, names)) {
      const { node } = item;
      const isFunction = node.op === "def" && (node.macro || node.init?.op === "fn") && !node.computesMeta;
      const stays =
        isFunction &&
        (node.macro ||
          (definitionCounts.get(node.id) === 1 && !module.isReloaded && !contains(node, isLate)));
      add(module, stays ? node : inTurn(node));
    }
  }
  for (const module of open.reverse()) finish(module);
  return { modules: program.modules, timeline, deferredNamespaces: [...names] };
}

function loadsNothing({ node }: Item & { kind: "statement" }, names: ReadonlySet<string>): boolean {
  const name = node.op === "invoke" && calledCore(node) === "load-deferred" ? node.args[0] : undefined;
  return name?.op === "literal" && name.value.kind === "string" && !names.has(name.value.value);
}

function countDefinitions({ timeline }: Recording, modules: ReadonlySet<Module>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { module, item } of timeline)
    for (const reference of modules.has(module) && item.kind === "statement" ? referencesOf(item.node) : [])
      if (reference.op === "def" && reference.init)
        counts.set(reference.id, (counts.get(reference.id) ?? 0) + 1);
  return counts;
}

/** What a lazy import leads to, unless it is sure to have been loaded by then; and what is loaded again. */
function findDeferred({ modules, timeline }: Recording, hasOneEntry: boolean): Set<Module> {
  const waiting = new Set(modules.filter((module) => module.isReloaded));
  const required = new Map<Module, Module[]>();
  const started = new Set<Module>();
  const held = new Set<Module>();
  for (const { module, item } of timeline) {
    if (hasOneEntry && !held.has(module)) started.add(module);
    if (item.kind !== "import") continue;
    const earlier = required.get(module) ?? [];
    if (!item.isLazy) {
      required.set(module, [...earlier, item.module]);
      continue;
    }
    const loaded = importsOf(earlier);
    for (const target of importsOf([item.module])) {
      if (target === module || loaded.has(target) || started.has(target)) continue;
      waiting.add(target);
      held.add(target);
    }
  }
  return waiting;
}
