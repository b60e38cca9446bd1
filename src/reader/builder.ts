import type { IToken, TokenType } from "chevrotain";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { AnonymousFunction } from "./anonymous-function.ts";
import { annotate, qualifyKeys, rejectDuplicates } from "./collections.ts";
import type { ReadContext } from "./context.ts";
import { IncompleteInput } from "./errors.ts";
import { coreSymbol, double, type Form, fullName, type SymbolForm, symbol } from "./forms.ts";
import * as tokens from "./lexer.ts";
import type { Locator } from "./locator.ts";
import { readNumber } from "./numbers.ts";
import { type Group, maximumDepth, nestedTooDeeply, type Syntax } from "./parser.ts";
import { printForm } from "./print.ts";
import { expandSyntaxQuote } from "./syntax-quote.ts";
import { characterCode, normalizeLineBreaks, stringValue } from "./text.ts";
import { type AutoResolver, readWord } from "./words.ts";

/** A position among the children of a group, or among the nodes of a file. */
export class Cursor {
  readonly nodes: readonly Syntax[];
  readonly isTopLevel: boolean;
  index = 0;
  /** What a reader conditional chose, last first. These come before the node at `index`. */
  readonly chosen: Form[] = [];

  constructor(nodes: readonly Syntax[], isTopLevel: boolean) {
    this.nodes = nodes;
    this.isTopLevel = isTopLevel;
  }
}

const features = new Set(["jolt", "clj", "default"]);

const wrappers = new Map<TokenType, SymbolForm>([
  [tokens.Quote, symbol("quote")],
  [tokens.VarQuote, symbol("var")],
  [tokens.Deref, coreSymbol("deref")],
  [tokens.Unquote, coreSymbol("unquote")],
  [tokens.UnquoteSplicing, coreSymbol("unquote-splicing")],
]);

const symbolicValues = new Map([
  ["Inf", Infinity],
  ["-Inf", -Infinity],
  ["NaN", NaN],
]);

function through(first: Span, last: Span | undefined): Span {
  return { ...first, end: last?.end ?? first.end };
}

/** Gives syntax its meaning, which depends on the namespace and the reader's features. */
export class FormBuilder {
  readonly #locator: Locator;
  readonly #context: ReadContext;
  readonly #nextNumber: () => string;
  #anonymousFunction: AnonymousFunction | undefined;
  /** Inside `#_` or a branch for another platform, where names need not resolve. */
  #isSkipping = false;
  #depth = 0;

  constructor(locator: Locator, context: ReadContext, nextNumber: () => string) {
    this.#locator = locator;
    this.#context = context;
    this.#nextNumber = nextNumber;
  }

