import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { type CollectionForm, coreSymbol, type Form, quote, type SymbolForm } from "./forms.ts";

/** The operand of `form`, if it is `(clojure.core/marker operand)`. */
function operandOf(form: Form, marker: "unquote" | "unquote-splicing"): Form | undefined {
  if (form.kind !== "list") return undefined;
  const [head, operand] = form.items;
  return head?.kind === "symbol" && head.ns === "clojure.core" && head.name === marker ? operand : undefined;
}

function call(name: string, operands: readonly Form[], span: Span | undefined): Form {
  return { kind: "list", items: [{ ...coreSymbol(name), span }, ...operands], span };
}

/** The code that builds the syntax-quoted `template`. */
export function expandSyntaxQuote(
  template: Form,
  qualify: (symbol: SymbolForm) => SymbolForm,
  nextNumber: () => string,
): Form {
  const gensyms = new Map<string, string>();

  function expand(form: Form): Form {
    const unquoted = operandOf(form, "unquote");
    if (unquoted) return unquoted;
    if (operandOf(form, "unquote-splicing")) {
      throw new CompileError(
        "~@ has no collection to splice into",
        form.span,
        "Use ~, or put it inside a list.",
      );
    }
    const code = expandValue(form);
    const meta = "meta" in form ? form.meta : undefined;
    return meta?.items.length ? call("with-meta", [code, expand(meta)], form.span) : code;
  }

  function expandValue(form: Form): Form {
    if (form.kind === "symbol") return { ...quote(resolve(form)), span: form.span };
    if (form.kind === "tagged") return { ...quote(form), span: form.span };
    return "items" in form ? expandCollection(form) : form;
  }

  function resolve({ ns, name, span }: SymbolForm): SymbolForm {
    if (ns !== undefined || !name.endsWith("#"))
      return { ...qualify({ kind: "symbol", ns, name, span }), span };
    const generated = gensyms.get(name) ?? `${name.slice(0, -1)}__${nextNumber()}__auto__`;
    gensyms.set(name, generated);
    return { kind: "symbol", ns, name: generated, span };
  }

  function expandCollection({ kind, items, span }: CollectionForm): Form {
    if (items.length === 0) return kind === "list" ? call("list", [], span) : { kind, items, span };
    if (!items.some((item) => operandOf(item, "unquote-splicing"))) {
      if (kind === "list") return call("template-seq", items.map(expand), span);
      if (kind === "vector") return { kind, items: items.map(expand), span };
    }
    const joined = call("template-concat", parts(items, span), span);
    if (kind === "list") return joined;
    if (kind === "vector") return call("vec", [joined], span);
    return call("apply", [{ ...coreSymbol(kind === "map" ? "hash-map" : "hash-set"), span }, joined], span);
  }

  /** One seqable for each splice, and one for each run of other items. */
  function parts(items: readonly Form[], span: Span | undefined): Form[] {
    const seqables: Form[] = [];
    let run: Form[] = [];
    const endRun = (): void => {
      if (run.length > 0) seqables.push(call("list", run, span));
      run = [];
    };
    for (const item of items) {
      const spliced = operandOf(item, "unquote-splicing");
      if (spliced) {
        endRun();
        seqables.push(spliced);
      } else {
        run.push(expand(item));
      }
    }
    endRun();
    return seqables;
  }

  return expand(template);
}
