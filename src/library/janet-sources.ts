import { CompileError, type Source } from "../diagnostics/diagnostic.ts";

export interface JanetDefinition {
  readonly name: string;
  readonly text: string;
  /** Every symbol in it. */
  readonly mentions: readonly string[];
}

const token = /#.*|"(?:[^"\\]|\\.)*"|(`+)[\s\S]*?\1|[()[\]{}]|[^\s()[\]{}"`#',;~|@]+/g;

/** Comments, strings, delimiters and atoms. */
export function janetTokens(text: string): Iterable<RegExpExecArray> {
  return text.matchAll(token);
}

/** Splits a hand-written Janet file into its top-level definitions. */
export function janetDefinitions(source: Source): JanetDefinition[] {
  const definitions: JanetDefinition[] = [];
  let [depth, start] = [0, 0];
  let symbols: string[] = [];
  for (const { 0: text, index } of janetTokens(source.text)) {
    if ("([{".includes(text)) {
      if (depth++ === 0) [start, symbols] = [index, []];
    } else if (")]}".includes(text)) {
      if (--depth > 0) continue;
      const [, name = "", ...mentions] = symbols;
      definitions.push({ name, text: source.text.slice(start, index + 1), mentions: [...new Set(mentions)] });
    } else if (!/^[#"`]/.test(text)) symbols.push(text);
  }
  if (depth !== 0) throw new CompileError(`${source.path} has unbalanced delimiters`);
  return definitions;
}

/** A definition without its comments, which Janet would read at every start, and without blank lines, which end one. */
export function withoutRemarks(text: string): string {
  return text.replace(token, (part) => (part.startsWith("#") ? "" : part)).replace(/\s*\n/g, "\n");
}
