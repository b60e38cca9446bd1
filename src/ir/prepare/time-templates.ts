// The %t of `format`, and JSON's :date-format, need calendars and zones. Only a program that may use one carries them.
import type { Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { callCore, calledCore } from "../../analyzer/nodes.ts";
import { calledTraits } from "../../analyzer/traits.ts";
import { visit } from "../../analyzer/walk.ts";

const timeDirective = /%(\d+\$)?[-<]*\d*[tT]([HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc]|$)/;
const namesTime = /^java\.(time\.|util\.(Date|\w*Calendar)\b|lang\.System\/currentTimeMillis)/;

const templateSetup = (): Node => callCore("format-times!");
const patternSetup = (): Node => callCore("format-date-patterns!");

export function timeFormatSetup(): Node[] {
  return [templateSetup(), patternSetup()];
}

// A rebuild links the same statements again.
const setups = new WeakMap<Node, readonly Node[]>();

/** What must run before a statement that has that option, such a template, or both a computed template and a time. */
export function timeFormatSetupFor(statement: Node, library: Library): readonly Node[] {
  const setup = setups.get(statement) ?? findSetup(statement, library);
  setups.set(statement, setup);
  return setup;
}

function findSetup(statement: Node, library: Library): Node[] {
  let hasDirective = false;
  let computesTemplate = false;
  let hasTime = false;
  let hasPattern = false;
  visit(statement, (node) => {
    if (node.op === "literal" && node.value.kind === "keyword")
      hasPattern ||= node.value.name === "date-format";
    else if (node.op === "literal")
      hasDirective ||= node.value.kind === "string" && timeDirective.test(node.value.value);
    else if (node.op === "global") {
      hasTime ||= namesTime.test(node.id);
      hasPattern ||= node.id === "cheshire.generate/generate";
    } else if (
      node.op === "invoke" &&
      calledCore(node) &&
      calledTraits(node, library).shows === "by-template"
    )
      computesTemplate ||= node.args[0]?.op !== "literal";
  });
  return [
    ...(hasDirective || (computesTemplate && hasTime) ? [templateSetup()] : []),
    ...(hasPattern ? [patternSetup()] : []),
  ];
}
