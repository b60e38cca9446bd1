import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { type Form, keyword, type MapForm } from "./forms.ts";
import { printForm } from "./print.ts";

/** Text that is the same for two forms just when they read as equal values. */
function identity(form: Form): string {
  switch (form.kind) {
    case "bigint":
      return form.digits;
    case "regex":
      return `#"${form.span?.start}"`;
    case "list":
    case "vector":
      return `[${form.items.map(identity).join(" ")}]`;
    case "set":
      return `#{${form.items.map(identity).sort().join(" ")}}`;
    case "map": {
      const pairs = entries(form.items).map(([key, value]) => `${identity(key)} ${identity(value)}`);
      return `{${pairs.sort().join(" ")}}`;
    }
    default:
      return printForm(form);
  }
}

function entries(items: readonly Form[]): [Form, Form][] {
  const pairs: [Form, Form][] = [];
  for (let index = 0; index + 1 < items.length; index += 2)
    pairs.push(items.slice(index, index + 2) as [Form, Form]);
  return pairs;
}

export function rejectDuplicates(kind: "map" | "set", items: readonly Form[]): void {
  const keys = kind === "set" ? items : items.filter((_, index) => index % 2 === 0);
  if (keys.length < 2) return;
  const seen = new Set<string>();
  for (const key of keys) {
    const text = identity(key);
    if (seen.has(text))
      throw new CompileError(`duplicate key ${printForm(key)} in a ${kind}`, key.span, "Remove one.");
    seen.add(text);
  }
}

/** The items of `#:ns{…}`. */
export function qualifyKeys(items: readonly Form[], ns: string): Form[] {
  return items.map((item, index) => {
    if (index % 2 === 1 || (item.kind !== "keyword" && item.kind !== "symbol")) return item;
    return { ...item, ns: item.ns === "_" ? undefined : (item.ns ?? ns) };
  });
}

function metadataItems(annotation: Form): readonly Form[] {
  const { span } = annotation;
  switch (annotation.kind) {
    case "map":
      return annotation.items;
    case "keyword":
      return [annotation, { kind: "boolean", value: true, span }];
    case "symbol":
    case "string":
      return [{ ...keyword("tag"), span }, annotation];
    case "vector":
      return [{ ...keyword("param-tags"), span }, annotation];
    default:
      throw new CompileError("metadata must be a map, keyword, symbol, string or vector", span);
  }
}

/** `^annotation target`. */
export function annotate(target: Form, annotation: Form, span: Span): Form {
  const added = metadataItems(annotation);
  if (target.kind !== "symbol" && target.kind !== "tagged" && !("items" in target)) {
    const hint = "Only symbols and collections take metadata.";
    throw new CompileError(`cannot attach metadata to ${printForm(target)}`, span, hint);
  }
  const merged = new Map(
    entries([...(target.meta?.items ?? []), ...added]).map((pair) => [identity(pair[0]), pair]),
  );
  const meta: MapForm = { kind: "map", items: [...merged.values()].flat(), span: annotation.span };
  return { ...target, meta };
}
