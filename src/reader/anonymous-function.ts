import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { mostParameters } from "../diagnostics/limits.ts";
import { type Form, type SymbolForm, symbol } from "./forms.ts";

/** Collects the `%` parameters of one `#(…)`. */
export class AnonymousFunction {
  readonly #number: string;
  #arity = 0;
  #isVariadic = false;

  constructor(number: string) {
    this.#number = number;
  }

  /** The symbol that `%`, `%n` or `%&` stands for. */
  parameter(text: string, span: Span): SymbolForm {
    if (text === "%&") {
      this.#isVariadic = true;
      return this.#named("rest", span);
    }
    const position = text === "%" ? 1 : Number(text.slice(1));
    if (!/^%\d*$/.test(text) || position < 1 || position > mostParameters) {
      throw new CompileError(`invalid parameter ${text}`, span, `Use %, %& or %1 to %${mostParameters}.`);
    }
    this.#arity = Math.max(this.#arity, position);
    return this.#named(`p${position}`, span);
  }

  around(body: readonly Form[], span: Span): Form {
    const parameters = Array.from({ length: this.#arity }, (_, index) => this.#named(`p${index + 1}`, span));
    if (this.#isVariadic) parameters.push({ ...symbol("&"), span }, this.#named("rest", span));
    const items: Form[] = [
      { ...symbol("fn*"), span },
      { kind: "vector", items: parameters, span },
      { kind: "list", items: body, span },
    ];
    return { kind: "list", items, span };
  }

  #named(stem: string, span: Span): SymbolForm {
    return { ...symbol(`${stem}__${this.#number}#`), span };
  }
}
