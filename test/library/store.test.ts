import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RecordStore, serializeRecords } from "../../src/library/store.ts";
import { textHash } from "../../src/reader/text-hash.ts";
import { temporaryFolder } from "../support/files.ts";

function storeOf(bytes: Buffer) {
  const folder = temporaryFolder({});
  writeFileSync(join(folder, "records"), bytes);
  return new RecordStore(join(folder, "records"));
}

test("a store gives back each record, and nothing for another key", () => {
  const records = new Map(
    Array.from({ length: 100 }, (_, index) => [`key é${index}`, { index, text: "\t😀" }]),
  );
  const store = storeOf(serializeRecords(records));
  for (const [key, value] of records) expect(store.get(key)).toEqual(value);
  expect(store.get("key é")).toBeUndefined();
});

test("keys with the same hash are told apart", () => {
  expect(textHash("costarring")).toBe(textHash("liquid"));
  const both = storeOf(serializeRecords(new Map(Object.entries({ costarring: 1, liquid: 2 }))));
  expect([both.get("costarring"), both.get("liquid")]).toEqual([1, 2]);
  expect(storeOf(serializeRecords(new Map([["liquid", 2]]))).get("costarring")).toBeUndefined();
});

test("a file that was cut short is refused", () => {
  const bytes = serializeRecords(new Map([["key", "value"]]));
  expect(() => storeOf(bytes.subarray(0, -1)).get("key")).toThrow("the built library is incomplete");
});
