// What a module offers to the Janet code that imports it. core/support/exports.janet carries it out.
import type { Global } from "../analyzer/globals.ts";
import { call, global, quoted } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import type { ModuleBindings } from "./module-bindings.ts";
import { spellable } from "./names.ts";

/** Janet sees a converted value under the var's name. */
function isWrapped(owner: Global): boolean {
  return owner.exported === true || owner.plainValue === false;
}

function publicVars(globals: Iterable<Global>, bindings: ModuleBindings): Global[] {
  return [...globals].filter((owner) => {
    const binding = owner.library || owner.private ? undefined : bindings.existing(owner.id);
    return binding?.module === bindings && binding.introduced;
  });
}

/** The last forms of a module. */
export function exportForms(globals: Iterable<Global>, bindings: ModuleBindings): JanetForm[] {
  const offered = publicVars(globals, bindings);
  const adjustments = offered.flatMap((owner) => {
    const name = bindings.name(owner.id);
    const wrap = global(owner.exported ? "jolt/export" : "jolt/as-function");
    const wasRenamed = name !== owner.name && spellable(owner.name) === owner.name;
    return [
      ...(isWrapped(owner) ? [call(wrap, quoted(name))] : []),
      ...(wasRenamed ? [call(global("jolt/rename"), quoted(name), quoted(owner.name))] : []),
    ];
  });
  return offered.length > 0 ? [call(global("jolt/offer-functions")), ...adjustments] : [];
}

/** False for a plain script, which gives an importer nothing to pass data to or take data from. */
export function offersVars(globals: Iterable<Global>, bindings: ModuleBindings): boolean {
  return publicVars(globals, bindings).some((owner) => owner.name !== "-main");
}
