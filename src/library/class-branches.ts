// Finds the branches of a unit that only an instance of some class can take, so that a program without one can leave them out.
import type { Library } from "../analyzer/globals.ts";
import { hasItems, isCallTo, nil } from "../janet/build.ts";
import type { JanetForm } from "../janet/forms.ts";
import { isClass, needsOf } from "../janet/needs.ts";
import type { Branch, Reach } from "../janet/runtime-units.ts";
import { emitText } from "../janet/text-emitter.ts";
import { janetTokens } from "./janet-sources.ts";

/** A form, and where it is in the unit's text. */
interface Placed {
  readonly form: JanetForm;
  readonly start: number;
  readonly end: number;
  readonly items: readonly Placed[];
}

function place(root: JanetForm, text: string): Placed {
  const tokens = [...janetTokens(text)];
  let next = 0;
  const visit = (form: JanetForm): Placed => {
    let start = (tokens[next] as RegExpExecArray).index;
    while (/['@]/.test(text[start - 1] ?? "")) start--;
    const isOpen = hasItems(form) && !isCallTo(form, "quote");
    next += isOpen ? 1 : [...janetTokens(emitText([form]))].length - 1;
    const items = isOpen ? form.items.map(visit) : [];
    const last = tokens[next++] as RegExpExecArray;
    return { form, start, end: last.index + last[0].length, items };
  };
  const placed = visit(root);
  if (next !== tokens.length) throw new Error(`this text does not match its form: ${text}`);
  return placed;
}

const classTests = [
  "kernel/is?",
  "kernel/extends?",
  "kernel/covers?",
  "kernel/instance?",
  "kernel/tag-entry",
  "=",
];

function isOnlyRead(form: JanetForm): boolean {
  if (!hasItems(form)) return true;
  return ["kernel/tag", "in", "get"].some((name) => isCallTo(form, name)) && form.items.every(isOnlyRead);
}

/** The test fails, and has no effect, unless one of these classes has instances. */
function classesNeededBy(test: JanetForm, library: Library): string[] | undefined {
  if (test.kind === "nil" || (test.kind === "boolean" && !test.value)) return [];
  if (test.kind !== "call") return undefined;
  const [, ...operands] = test.items;
  const [first = nil, second = nil, third = nil] = operands;
  const ofAll = (tests: readonly JanetForm[]): string[] | undefined => {
    const each = tests.map((part) => classesNeededBy(part, library));
    return each.every((classes) => classes !== undefined) ? each.flat() : undefined;
  };
  if (isCallTo(test, "or")) return ofAll(operands);
  if (isCallTo(test, "if")) return ofAll([first, third]);
  if (isCallTo(test, "and") || isCallTo(test, "when")) return ofAll([first]);
  if (isCallTo(test, "=") && second.kind === "boolean" && second.value) return ofAll([first]);
  if (!classTests.some((name) => isCallTo(test, name)) || !operands.every(isOnlyRead)) return undefined;
  const type = isCallTo(test, "=") || isCallTo(test, "kernel/tag-entry") ? second : first;
  return type.kind === "global" && isClass(type.name, library) ? [type.name] : undefined;
}

/** What `form`, which is written as `text`, reaches in any program, and in its branches. */
export function reachOf(form: JanetForm, text: string, library: Library): Reach {
  const reach = (parts: readonly Placed[]): Reach => {
    const branches: Branch[] = [];
    const needs = needsOf(
      parts.map((part) => withoutBranches(part, branches)),
      library,
    );
    return branches.length > 0 ? { ...needs, branches } : needs;
  };

  const withoutBranches = ({ form, start, end, items }: Placed, branches: Branch[]): JanetForm => {
    if (!hasItems(form) || items.length === 0) return form;
    const rest = (parts: readonly Placed[]): JanetForm[] =>
      parts.map((part) => withoutBranches(part, branches));
    /** Notes the branch, if `test` makes it one. The test itself goes whole. */
    const takes = (test: Placed | undefined, body: readonly Placed[], cut: Branch["cut"]): boolean => {
      const classes = test && classesNeededBy(test.form, library);
      if (!test || !classes?.length) return false;
      branches.push({ classes, cut, ...reach([{ ...test, items: [] }, ...body]) });
      return true;
    };
    const [, test, ...body] = items;
    if (isCallTo(form, "if") && takes(test, body.slice(0, 1), [start, end, body[1]?.start ?? "nil"]))
      return rest(body.slice(1))[0] ?? nil;
    if (isCallTo(form, "when") && takes(test, body, [start, end, "nil"])) return nil;
    if (!isCallTo(form, "cond")) {
      const isBoolean =
        classTests.some((name) => isCallTo(form, name)) && !isCallTo(form, "kernel/tag-entry");
      if (isBoolean && takes({ form, start, end, items }, [], [start, end, "false"])) return nil;
      return { ...form, items: rest(items) };
    }
    const kept = [form.items[0] as JanetForm];
    for (let at = 1; at < items.length; at += 2) {
      const [before, clauseTest, result] = items.slice(at - 1, at + 2) as [Placed, Placed, Placed?];
      if (!result || !takes(clauseTest, [result], [before.end, result.end, ""]))
        kept.push(...rest(items.slice(at, at + 2)));
    }
    return { ...form, items: kept };
  };

  return reach([place(form, text)]);
}
