import { expect, test } from "vitest";
import { SlotNames } from "../../src/library/slot-names.ts";
import type { ListForm } from "../../src/reader/forms.ts";
import { printForm } from "../../src/reader/print.ts";
import { readAll } from "../../src/reader/reader.ts";

function namesFrom(declarations: string): SlotNames {
  const fieldsOf = (name: string) => (name === "Cons" ? ["meta", "head", "tail"] : undefined);
  return new SlotNames(readAll(declarations) as ListForm[], fieldsOf);
}

const names = namesFrom("(defslots Leaf [key val]) (defslots ^:extra Cons [mark])");
const numbered = (text: string): string => printForm(names.inForm(readAll(text)[0] as ListForm));

test("a slot's name becomes its index, in Clojure and in Janet", () => {
  expect(numbered("(f :Leaf/key [:Leaf/val] :Cons/class :Cons/tail :Cons/mark :a/b)")).toBe(
    "(f 0 [1] 0 3 4 :a/b)",
  );
  const text = '(in x :Leaf/val) # :Leaf/key\n(get ":Leaf/key" :jolt/fault :Cons/head)';
  expect(names.inJanet({ path: "a.janet", text }).text).toBe(
    '(in x 1) # :Leaf/key\n(get ":Leaf/key" :jolt/fault 2)',
  );
});

test("a wrong name is an error", () => {
  expect(() => numbered("(f :Leaf/rank)")).toThrow("Leaf has no slot rank");
  expect(() => names.inJanet({ path: "a.janet", text: "(in x :Leef/key)" })).toThrow("Leef has no slot key");
  expect(() => namesFrom("(defslots Cons [a])")).toThrow("Cons is the name of a class");
  expect(() => namesFrom("(defslots ^:extra Leaf [a])")).toThrow("there is no class Leaf");
  expect(() => namesFrom("(defslots Leaf [a]) (defslots Leaf [b])")).toThrow("declared twice");
});
