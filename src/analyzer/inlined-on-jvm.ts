// The JVM's compiler writes some calls of core functions out, so a new root of the var does not reach them.
import type { Node } from "./ast.ts";
import { calledCore } from "./nodes.ts";

const argumentCounts: readonly (readonly [names: RegExp, least: number, most: number])[] = [
  [/^([*+]'?|\/|bit-(and|and-not|or|xor)|max|min)$/, 2, Infinity],
  [/^-'?$/, 1, Infinity],
  [/^([<>]=?|==?|aget|identical\?|compare|quot|rem|(unsigned-)?bit-shift-\w+)$/, 2, 2],
  [/^((inc|dec)'?|(nil|neg|pos|zero|NaN|infinite|reduced)\?|count|num|abs|bit-not|aclone|alength)$/, 1, 1],
  [/^(boolean|byte|char|double|float|int|long|short)(s|-array)?$|^unchecked-/, 1, 2],
  [/^(get|nth)$/, 2, 3],
  [/^aset$/, 3, 3],
];

export function isInlinedOnJvm(call: Node): boolean {
  const name = calledCore(call);
  if (name === undefined || call.op !== "invoke") return false;
  const count = call.args.length;
  return argumentCounts.some(([names, least, most]) => count >= least && count <= most && names.test(name));
}
