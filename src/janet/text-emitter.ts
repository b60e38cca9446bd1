import { builders, printer } from "prettier/doc";
import type { Span } from "../diagnostics/diagnostic.ts";
import { memoized } from "../system/memoized.ts";
import { hasItems } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import { isSpellableKeyword, isSpellableSymbol, numberLiteral, stringLiteral } from "./literals.ts";

type Doc = builders.Doc;
type Forms = readonly JanetForm[];

const { align, fill, group, hardline, join, line } = builders;

const pageWidth = 100;
/** Arguments that would line up past this column hang under their operator instead. */
const alignmentLimit = 56;
/** Nesting past this column is no longer indented, which keeps the text linear in size. */
const indentationLimit = 120;

interface BodyStyle {
  /** How many arguments stay on the operator's line. */
  readonly header: number;
  /** The body takes lines of its own when it has at least this many forms. */
  readonly breaksAt: number;
  readonly hasBindings?: boolean;
  readonly hasClauses?: boolean;
}

function styled(names: string, style: BodyStyle): [string, BodyStyle][] {
  return names.split(" ").map((name) => [name, style]);
}

const bodyStyles: ReadonlyMap<string, BodyStyle> = new Map([
  ...styled("def def- var var- set if if-not kernel/if-nil", { header: 1, breaksAt: Infinity }),
  ...styled("do upscope forever try", { header: 0, breaksAt: 2 }),
  ...styled("when unless defer edefer repeat", { header: 1, breaksAt: 2 }),
  ...styled("while jolt/until", { header: 1, breaksAt: 1 }),
  ...styled("jolt/each jolt/each-by-chunks each eachk eachp", { header: 2, breaksAt: 1 }),
  ...styled("kernel/add-method", { header: 2, breaksAt: 1 }),
  ...styled("kernel/class kernel/interface", { header: 2, breaksAt: Infinity, hasClauses: true }),
  ...styled("for forv", { header: 3, breaksAt: 1 }),
  ...styled("let if-let when-let with-dyns", { header: 1, breaksAt: 1, hasBindings: true }),
  ...styled("cond", { header: 0, breaksAt: 1, hasClauses: true }),
  ...styled("jolt/map-of jolt/assoc", { header: 1, breaksAt: Infinity, hasClauses: true }),
  ...styled("jolt/map", { header: 0, breaksAt: Infinity, hasClauses: true }),
  ...styled("case", { header: 1, breaksAt: 1, hasClauses: true }),
]);

const definers: ReadonlySet<string> = new Set([
  "defn",
  "defn-",
  "defmacro",
  "defmacro-",
  "varfn",
  "kernel/method",
]);
const binders: ReadonlySet<string> = new Set(["def", "def-", "var", "var-"]);
const runtimeBodyMacro = /(?:\/(?:try|catch|finally|lazy-seq)|^kernel\/with-)[^/]*$/;

/** Stands for the parenthesis that opens a call until its position is known. Literals escape this character. */
const open = "\x7f";

/** Where a call starts in the text, and the source of the nearest call around it that has one. */
export interface CallPosition {
  /** Counted from 1. */
  readonly line: number;
  /** The text before it on its line. */
  readonly before: string;
  readonly span: Span | undefined;
}

/** Prints top-level forms as Janet source, ending in a newline. */
export function emitText(forms: Forms): string {
  return print(forms).replaceAll(open, "(");
}

/** Like `emitText`, after `header`, with the position of the first call on each line, and of each whose source differs from the last. */
export function emitTextWithPositions(
  header: string,
  forms: Forms,
): { text: string; positions: CallPosition[] } {
  const spans: (Span | undefined)[] = [];
  collectSpans(forms, undefined, spans);
  const marked = header + print(forms);
  const text = marked.replaceAll(open, "(");
  const positions: CallPosition[] = [];
  let last: CallPosition | undefined;
  let line = 0;
  let lineStart = 0;
  let nextLineStart = 0;
  for (let at = marked.indexOf(open), count = 0; at >= 0; at = marked.indexOf(open, at + 1)) {
    for (; nextLineStart <= at; line++) {
      lineStart = nextLineStart;
      nextLineStart = marked.indexOf("\n", lineStart) + 1;
    }
    const span = spans[count++];
    if (last?.line === line && last.span === span) continue;
    last = { line, before: text.slice(lineStart, at), span };
    positions.push(last);
  }
  return { text, positions };
}

