// Keeps `*file*` in step with the file that is loading, in a compiled program that reads it.
import type { Node } from "../analyzer/ast.ts";
import { callCore, stringNode } from "../analyzer/nodes.ts";
import { traitTest } from "../analyzer/references.ts";
import { fileNameOf } from "../diagnostics/diagnostic.ts";
import { standardLibrary } from "../library/built-library.ts";
import type { Module, Recording } from "../load/module-recorder.ts";

const namesFileVar = traitTest((traits) => traits.followsFile === true);

function readsFile(statement: Node): boolean {
  return !(statement.op === "def" && statement.macro) && namesFileVar(statement, standardLibrary());
}

export function trackCurrentFile(program: Recording): Recording {
  if (!program.timeline.some(({ item }) => item.kind === "statement" && readsFile(item.node))) return program;
  const timeline: Recording["timeline"][number][] = [];
  const enter = (module: Module, name: string): void => {
    const node = callCore("set-current-file", stringNode(name));
    timeline.push({ module, item: { kind: "statement", node } });
  };
  const lastEntries = new Map(program.timeline.map((entry) => [entry.module, entry]));
  const entered = new Set<Module>();
  for (const entry of program.timeline) {
    const { module, item } = entry;
    if (item.kind === "statement" && !entered.has(module)) {
      entered.add(module);
      enter(module, fileNameOf(module.source));
    }
    if (item.kind === "import") entered.delete(module);
    timeline.push(entry);
    if (entered.has(module) && lastEntries.get(module) === entry) enter(module, "NO_SOURCE_PATH");
  }
  return { modules: program.modules, timeline };
}
