import type { JanetForm } from "./forms.ts";
import { isSpellableKeyword, isSpellableSymbol, numberLiteral, stringLiteral } from "./literals.ts";

/** Janet code as plain data. `null` is `nil`. */
export type JanetData =
  | null
  | boolean
  | number
  | string
  | { readonly keyword: string }
  | { readonly symbol: string }
  /** Stands for the value that Janet's root environment or Jolt's runtime binds to this name. */
  | { readonly global: string }
  /** `(a b)` */
  | { readonly tuple: readonly JanetData[] }
  /** `[a b]` */
  | { readonly brackets: readonly JanetData[] }
  /** `@[a b]` */
  | { readonly array: readonly JanetData[] };

export function emitData(form: JanetForm): JanetData {
  switch (form.kind) {
    case "nil":
      return null;
    case "boolean":
    case "number":
    case "string":
      return form.value;
    case "keyword":
      return { keyword: form.name };
    case "char":
      return { tuple: [{ symbol: "quote" }, { symbol: String.fromCodePoint(form.code) }] };
    case "symbol":
      return { symbol: form.name };
    case "global":
      return { global: form.name };
    case "call":
      return { tuple: form.items.map(emitData) };
    case "brackets":
      return { brackets: form.items.map(emitData) };
    case "array":
      return { array: form.items.map(emitData) };
  }
}

/**
 * One line that Janet's own parser reads. Code holds no structs, so a struct such as
 * `{:global "print"}` marks what the runner must look up or build.
 */
export function encodeData(data: JanetData): string {
  if (data === null) return "nil";
  if (typeof data === "boolean") return String(data);
  if (typeof data === "number") return numberLiteral(data, (name) => marker("global", name));
  if (typeof data === "string") return stringLiteral(data);
  if ("global" in data) return marker("global", data.global);
  if ("symbol" in data) return isSpellableSymbol(data.symbol) ? data.symbol : marker("symbol", data.symbol);
  if ("keyword" in data) {
    return isSpellableKeyword(data.keyword) ? `:${data.keyword}` : marker("keyword", data.keyword);
  }
  if ("tuple" in data) return `(${encodeAll(data.tuple)})`;
  return "brackets" in data ? `[${encodeAll(data.brackets)}]` : `@[${encodeAll(data.array)}]`;
}

function encodeAll(items: readonly JanetData[]): string {
  return items.map(encodeData).join(" ");
}

function marker(kind: "global" | "symbol" | "keyword", name: string): string {
  return `{:${kind} ${stringLiteral(name)}}`;
}