function collectSpans(forms: Forms, outer: Span | undefined, spans: (Span | undefined)[]): void {
  for (let index = 0; index < forms.length; index++) {
    const form = forms[index] as JanetForm;
    if (!hasItems(form)) continue;
    const span = (form.kind === "call" && form.span) || outer;
    if (form.kind === "call" && !isQuotation(form.items)) spans.push(span);
    collectSpans(form.items, span, spans);
  }
}

function isQuotation(forms: Forms): boolean {
  const operator = forms[0];
  const isNamed = operator?.kind === "symbol" || operator?.kind === "global";
  return isNamed && (operator.name === "quote" || operator.name === "unquote") && forms.length === 2;
}

function print(forms: Forms): string {
  let text = "";
  let wasMultiline = false;
  for (const form of forms) {
    const { formatted } = printer.printDocToString(layOut(form, 0), { printWidth: pageWidth, tabWidth: 2 });
    const comment = form.kind === "call" ? form.comment : undefined;
    const isMultiline = comment !== undefined || formatted.includes("\n");
    if (text !== "" && (isMultiline || wasMultiline)) text += "\n";
    if (comment !== undefined) text += `# ${comment}\n`;
    text += `${formatted}\n`;
    wasMultiline = isMultiline;
  }
  return text;
}

/** `column` is where the form starts if every form around it is broken into lines. */
function layOut(form: JanetForm, column: number): Doc {
  switch (form.kind) {
    case "nil":
      return "nil";
    case "boolean":
      return String(form.value);
    case "number":
      return numberLiteral(form.value, (name) => name);
    case "string":
      return stringLiteral(form.value);
    case "keyword":
      return isSpellableKeyword(form.name) ? `:${form.name}` : `(keyword ${stringLiteral(form.name)})`;
    case "char": {
      const name = String.fromCodePoint(form.code);
      return isSpellableSymbol(name) ? `'${name}` : `(symbol ${stringLiteral(name)})`;
    }
    case "symbol":
    case "global":
      return form.name;
    case "brackets":
      return sequence("[", form.items, "]", column);
    case "array":
      return sequence("@[", form.items, "]", column);
    case "call":
      return call(form.items, column);
  }
}

function layOutAll(forms: Forms, column: number): Doc[] {
  return forms.map((form) => layOut(form, column));
}

function nest(column: number, width: number, doc: Doc): Doc {
  return column < indentationLimit ? align(width, doc) : doc;
}

function isBrackets(form: JanetForm): boolean {
  return form.kind === "brackets";
}

function isAtom(form: JanetForm): boolean {
  return !hasItems(form);
}

/** Atoms fill each line; anything larger takes a line per item. */
function separated(forms: Forms, docs: Doc[]): Doc {
  return forms.every(isAtom) ? fill(join(line, docs)) : join(line, docs);
}

/**
 * The form on one line, if its parts are and it is sure to fit. That spares the printer most of its work.
 * Each closing parenthesis that may follow has indented it by two columns or more.
 */
function oneLine(start: string, docs: readonly Doc[], end: string, column: number): string | undefined {
  let text = start;
  for (let index = 0; index < docs.length; index++) {
    const doc = docs[index];
    if (typeof doc !== "string") return undefined;
    text += index === 0 ? doc : ` ${doc}`;
  }
  text += end;
  return column + text.length + column / 2 < pageWidth ? text : undefined;
}

function sequence(start: string, forms: Forms, end: string, column: number): Doc {
  const docs = layOutAll(forms, column + start.length);
  return (
    oneLine(start, docs, end, column) ??
    group([start, nest(column, start.length, separated(forms, docs)), end])
  );
}

function call(forms: Forms, column: number): Doc {
  const operator = forms[0];
  const operands = forms.slice(1);
  if (operator?.kind !== "symbol" && operator?.kind !== "global") return sequence(open, forms, ")", column);
  const { name } = operator;
  const first = operands[0];
  if (first === undefined) return `${open}${name})`;
  if (isQuotation(forms)) return [name === "quote" ? "'" : ",", nest(column, 1, layOut(first, column + 1))];
  const parameters = operands.findIndex(isBrackets);
  if (definers.has(name) && parameters >= 0) return definition(name, operands, parameters + 1, column);
  if (binders.has(name) && operands.length > 2)
    return definition(name, operands, operands.length - 1, column);
  if (name === "fn" || name === "jolt/fn")
    return block(name, operands, { header: parameters + 1, breaksAt: 2 }, column);
  const style = styleOf(name);
  return style ? block(name, operands, style, column) : application(name, operands, column);
}

