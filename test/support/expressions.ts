// Draws expressions from the grammar. The optimiser does more in a program that lacks a trait, so each can be left out.
import fc from "fast-check";
import { controlBranches, controlLeaves, controlStatements } from "./control-grammar.ts";
import { accumulatingStatements, dataBranches, dataLeaves, typedStatements } from "./data-grammar.ts";
import { factoredBranches, factoredLeaves, statements } from "./factored-grammar.ts";
import { branches, leaves } from "./grammar.ts";

const signs = {
  effects:
    /note|rows|<lazy>|spying|table|atom|aset|enrol|level|-now|\((distinct|dedupe)\)|partition-all|-sum|\((take-nth|interpose) .\)|comp \(partition-by/,
  stops: /reduced|\(take(-while)? [^ ]+\)|until-sum|halt-when|^\(take-while \(fn.*\)\)\)$/,
  reducibles: /<reducible>|eduction|retrying|Replaying|Counting/,
  redefinitions: /-N\b|<call>/,
  classes: /\((class|float|identical\?) /,
};

export type Trait = keyof typeof signs;

/** What programs may have. One with reducibles is always taken to stop. */
export const mixes: readonly (readonly Trait[])[] = [
  ["effects", "stops", "reducibles", "redefinitions"],
  [],
  ["effects"],
  ["stops"],
  ["effects", "stops"],
  ["stops", "reducibles"],
  ["stops", "redefinitions"],
  ["stops", "classes"],
];

const leafTables = [leaves, factoredLeaves, dataLeaves, controlLeaves];
const branchTables = [branches, factoredBranches, dataBranches, controlBranches];

const deepest = 3;
const roots = "number number number test sequence vector vector map text pair state".split(" ");
const hole = /<([a-z]+)>/g;

/** A Clojure expression over the names that `programOf` binds. */
export function expressionWith(traits: readonly Trait[]): fc.Arbitrary<string> {
  const banned = Object.entries(signs).filter(([trait]) => !traits.includes(trait as Trait));
  const allowed = (...lists: (string[] | undefined)[]): string[] =>
    lists.flatMap((list) => list ?? []).filter((text) => !banned.some(([, sign]) => sign.test(text)));
  const known = new Map<string, fc.Arbitrary<string>>();

  function ofKind(kind: string, depth: number): fc.Arbitrary<string> {
    const key = `${kind} ${depth}`;
    let arbitrary = known.get(key);
    if (!arbitrary) {
      const leaf = fc.constantFrom(...allowed(...leafTables.map((table) => table[kind])));
      const templates = depth === 0 ? [] : allowed(...branchTables.map((table) => table[kind]));
      const forms = templates.map((template) => filled(template, depth - 1));
      arbitrary = fc.oneof(
        { withCrossShrink: true },
        { arbitrary: leaf, weight: depth === deepest ? 0 : 2 },
        { arbitrary: fc.oneof(leaf, ...forms), weight: kind === "small" ? 1 : 3 },
      );
      known.set(key, arbitrary);
    }
    return arbitrary;
  }

  function filled(template: string, depth: number): fc.Arbitrary<string> {
    const parts = [...template.matchAll(hole)].map(([, kind = ""]) => ofKind(kind, depth));
    return fc.tuple(...parts).map((values) => {
      const remaining = [...values];
      return template.replace(hole, () => remaining.shift() ?? "");
    });
  }

  const oneOf = (templates: string[]): fc.Arbitrary<string> =>
    fc.oneof(...templates.map((template) => filled(template, deepest - 1)));
  return fc.oneof(
    ...roots.map((kind) => ofKind(kind, deepest)),
    oneOf(statements),
    ...[typedStatements, accumulatingStatements, controlStatements].map((templates) => ({
      arbitrary: oneOf(allowed(templates)),
      weight: 4,
    })),
  );
}
