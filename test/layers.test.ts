import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../src/system/package-paths.ts";

/** Each may import only from those before it. The first that a path starts with is its layer. */
const layers = [
  "diagnostics/",
  "system/",
  "reader/",
  "analyzer/",
  "ir/",
  "analysis/",
  "optimize/",
  "janet/",
  "runner/",
  "interpreter/",
  "library/",
  "dependencies/",
  "load/",
  "link/",
  "output/",
  "compile/",
  "watch/",
  "build/",
  "profile/",
  "session/",
  "api/",
  "index.ts",
  "repl/",
  "nrepl/",
  "cli/",
];

const root = join(packageRoot, "src");
const files = readdirSync(root, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => name.replaceAll(sep, "/"));
const rankOf = (file) => layers.findIndex((layer) => file.startsWith(layer));

test("every source is in a layer", () => {
  expect(files.filter((file) => rankOf(file) < 0)).toEqual([]);
});

test("imports point one way", () => {
  const imports = files.flatMap((file) =>
    [...readFileSync(join(root, file), "utf8").matchAll(/(?:from |import[ (])"(\..*?\.ts)"/g)].map(
      ([, path]) => [file, posix.join(posix.dirname(file), path)],
    ),
  );
  expect(imports).toContainEqual(["analyzer/analyze.ts", "reader/forms.ts"]);
  expect(imports.filter(([from, to]) => rankOf(to) > rankOf(from))).toEqual([]);
});