const styleOf = memoized((name) => bodyStyles.get(runtimeBodyMacro.test(name) ? "do" : name));

function application(name: string, operands: Forms, column: number): Doc {
  const width = name.length + 2;
  const hangs = column + width > alignmentLimit;
  const inner = column + (hangs ? 2 : width);
  const docs = layOutAll(operands, inner);
  const flat = oneLine(`${open}${name} `, docs, ")", column);
  if (flat) return flat;
  const body = separated(operands, docs);
  return hangs
    ? group([`${open}${name}`, nest(column, 2, [line, body]), ")"])
    : group([`${open}${name} `, align(width, body), ")"]);
}

/** The operator and the operands that share its line. */
function headline(name: string, operands: Forms, column: number, hasBindings = false): Doc {
  let width = name.length + 2;
  let text = open + name;
  let parts: Doc[] | undefined;
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index] as JanetForm;
    const doc =
      hasBindings && operand.kind === "brackets"
        ? bindings(operand.items, column + width)
        : layOut(operand, column + width);
    if (typeof doc === "string" && !parts) text += ` ${doc}`;
    else {
      parts ??= [text];
      parts.push(" ", nest(column, width, doc));
    }
    if (typeof doc === "string") width += doc.length + 1;
  }
  return parts ?? text;
}

function block(name: string, operands: Forms, style: BodyStyle, column: number): Doc {
  const body = operands.slice(style.header);
  const docs = style.hasClauses ? pairs(body, column + 2) : layOutAll(body, column + 2);
  const header = headline(name, operands.slice(0, style.header), column, style.hasBindings);
  const shouldBreak = body.length >= style.breaksAt || (name === "if" && body.some(isBranching));
  const mayBeFlat = !shouldBreak && typeof header === "string";
  const flat = mayBeFlat && oneLine(docs.length > 0 ? `${header} ` : header, docs, ")", column);
  return flat || group([header, indentedLines(docs, column), ")"], { shouldBreak });
}

/** Whether a branch of an `if` is too involved to share a line with its test. */
function isBranching(form: JanetForm): boolean {
  return form.kind === "call" && form.items.some((item) => item.kind === "call");
}

function indentedLines(docs: readonly Doc[], column: number): Doc {
  const parts: Doc[] = [];
  for (let index = 0; index < docs.length; index++) parts.push(line, docs[index] as Doc);
  return nest(column, 2, parts);
}

function bindings(forms: Forms, column: number): Doc {
  return ["[", nest(column, 1, join(hardline, pairs(forms, column + 1))), "]"];
}

function pairs(forms: Forms, column: number): Doc[] {
  const docs: Doc[] = [];
  for (let index = 0; index < forms.length; index += 2) {
    const key = layOut(forms[index] as JanetForm, column);
    const right = forms[index + 1];
    const value = right && layOut(right, column + 2);
    if (value === undefined) docs.push(key);
    else docs.push(oneLine("", [key, value], "", column) ?? group([key, indentedLines([value], column)]));
  }
  return docs;
}

/** A `defn` or a `def` with metadata. A docstring, and all that follows it, takes its own line. */
function definition(name: string, operands: Forms, header: number, column: number): Doc {
  const docstringAt = operands.slice(0, header).findIndex((operand) => operand.kind === "string");
  const documentation = operands[docstringAt];
  if (documentation?.kind !== "string") {
    return block(name, operands, { header, breaksAt: definers.has(name) ? 1 : Infinity }, column);
  }
  const rest = [docstring(documentation.value), ...layOutAll(operands.slice(docstringAt + 1), column + 2)];
  const top = headline(name, operands.slice(0, docstringAt), column);
  return group([top, indentedLines(rest, column), ")"], { shouldBreak: true });
}

/** Janet strips a long string's indentation, so text that survives that can keep its lines. */
function docstring(text: string): Doc {
  const isLongString = /[\n"\\]/.test(text) && !/^[\n`]|[\n`]$|``| \n|[^\P{C}\n]/u.test(text);
  return isLongString ? ["``", join(hardline, text.split("\n")), "``"] : stringLiteral(text);
}
