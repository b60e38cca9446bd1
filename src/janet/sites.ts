// What lets a running program turn Janet's frames into a Clojure trace. core/kernel/traces.janet reads it.
import { basename } from "node:path";
import type { Node } from "../analyzer/ast.ts";
import { mapShared } from "../analyzer/walk.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { firstSpan } from "../ir/name-sites.ts";
import { call, global, hasItems, isCallTo, located, number, string } from "./build.ts";
import type { JanetForm } from "./forms.ts";
import { stringLiteral } from "./literals.ts";
import type { CallPosition } from "./text-emitter.ts";

/** Sessions look for definitions, and the arithmetic macros for their operators. */
const unmarked =
  "def def- var var- defn defn- + - * / quot rem mod jolt/abs-of jolt/min-of jolt/max-of jolt/sum-of".split(
    " ",
  );

/** Gives the forms of a top-level node a source, and keeps the program's functions from making tail calls. */
export function traceable(forms: readonly JanetForm[], node: Node): JanetForm[] {
  const span = firstSpan(node);
  return forms.map((form) => located(keepFrames(form), span));
}

function keepFrames(form: JanetForm): JanetForm {
  if (!hasItems(form)) return form;
  const items = mapShared(form.items, keepFrames);
  if (form.kind !== "call") return items === form.items ? form : { kind: form.kind, items };
  const mayEndInCall = form.span && isCallTo(form, "fn") && items.at(-1)?.kind === "call";
  if (mayEndInCall) return { kind: "call", items: items.with(0, global("jolt/fn")), span: form.span };
  return items === form.items ? form : { kind: "call", items, span: form.span };
}

function isSameLine(a: Span | undefined, b: Span | undefined): boolean {
  return a === b || (a?.line === b?.line && isSameFunction(a, b));
}

function isSameFunction(a: Span | undefined, b: Span | undefined): boolean {
  return a?.owner === b?.owner && a?.source === b?.source && isSameLine(a?.caller, b?.caller);
}

/** The function, file and line of the span, and of each call that it was inlined for. */
function framesOf(span: Span | undefined): [owner: string, file: string, line: number][] {
  return span?.owner ? [[span.owner, basename(span.source.path), span.line], ...framesOf(span.caller)] : [];
}

/** For code that is sent as data: wraps each call that starts a new line of source in `jolt/at`. */
export function markSites(form: JanetForm, nearest?: Span, marked?: Span): JanetForm {
  if (!hasItems(form)) return form;
  const span = (form.kind === "call" && form.span) || nearest;
  const isMarked =
    form.kind === "call" && !isSameLine(span, marked) && !unmarked.some((name) => isCallTo(form, name));
  const inner = { ...form, items: form.items.map((item) => markSites(item, span, isMarked ? span : marked)) };
  if (!isMarked || !span?.owner) return inner;
  const places = framesOf(span).flatMap(([owner, file, line]) => [string(owner), string(file), number(line)]);
  return call(global("jolt/at"), ...places, inner);
}

function runHead(span: Span | undefined): string {
  return span?.owner
    ? `${stringLiteral(span.owner)} ${stringLiteral(basename(span.source.path))}`
    : "nil nil";
}

function runCallers(span: Span | undefined): string {
  const frames = framesOf(span?.caller).map(
    ([owner, file, line]) => `${stringLiteral(owner)} ${stringLiteral(file)} ${line}`,
  );
  return frames.length > 0 ? `  [${frames.join(" ")}]` : "";
}

/** All the code of one function that was inlined by way of the same calls, if any. */
interface Run {
  readonly span: Span | undefined;
  places: string;
}

/** The Janet source that tells the runtime which Clojure line each part of a module comes from. */
export function sourceLines(module: string, positions: readonly CallPosition[]): string {
  const runs: Run[] = [];
  const byOwner = new Map<string | undefined, Run[]>();
  const runOf = (span: Span | undefined): Run => {
    const known = byOwner.get(span?.owner)?.findLast((run) => isSameFunction(run.span, span));
    if (known) return known;
    const run = { span, places: "" };
    runs.push(run);
    if (!byOwner.get(span?.owner)?.push(run)) byOwner.set(span?.owner, [run]);
    return run;
  };
  let previous: Span | undefined;
  for (const { line, before, span } of positions) {
    if (isSameLine(span, previous)) continue;
    runOf(span).places += `  ${line} ${Buffer.byteLength(before) + 1} ${span?.line ?? 0}`;
    previous = span;
  }
  const rows = runs
    .map(({ span, places }) => `\n    [${runHead(span)}${places}${runCallers(span)}]`)
    .join("");
  return `(put jolt/source-lines ${stringLiteral(module)}\n  '[${rows.trimStart()}])\n`;
}

const stringText = String.raw`(?:[^"\\\n]|\\.)*`;
const lineRow = String.raw`\[(?:"${stringText}" "${stringText}"|nil nil)[ \d]*(?:\[(?:"${stringText}" "${stringText}" \d+ ?)+\])?\]\s*`;
const lineTable = new RegExp(
  String.raw`^\(put jolt/source-lines "(${stringText})"\s*'\[(?:${lineRow})*\]\)\n`,
  "gm",
);

/** What `sourceLines` wrote into a runtime, by module. A damaged table is left out. */
export function sourceLinesIn(runtime: string): Map<string, string> {
  const tables = [...runtime.matchAll(lineTable)];
  return new Map(tables.map(([table, module = ""]) => [module.replace(/\\(["\\])/g, "$1"), table]));
}
