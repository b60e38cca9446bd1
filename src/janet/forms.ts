import type { Span } from "../diagnostics/diagnostic.ts";

/** Janet code as a tree. The lowering builds it, and both emitters consume it. */
export type JanetForm =
  | { readonly kind: "nil" }
  | { readonly kind: "boolean"; readonly value: boolean }
  /** Infinities, NaN and negative zero included. */
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "string"; readonly value: string }
  /** The name may hold any character. */
  | { readonly kind: "keyword"; readonly name: string }
  /** A Clojure character: a Janet symbol, as data, that holds the code point's UTF-8 bytes. */
  | { readonly kind: "char"; readonly code: number }
  /** A special form, a local or a definition of the module; always valid Janet syntax. */
  | { readonly kind: "symbol"; readonly name: string }
  /** A function, macro or value that Janet's root environment or Jolt's runtime defines. */
  | { readonly kind: "global"; readonly name: string }
  | {
      readonly kind: "call";
      readonly items: readonly JanetForm[];
      readonly span?: Span | undefined;
      readonly comment?: string;
    }
  /** `[a b]`: parameters, bindings, or a tuple. */
  | { readonly kind: "brackets"; readonly items: readonly JanetForm[] }
  /** `@[a b]` */
  | { readonly kind: "array"; readonly items: readonly JanetForm[] };
