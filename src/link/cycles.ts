// Janet cannot import a module that is still loading. So a file that uses a var of one that is
// in the middle of requiring it becomes part of that one's module.

import { mentionsOf } from "../analysis/mentions.ts";
import type { Environment } from "../analyzer/environment.ts";
import type { Global } from "../analyzer/globals.ts";
import { callCore, stringNode } from "../analyzer/nodes.ts";
import { type Module, type Recording, resolverFor, stepsName } from "../load/module-recorder.ts";

export function mergeCycles(program: Recording, env: Environment): Recording {
  const hosts = findHosts(program, env);
  if (hosts.size === 0) return program;
  const hostOf = (module: Module): Module => hosts.get(module) ?? module;
  for (const [guest, host] of hosts) for (const [id, global] of guest.globals) host.globals.set(id, global);
  const timeline: Recording["timeline"][number][] = [];
  walk(program, ({ module, item }, open) => {
    if (item.kind !== "import") timeline.push({ module: hostOf(module), item });
    else if (!open.some((loading) => hostOf(loading) === hostOf(item.module)))
      timeline.push({ module: hostOf(module), item: { kind: "import", module: hostOf(item.module) } });
  });
  for (const [guest, host] of hosts) {
    timeline.push({ module: guest, item: { kind: "import", module: host } });
    if (!program.deferredNamespaces?.includes(stepsName(guest))) continue;
    const node = callCore("load-unless-held", stringNode(stepsName(guest)));
    timeline.push({ module: guest, item: { kind: "statement", node } });
  }
  return { ...program, timeline };
}

function findHosts(program: Recording, env: Environment): Map<Module, Module> {
  const hosts = new Map<Module, Module>();
  const hostOf = (module: Module): Module => hosts.get(module) ?? module;
  /** The module that first mentions a global is the one that binds it. */
  const owners = new Map<Global, Module>();
  walk(program, ({ module, item }, open) => {
    if (item.kind !== "statement") return;
    for (const global of mentionsOf(item.node, resolverFor(module, env))) {
      if (global.library) continue;
      const owner = owners.get(global) ?? module;
      owners.set(global, owner);
      if (owner === module) continue;
      const host = hostOf(owner);
      const depth = open.findIndex((loading) => hostOf(loading) === host);
      const guests = new Set(depth < 0 ? [] : open.slice(depth).map(hostOf));
      for (const [earlier, itsHost] of hosts) if (guests.has(itsHost)) hosts.set(earlier, host);
      for (const guest of guests) if (guest !== host) hosts.set(guest, host);
    }
  });
  return hosts;
}

/** Visits each item with the modules that are loading, the outermost first. */
function walk(
  { timeline }: Recording,
  action: (entry: Recording["timeline"][number], open: Module[]) => void,
): void {
  const open: Module[] = [];
  const seen = new Set<Module>();
  for (const entry of timeline) {
    const { module, item } = entry;
    open.length = open.indexOf(module) + 1;
    if (open.length === 0) open.push(module);
    seen.add(module);
    action(entry, open);
    if (item.kind === "import" && !seen.has(item.module)) open.push(item.module);
  }
}
