// The %t of `format` needs calendars and zones, which only a program that may use it should carry.
import type { Node } from "../analyzer/ast.ts";
import { callCore, calledCore } from "../analyzer/nodes.ts";
import { visit } from "../analyzer/walk.ts";

const timeDirective = /%(\d+\$)?[-<]*\d*[tT]([HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc]|$)/;
const namesTime = /^java\.(time\.|util\.(Date|\w*Calendar)\b|lang\.System\/currentTimeMillis)/;

export function timeFormatSetup(): Node {
  return callCore("format-times!");
}

/** What must run before a statement that has such a template, or that has both a computed template and a time. */
export function timeFormatSetupFor(statement: Node): Node[] {
  let hasDirective = false;
  let computesTemplate = false;
  let hasTime = false;
  visit(statement, (node) => {
    if (node.op === "literal")
      hasDirective ||= node.value.kind === "string" && timeDirective.test(node.value.value);
    else if (node.op === "global") hasTime ||= namesTime.test(node.id);
    else if (node.op === "invoke" && /^(format|printf)$/.test(calledCore(node) ?? ""))
      computesTemplate ||= node.args[0]?.op !== "literal";
  });
  return hasDirective || (computesTemplate && hasTime) ? [timeFormatSetup()] : [];
}
