import { expect, test } from "vitest";
import { coreId } from "../../src/analyzer/nodes.ts";
import { traitsOf, twinTraits } from "../../src/analyzer/traits.ts";
import { typedPrimitives } from "../../src/ir/primitives.ts";
import { standardLibrary } from "../../src/library/built-library.ts";
import { readTraits } from "../../src/library/traits.ts";
import { keyword, type MapForm } from "../../src/reader/forms.ts";

const meta = (key: string, value: string): MapForm => ({
  kind: "map",
  items: [keyword(key), keyword(value)],
});

test("a trait takes only its own values", () => {
  expect(readTraits(meta("finds-vars", "all"), undefined)).toEqual({ findsVars: "all" });
  expect(() => readTraits(meta("finds-vars", "some"), undefined)).toThrow("one of by-name, all");
});

test("whatever a trait names is in the library", () => {
  const library = standardLibrary();
  const named = [...(library.namespace("clojure.core")?.keys() ?? [])].flatMap((name) => {
    const traits = traitsOf(coreId(name), library);
    return [
      ...twinTraits.flatMap((trait) => traits[trait] ?? []),
      ...[...(traits.fastPaths ?? []), ...(traits.loopPaths ?? [])].map((path) => path.name),
      ...(traits.findsVars === "by-name" ? [`${name}-registered`] : []),
    ];
  });
  expect(named).toContain("unchecked-add");
  expect(named.filter((name) => !typedPrimitives.has(name) && !library.global(coreId(name)))).toEqual([]);
});
