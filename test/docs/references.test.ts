// What the manual points to must exist.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { packageRoot } from "../../src/system/package-paths.ts";
import { pages, readPage } from "../support/manual.ts";

test("every link between pages leads to a file, and to a heading if it names one", () => {
  const anchorsOf = (page) =>
    [...readPage(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [
      ...readPage(page)
        .replace(/```[\s\S]*?```|`.*?`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(packageRoot, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README leads to every page for users", () => {
  const forUsers = pages.filter((page) => /^docs\/(guide|reference)\//.test(page));
  expect(forUsers).toContain("docs/guide/tutorial.md");
  expect(forUsers.filter((page) => !readPage("README.md").includes(`](${page})`))).toEqual([]);
});

const mentions = (pattern) =>
  pages.flatMap((page) => [...readPage(page).matchAll(pattern)].map(([text]) => text));

test("every file of the repository that a page names is there", () => {
  const paths = mentions(
    /(?<![\w/.-])(?:(?:bench|core|examples|fixtures|macros|scripts)\/[a-z_/-]+\.\w+|(?:src|test)\/[a-z/.-]+\.ts)\b/g,
  );
  expect(paths).toContain("examples/word_count.clj");
  expect(paths.filter((path) => !existsSync(join(packageRoot, path)))).toEqual([]);
});

test("every npm script that a page names is defined", () => {
  const scripts = mentions(/(?<=npm run )[\w:-]+/g);
  expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(scripts));
  expect(scripts).toContain("lint");
});
