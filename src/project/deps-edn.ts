import { CompileError, type Source } from "../diagnostics/diagnostic.ts";
import { type Form, lookup, type MapForm } from "../reader/forms.ts";
import { readAll } from "../reader/reader.ts";

const example = 'For example: {:paths ["src"]}';

/** The `:paths` of a deps.edn, if it has any. */
export function declaredPaths(source: Source): string[] | undefined {
  const [config, extra] = readAll(source.text, source.path);
  if (config === undefined) return undefined;
  if (config.kind !== "map" || extra !== undefined) {
    throw new CompileError("deps.edn must hold one map", (extra ?? config).span, example);
  }
  const paths = lookup(config, "paths");
  if (paths === undefined || paths.kind === "nil") return undefined;
  const aliases = lookup(config, "aliases");
  return pathList(paths, aliases?.kind === "map" ? aliases : undefined);
}

/** A keyword in the list names an alias that holds more paths. */
function pathList(form: Form, aliases?: MapForm): string[] {
  if (form.kind !== "vector" && form.kind !== "list") {
    throw new CompileError(":paths must be a vector of strings", form.span, example);
  }
  return form.items.flatMap((item) => {
    if (item.kind === "string") return [item.value];
    const aliased = item.kind === "keyword" ? lookup(aliases, item.name) : undefined;
    if (aliased !== undefined) return pathList(aliased);
    throw new CompileError("an entry of :paths must be a string or a known alias", item.span, example);
  });
}
