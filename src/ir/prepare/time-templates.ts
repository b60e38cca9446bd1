// The %t of `format`, and JSON's :date-format, need calendars and zones. Only a program that may use one carries them.
import type { Node } from "../../analyzer/ast.ts";
import type { Library } from "../../analyzer/globals.ts";
import { callCore, calledCore } from "../../analyzer/nodes.ts";
import { contentsOf, libraryTest, referenceTest, traitTest } from "../../analyzer/references.ts";
import { calledTraits } from "../../analyzer/traits.ts";
import { contains } from "../../analyzer/walk.ts";
import { remembered } from "../../system/memoized.ts";

const timeDirective = /%(\d+\$)?[-<]*\d*[tT]([HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc]|$)/;
const namesTime = /^java\.(time\.|util\.(Date|\w*Calendar)\b|lang\.System\/currentTimeMillis)/;

const templateSetup = (): Node => callCore("format-times!");
const patternSetup = (): Node => callCore("format-date-patterns!");

export function timeFormatSetup(): Node[] {
  return [templateSetup(), patternSetup()];
}

const mentionsTime = libraryTest((id) => namesTime.test(id));
const mentionsFormatter = traitTest(({ shows }) => shows === "by-template");
const generatesJson = referenceTest(({ id }) => id === "cheshire.generate/generate");

/** What must run before a statement that has that option, such a template, or both a computed template and a time. */
export const timeFormatSetupFor: (statement: Node, library: Library) => readonly Node[] = remembered(
  (statement: Node, library: Library) => {
    const { strings, keywords } = contentsOf(statement);
    const formatsTime =
      strings.some((text) => timeDirective.test(text)) ||
      (mentionsFormatter(statement, library) &&
        mentionsTime(statement, library) &&
        contains(statement, (node) => computesTemplate(node, library)));
    const hasPattern = keywords.includes("date-format") || generatesJson(statement);
    return [...(formatsTime ? [templateSetup()] : []), ...(hasPattern ? [patternSetup()] : [])];
  },
);

function computesTemplate(node: Node, library: Library): boolean {
  return (
    node.op === "invoke" &&
    calledCore(node) !== undefined &&
    calledTraits(node, library).shows === "by-template" &&
    node.args[0]?.op !== "literal"
  );
}
