// Reads a definition's traits from its metadata.
import type { Global } from "../analyzer/globals.ts";
import {
  choiceTraits,
  type FastPath,
  flagTraits,
  listTraits,
  operandKinds,
  type Traits,
  type TypePattern,
  type TypeRule,
  twinTraits,
} from "../analyzer/traits.ts";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { type Form, fullName, itemsOf, lookup, type MapForm, type SymbolForm } from "../reader/forms.ts";
import type { JvmVar } from "./jvm-vars.ts";

function word<Word extends string>(form: Form, allowed: readonly Word[]): Word {
  const found = allowed.find((each) => "name" in form && form.name === each);
  if (found === undefined) throw new CompileError(`this must be one of ${allowed.join(", ")}`, form.span);
  return found;
}

function fastPaths(form: Form): FastPath[] {
  return itemsOf(form)
    .map(itemsOf)
    .map(([head, ...operands]) => ({
      name: fullName(head as SymbolForm),
      operands: operands.map((operand) => word(operand, operandKinds)),
    }));
}

function typePattern(form: Form): TypePattern {
  if (form.kind === "symbol" || form.kind === "keyword") return form.name;
  const [head, ...parts] = itemsOf(form);
  if (head?.kind !== "symbol") throw new CompileError("this is not the pattern of a type", form.span);
  return { word: head.name, parts: parts.map(typePattern) };
}

function typeRules(form: Form): TypeRule[] {
  return itemsOf(form)
    .map(itemsOf)
    .map(([operands, result]) => ({
      operands: itemsOf(operands).map(typePattern),
      result: typePattern(result as Form),
    }));
}

type Reader = readonly [trait: string, read: (form: Form) => unknown];

const readers = [
  ...flagTraits.map((trait): Reader => [trait, () => true]),
  ...twinTraits.map((trait): Reader => [trait, (form) => (form as SymbolForm).name]),
  ...Object.entries(choiceTraits).map(([trait, words]): Reader => [trait, (form) => word(form, words)]),
  ...Object.entries(listTraits).map(
    ([trait, words]): Reader => [
      trait,
      (form) => ("items" in form ? form.items : [form]).map((item) => word(item, words)),
    ],
  ),
  ["fastPaths", fastPaths] as const,
  ["loopPaths", fastPaths] as const,
  ["queries", (form: Form) => itemsOf(form).map((name) => (name as SymbolForm).name)] as const,
  ["types", typeRules] as const,
  ["type", typePattern] as const,
].map(([trait, read]) => ({ trait, read, key: trait.replace(/[A-Z]/g, "-$&").toLowerCase() }));

export function readTraits(meta: MapForm | undefined, jvm: JvmVar | undefined): Traits | undefined {
  const entries = readers.flatMap(({ trait, read, key }) => {
    const form = lookup(meta, key);
    return form ? [[trait, read(form)]] : [];
  });
  if (jvm?.inlined) entries.push(["inlinedOnJvm", jvm.inlined]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The table of `readerIndex`. */
export function readerTable(globals: readonly Global[]): Map<string, string> {
  const readersOf = (state: string): string[] =>
    globals.filter(({ traits }) => traits?.reads === state).map(({ id }) => id);
  return new Map(choiceTraits.reads.map((state) => [state, readersOf(state).join(" ")]));
}
