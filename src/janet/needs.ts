import type { Library } from "../analyzer/globals.ts";
import { selector } from "../analyzer/nodes.ts";
import { hasItems } from "./build.ts";
import type { JanetForm } from "./forms.ts";

/** What some Janet code asks of the runtime. */
export interface Needs {
  /** The globals that it mentions. */
  readonly needs: readonly string[];
  /** The methods that it may call. */
  readonly selectors: readonly string[];
  /** The classes that it may make instances of. */
  readonly instantiates: readonly string[];
}

/** A class that is an operand of one of these is only looked at. */
const classTests = new Set([
  "kernel/is?",
  "kernel/extends?",
  "kernel/tag-entry",
  "kernel/covers?",
  "kernel/instance?",
  "kernel/add-ancestor",
  "kernel/add-method",
  "=",
  "not=",
]);

/** The unit that says which of the JVM's classes have a selector. Most selectors need none. */
export function ownersUnit(selector: string): string {
  return `jolt/jvm-owners:${selector}`;
}

const callers = new Set(["jolt/call", "jolt/relay", "jolt/opening"]);

/** The macros of core/support/speculation.janet, which fall back on Clojure's function for each operator. */
const speculations = new Set(["jolt/ints", "jolt/doubles"]);
const operatorUnits = new Map(
  ["+", "-", "*", "/", "quot", "rem", "mod"].map((name) => [name, `kernel/general:${name}`]),
);

export function mergeNeeds(parts: readonly Needs[]): Needs {
  const merged = (key: keyof Needs): string[] => {
    const names = new Set<string>();
    for (const part of parts) for (const name of part[key]) names.add(name);
    return [...names];
  };
  return { needs: merged("needs"), selectors: merged("selectors"), instantiates: merged("instantiates") };
}

export function needsOf(forms: readonly JanetForm[], library: Library): Needs {
  const [needs, selectors] = [new Set<string>(), new Set<string>()];
  /** The globals that are more than looked at. */
  const used = new Set<string>();
  const scanAll = (items: readonly JanetForm[], isOnlyTested: boolean, speculates: boolean): void => {
    for (let index = 0; index < items.length; index++) {
      const form = items[index] as JanetForm;
      if (form.kind === "global") {
        needs.add(form.name);
        if (!isOnlyTested) used.add(form.name);
      } else if (form.kind === "keyword") {
        if (!isOnlyTested && isSelector(form.name)) selectors.add(form.name);
      } else if (hasItems(form)) {
        const first = form.items[0];
        const head = form.kind === "call" && first?.kind === "global" ? first.name : "";
        if (head === "jolt/method" && form.items[1]?.kind === "keyword")
          needs.add(ownersUnit(form.items[1].name));
        if (callers.has(head)) selectors.add(selector("invoke", form.items.length - 1));
        const general = speculates && first && "name" in first && operatorUnits.get(first.name);
        if (general) needs.add(general);
        if (head === "kernel/method") {
          scanAll(form.items.slice(0, 3), true, false);
          scanAll(form.items.slice(3), false, false);
        } else scanAll(form.items, classTests.has(head), speculates || speculations.has(head));
      }
    }
  };
  scanAll(forms, false, false);
  if ([...selectors].some((name) => name.startsWith("invoke:"))) selectors.add(selector("invokeSpread", 2));
  const instantiates = [...used].filter((name) => isClass(name, library));
  return { needs: [...needs], selectors: [...selectors], instantiates };
}

/** All that `needsOf` finds in the forms behind this text, and perhaps more. */
export function needsOfText(text: string, library: Library): Needs {
  const tokens = [...new Set(text.match(/[^\s()[\]{}"`',;~@|]+/g))];
  const keywords = tokens.filter((token) => token.startsWith(":")).map((token) => token.slice(1));
  const invocations = Array.from({ length: 22 }, (_, count) => selector("invoke", count + 1));
  return {
    needs: [
      ...tokens,
      ...tokens.flatMap((token) => operatorUnits.get(token) ?? []),
      ...keywords.filter(isSelector).map(ownersUnit),
    ],
    selectors: [...keywords.filter(isSelector), ...invocations, selector("invokeSpread", 2)],
    instantiates: tokens.filter((token) => isClass(token, library)),
  };
}

export function isClass(name: string, library: Library): boolean {
  return !name.includes("/") && Boolean(library.global(name)?.class);
}

function isSelector(name: string): boolean {
  return /:\d+$/.test(name);
}
