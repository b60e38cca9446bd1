import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";

const space = String.raw`\t-\r\x1c-\x20,\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000`;
const terminators = String.raw`${space}";@^\x60~()\[\]{}\\`;
const restOfWord = `[^${terminators}]*`;
const quoted = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"`;

/** A token that is a whole form. */
export const Atom = createToken({ name: "Atom", pattern: Lexer.NA });
/** A token that acts on the forms after it. */
export const Prefix = createToken({ name: "Prefix", pattern: Lexer.NA });
export const Open = createToken({ name: "Open", pattern: /[([{]|#[({]/ });
export const Close = createToken({ name: "Close", pattern: /[)\]}]/ });

function token(name: string, pattern: string | RegExp, category: TokenType): TokenType {
  return createToken({ name, pattern, categories: category, line_breaks: false });
}

export const StringLiteral = token("StringLiteral", new RegExp(quoted), Atom);
export const RegexLiteral = token("RegexLiteral", new RegExp(`#${quoted}`), Atom);
export const NumberLiteral = token("NumberLiteral", new RegExp(`[+-]?[0-9][^${terminators}#'%]*`), Atom);
export const CharLiteral = token("CharLiteral", new RegExp(String.raw`\\(?:\r\n|[^])${restOfWord}`), Atom);
/** A symbol, a keyword, nil or a boolean. It is tried last, so it takes whatever starts no other token. */
export const Word = token("Word", new RegExp(String.raw`[\x00-\uffff]${restOfWord}`), Atom);

export const Quote = token("Quote", "'", Prefix);
export const SyntaxQuote = token("SyntaxQuote", "`", Prefix);
export const UnquoteSplicing = token("UnquoteSplicing", "~@", Prefix);
export const Unquote = token("Unquote", "~", Prefix);
export const Deref = token("Deref", "@", Prefix);
export const Metadata = token("Metadata", /#?\^/, Prefix);
export const VarQuote = token("VarQuote", "#'", Prefix);
export const Discard = token("Discard", "#_", Prefix);
export const Conditional = token("Conditional", /#\?@?/, Prefix);
export const MapNamespace = token("MapNamespace", new RegExp(`#:${restOfWord}`), Prefix);
const SymbolicValue = token("SymbolicValue", "##", Prefix);
export const ReadEval = token("ReadEval", "#=", Prefix);
export const Unreadable = token("Unreadable", "#<", Prefix);
export const Tag = token("Tag", "#", Prefix);

/** The start of a string, regex or character that the text ends inside. No rule accepts it. */
export const Unfinished = createToken({ name: "Unfinished", pattern: /#?"|\\/ });

export const tokenTypes: TokenType[] = [
  createToken({ name: "Space", pattern: new RegExp(`[${space}]+`), group: Lexer.SKIPPED }),
  createToken({ name: "Comment", pattern: /(?:;|#!)[^\r\n]*/, group: Lexer.SKIPPED }),
  Open,
  Close,
  StringLiteral,
  RegexLiteral,
  NumberLiteral,
  CharLiteral,
  Unfinished,
  Quote,
  SyntaxQuote,
  UnquoteSplicing,
  Unquote,
  Deref,
  Metadata,
  VarQuote,
  Discard,
  Conditional,
  MapNamespace,
  SymbolicValue,
  ReadEval,
  Unreadable,
  Tag,
  Word,
  Atom,
  Prefix,
];

let lexer: Lexer | undefined;

/** Never fails: every character starts some token. */
export function tokenize(text: string): IToken[] {
  lexer ??= new Lexer(tokenTypes, {
    ensureOptimizations: true,
    positionTracking: "onlyOffset",
    skipValidations: true,
  });
  return lexer.tokenize(text.replace(/^\ufeff/, " ")).tokens;
}
