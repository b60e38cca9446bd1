import { EmbeddedActionsParser, EOF, type IOrAlt, type IToken } from "chevrotain";
import { CompileError, type Span } from "../diagnostics/diagnostic.ts";
import { IncompleteInput } from "./errors.ts";
import { Atom, Close, Open, Prefix, tokenTypes, Unfinished } from "./lexer.ts";
import type { Locator } from "./locator.ts";

export interface Group {
  readonly open: IToken;
  readonly children: readonly Syntax[];
  readonly close: IToken;
}

/**
 * A prefix stays a sibling of what follows it: a reader conditional can stand for any number of
 * forms, so which form a prefix takes is not known until conditionals are resolved.
 */
export type Syntax = IToken | Group;

export interface ParsedFile {
  /** Everything before the error, if there is one. */
  readonly nodes: readonly Syntax[];
  readonly error: CompileError | undefined;
}

export const maximumDepth = 400;

export function nestedTooDeeply(span: Span): CompileError {
  return new CompileError(
    `forms are nested more than ${maximumDepth} deep`,
    span,
    "Split the form into smaller definitions.",
  );
}

function closerOf(open: IToken): string {
  if (open.image === "[") return "]";
  return open.image.endsWith("(") ? ")" : "}";
}

class ClojureParser extends EmbeddedActionsParser {
  #locator!: Locator;
  #topLevel: Syntax[] = [];
  #depth = 0;

  constructor() {
    super(tokenTypes, { maxLookahead: 1, skipValidations: true });
    this.performSelfAnalysis();
  }

  readonly #file = this.RULE("file", (): void => {
    this.MANY(() => this.#topLevel.push(this.OR(this.#alternatives)));
    this.ACTION(() => this.#expectEndOfFile());
  });

  readonly #alternatives: IOrAlt<Syntax>[] = [
    { ALT: () => this.CONSUME(Atom) },
    { ALT: () => this.SUBRULE(this.#group) },
    { ALT: () => this.CONSUME(Prefix) },
  ];

  readonly #group = this.RULE("group", (): Group => {
    const open = this.CONSUME(Open);
    const children: Syntax[] = [];
    this.ACTION(() => {
      if (++this.#depth > maximumDepth) throw nestedTooDeeply(this.#locator.spanOf(open));
    });
    this.MANY(() => children.push(this.OR(this.#alternatives)));
    this.ACTION(() => {
      this.#expectCloser(open);
      this.#depth--;
    });
    return { open, children, close: this.CONSUME(Close) };
  });

  parse(tokens: IToken[], locator: Locator): ParsedFile {
    this.input = tokens;
    this.#locator = locator;
    this.#topLevel = [];
    this.#depth = 0;
    try {
      this.#file();
      return { nodes: this.#topLevel, error: undefined };
    } catch (error) {
      if (error instanceof CompileError) return { nodes: this.#topLevel, error };
      throw error;
    }
  }

  #expectEndOfFile(): void {
    const next = this.#tokenAfterNodes();
    if (next.tokenType === EOF) return;
    const hint = "Remove it, or add the opening delimiter that it belongs to.";
    throw new CompileError(`unmatched delimiter ${next.image}`, this.#locator.spanOf(next), hint);
  }

  #expectCloser(open: IToken): void {
    const next = this.#tokenAfterNodes();
    const closer = closerOf(open);
    if (next.image === closer) return;
    const opening = this.#locator.spanOf(open);
    if (next.tokenType === EOF) {
      throw new IncompleteInput(
        `unclosed ${open.image}`,
        opening,
        `Add the missing ${closer} where this form ends.`,
      );
    }
    throw new CompileError(
      `unmatched delimiter ${next.image}, expected ${closer}`,
      this.#locator.spanOf(next),
      `The ${open.image} at line ${opening.line}, column ${opening.column} is still open.`,
    );
  }

  /** A closing delimiter or the end of the file. */
  #tokenAfterNodes(): IToken {
    const next = this.LA(1);
    if (next.tokenType !== Unfinished) return next;
    const span = this.#locator.spanOf(next);
    if (next.image === "\\") throw new IncompleteInput("expected a character after \\", span);
    const kind = next.image === '"' ? "string" : "regular expression";
    throw new IncompleteInput(`unclosed ${kind}`, span, 'Add the missing " where it ends.');
  }
}

let parser: ClojureParser | undefined;

export function parse(tokens: IToken[], locator: Locator): ParsedFile {
  parser ??= new ClojureParser();
  return parser.parse(tokens, locator);
}