  /** The next form, or undefined at the end. */
  next(cursor: Cursor): Form | undefined {
    while (cursor.chosen.length === 0) {
      const node = cursor.nodes[cursor.index++];
      if (node === undefined) return undefined;
      if (this.#depth++ > maximumDepth)
        throw nestedTooDeeply(this.#locator.spanOf("open" in node ? node.open : node));
      const form = "open" in node ? this.#group(node) : this.#token(node, cursor);
      this.#depth--;
      if (form) return form;
    }
    return cursor.chosen.pop();
  }

  #group(group: Group, keyNamespace?: string): Form {
    const span = this.#locator.spanOf(group.open, group.close);
    const opener = group.open.image;
    if (opener === "#(") return this.#functionLiteral(group, span);
    const items = this.#items(group);
    if (opener === "(") return { kind: "list", items, span };
    if (opener === "[") return { kind: "vector", items, span };

    const kind = opener === "{" ? "map" : "set";
    if (kind === "map" && items.length % 2 === 1) {
      throw new CompileError("a map needs an even number of forms", span, "One of its keys has no value.");
    }
    const qualified = keyNamespace === undefined ? items : qualifyKeys(items, keyNamespace);
    if (!this.#isSkipping) rejectDuplicates(kind, qualified);
    return { kind, items: qualified, span };
  }

  #items(group: Group): Form[] {
    const cursor = new Cursor(group.children, false);
    const items: Form[] = [];
    for (let item = this.next(cursor); item; item = this.next(cursor)) items.push(item);
    return items;
  }

  #functionLiteral(group: Group, span: Span): Form {
    if (this.#anonymousFunction) {
      throw new CompileError("#(…) cannot be nested", span, "Write the inner function as (fn [x] …).");
    }
    const literal = new AnonymousFunction(this.#nextNumber());
    this.#anonymousFunction = literal;
    const body = this.#items(group);
    this.#anonymousFunction = undefined;
    return literal.around(body, span);
  }

  #token(token: IToken, cursor: Cursor): Form | undefined {
    const { image } = token;
    const span = this.#locator.spanOf(token);
    switch (token.tokenType) {
      case tokens.Word:
        if (this.#anonymousFunction && image.startsWith("%"))
          return this.#anonymousFunction.parameter(image, span);
        return readWord(image, span, this.#autoResolve);
      case tokens.NumberLiteral:
        return readNumber(image, span);
      case tokens.StringLiteral:
        return { kind: "string", value: stringValue(image, span.start, this.#locator), span };
      case tokens.RegexLiteral:
        return { kind: "regex", pattern: normalizeLineBreaks(image.slice(2, -1)), span };
      case tokens.CharLiteral:
        return { kind: "char", code: characterCode(image, span), span };
      case tokens.Discard:
        this.#skipping(() => this.#operand(token, cursor));
        return undefined;
      case tokens.Conditional:
        this.#conditional(token, cursor);
        return undefined;
      case tokens.MapNamespace:
        return this.#namespacedMap(token, span, cursor);
      case tokens.Unreadable:
        throw new CompileError(
          "unreadable form",
          span,
          "#<…> is how an object prints; it cannot be read back.",
        );
      default:
        return this.#prefixed(token, span, cursor);
    }
  }

  #prefixed(prefix: IToken, prefixSpan: Span, cursor: Cursor): Form {
    const operand = this.#operand(prefix, cursor);
    const span = through(prefixSpan, operand.span);
    const wrapper = wrappers.get(prefix.tokenType);
    if (wrapper) return { kind: "list", items: [{ ...wrapper, span: prefixSpan }, operand], span };

    if (prefix.tokenType === tokens.Metadata) {
      const target = this.#operand(prefix, cursor);
      return this.#isSkipping ? target : annotate(target, operand, span);
    }
    if (prefix.tokenType === tokens.Tag) {
      if (operand.kind !== "symbol") throw new CompileError("a reader tag must be a symbol", span);
      const form = this.#operand(prefix, cursor, `#${fullName(operand)}`);
      return { kind: "tagged", tag: operand, form, span: through(span, form.span) };
    }
    if (this.#isSkipping) return operand;
    if (prefix.tokenType === tokens.SyntaxQuote) {
      return { ...expandSyntaxQuote(operand, (name) => this.#context.qualify(name), this.#nextNumber), span };
    }
    if (prefix.tokenType === tokens.ReadEval) {
      throw new CompileError("#= is not supported", span, "Use a macro to compute a value at compile time.");
    }
    const name = printForm(operand);
    const value = symbolicValues.get(name);
    if (value === undefined)
      throw new CompileError(`unknown value ##${name}`, span, "Use ##Inf, ##-Inf or ##NaN.");
    return { ...double(value), span };
  }

  #operand(prefix: IToken, cursor: Cursor, shown: string = prefix.image): Form {
    const form = this.next(cursor);
    if (form) return form;
    throw this.#missing(`expected a form after ${shown}`, prefix, cursor);
  }

  /** The group that must come straight after `prefix`. */
  #groupAfter(prefix: IToken, opener: string, cursor: Cursor): Group {
    const node = cursor.nodes[cursor.index++];
    if (node && "open" in node && node.open.image === opener) return node;
    throw this.#missing(`expected ${opener} after ${prefix.image}`, prefix, cursor);
  }

  #missing(message: string, prefix: IToken, cursor: Cursor): CompileError {
    const isAtEndOfText = cursor.isTopLevel && cursor.index > cursor.nodes.length;
    return new (isAtEndOfText ? IncompleteInput : CompileError)(message, this.#locator.spanOf(prefix));
  }

  #namespacedMap(prefix: IToken, span: Span, cursor: Cursor): Form {
    const isAuto = prefix.image.startsWith("#::");
    const name = prefix.image.slice(isAuto ? 3 : 2);
    if (isAuto ? name.includes("/") : !/^[^\d/][^/]*$/.test(name)) {
      throw new CompileError(
        `invalid map namespace ${prefix.image}`,
        span,
        "Write #:name{…}, #::alias{…} or #::{…}.",
      );
    }
    const ns = isAuto ? this.#autoResolve(name || undefined, span) : name;
    const map = this.#group(this.#groupAfter(prefix, "{", cursor), ns);
    return { ...map, span: through(span, map.span) };
  }

  #conditional(prefix: IToken, cursor: Cursor): void {
    const chosen = this.#chooseBranch(this.#groupAfter(prefix, "(", cursor));
    if (!chosen) return;
    if (prefix.image === "#?") {
      cursor.chosen.push(chosen);
    } else if (cursor.isTopLevel) {
      throw new CompileError(
        "#?@ cannot splice at the top level",
        this.#locator.spanOf(prefix),
        "Use #? with (do …).",
      );
    } else if (chosen.kind === "list" || chosen.kind === "vector") {
      for (const item of chosen.items.toReversed()) cursor.chosen.push(item);
    } else {
      throw new CompileError("#?@ splices only a list or a vector", chosen.span);
    }
  }

  #chooseBranch(group: Group): Form | undefined {
    const branches = new Cursor(group.children, false);
    const skipOne = (): Form | undefined => this.#skipping(() => this.next(branches));
    for (let feature = this.next(branches); feature; feature = this.next(branches)) {
      if (feature.kind !== "keyword" || ["else", "none"].includes(fullName(feature))) {
        const hint = "A feature is a keyword such as :jolt, :clj or :default.";
        throw new CompileError(`invalid feature ${printForm(feature)}`, feature.span, hint);
      }
      if (features.has(fullName(feature))) {
        const chosen = this.next(branches);
        if (!chosen) throw new CompileError(`expected a form after ${printForm(feature)}`, feature.span);
        while (skipOne());
        return chosen;
      }
      skipOne();
    }
    return undefined;
  }

  #skipping<Result>(read: () => Result): Result {
    const wasSkipping = this.#isSkipping;
    this.#isSkipping = true;
    const result = read();
    this.#isSkipping = wasSkipping;
    return result;
  }

  readonly #autoResolve: AutoResolver = (alias, span) => {
    if (alias === undefined) return this.#context.currentNamespace();
    const ns = this.#isSkipping ? alias : this.#context.resolveAlias(alias);
    if (ns !== undefined) return ns;
    throw new CompileError(
      `unknown alias ${alias}`,
      span,
      `Add :as ${alias} or :as-alias ${alias} to a :require.`,
    );
  };
}
